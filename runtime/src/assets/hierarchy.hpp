#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

// Assimp reads blocks and builds nodes by recursion, so a deep enough file overflows the stack.
// These look at a file before it does, and throw BadFile.
namespace flounce {

/// `extension` is in lower case, with its dot. Like Assimp, it also knows a format by its start.
void check_hierarchy(std::string_view extension, std::string_view bytes);

void check_bone_count(std::size_t count);
void check_nesting(std::size_t depth);

/// For each node, those that it holds. A file may link one twice, or in a ring. Node 0 stands for
/// the file itself.
using NodeLinks = std::vector<std::vector<std::size_t>>;

/// These check the nesting of blocks as they go.
[[nodiscard]] NodeLinks fbx_links(std::string_view bytes);
[[nodiscard]] NodeLinks collada_links(std::string_view text);

}  // namespace flounce
