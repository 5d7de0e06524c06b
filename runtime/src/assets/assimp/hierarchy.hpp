#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

// Assimp reads blocks and builds nodes by recursion, so a deep enough file overflows the stack.
// These look at a file before it does, and throw BadFile.
namespace flounce {

/// `extension` is in lower case, with its dot. Like Assimp, it also knows a format by its start.
[[nodiscard]] bool may_be_bvh(std::string_view extension, std::string_view bytes);

void check_hierarchy(std::string_view extension, std::string_view bytes);

void check_nesting(std::size_t depth);

/// For each node, those that it holds. A file may link one twice, or in a ring. Node 0 stands for
/// the file itself.
using NodeLinks = std::vector<std::vector<std::size_t>>;

/// Follows the links as Assimp would, making a node anew each time that it is reached.
void check_links(const NodeLinks& links);

/// It checks the nesting of blocks as it goes.
[[nodiscard]] NodeLinks collada_links(std::string_view text);

}  // namespace flounce
