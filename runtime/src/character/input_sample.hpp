#pragma once

#include <span>
#include <vector>

#include "base/archive.hpp"
#include "character/space.hpp"
#include "flounce/character.hpp"
#include "layer/layer.hpp"

namespace flounce {

/// The host's animation at one time, made safe, with the character's bone scales worked in.
struct InputSample {
  explicit InputSample(const Model& model);

  void transfer(Archive& archive);

  /// Whether the host gave the two the same input, but for the time.
  [[nodiscard]] bool has_same_input(const InputSample& other) const;
  [[nodiscard]] bool has_same_props(const InputSample& other) const;

  std::vector<Transform> locals;
  std::vector<float> morph_weights;
  Root root;
  std::vector<Place> props;  ///< In the world.
  glm::vec3 wind{0.0F};      ///< In world axes; m/s.
  double time = 0.0;         ///< Of turbulence and waves; s.
};

/// Copies an input over `sample`, but for the root's place in simulation space. Whatever is not
/// finite keeps the value that `sample` had, and is noted in `faults`.
void read_input(const FrameInput& input, const Model& model, std::span<const glm::vec3> bone_scales,
                InputSample& sample, InputFaults& faults);

/// Sets `between` to `fraction` of the way between two samples; of the bones and props, only those
/// listed. Scales are not blended but taken from `to`. `between` may be `from`.
void blend(const InputSample& from, const InputSample& to, double fraction,
           std::span<const Index> bones, std::span<const Index> props, InputSample& between);

}  // namespace flounce
