#include "bodies/contacts/rebound_limit.hpp"

#include <algorithm>

namespace flounce {
namespace {

/// A body's energy in the middle of the step is kinetic·s² + lift·s if its velocity is scaled by s,
/// less a constant. That is the energy which free flight keeps exactly.
struct Energy {
  float kinetic = 0.0F;
  float lift = 0.0F;
};

Energy energy_of(const BodyStep& context, Index body, const glm::vec3& surface_velocity) {
  const Collider& collider = context.state.colliders[body];
  const BodyParameters& own = context.parameters.bodies[body];
  const glm::vec3 velocity = collider.linear_velocity - surface_velocity;
  const glm::vec3 spin = glm::conjugate(collider.pose.rotation) * collider.angular_velocity;
  return {(own.mass * length_squared(velocity) + glm::dot(spin, own.inertia * spin)) / 2.0F,
          -own.mass * own.scale * glm::dot(context.loads.gravity, velocity) *
              context.parameters.step / 2.0F};
}

}  // namespace

ReboundLimit::ReboundLimit(const BodyTopology& topology) {
  bouncers_.reserve(topology.trees.size());
}

void ReboundLimit::begin(const BodyStep& context) {
  const BodyTopology& topology = context.topology;
  bouncers_.clear();
  for (const BodyContact& contact : context.state.contacts) {
    const BodyPlan& plan = topology.bodies[contact.body];
    const bool loose = plan.joint == no_index && topology.trees[plan.tree].end == contact.body + 1;
    const bool hits = contact.impact_speed > 0.0F;
    if (!loose || topology.is_dynamic(contact.other) || (!hits && contact.min_speed <= 0.0F)) {
      continue;
    }
    if (bouncers_.empty() || bouncers_.back().body != contact.body) {
      const glm::vec3 surface =
          velocity_at(context.state.colliders[contact.other], contact.point.position);
      const auto [kinetic, lift] = energy_of(context, contact.body, surface);
      bouncers_.push_back(
          {contact.body, surface, kinetic + lift + context.state.absorbed[contact.body]});
    }
    bouncers_.back().hits = bouncers_.back().hits || hits;
  }
  std::ranges::fill(context.state.absorbed, 0.0F);
}

void ReboundLimit::finish(const BodyStep& context) {
  for (const auto& [body, surface, budget, hits] : bouncers_) {
    const auto [kinetic, lift] = energy_of(context, body, surface);
    if (kinetic + lift <= budget) {
      context.state.absorbed[body] = hits ? budget - kinetic - lift : 0.0F;
    } else if (budget > 0.0F) {
      const float factor =
          2.0F * budget / (lift + std::sqrt(lift * lift + 4.0F * kinetic * budget));
      Collider& collider = context.state.colliders[body];
      collider.linear_velocity = glm::mix(surface, collider.linear_velocity, factor);
      collider.angular_velocity *= factor;
    }
  }
}

}  // namespace flounce
