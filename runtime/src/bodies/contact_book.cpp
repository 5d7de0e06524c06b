#include "bodies/contact_book.hpp"

#include <algorithm>

#include "collision/geometry.hpp"

namespace flounce {
namespace {

// Lengths and speeds are at scale 1.
constexpr float hair = 5e-5F;  // This much overlap is left, so that a resting contact stays one; m.
constexpr float slowest_bounce = 0.2F;   // m/s.
constexpr float fastest_parting = 0.3F;  // An overlap opens no faster, so nothing is launched; m/s.
constexpr float parting_rate = 40.0F;    // Share of an overlap that opens each second.

/// There are fewer than 2¹⁴ bodies.
constexpr auto key_of = [](const BodyContact& contact) {
  return std::uint64_t{contact.body} << 50U | std::uint64_t{contact.other} << 32U | contact.feature;
};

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
  const auto [position, normal, distance] = contact.gap;
  const glm::vec3 approach = velocity_at(context.state.colliders[contact.other], position) -
                             velocity_at(context.state.colliders[contact.body], position);
  const float overlap = std::max(-distance - hair * scale, 0.0F);
  contact.patience = earlier.patience;
  contact.patience.wait(overlap / scale, step);
  contact.least_speed = -std::max(distance, 0.0F) / step;
  contact.mending_speed =
      contact.patience.share() *
      std::min(overlap * std::min(parting_rate, 0.5F / step), fastest_parting * scale);
  contact.friction = product(context, contact, &BodyParameters::friction);

  const float restitution = product(context, contact, &BodyParameters::restitution);
  if (restitution <= 0.0F) {
    return;
  }
  const float falling = context.topology.is_dynamic(contact.other)
                            ? 0.0F
                            : -glm::dot(context.gravity, normal) * scale * step;
  if (earlier.impact_speed > 0.0F && earlier.impulse > 0.0F && distance < contact_slack * scale) {
    // A step's velocity is its mean, which is half a step of gravity less than its first.
    contact.least_speed = std::max(0.0F, restitution * earlier.impact_speed - falling / 2.0F);
    return;
  }
  const float closing = glm::dot(normal, approach);
  if (closing * step > distance && closing - falling > slowest_bounce * scale) {
    const float share_of_step = std::max(distance, 0.0F) / (closing * step);
    contact.impact_speed = closing + falling * (share_of_step - 0.5F);
  }
}

}  // namespace

float sweep_of(const Collider& collider, float step) {
  const Geometry& shape = collider.geometry;
  const float arm = is_round(shape) ? shape.half_height : shape.reach;
  return std::isinf(arm) ? 0.0F
                         : arm * std::min(glm::length(collider.angular_velocity) * step, 1.0F);
}

ContactBook::ContactBook(const BodyStep& context, std::span<BodyContact> room)
    : context_(context), earlier_(room.first(context.state.contacts.size())) {
  std::ranges::copy(context.state.contacts, room.begin());
  context.state.contacts.clear();
}

void ContactBook::touch(Index body, Index other) {
  const Collider& first = context_.state.colliders[body];
  const Collider& second = context_.state.colliders[other];
  if (!is_solid(first.geometry) || !is_solid(second.geometry) ||
      !context_.topology.may_collide(body, other)) {
    return;
  }
  const float step = context_.parameters.step;
  const float least_margin = contact_slack * context_.parameters.bodies[body].scale;
  const glm::vec3 relative = first.linear_velocity - velocity_at(second, first.pose.position);
  const float margin = least_margin + glm::length(relative) * step + sweep_of(first, step) +
                       std::min(first.geometry.reach, second.geometry.reach) * step *
                           glm::length(second.angular_velocity);
  Manifold manifold;
  find_manifold(first, second, margin, manifold);
  std::vector<BodyContact>& contacts = context_.state.contacts;
  for (const auto& [gap, feature] : manifold.points()) {
    const float closing =
        glm::dot(gap.normal, velocity_at(second, gap.position) - velocity_at(first, gap.position));
    if (gap.distance < least_margin + std::max(closing, 0.0F) * step &&
        contacts.size() < context_.topology.contact_capacity) {
      contacts.push_back({body, other, feature, gap});
    }
  }
}

void ContactBook::close() {
  std::vector<BodyContact>& contacts = context_.state.contacts;
  std::ranges::sort(contacts, {}, key_of);

  auto earlier = earlier_.begin();
  for (BodyContact& contact : contacts) {
    while (earlier != earlier_.end() && key_of(*earlier) < key_of(contact)) {
      ++earlier;
    }
    const bool known = earlier != earlier_.end() && key_of(*earlier) == key_of(contact);
    if (known) {
      const float most = context_.greatest_impulse(contact.body, contact.other, false);
      const float share = most / std::max(earlier->impulse, most);
      contact.impulse = earlier->impulse * share;
      contact.friction_impulse = earlier->friction_impulse * share;
    }
    set_target(context_, contact, known ? *earlier : BodyContact{});
  }
}

}  // namespace flounce
