#pragma once

#include <string>
#include <string_view>

#include "flounce/model_file.hpp"

namespace flounce::exporting {

/// The PMX or PMD that `source` was read from, with the bones that `changed` has after its own, and
/// the weights of the vertices that those move. Every other value stays. Throws BadFile.
[[nodiscard]] std::string mmd_with_bones(std::string_view bytes, const ModelFile& source,
                                         const Model& changed);

}  // namespace flounce::exporting
