#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "collision/manifold.hpp"
#include "flounce/index.hpp"

// All that the bodies carry from one step to the next, as plain values in simulation space.
namespace flounce {

/// Which of a joint coordinate's inequalities are active. A step starts from the last step's. They
/// are floats so that vector lanes can load them.
struct ActiveSet {
  float limit = 0.0F;  ///< -1 held at the lower limit, 1 at the upper, 0 between.
  float motor = 0.0F;  ///< ±1 pushing with all its force, 0 holding its speed.

  bool operator==(const ActiveSet&) const = default;
};

/// Three linear coordinates, then three angular.
inline constexpr int rows_per_joint = 6;

/// Notices a position error that correction no longer changes, as of a leg that a taut skirt cannot
/// clear. Correcting it further would only make it creep, so the bias fades until the error
/// changes.
struct StallDetector {
  float error = 0.0F;        ///< When it last changed; m at scale 1.
  float separation = 0.0F;   ///< How far the animation then drew a loop's ends apart; likewise.
  float stalled_for = 0.0F;  ///< s.

  void update(float present_error, float step, float present_separation = 0.0F) {
    // A deep jam springs back a little when correction stops, which must not start it again.
    const float least_change = std::max(0.002F, 0.25F * error);  // m.
    stalled_for += step;
    if (present_error == 0.0F || std::abs(present_error - error) > least_change ||
        std::abs(present_separation - separation) > least_change) {
      *this = {present_error, present_separation, 0.0F};
    }
  }

  /// Of the bias: 1 for half a second, and 0 after one.
  [[nodiscard]] float weight() const { return std::clamp(2.0F - 2.0F * stalled_for, 0.0F, 1.0F); }
};

/// What warm starts a joint.
struct JointCache {
  glm::vec3 angles{0.0F};     ///< rad.
  float peak_impulse = 0.0F;  ///< Lately, along a distance joint; N·s.
  std::array<ActiveSet, rows_per_joint> active{};
  std::array<float, rows_per_joint> impulses{};  ///< In a tree, only its limits' and locks'.
  std::array<float, rows_per_joint> yielding{};  ///< How soft contacts have made a limit; 0 to 1.
  StallDetector stall;                           ///< Of a loop-closing joint.
};

/// One point at which a dynamic body touches something, or may within the step.
struct BodyContact {
  Index body = 0;
  Index other = 0;  ///< A body or a prop.
  std::uint32_t feature = 0;
  ContactPoint point;
  float friction = 0.0F;
  float min_speed = 0.0F;   ///< The separating speed that the solver must give it; m/s.
  float bias_speed = 0.0F;  ///< More, that corrects an overlap but is not kept; m/s.
  float impulse = 0.0F;     ///< Along the normal; N·s.
  glm::vec3 friction_impulse{0.0F};
  float impact_speed = 0.0F;  ///< Of a hit in this step, which rebounds in the next; m/s.
  StallDetector stall;
};

struct BodyLayerState {
  std::vector<Collider> colliders;  ///< Every body, then the props.
  /// For each body, the recent peak of its joints' impulses times their arms; N·m·s.
  std::vector<float> tensions;
  std::vector<float> absorbed;  ///< For each body, what a hit in the last step took from it; J.
  std::vector<JointCache> joints;
  std::vector<BodyContact> contacts;  ///< Sorted by body, then by other.
};

}  // namespace flounce
