#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "flounce/body.hpp"
#include "flounce/glm.hpp"

// Plain values that own what they hold: any threads may read one while none writes it.
namespace flounce {

enum class ConstraintType : std::uint8_t {
  six_dof,     ///< Limits, springs and motors on three linear and three angular axes.
  cone_twist,  ///< A ball joint whose X axis stays in a cone.
  distance,    ///< Holds two points apart; `linear`'s X bounds the change from the rest distance.
};

/// Where computed frames meet: the centre of body `a` or `b`, or the origin of `b`'s bone.
enum class Pivot : std::uint8_t { a, b, bone };

enum class EulerAxis : std::uint8_t { x, y, z };

/// Three axes of a constraint, in metres and newtons, or degrees and newton-metres.
struct AxisSettings {
  glm::vec3 lower{0.0F};  ///< Equal limits lock an axis; lower above upper frees it.
  glm::vec3 upper{0.0F};
  glm::vec3 stiffness{0.0F};        ///< N/m or N·m/rad; 0 for no spring.
  glm::vec3 damping_ratio{0.3F};    ///< 0 rings, 1 is critical.
  glm::vec3 equilibrium{0.0F};      ///< Where the spring rests.
  glm::vec3 motor_velocity{0.0F};   ///< m/s or degrees a second.
  glm::vec3 motor_max_force{0.0F};  ///< N or N·m; 0 for no motor.
  glm::vec3 compliance{0.0F};  ///< How far limits and locks give; m/N or rad/(N·m). 0 is exact.

  bool operator==(const AxisSettings&) const = default;
};

/// Bounds the motion of `b`'s frame in `a`'s.
struct Constraint {
  std::string name;  ///< Empty for `a-b`.
  ConstraintType type = ConstraintType::six_dof;
  std::string a;  ///< The body nearer the trunk.
  std::string b;
  std::optional<Pivot> pivot;  ///< By default `bone` if `b` sits away from its bone, else `a`.
  std::optional<Placement> frame_a;  ///< In body `a`; computed from the rest pose by default.
  std::optional<Placement> frame_b;
  bool collide_connected = false;

  AxisSettings linear;   ///< six_dof and distance.
  AxisSettings angular;  ///< six_dof: right-handed Euler angles.

  glm::vec2 swing_span{90.0F};  ///< cone_twist: whole opening about Y and Z; degrees.
  float twist_span = 0.0F;      ///< Whole opening about X, in degrees; 0 locks and 360 frees.
  float softness = 1.0F;        ///< Fraction of the span that is free before the limit fades in.
  float bias = 0.3F;            ///< Fraction of a violation that is corrected in 1/120 s.
  float relaxation = 1.0F;      ///< Fraction of outward speed that the limit removes.

  std::optional<EulerAxis>
      middle_axis;  ///< six_dof: of the Euler angles; by default the narrowest.

  bool operator==(const Constraint&) const = default;
};

}  // namespace flounce
