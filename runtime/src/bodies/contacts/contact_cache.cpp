#include "bodies/contacts/contact_cache.hpp"

#include <algorithm>

#include "collision/geometry.hpp"

namespace flounce {
namespace {

// Lengths and speeds are at scale 1.
constexpr float slop = 5e-5F;  // Overlap that is left, so that a resting contact stays one; m.
constexpr float restitution_threshold = 0.2F;    // m/s.
constexpr float max_depenetration_speed = 0.3F;  // So that nothing is launched; m/s.
constexpr float depenetration_rate = 40.0F;      // Of an overlap; 1/s.

/// There are fewer than 2¹⁴ bodies.
constexpr auto key_of = [](const BodyContact& contact) {
  return std::uint64_t{contact.body} << 50U | std::uint64_t{contact.other} << 32U | contact.feature;
};

/// The same feature of the pair, or else its nearest. A feature gives way to another as shapes
/// slide, and a resting body would twitch if its load were then dropped.
BodyContact* successor_of(const BodyContact& last, std::span<BodyContact> sorted) {
  const auto pair_of = [](const BodyContact& contact) { return key_of(contact) >> 32U; };
  const auto manifold = std::ranges::equal_range(sorted, pair_of(last), {}, pair_of);
  const auto nearest = std::ranges::min_element(manifold, {}, [&](const BodyContact& contact) {
    return contact.feature == last.feature
               ? -1.0F
               : length_squared(contact.point.position - last.point.position);
  });
  return manifold.empty() ? nullptr : &*nearest;
}

/// Props lend a contact neither friction nor restitution of their own.
float product(const BodyStep& context, const BodyContact& contact,
              float BodyParameters::* property) {
  const auto& bodies = context.parameters.bodies;
  return bodies[contact.body].*property *
         (contact.other < bodies.size() ? bodies[contact.other].*property : 1.0F);
}

// A gap may close within the step but no further, so a hit ends just touching. It rebounds in the
// next step, from the surface, and so reaches e² of its height whatever the step.
void set_target(const BodyStep& context, BodyContact& contact, const BodyContact& earlier) {
  const float step = context.parameters.step;
  const float scale = context.parameters.bodies[contact.body].scale;
  const auto [position, normal, distance] = contact.point;
  const glm::vec3 approach = velocity_at(context.state.colliders[contact.other], position) -
                             velocity_at(context.state.colliders[contact.body], position);
  const float overlap = std::max(-distance - slop * scale, 0.0F);
  contact.stall = earlier.stall;
  contact.stall.update(overlap / scale, step);
  contact.min_speed = -std::max(distance, 0.0F) / step;
  contact.bias_speed =
      contact.stall.weight() * std::min(overlap * std::min(depenetration_rate, 0.5F / step),
                                        max_depenetration_speed * scale);
  contact.friction = product(context, contact, &BodyParameters::friction);

  const float restitution = product(context, contact, &BodyParameters::restitution);
  if (restitution <= 0.0F) {
    return;
  }
  const float falling = context.topology.is_dynamic(contact.other)
                            ? 0.0F
                            : -glm::dot(context.loads.gravity, normal) * scale * step;
  if (earlier.impact_speed > 0.0F && earlier.impulse > 0.0F &&
      distance < speculative_margin * scale) {
    // A step's velocity is its mean, which is half a step of gravity less than its first.
    contact.min_speed = std::max(0.0F, restitution * earlier.impact_speed - falling / 2.0F);
    return;
  }
  const float closing = glm::dot(normal, approach);
  if (closing * step > distance && closing - falling > restitution_threshold * scale) {
    const float time_of_impact = std::max(distance, 0.0F) / (closing * step);
    contact.impact_speed = closing + falling * (time_of_impact - 0.5F);
  }
}

/// How far turning can move the surface in a step; m.
float rotation_margin(const Collider& collider, float step) {
  const Geometry& shape = collider.geometry;
  const float arm = is_round(shape) ? shape.half_height : shape.reach;
  return std::isinf(arm) ? 0.0F
                         : arm * std::min(glm::length(collider.angular_velocity) * step, 1.0F);
}

}  // namespace

ContactCache::ContactCache(const BodyStep& context, std::span<BodyContact> scratch)
    : context_(context), earlier_(scratch.first(context.state.contacts.size())) {
  std::ranges::copy(context.state.contacts, scratch.begin());
  context.state.contacts.clear();
}

void ContactCache::add_dynamic_pair(Index first, Index second) {
  auto [other, body] = std::pair<Index, Index>(std::minmax(first, second));
  if (!context_.topology.gives_way(body, other)) {
    std::swap(body, other);
  }
  if (context_.topology.may_collide(body, other)) {
    add_pair(body, other);
  }
}

void ContactCache::add_pair(Index body, Index other) {
  const Collider& first = context_.state.colliders[body];
  const Collider& second = context_.state.colliders[other];
  const bool is_masked = other >= context_.topology.body_count() &&
                         !context_.loads.prop_filter->passes({PartKind::body, body}, other);
  if (is_masked || !is_solid(first.geometry) || !is_solid(second.geometry)) {
    return;
  }
  const float step = context_.parameters.step;
  const float least_margin = speculative_margin * context_.parameters.bodies[body].scale;
  const glm::vec3 relative = first.linear_velocity - velocity_at(second, first.pose.position);
  const float margin = least_margin + glm::length(relative) * step + rotation_margin(first, step) +
                       std::min(first.geometry.reach, second.geometry.reach) * step *
                           glm::length(second.angular_velocity);
  Manifold manifold;
  const float clearance = context_.parameters.clearance(body, other);
  find_manifold(first, second, margin + std::max(clearance, 0.0F), manifold,
                {least_margin + clearance, step});
  std::vector<BodyContact>& contacts = context_.state.contacts;
  for (auto [point, feature] : manifold.points()) {
    point.distance -= clearance;
    const float closing = glm::dot(
        point.normal, velocity_at(second, point.position) - velocity_at(first, point.position));
    if (point.distance < least_margin + std::max(closing, 0.0F) * step &&
        contacts.size() < context_.topology.contact_capacity) {
      contacts.push_back({body, other, feature, point});
    }
  }
}

void ContactCache::finish() {
  const std::span<BodyContact> contacts = context_.state.contacts;
  std::ranges::sort(contacts, {}, key_of);

  auto earlier = earlier_.begin();
  for (BodyContact& contact : contacts) {
    while (earlier != earlier_.end() && key_of(*earlier) < key_of(contact)) {
      ++earlier;
    }
    const bool known = earlier != earlier_.end() && key_of(*earlier) == key_of(contact);
    set_target(context_, contact, known ? *earlier : BodyContact{});
  }
  for (const BodyContact& last : earlier_) {
    if (BodyContact* next = last.impulse > 0.0F ? successor_of(last, contacts) : nullptr) {
      const float most = context_.max_warm_start(last.body, last.other, false);
      const float weight = most / std::max(last.impulse, most);
      next->impulse += last.impulse * weight;
      next->friction_impulse += last.friction_impulse * weight;
    }
  }
}

}  // namespace flounce
