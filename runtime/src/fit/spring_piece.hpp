#pragma once

#include <algorithm>
#include <set>

#include "autorig/anatomy.hpp"
#include "flounce/strand.hpp"
#include "model/bone_chains.hpp"

namespace flounce::fitting {

/// Some of a strand's roots or chains, with what they hit.
struct SpringPiece {
  Strand strand;
  std::vector<BoneChain> trees;
  std::set<Index> hit;
  std::string source;
};

/// Where a segment reads a profile.
[[nodiscard]] inline float along_of(const Segment& segment, const BoneChain& tree) {
  const Index deepest = std::ranges::max(tree, {}, &Segment::depth).depth;
  return static_cast<float>(segment.depth) / static_cast<float>(std::max(deepest, 1U));
}

[[nodiscard]] inline float mean_of(const Profile& profile, const SpringPiece& piece) {
  float sum = 0.0F;
  float count = 0.0F;
  for (const BoneChain& tree : piece.trees) {
    for (const Segment& segment : tree) {
      sum += sample_profile(profile, along_of(segment, tree));
      count += 1.0F;
    }
  }
  return rigging::to_digits(sum / count, 3);
}

}  // namespace flounce::fitting
