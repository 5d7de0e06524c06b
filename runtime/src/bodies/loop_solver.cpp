#include "bodies/loop_solver.hpp"

#include <algorithm>

namespace flounce {
namespace {

/// Below 1, so that a loop which cannot close does not build up force without end.
constexpr float warm_share = 0.95F;

/// Calls `visit(joint, row)` for each row of a loop that can give an impulse.
template <typename Visit>
void visit_rows(const StepContext& context, const Visit& visit) {
  for (const Island& island : context.topology.islands) {
    for (const Index joint : island.loops.indices()) {
      for (int i = 0; i < rows_per_joint; ++i) {
        const Row& row = context.joints[joint].rows[i];
        if (!std::isinf(row.max_speed) || row.impedance > 0.0F || row.drive != 0.0F ||
            row.motor_impulse > 0.0F) {
          visit(joint, i);
        } else {
          context.state.joints[joint].impulses[i] = 0.0F;
        }
      }
    }
  }
}

void apply(const StepContext& context, Index joint, int row, float impulse) {
  const JointRows& rows = context.joints[joint];
  const auto push = [&](Index body, const glm::vec3& amount) {
    Collider& collider = context.state.colliders[body];
    const Mobility& mobility = context.mobilities[body];
    if (row < 3) {
      collider.linear_velocity += amount * mobility.inverse_mass;
    }
    collider.angular_velocity +=
        mobility.inverse_inertia *
        (row < 3 ? glm::cross(rows.pivot - collider.pose.position, amount) : amount);
  };
  push(context.topology.joints[joint].a, rows.rows[row].axis * -impulse);
  push(context.topology.joints[joint].b, rows.rows[row].axis * impulse);
}

/// The speed at which the row's law agrees with speed = unforced + response·impulse.
float settled_speed(const Row& row, float unforced, float response) {
  const float yielding = 1.0F + response * row.impedance;
  const float sprung = (unforced + response * row.drive) / yielding;
  const float motor_reach = row.motor_impulse * response / yielding;
  const float driven = std::clamp(row.motor_speed, sprung - motor_reach, sprung + motor_reach);
  return std::max(row.min_speed, std::min(driven, row.max_speed));
}

}  // namespace

void warm_start_loops(const StepContext& context) {
  visit_rows(context, [&](Index joint, int row) {
    float& impulse = context.state.joints[joint].impulses[row];
    impulse *= warm_share;
    apply(context, joint, row, impulse);
  });
}

void sweep_loops(const StepContext& context) {
  visit_rows(context, [&](Index joint, int row) {
    const JointRows& rows = context.joints[joint];
    const JointEnd a = context.end(context.topology.joints[joint].a);
    const JointEnd b = context.end(context.topology.joints[joint].b);
    const glm::vec3 relative =
        row < 3 ? velocity_at(b.body, rows.pivot) - velocity_at(a.body, rows.pivot)
                : b.body.angular_velocity - a.body.angular_velocity;
    const float response = row_response(rows, row, a, b);
    float& impulse = context.state.joints[joint].impulses[row];
    const float unforced = glm::dot(rows.rows[row].axis, relative) - response * impulse;
    const float total = (settled_speed(rows.rows[row], unforced, response) - unforced) / response;
    apply(context, joint, row, total - impulse);
    impulse = total;
  });
}

void add_loop_tensions(const StepContext& context, std::span<float> tensions) {
  visit_rows(context, [&](Index joint, int row) {
    const float impulse = row < 3 ? std::abs(context.state.joints[joint].impulses[row]) : 0.0F;
    for (const Index body : {context.topology.joints[joint].a, context.topology.joints[joint].b}) {
      tensions[body] += impulse * glm::distance(context.joints[joint].pivot,
                                                context.state.colliders[body].pose.position);
    }
  });
}

}  // namespace flounce
