#include <fmt/core.h>

#include "base/text.hpp"
#include "rig/rig_fields.hpp"

namespace flounce {
namespace {

/// What sets the linear axes' table apart from the angular axes'.
struct AxisUnits {
  const char* title;
  const char* place;
  double max_place;
  const char* stiffness;
  const char* speed;
  const char* force;
  const char* compliance;
};

FieldTable axis_table(const AxisUnits& units) {
  FieldTable table = table_of<AxisSettings>(
      units.title,
      {
          field("lower", &AxisSettings::lower,
                "The lower limit. Equal limits lock an axis; lower above upper frees it.")
              .unit(units.place)
              .within(units.max_place),
          field("upper", &AxisSettings::upper, "The upper limit.")
              .unit(units.place)
              .within(units.max_place),
          field("stiffness", &AxisSettings::stiffness, "The spring's strength; 0 for no spring.")
              .unit(units.stiffness)
              .range(0, 1e9),
          field("dampingRatio", &AxisSettings::damping_ratio,
                "At 0 the spring rings; at 1 it returns as fast as it can without overshoot.")
              .range(0, 100),
          field("equilibrium", &AxisSettings::equilibrium, "Where the spring rests.")
              .unit(units.place)
              .within(units.max_place),
          field("motorVelocity", &AxisSettings::motor_velocity, "The speed that the motor seeks.")
              .unit(units.speed)
              .within(max_angle),
          field("motorMaxForce", &AxisSettings::motor_max_force,
                "The most that the motor exerts; 0 for no motor.")
              .unit(units.force)
              .range(0, 1e9),
          field("compliance", &AxisSettings::compliance,
                "How far a limit or a lock gives under a load; at 0 it is exact.")
              .unit(units.compliance)
              .range(0, 1e12),
      });
  for (FieldRow& row : table.rows) {
    row.kind(FieldKind::axes);
  }
  return table;
}

void check_axes(const AxisSettings& axes, int count, const char* key, Diagnostics& diagnostics) {
  std::string idle;
  for (int axis = 0; axis < count; ++axis) {
    if (axes.stiffness[axis] > 0.0F && axes.lower[axis] == axes.upper[axis]) {
      idle += std::string(idle.empty() ? "" : ", ") + "XYZ"[axis];
    }
  }
  if (!idle.empty()) {
    diagnostics.warning(join_path(key, "stiffness"),
                        fmt::format("a spring on a locked axis ({}) does nothing; move \"lower\" "
                                    "and \"upper\" apart, or give it 0",
                                    idle));
  }
}

void check_constraint(const Constraint& constraint, Diagnostics& diagnostics) {
  if (!constraint.a.empty() && constraint.a == constraint.b) {
    diagnostics.error("b", fmt::format("joins the body {} to itself", in_quotes(constraint.a)));
  }
  check_springs(constraint, diagnostics);
}

}  // namespace

void check_springs(const Constraint& constraint, Diagnostics& diagnostics) {
  if (constraint.type == ConstraintType::six_dof) {
    check_axes(constraint.linear, 3, "linear", diagnostics);
    check_axes(constraint.angular, 3, "angular", diagnostics);
  } else if (constraint.type == ConstraintType::distance) {
    check_axes(constraint.linear, 1, "linear", diagnostics);
  }
}

const FieldTable& constraint_table() {
  static const FieldTable table = table_of<Constraint>(
      "Constraint",
      {
          field("name", &Constraint::name, "Hosts and reports know the constraint by it.")
              .structural()
              .when_unset("made of its bodies' names"),
          choice(field("type", &Constraint::type,
                       "sixDof has limits, springs and motors on six axes. coneTwist is a ball "
                       "joint whose X axis stays in a cone. distance holds two points apart."),
                 {"sixDof", "coneTwist", "distance"})
              .structural(),
          field("a", &Constraint::a, "The body nearer the trunk.")
              .structural()
              .names(Referent::body)
              .required(),
          field("b", &Constraint::b, "The body that hangs from it.")
              .structural()
              .names(Referent::body)
              .required(),
          choice(
              field("pivot", &Constraint::pivot,
                    "Where computed frames meet: the centre of a or b, or the origin of b's bone."),
              {"a", "b", "bone"})
              .when_unset("bone if b sits away from its bone, else a"),
          object("frameA", &Constraint::frame_a, placement_table(),
                 "The joint's frame in a. Given one frame, the other is computed to meet it.")
              .when_unset("computed"),
          object("frameB", &Constraint::frame_b, placement_table(), "The joint's frame in b.")
              .when_unset("computed"),
          field("collideConnected", &Constraint::collide_connected,
                "Whether the two bodies collide with each other.")
              .structural(),
          object("linear", &Constraint::linear,
                 axis_table({"Linear axes", "m", max_length, "N/m", "m/s", "N", "m/N"}),
                 "How b's frame may slide in a's. For distance, X is the change from the rest "
                 "distance.")
              .only({"sixDof", "distance"})
              .when_unset("locked"),
          object("angular", &Constraint::angular,
                 axis_table(
                     {"Angular axes", "degrees", 360, "N·m/rad", "degrees/s", "N·m", "rad/(N·m)"}),
                 "How b's frame may turn in a's: right-handed Euler angles.")
              .only({"sixDof"})
              .when_unset("locked"),
          choice(field("middleAxis", &Constraint::middle_axis,
                       "The middle one of the Euler angles, which should stay under 90°. With y, "
                       "as in Bullet, b turns about a's X, then Y, then Z."),
                 {"x", "y", "z"})
              .only({"sixDof"})
              .when_unset("the narrowest"),
          field("swingSpan", &Constraint::swing_span,
                "The cone's whole opening, about Y and about Z: 0 locks, 180 is a hemisphere, 360 "
                "frees.")
              .unit("degrees")
              .range(0, 360)
              .only({"coneTwist"}),
          field("twistSpan", &Constraint::twist_span,
                "The whole turn allowed about X: 0 locks, 360 frees.")
              .unit("degrees")
              .range(0, 360)
              .only({"coneTwist"}),
          field("softness", &Constraint::softness,
                "The fraction of the span that is free before the limit fades in.")
              .range(0, 1)
              .only({"coneTwist"}),
          field("bias", &Constraint::bias, "How hard a violation of the limit is corrected.")
              .range(0, 1)
              .only({"coneTwist"}),
          field("relaxation", &Constraint::relaxation,
                "The fraction of outward speed that the limit removes.")
              .range(0, 1)
              .only({"coneTwist"}),
      },
      check_constraint);
  return table;
}

}  // namespace flounce
