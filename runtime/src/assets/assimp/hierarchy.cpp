#include "assets/assimp/hierarchy.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/source_model.hpp"
#include "flounce/limits.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

std::size_t depth_of_braces(std::string_view text) {
  std::size_t depth = 0;
  std::size_t deepest = 0;
  for (const char letter : text) {
    if (letter == '{') {
      deepest = std::max(deepest, ++depth);
    } else if (letter == '}' && depth > 0) {
      --depth;
    }
  }
  return deepest;
}

/// Assimp knows a format by its ending, or by a word near its start.
bool is_format(std::string_view extension, std::string_view bytes, std::string_view own_extension,
               std::string_view word) {
  constexpr std::size_t searched = 200;
  return extension == own_extension ||
         lower_case(bytes.substr(0, searched)).find(word) != std::string::npos;
}

}  // namespace

void check_links(const NodeLinks& links) {
  constexpr std::size_t longest_chain = 4096;  // Assimp takes over 1 kB of stack for each.
  std::vector<std::pair<std::size_t, std::size_t>> pending{{0, 0}};
  for (std::size_t bones = 0; !pending.empty();) {
    const auto [node, depth] = pending.back();
    pending.pop_back();
    if (depth > longest_chain) {
      throw BadFile(fmt::format(
          "a chain of nodes is longer than the limit of {}, or a node is its own ancestor",
          longest_chain));
    }
    bones += links[node].size();
    if (bones > limits::bones) {
      throw BadFile(fmt::format("the model has too many bones; the limit is {}", limits::bones));
    }
    for (const std::size_t child : links[node]) {
      pending.emplace_back(child, depth + 1);
    }
  }
}

void check_nesting(std::size_t depth) {
  constexpr std::size_t deepest = 1024;  // Far beyond any skeleton.
  if (depth > deepest) {
    throw BadFile(fmt::format("the file nests deeper than {} levels", deepest));
  }
}

bool may_be_bvh(std::string_view extension, std::string_view bytes) {
  return extension == ".bvh" || (is_format(extension, bytes, ".bvh", "hierarchy") &&
                                 bytes.find("MOTION") != std::string_view::npos);
}

void check_hierarchy(std::string_view extension, std::string_view bytes) {
  if (is_format(extension, bytes, ".dae", "<collada")) {
    check_links(collada_links(bytes));
  }
  if (may_be_bvh(extension, bytes)) {
    check_nesting(depth_of_braces(bytes));
    check_bone_count(std::ranges::count(bytes, '{'));  // Each block is a bone.
  }
  if (const std::string start = lower_case(bytes.substr(0, 12));
      start.starts_with("xof ") && start.ends_with("txt ")) {
    check_nesting(depth_of_braces(bytes));
  }
}

}  // namespace flounce
