#pragma once

#include <string_view>

namespace flounce {

/// Assimp reads nested blocks by recursion, so a deep enough file overflows the stack. This throws
/// BadFile for one, if `extension`, in lower case and with its dot, is that of such a format.
void check_nesting(std::string_view extension, std::string_view text);

}  // namespace flounce
