#pragma once

#include <span>
#include <string>
#include <vector>

#include "flounce/model_file.hpp"
#include "flounce/rig.hpp"

// A starter rig for a bare model, in metres. Results are the caller's. The functions keep no
// argument, and may run on any threads at once.
namespace flounce {

struct AutoRig {
  Rig rig;
  /// What was added, what was left alone, and what to try next; a sentence each, for people.
  std::vector<std::string> findings;
};

/// Adds to `start` a kinematic capsule for each part of the body, and strands for hair, tails,
/// ears, skirts and the like. Bones that `start` already uses are left alone. `file` is the model
/// as loaded for `start`; if that has no `model_scale` and the model seems not to be in metres, the
/// rig gets one.
[[nodiscard]] AutoRig autorig(const ModelFile& file, Rig start = {});

/// One strand on bones of the caller's choice, of which there must be one or more. It is named,
/// sized and tuned as autorig would, and a skirt's chains are put in order and linked.
[[nodiscard]] Strand fit_strand(const Model& model, std::span<const Index> roots);

}  // namespace flounce
