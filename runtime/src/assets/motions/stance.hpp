#pragma once

#include <array>
#include <functional>

#include "assets/source_model.hpp"

// A control rig for the built-in motions. The figure faces +Z, and its left is +X. Lengths are in
// metres for an adult of 1.7 m, and angles in degrees.
namespace flounce::motions {

/// One side of the body. X is outward on either side, so that the same numbers mirror a pose.
struct Side {
  glm::vec3 foot{0.0F};  ///< From where it stands: outward, up and forward. The leg follows by IK.
  glm::vec3 ankle{0.0F, 8.0F, 0.0F};  ///< Toes down, toes out with the knee, and roll.
  /// Raised from hanging; toward the front (90) or the back (-90); and the bend of the elbow.
  glm::vec3 arm{20.0F, 10.0F, 15.0F};
};

/// Each turn is forward, to the left, and a lean to the right.
struct Stance {
  glm::vec3 place{0.0F};                ///< Of the whole figure: X, its turn to the left, and Z.
  glm::vec3 shift{0.0F, -0.01F, 0.0F};  ///< Of the hips.
  glm::vec3 hips{0.0F};
  glm::vec3 chest{0.0F};  ///< From the hips.
  glm::vec3 head{0.0F};   ///< From the chest.
  Side left;
  Side right;

  /// With left and right changed over, in the same place.
  [[nodiscard]] Stance mirrored() const;
};

/// A motion that ends as it starts.
struct Loop {
  float seconds = 0.0F;
  std::function<Stance(float time)> stance_at;
};

/// Stances at rising times, joined by monotone cubic curves: a value that two keys share holds
/// still between them, so a planted foot does not slide.
class Timeline {
 public:
  explicit Timeline(const Stance& first = {}) : times_{0.0F}, keys_{first} {}

  /// Adds a key so many seconds after the last.
  Timeline& then(float seconds, const Stance& stance);
  Timeline& hold(float seconds) { return then(seconds, Stance(keys_.back())); }

  [[nodiscard]] Loop loop() const;

 private:
  [[nodiscard]] Stance stance_at(float time) const;

  std::vector<float> times_;
  std::vector<Stance> keys_;
};

/// A bare humanoid in VRM's T-pose, with the motion as its one clip.
[[nodiscard]] SourceModel perform(const Loop& loop, const std::string& name);

}  // namespace flounce::motions
