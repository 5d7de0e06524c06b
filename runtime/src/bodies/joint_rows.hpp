#pragma once

#include <limits>

#include "bodies/body_step.hpp"

namespace flounce {

inline constexpr float lock_bias = 0.5F;  ///< Share of a locked axis's error mended in a step.
inline constexpr float fastest_linear_mending = 4.0F;    ///< m/s at scale 1.
inline constexpr float fastest_angular_mending = 12.0F;  ///< rad/s.
/// A spin widens a gap in proportion to it, so a wide one gets this share of its mending
/// regardless.
inline constexpr float least_mending_share = 0.7F;
inline constexpr float fade_frequency = 30.0F;  ///< Of a soft limit at its stiffest; rad/s.
/// A held row is an impedance this many times the burden on it, so it gives by that small a share.
inline constexpr float hardness = 1e4F;
/// The lightest mass that a spring is taken to shake, as a share of what its row alone would meet.
inline constexpr float lightest_share = 0.125F;
/// The share of their mass against which a distance joint's ends are sprung explicitly.
inline constexpr float sideways_share = 0.5F;
/// A distance joint counts as at least this long; m at scale 1.
inline constexpr float shortest_line = 1e-3F;
/// Of its line in a step, toward each of two sides; rad.
inline constexpr float most_swing = 0.7F * most_turn;

/// How easily an impulse moves a body in this step. All zero for a kinematic one.
struct Mobility {
  float mass = 0.0F;  ///< With the step's drag; kg.
  float inverse_mass = 0.0F;
  glm::vec3 moments{0.0F};  ///< Inertia about its own axes; kg·m².
  glm::mat3 inertia{0.0F};  ///< In simulation space.
  glm::mat3 inverse_inertia{0.0F};
  float spin_lost = 0.0F;  ///< See BodyStep::spin_lost.
};

/// The law of one joint coordinate for one step, in terms of its speed v = axis · (b's velocity
/// less a's), taken at the pivot. A spring gives the impulse drive − impedance·v; a motor adds what
/// it can to reach its speed; limits add whatever keeps v within bounds.
struct Row {
  glm::vec3 axis{0.0F};
  float impedance = 0.0F;
  float drive = 0.0F;
  float min_speed = -std::numeric_limits<float>::infinity();
  float max_speed = std::numeric_limits<float>::infinity();
  float mending_speed = 0.0F;  ///< The part of those bounds that mends an error of position.
  float motor_speed = 0.0F;
  float motor_impulse = 0.0F;  ///< The most that the motor gives.

  [[nodiscard]] bool locked() const { return min_speed == max_speed; }
};

struct JointRows {
  glm::vec3 pivot{0.0F};  ///< Frame B's origin.
  glm::vec3 drift{0.0F};  ///< What the linear rows allow for the pivot's curved paths; m/s.
  std::array<Row, rows_per_joint> rows;
};

/// One of a joint's two bodies.
struct JointEnd {
  const Collider& body;
  const Mobility& mobility;
};

/// Sets up a joint from the poses and velocities that the last step left, and notes its angles.
void build_rows(const JointParameters& joint, const JointEnd& a, const JointEnd& b, float step,
                JointMemory& memory, JointRows& out);

/// The speed that a unit impulse along one row would give it, were its bodies otherwise free.
[[nodiscard]] float row_response(const JointRows& joint, int row, const JointEnd& a,
                                 const JointEnd& b);

/// A point on a turning arm moves on an arc, so over a step its mean velocity differs by this from
/// its first; m/s.
[[nodiscard]] inline glm::vec3 arc_drift(const glm::vec3& spin, const glm::vec3& arm, float step) {
  return glm::cross(spin, glm::cross(spin, arm)) * (step / 2.0F);
}

}  // namespace flounce
