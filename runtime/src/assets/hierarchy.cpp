#include "assets/hierarchy.hpp"

#include <fmt/core.h>

#include <algorithm>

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

/// Follows the links as Assimp would, making a node anew each time that it is reached.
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

}  // namespace

void check_bone_count(std::size_t count) {
  if (count > limits::bones) {
    throw BadFile(fmt::format("the model has {} bones; the limit is {}", count, limits::bones));
  }
}

void check_nesting(std::size_t depth) {
  constexpr std::size_t deepest = 1024;  // Far beyond any skeleton.
  if (depth > deepest) {
    throw BadFile(fmt::format("the file nests deeper than {} levels", deepest));
  }
}

void check_hierarchy(std::string_view extension, std::string_view bytes) {
  constexpr std::size_t searched_by_assimp = 200;
  const std::string start = lower_case(bytes.substr(0, searched_by_assimp));
  const auto is = [&](std::string_view own_extension, std::string_view word) {
    return extension == own_extension || start.find(word) != std::string::npos;
  };
  if (is(".fbx", "fbx")) {
    check_links(fbx_links(bytes));
  }
  if (is(".dae", "<collada")) {
    check_links(collada_links(bytes));
  }
  if (extension == ".bvh" ||
      (is(".bvh", "hierarchy") && bytes.find("MOTION") != std::string_view::npos)) {
    check_nesting(depth_of_braces(bytes));
    check_bone_count(std::ranges::count(bytes, '{'));  // Each block is a bone.
  }
  if (start.starts_with("xof ") && start.substr(0, 12).ends_with("txt ")) {
    check_nesting(depth_of_braces(bytes));
  }
}

}  // namespace flounce
