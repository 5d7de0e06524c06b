#include "bodies/loop_solver.hpp"

#include <algorithm>

namespace flounce {
namespace {

/// Calls `visit(joint, row)` for each row of a loop that can give an impulse. The order is the wide
/// solver's, since it decides where ties that cannot all hold come to rest.
template <typename Visit>
void visit_rows(const StepContext& context, const Visit& visit) {
  for (const JointBatch& batch : context.topology.wide.loops) {
    for (const Index joint : std::span(batch.joints).first(batch.lanes)) {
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
float settled_speed(const Row& row, float unforced, float response, float mending) {
  const float yielding = 1.0F + response * row.impedance;
  const float sprung = (unforced + response * row.drive) / yielding;
  const float motor_reach = row.motor_impulse * response / yielding;
  const float driven = std::clamp(row.motor_speed, sprung - motor_reach, sprung + motor_reach);
  const float left_out = row.mending_speed * (1.0F - mending);
  const float least = row.min_speed - (row.locked() ? left_out : std::max(left_out, 0.0F));
  const float most = row.max_speed - (row.locked() ? left_out : std::min(left_out, 0.0F));
  return std::max(least, std::min(driven, most));
}

float mending_speed_of(const StepContext& context, Index joint) {
  float speed = 0.0F;
  for (int row = 0; row < rows_per_joint; ++row) {
    speed += std::abs(context.joints[joint].rows[row].mending_speed) *
             (row < 3 ? 1.0F / context.parameters.joints[joint].scale : error_lever);
  }
  return speed;
}

/// How far the joint's pivot would be drawn apart if both bodies rode their anchors; m at scale 1.
/// A locked axis keeps its error when a jam ends, so the error alone cannot tell that it has.
float pull_on(const BodyStep& context, Index joint) {
  const BodyTopology& topology = context.topology;
  const auto [a, b] = topology.joints[joint];
  const Index anchor_a = topology.anchor_of(a);
  const Index anchor_b = topology.anchor_of(b);
  if (anchor_a == anchor_b || anchor_a == no_index || anchor_b == no_index) {
    return 0.0F;
  }
  const BodyLayerParameters& parameters = context.parameters;
  const glm::vec3 pivot = parameters.bodies[b].rest * parameters.joints[joint].frame_b.position;
  const auto carried_by = [&](Index anchor) {
    return context.state.colliders[anchor].pose * (inverse(parameters.bodies[anchor].rest) * pivot);
  };
  return glm::distance(carried_by(anchor_a), carried_by(anchor_b)) / parameters.joints[joint].scale;
}

}  // namespace

void wait_on_loops(const BodyStep& context, std::span<const float> errors) {
  constexpr float steps_to_mend = 3.0F;  // So that an error is roughly a distance.
  for (const Island& island : context.topology.islands) {
    // An island's loops give up together. One by one they would pass an error to and fro for ever.
    float error = 0.0F;
    float pull = 0.0F;
    for (const Index joint : island.loops.indices()) {
      error += errors[joint] * context.parameters.step * steps_to_mend;
      pull += pull_on(context, joint);
    }
    for (const Index joint : island.loops.indices()) {
      context.state.joints[joint].patience.wait(error, context.parameters.step, pull);
    }
  }
}

void warm_start_loops(const StepContext& context, std::span<float> errors) {
  for (const Island& island : context.topology.islands) {
    for (const Index joint : island.loops.indices()) {
      errors[joint] = mending_speed_of(context, joint);
    }
  }
  wait_on_loops(context, errors);
  visit_rows(context, [&](Index joint, int row) {
    float& impulse = context.state.joints[joint].impulses[row];
    const auto [a, b] = context.topology.joints[joint];
    const float most = context.greatest_impulse(a, b, row >= 3);
    impulse = std::clamp(impulse, -most, most);
    apply(context, joint, row, impulse);
  });
}

void sweep_loops(const StepContext& context, bool mending) {
  visit_rows(context, [&](Index joint, int row) {
    const JointRows& rows = context.joints[joint];
    const JointEnd a = context.end(context.topology.joints[joint].a);
    const JointEnd b = context.end(context.topology.joints[joint].b);
    const glm::vec3 relative =
        row < 3 ? velocity_at(b.body, rows.pivot) - velocity_at(a.body, rows.pivot)
                : b.body.angular_velocity - a.body.angular_velocity;
    const float response = row_response(rows, row, a, b);
    float& impulse = context.state.joints[joint].impulses[row];
    const float share = mending ? context.state.joints[joint].patience.share() : 0.0F;
    const float unforced = glm::dot(rows.rows[row].axis, relative) - response * impulse;
    const float total =
        (settled_speed(rows.rows[row], unforced, response, share) - unforced) / response;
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
