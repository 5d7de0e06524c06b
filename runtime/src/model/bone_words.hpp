#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace flounce {

/// The words of a bone's name, in lower case: `mixamorig:J_Sec_LHairBack01` gives j, sec, l, hair
/// and back. A namespace may be anything, so it is dropped. A run of another script is one word.
[[nodiscard]] std::vector<std::string> split_bone_name(std::string_view whole_name);

}  // namespace flounce
