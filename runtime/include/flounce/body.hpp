#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "flounce/shape.hpp"
#include "flounce/transform.hpp"

// Plain values that own what they hold: any threads may read one while none writes it. The
// functions keep no argument, and may run on any threads at once.
namespace flounce {

/// As the author wrote it: degrees about fixed X, Y, then Z, or a quaternion.
using Rotation = std::variant<glm::vec3, glm::quat>;

/// The rotation as a unit quaternion.
[[nodiscard]] glm::quat to_quaternion(const Rotation& rotation);

/// A position and a rotation in a rig.
struct Placement {
  glm::vec3 position{0.0F};  ///< m.
  Rotation rotation = glm::vec3(0.0F);

  bool operator==(const Placement&) const = default;
};

/// A rigid body: kinematic if its mass is 0, so that it follows its bone; else the bone follows it.
struct Body {
  std::string name;
  std::string bone;  ///< Empty for none.
  Placement offset;  ///< In the bone's axes; with no bone, in the model's.
  Shape shape;
  float mass = 1.0F;               ///< kg.
  float friction = 0.5F;           ///< A contact uses the product of its two bodies'.
  float restitution = 0.0F;        ///< Likewise.
  float linear_damping = 0.25F;    ///< Fraction of world velocity lost each second.
  float angular_damping = 0.25F;   ///< Likewise.
  glm::vec3 external_force{0.0F};  ///< N, in world axes.
  bool apply_linear = true;        ///< The body's position reaches the bone.
  bool apply_angular = true;       ///< The body's rotation reaches the bone.
  std::string group = "default";
  /// The groups that it hits, or nothing for all. Both bodies must agree.
  std::optional<std::vector<std::string>> collides_with;
  bool collide_props = true;  ///< It hits props and the ground.
  /// Kinematic: a dynamic body keeps its `margin` from this one, or else the distance or the
  /// overlap that it has at rest.
  bool allow_overlap = false;
  float margin = 0.0F;  ///< Dynamic: how far it stays from bodies with `allow_overlap`; m.

  bool operator==(const Body&) const = default;
};

}  // namespace flounce
