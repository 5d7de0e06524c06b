#pragma once

#include <array>
#include <limits>
#include <span>
#include <vector>

#include "bodies/topology.hpp"
#include "flounce/constraint.hpp"
#include "layer/layer_input.hpp"

// A rig's values as one character's solver uses them: at its bone scales and step, in radians.
namespace flounce {

/// A contact is made this far before touching, for changes of speed within the step; m at scale 1.
inline constexpr float speculative_margin = 0.004F;

/// A dynamic body's shape, as a fluid meets it.
struct Bulk {
  float volume = 0.0F;           ///< m³.
  glm::vec3 centroid{0.0F};      ///< m.
  float radius = 0.0F;           ///< Of a ball that casts its mean shadow; m.
  glm::vec3 unit_inertia{0.0F};  ///< m².
};

/// A bounding volume: all within `radius` of a box. A ball's box is a point, and a capsule's a
/// line.
struct RoundedBox {
  glm::vec3 half{0.0F};
  float radius = -std::numeric_limits<float>::infinity();
  float reach = -std::numeric_limits<float>::infinity();
  float arm = 0.0F;     ///< How far from its centre turning moves its surface.
  float margin = 0.0F;  ///< All are in metres.
};

struct BodyParameters {
  Geometry geometry;
  RoundedBox bounds;
  Bulk bulk;
  BoneOffset offset;
  Rigid rest;                   ///< In the scaled rest pose.
  Rigid bone_in_body;           ///< Its bone, seen from it.
  glm::vec3 axis_scales{1.0F};  ///< Its bone's scale over the rest pose's, along its own axes.
  float scale = 1.0F;           ///< Their mean.
  float mass = 0.0F;            ///< kg.
  glm::vec3 inertia{0.0F};      ///< About its own axes; kg·m².
  float friction = 0.0F;
  float restitution = 0.0F;
  float linear_decay = 1.0F;  ///< The fraction of velocity left after a step.
  float angular_decay = 1.0F;
  glm::vec3 force{0.0F};           ///< N, in world axes.
  float margin = 0.0F;             ///< m.
  Index clearance_row = no_index;  ///< If it allows overlap, its row of clearances.
  bool apply_linear = true;
  bool apply_angular = true;
};

/// One coordinate of a joint, in metres or radians. A free one has infinite limits.
struct AxisParameters {
  float lower = 0.0F;
  float upper = 0.0F;
  float stiffness = 0.0F;
  float damping = 0.0F;  ///< N·s/m or N·m·s/rad.
  float mass = 0.0F;     ///< What the damping ratio is meant for; kg or kg·m².
  float equilibrium = 0.0F;
  float motor_speed = 0.0F;
  float motor_force = 0.0F;
  float compliance = 0.0F;  ///< Of its limits; m/N or rad/(N·m).

  [[nodiscard]] bool locked() const { return lower == upper; }
  [[nodiscard]] bool free() const { return std::isinf(upper); }
};

inline constexpr AxisParameters free_axis{.lower = -std::numeric_limits<float>::infinity(),
                                          .upper = std::numeric_limits<float>::infinity()};

/// Stands for a cone's free swing, beside one that is bounded; rad.
inline constexpr float widest_cone = 1e3F;

struct JointParameters {
  ConstraintType type = ConstraintType::six_dof;
  Rigid frame_a;
  Rigid frame_b;
  std::array<AxisParameters, 3> linear;   ///< For a distance, [0] bounds the distance itself.
  std::array<AxisParameters, 3> angular;  ///< For a cone: twist, swing about Y, swing about Z.
  int middle_axis = 1;                    ///< Of the Euler angles.
  bool slides = false;                    ///< Some translation is allowed, or gives.
  float scale = 1.0F;
  float softness = 1.0F;
  float bias = 0.0F;  ///< The Baumgarte factor of its limits.
  float relaxation = 1.0F;
};

/// A body's joint-space pose: its joint's frame B in frame A, at scale 1, or with no joint its own
/// place in the root's axes. Translation is within exact limits, whatever error the solver left.
using JointPose = Rigid;

/// The mass of all that hangs from a joint, as a measure of the loads that it must bear.
struct SubtreeMass {
  float mass = 0.0F;     ///< kg.
  float inertia = 0.0F;  ///< An upper bound, about the pivot; kg·m².
};

struct BodyLayerParameters {
  std::vector<BodyParameters> bodies;
  std::vector<JointParameters> joints;
  std::vector<SubtreeMass> subtrees;  ///< For each dynamic body, itself and all that hangs from it.
  std::vector<float> clearances;      ///< Each row has one for every body; m.
  float step = 0.0F;                  ///< s.

  /// How far a dynamic body stays from another body or a prop; negative for an overlap; m.
  [[nodiscard]] float clearance(Index body, Index other) const {
    const Index row = other < bodies.size() ? bodies[other].clearance_row : no_index;
    return row == no_index ? 0.0F : clearances[row * bodies.size() + body];
  }

  /// Works everything out afresh. Only the first call allocates.
  void derive(const BodyTopology& topology, std::span<const Body> body_values,
              std::span<const Constraint> joint_values, const ScaledRest& rest, float seconds);
};

}  // namespace flounce
