#pragma once

#include <memory>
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

/// How one kind of strand feels. Each profile is for the field of Strand that has its name.
struct StrandPreset {
  std::string name;  ///< For people, such as "long hair".
  Profile stiffness;
  Profile drag;
  Profile gravity_scale;
  Profile max_angle;
};

/// The presets that autorig chooses from. It measures a model once, and keeps no hold on it.
class StrandPresets {
 public:
  explicit StrandPresets(const Model& model);

  /// All of them, always in one order, suited to the length and the hang of a strand's bones as
  /// autorig would. Bones that the model lacks are passed over.
  [[nodiscard]] std::vector<StrandPreset> of(const Strand& strand) const;

 private:
  struct Impl;
  std::shared_ptr<const Impl> impl_;
};

}  // namespace flounce
