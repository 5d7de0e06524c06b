#pragma once

#include "autorig/anatomy.hpp"
#include "clipping/gauge.hpp"

namespace flounce::fitting {

/// Parts of a rig that are tuned as one: a garment, or else a strand, a cloth or an island of
/// bodies.
struct Subject {
  std::string name;
  std::vector<Index> measured;  ///< Into the gauge's parts.
  /// For a garment on bones, the topmost of those. It could be cloth.
  std::vector<std::string> garment_bones;

  // Into the rig's lists.
  std::vector<Index> strands;
  std::vector<Index> cloths;
  std::vector<Index> bodies;
  std::vector<Index> constraints;
  std::vector<Index> body_chains;
};

[[nodiscard]] std::vector<Subject> find_subjects(const Blueprint& blueprint,
                                                 const rigging::Anatomy& anatomy,
                                                 std::span<const clipping::LoosePart> parts);

}  // namespace flounce::fitting
