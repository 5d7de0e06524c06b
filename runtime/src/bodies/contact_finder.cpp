#include "bodies/contact_finder.hpp"

#include <algorithm>
#include <tuple>

#include "collision/geometry.hpp"

namespace flounce {
namespace {

// Lengths and speeds are at scale 1.
constexpr float slack = 0.004F;  // For changes of speed within the step; m.
constexpr float hair = 5e-5F;  // This much overlap is left, so that a resting contact stays one; m.
constexpr float slowest_bounce = 0.2F;   // m/s.
constexpr float fastest_parting = 0.3F;  // An overlap opens no faster, so nothing is launched; m/s.
constexpr float parting_rate = 40.0F;    // Share of an overlap that opens each second.

auto key_of(const BodyContact& contact) {
  return std::tuple(contact.body, contact.other, contact.feature);
}

/// How far turning can move the surface in a step; m.
float sweep_of(const Collider& collider, float step) {
  const Geometry& shape = collider.geometry;
  const float arm = is_round(shape) ? shape.half_height : shape.reach;
  return std::isinf(arm) ? 0.0F
                         : arm * std::min(glm::length(collider.angular_velocity) * step, 1.0F);
}

/// Props lend a contact neither friction nor restitution of their own.
float product(const StepContext& context, const BodyContact& contact,
              float BodyParameters::* property) {
  const auto& bodies = context.parameters.bodies;
  return bodies[contact.body].*property *
         (contact.other < bodies.size() ? bodies[contact.other].*property : 1.0F);
}

// A gap may close within the step but no further, so a hit ends just touching. It rebounds in the
// next step, from the surface, and so reaches e² of its height whatever the step.
void set_target(const StepContext& context, BodyContact& contact, const BodyContact& earlier) {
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
  if (earlier.impact_speed > 0.0F && earlier.impulse > 0.0F && distance < slack * scale) {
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

ContactFinder::ContactFinder(const BodyTopology& topology, std::size_t collider_count)
    : bounds_(collider_count), sweep_(topology.mutual_colliders) {
  obstacles_.reserve(collider_count);
  earlier_.reserve(capacity(topology));
}

std::size_t ContactFinder::capacity(const BodyTopology& topology) {
  return 64 + 16 * std::size_t{topology.body_count() - topology.first_dynamic};
}

void ContactFinder::find(const StepContext& context) {
  std::vector<BodyContact>& contacts = context.state.contacts;
  earlier_.assign(contacts.begin(), contacts.end());
  contacts.clear();
  bound_colliders(context);
  find_against_kinematic(context);
  find_among_dynamic(context);
  std::ranges::sort(contacts, {}, key_of);

  auto earlier = earlier_.begin();
  for (BodyContact& contact : contacts) {
    while (earlier != earlier_.end() && key_of(*earlier) < key_of(contact)) {
      ++earlier;
    }
    const bool known = earlier != earlier_.end() && key_of(*earlier) == key_of(contact);
    if (known) {
      const float most = context.greatest_impulse(contact.body, contact.other, false);
      const float share = most / std::max(earlier->impulse, most);
      contact.impulse = earlier->impulse * share;
      contact.friction_impulse = earlier->friction_impulse * share;
    }
    set_target(context, contact, known ? *earlier : BodyContact{});
  }
}

// Paths are taken relative to one body, so that a character's own travel does not swell them.
void ContactFinder::bound_colliders(const StepContext& context) {
  const std::vector<Collider>& colliders = context.state.colliders;
  const float step = context.parameters.step;
  const glm::vec3 common = colliders.front().linear_velocity;
  obstacles_.clear();
  for (Index index = 0; index < colliders.size(); ++index) {
    const Collider& collider = colliders[index];
    float padding = sweep_of(collider, step);
    if (context.topology.is_dynamic(index)) {
      padding += slack * context.parameters.bodies[index].scale;
    } else if (is_solid(collider.geometry)) {
      obstacles_.push_back(index);
    } else {
      continue;
    }
    const glm::vec3 half = half_bounds(collider.geometry, collider.pose.rotation) + padding;
    const glm::vec3 path = (collider.linear_velocity - common) * step;
    bounds_[index] = {collider.pose.position - half + glm::min(path, 0.0F),
                      collider.pose.position + half + glm::max(path, 0.0F)};
  }
}

void ContactFinder::find_against_kinematic(const StepContext& context) {
  for (const IndexRange tree : context.topology.trees) {
    Bounds whole = bounds_[tree.begin];
    for (const Index body : tree.indices()) {
      whole = {glm::min(whole.low, bounds_[body].low), glm::max(whole.high, bounds_[body].high)};
    }
    for (const Index obstacle : obstacles_) {
      if (!whole.overlaps(bounds_[obstacle])) {
        continue;
      }
      for (const Index body : tree.indices()) {
        if (bounds_[body].overlaps(bounds_[obstacle])) {
          touch(context, body, obstacle);
        }
      }
    }
  }
}

// The order hardly changes from step to step, so an insertion sort is nearly free.
void ContactFinder::find_among_dynamic(const StepContext& context) {
  const auto place_of = [&](Index body) { return std::pair(bounds_[body].low.x, body); };
  for (std::size_t i = 1; i < sweep_.size(); ++i) {
    for (std::size_t j = i; j > 0 && place_of(sweep_[j]) < place_of(sweep_[j - 1]); --j) {
      std::swap(sweep_[j], sweep_[j - 1]);
    }
  }
  for (std::size_t i = 0; i < sweep_.size(); ++i) {
    const Bounds& first = bounds_[sweep_[i]];
    for (std::size_t j = i + 1; j < sweep_.size() && bounds_[sweep_[j]].low.x <= first.high.x;
         ++j) {
      if (first.overlaps(bounds_[sweep_[j]])) {
        touch(context, std::max(sweep_[i], sweep_[j]), std::min(sweep_[i], sweep_[j]));
      }
    }
  }
}

void ContactFinder::touch(const StepContext& context, Index body, Index other) {
  const Collider& first = context.state.colliders[body];
  const Collider& second = context.state.colliders[other];
  if (!is_solid(first.geometry) || !is_solid(second.geometry) ||
      !context.topology.may_collide(body, other)) {
    return;
  }
  const float step = context.parameters.step;
  const float least_margin = slack * context.parameters.bodies[body].scale;
  const glm::vec3 relative = first.linear_velocity - velocity_at(second, first.pose.position);
  const float margin = least_margin + glm::length(relative) * step + sweep_of(first, step) +
                       std::min(first.geometry.reach, second.geometry.reach) * step *
                           glm::length(second.angular_velocity);
  Manifold manifold;
  find_manifold(first, second, margin, manifold);
  std::vector<BodyContact>& contacts = context.state.contacts;
  for (const auto& [gap, feature] : manifold.points()) {
    const float closing =
        glm::dot(gap.normal, velocity_at(second, gap.position) - velocity_at(first, gap.position));
    if (gap.distance < least_margin + std::max(closing, 0.0F) * step &&
        contacts.size() < earlier_.capacity()) {
      contacts.push_back({body, other, feature, gap});
    }
  }
}

}  // namespace flounce
