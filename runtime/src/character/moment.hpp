#pragma once

#include <span>
#include <vector>

#include "base/archive.hpp"
#include "character/space.hpp"
#include "flounce/character.hpp"

namespace flounce {

/// The host's animation at one time, made safe, with the character's bone scales worked in.
struct Moment {
  explicit Moment(const Model& model);

  void transfer(Archive& archive);

  /// Whether the host gave the two the same input, but for the time.
  [[nodiscard]] bool has_same_input(const Moment& other) const;

  std::vector<Transform> locals;
  std::vector<float> morph_weights;
  Root root;
  std::vector<Place> props;  ///< In the world.
  glm::vec3 wind{0.0F};      ///< In world axes; m/s.
  double time = 0.0;         ///< Of turbulence and waves; s.
};

/// Where an input held numbers that no animation has.
struct InputFaults {
  bool any = false;
  bool root = false;
  std::vector<std::uint8_t> bones;  ///< Set for a bad bone and for all below it.
};

/// Copies an input over `moment`, but for the root's place in simulation space. Whatever is not
/// finite keeps the value that `moment` had, and is noted in `faults`.
void read_input(const FrameInput& input, const Model& model, std::span<const glm::vec3> bone_scales,
                Moment& moment, InputFaults& faults);

/// Sets `between` to `share` of the way between two moments; of the bones, only those listed.
/// Scales are not blended but taken from `to`. `between` may be `from`.
void blend(const Moment& from, const Moment& to, double share, std::span<const Index> bones,
           Moment& between);

}  // namespace flounce
