#include "bodies/joint_rows.hpp"

#include <algorithm>
#include <span>

#include "bodies/joint_angles.hpp"

namespace flounce {
namespace {

/// A joint coordinate at the start of the step.
struct Coordinate {
  float value = 0.0F;
  float speed = 0.0F;
  float drift = 0.0F;  ///< What curved paths add to its mean speed over the step.
};

class RowBuilder {
 public:
  RowBuilder(const JointParameters& joint, const JointEnd& a, const JointEnd& b, float step,
             JointRows& out)
      : joint_(joint),
        a_(a),
        b_(b),
        step_(step),
        out_(out),
        frame_a_(a.body.pose * joint.frame_a),
        frame_b_(b.body.pose * joint.frame_b),
        axes_(glm::mat3_cast(frame_a_.rotation)) {
    out.pivot = frame_b_.position;
    out.rows.fill({});
  }

  void add_distance(JointMemory& memory) {
    const glm::vec3 apart = frame_b_.position - frame_a_.position;
    const glm::vec3 direction = direction_or(apart, axes_[0]);
    const float distance = glm::length(apart);
    // Points that pass each other draw apart, as well as moving on their own arcs.
    const glm::vec3 passing = glm::cross(direction, velocity_at(b_.body, frame_b_.position) -
                                                        velocity_at(a_.body, frame_a_.position)) *
                              step_;
    const glm::vec3 arcs =
        arc_drift(b_.body.angular_velocity, frame_b_.position - b_.body.pose.position, step_) -
        arc_drift(a_.body.angular_velocity, frame_a_.position - a_.body.pose.position, step_);
    const float drift =
        (std::hypot(distance, glm::length(passing)) - distance) / step_ + glm::dot(direction, arcs);
    add(0, direction, joint_.linear[0], {distance, 0.0F, drift});
    steady_line(apart, glm::length(passing), memory);
  }

  // The pivots move on arcs, so equal velocities would still part them by half the acceleration
  // ωb × (ωb × rb) − ωa × (ωa × ra) − 2·ωa × slide, times the step squared.
  void add_linear() {
    const glm::vec3 spin_a = a_.body.angular_velocity;
    const glm::vec3 spin_b = b_.body.angular_velocity;
    const glm::vec3 pivot = out_.pivot;
    glm::vec3& drift = out_.drift;
    drift = arc_drift(spin_b, pivot - b_.body.pose.position, step_) -
            arc_drift(spin_a, pivot - a_.body.pose.position, step_);
    const glm::vec3 offsets = (pivot - frame_a_.position) * axes_;
    if (joint_.slides) {
      const glm::vec3 relative = velocity_at(b_.body, pivot) - velocity_at(a_.body, pivot);
      for (int i = 0; i < 3; ++i) {
        // Only a slide that the limits allow counts, or a fast spin would feed on its own drift.
        const AxisParameters& axis = joint_.linear[i];
        const float place = std::clamp(offsets[i], axis.lower, axis.upper);
        const float slide = std::clamp(step_ * glm::dot(relative, axes_[i]), axis.lower - place,
                                       axis.upper - place);
        drift -= glm::cross(spin_a, axes_[i]) * slide;
      }
    }
    const glm::vec3 drifts = drift * axes_;
    for (int i = 0; i < 3; ++i) {
      add(i, axes_[i], joint_.linear[i], {offsets[i], 0.0F, drifts[i]});
    }
  }

  void add_angular(JointMemory& memory) {
    const JointAngles angles = measure_angles(
        joint_, glm::conjugate(frame_a_.rotation) * frame_b_.rotation, memory.angles);
    memory.angles = angles.values;
    const glm::mat3 gradients = axes_ * angles.gradients;
    add_angle(3, gradients[0], joint_.angular[0], angles.values.x);
    if (has_elliptic_cone(joint_)) {
      add_cone(gradients, {angles.values.y, angles.values.z}, std::abs(memory.impulses[4]));
    } else {
      add_angle(4, gradients[1], joint_.angular[1], angles.values.y);
      add_angle(5, gradients[2], joint_.angular[2], angles.values.z);
    }
  }

 private:
  // A pull T along a line of length L springs its ends sideways by T/L. Under a heavy load that is
  // too stiff for a light end to follow in an explicit step, so the excess is taken implicitly. Nor
  // can a step follow a line that swings faster than a body may turn.
  void steady_line(const glm::vec3& line, float passing, JointMemory& memory) {
    const Row& along = out_.rows[0];
    const float shortest = shortest_line * joint_.scale;
    float& pull = memory.peak_impulse;
    pull = std::max(std::abs(memory.impulses[0]) + std::abs(along.drive), tension_kept * pull);
    const float lightest = 1.0F / (a_.mobility.inverse_mass + b_.mobility.inverse_mass);
    const float excess =
        step_ * pull / std::max(glm::length(line), shortest) - sideways_share * lightest;
    const float widest = most_swing * std::max(joint_.linear[0].upper, shortest);
    out_.rows[1].axis = any_perpendicular(along.axis);
    out_.rows[2].axis = glm::cross(along.axis, out_.rows[1].axis);
    for (Row& row : std::span(out_.rows).subspan<1, 2>()) {
      // A row's speed is seen from `a`, but the line does not turn with it.
      const float at_rest = -glm::dot(row.axis, glm::cross(a_.body.angular_velocity, line));
      row.impedance = 2.0F * std::max(excess, 0.0F);  // Half is lost as `a` turns under it.
      // Counting on spin that `a` is about to lose would make this damper lag, and feed a zigzag.
      row.drive = row.impedance * at_rest * (1.0F - a_.mobility.spin_lost);
      if (passing > widest / 2.0F) {
        row.min_speed = at_rest - widest / step_;
        row.max_speed = at_rest + widest / step_;
      }
    }
  }

  /// Bounds the swing by the ellipse's nearest tangent, or from deep inside by the one ahead.
  void add_cone(const glm::mat3& gradients, const glm::vec2& swing, float last_impulse) {
    const glm::vec3 spin = b_.body.angular_velocity - a_.body.angular_velocity;
    const glm::vec2 radii = cone_radii(joint_);
    const glm::vec2 rate(glm::dot(gradients[1], spin), glm::dot(gradients[2], spin));
    const float inside = std::max(1.0F - glm::length(swing / radii), 0.0F);
    const glm::vec2 heading = (swing + rate * (step_ * inside)) / radii;
    const float size = glm::length(heading);
    const glm::vec2 edge = size > 1e-6F ? heading / size : glm::vec2(1.0F, 0.0F);
    const glm::vec2 normal = glm::normalize(edge / radii);
    const float limit = glm::dot(normal, edge * radii);
    const float inertia =
        glm::dot(normal * normal, {joint_.angular[1].mass, joint_.angular[2].mass});
    add_angle(4, gradients[1] * normal.x + gradients[2] * normal.y,
              {.lower = -limit, .upper = limit, .mass = inertia}, glm::dot(normal, swing));

    // A load pressed into a curved wall is sprung along it, by load times curvature. In a narrow
    // cone that is too stiff for an explicit step, so it is taken implicitly.
    const float curvature = limit * limit * limit / (radii.x * radii.x * radii.y * radii.y);
    Row& along = out_.rows[5];
    along.axis = gradients[2] * normal.x - gradients[1] * normal.y;
    along.impedance = step_ * last_impulse * curvature;
  }

  void add_angle(int index, const glm::vec3& gradient, const AxisParameters& axis, float angle) {
    const float speed = glm::dot(gradient, b_.body.angular_velocity - a_.body.angular_velocity);
    const float free_part = joint_.softness * axis.upper;
    if (joint_.softness >= 1.0F || axis.locked() || axis.free() || std::abs(angle) <= free_part) {
      add(index, gradient, axis, {angle, speed});
      return;
    }
    // A soft limit fades in as a spring that stiffens, with critical damping of outward speed.
    const float fade = std::min((std::abs(angle) - free_part) / (axis.upper - free_part), 1.0F);
    AxisParameters cushion = axis;
    cushion.equilibrium = std::copysign(free_part, angle);
    cushion.stiffness = fade * axis.mass * fade_frequency * fade_frequency;
    cushion.damping = speed * angle > 0.0F
                          ? 2.0F * joint_.relaxation * std::sqrt(cushion.stiffness * axis.mass)
                          : 0.0F;
    add(index, gradient, cushion, {angle, speed});
  }

  void add(int index, const glm::vec3& direction, const AxisParameters& axis,
           const Coordinate& coordinate) {
    Row& row = out_.rows[index];
    row.axis = direction;
    if (axis.locked()) {
      row.mending_speed = mending_of(index, lock_bias * (axis.lower - coordinate.value));
      row.min_speed = row.max_speed = row.mending_speed - coordinate.drift;
      return;
    }
    if (!axis.free()) {
      const float error = std::clamp(coordinate.value, axis.lower, axis.upper) - coordinate.value;
      row.mending_speed = mending_of(index, joint_.bias * error);
      row.max_speed = outward_bound(axis.upper - coordinate.value, coordinate.speed) +
                      std::min(row.mending_speed, 0.0F) - coordinate.drift;
      row.min_speed = -outward_bound(coordinate.value - axis.lower, -coordinate.speed) +
                      std::max(row.mending_speed, 0.0F) - coordinate.drift;
    }
    if (axis.stiffness > 0.0F) {
      const float damping = stable_damping(index, axis);
      row.impedance = step_ * damping;
      row.drive = -step_ * (axis.stiffness * (coordinate.value - axis.equilibrium) +
                            damping * coordinate.drift);
    }
    row.motor_speed = axis.motor_speed - coordinate.drift;
    row.motor_impulse = axis.motor_force * step_;
  }

  /// The speed that mends so much in a step, or a gentler one.
  [[nodiscard]] float mending_of(int index, float distance) const {
    const float wanted = distance / step_;
    const float fastest = index < 3 ? std::max(fastest_linear_mending * joint_.scale,
                                               least_mending_share * std::abs(wanted))
                                    : fastest_angular_mending;
    return std::clamp(wanted, -fastest, fastest);
  }

  /// The speed that just reaches a limit `room` away.
  [[nodiscard]] float outward_bound(float room, float outward_speed) const {
    const float kept = (1.0F - joint_.relaxation) * std::max(outward_speed, 0.0F);
    return std::max(std::max(room, 0.0F) / step_, kept);
  }

  // The spring is explicit, which keeps its period and lets it ring; the damper c is implicit. That
  // is stable while c > h·k/2 − 2m/h for the lightest mass m that the spring can shake, so damping
  // is added only to springs too stiff for the step.
  [[nodiscard]] float stable_damping(int index, const AxisParameters& axis) const {
    const float reach = step_ * axis.stiffness;
    if (axis.damping >= reach) {
      return axis.damping;
    }
    const float lightest = lightest_share / row_response(out_, index, a_, b_);
    return std::max(
        {axis.damping, reach / 2.0F - 2.0F * lightest / step_, reach - axis.mass / step_});
  }

  const JointParameters& joint_;
  const JointEnd& a_;
  const JointEnd& b_;
  float step_;
  JointRows& out_;
  Rigid frame_a_;
  Rigid frame_b_;
  glm::mat3 axes_;
};

}  // namespace

void build_rows(const JointParameters& joint, const JointEnd& a, const JointEnd& b, float step,
                JointMemory& memory, JointRows& out) {
  RowBuilder builder(joint, a, b, step, out);
  if (joint.type == ConstraintType::distance) {
    builder.add_distance(memory);
  } else {
    builder.add_linear();
    builder.add_angular(memory);
  }
}

float row_response(const JointRows& joint, int row, const JointEnd& a, const JointEnd& b) {
  const glm::vec3 axis = joint.rows[row].axis;
  const auto response = [&](const JointEnd& end) {
    const glm::vec3 torque =
        row < 3 ? glm::cross(joint.pivot - end.body.pose.position, axis) : axis;
    return (row < 3 ? end.mobility.inverse_mass : 0.0F) +
           glm::dot(torque, end.mobility.inverse_inertia * torque);
  };
  return response(a) + response(b);
}

}  // namespace flounce
