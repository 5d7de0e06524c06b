// Grabs, impulses and kicks from the host, whichever layer the part is in.
#include "character/layers.hpp"

namespace flounce {

bool Layers::is_simulated(Part part) const {
  return weights_.has(part) &&
         (part.kind != PartKind::body || data_.topology.is_dynamic(part.index));
}

bool Layers::grab(Part part, const glm::dvec3& point, Index hand, const InputSample& sample) {
  constexpr float pose_reach = 0.1F;  // A pose within this of the hand is taken up; m.
  release(hand);
  const glm::vec3 simulated = space(sample).from_world(point);
  if (!is_finite(simulated) || !can_move(part)) {
    return false;
  }
  const Layer& own = layer(part.kind);
  grabs_.remove_if([&](const Grab& grab, const Grabs::Driver& driver) {
    return driver.hand == Grabs::no_hand && grab.part == part &&
           glm::distance(own.held_point(grab), simulated) < pose_reach;
  });
  const Hold hold = own.find_hold(part.index, simulated, shown_);
  grabs_.add({part, hold},
             {.hand = hand, .from = point, .to = point, .goal = simulated + hold.offset});
  reserve();
  return true;
}

void Layers::release(Index hand) {
  wake();
  grabs_.remove_if([&](const Grab&, const Grabs::Driver& driver) { return driver.hand == hand; });
}

void Layers::unpose(Part part) {
  wake();
  grabs_.remove_if([&](const Grab& grab, const Grabs::Driver& driver) {
    return driver.hand == Grabs::no_hand && grab.part == part;
  });
}

void Layers::adopt_grabs(const Layers& other, const InputSample& sample) {
  for (std::size_t index = 0; index < other.grabs_.list().size(); ++index) {
    Grab grab = other.grabs_.list()[index];
    const Layer& old = other.layer(grab.part.kind);
    const glm::vec3 point = old.held_point(grab);
    const Hold hold = grab.hold;
    grab.part.index = blueprint_.find(old.kind(), other.name_of(grab.part)).value_or(no_index);
    if (!is_simulated(grab.part)) {
      continue;
    }
    grab.hold = layer(old.kind()).find_hold(grab.part.index, point, bodies_.state().colliders);
    grab.hold.offset = hold.offset;
    Grabs::Driver driver = other.grabs_.driver(index);
    driver.on_bone = seen_from(grab_frame(sample).of(grab.hold.bone), driver.goal);
    grabs_.add(grab, driver);
  }
  reserve();
}

void Layers::correct_grabs(const Layer& stepped) {
  for (std::size_t index = 0; index < grabs_.list().size(); ++index) {
    if (const Grab& grab = grabs_.list()[index]; grab.part.kind == stepped.kind()) {
      grabs_.correct(index, stepped.held_point(grab), step_);
    }
  }
}

void Layers::transfer_grabs(Archive& archive) {
  grabs_.transfer(archive);
  for (const auto& [part, hold, target, velocity] : grabs_.list()) {
    archive.require(weights_.has(part) && layer(part.kind).can_hold(part.index, hold) &&
                    (hold.bone == no_index || hold.bone < data_.rest.size()));
  }
  if (archive.has_failed()) {
    grabs_ = {};
  }
  reserve();
}

glm::vec3 Layers::velocity_from_world(const glm::vec3& velocity, const Space& now) const {
  return now.world_axes() * velocity / static_cast<float>(sizing_.size * pace());
}

bool Layers::add_impulse(Index body, const glm::vec3& impulse, const glm::dvec3& point,
                         const InputSample& sample) {
  const Space now = space(sample);
  const glm::vec3 linear = velocity_from_world(impulse, now);
  if (!can_move({PartKind::body, body})) {
    return false;
  }
  const glm::vec3 angular =
      glm::cross(glm::vec3(now.from_world(point)) - shown_[body].pose.position, linear);
  if (!is_finite(linear) || !is_finite(angular)) {
    return false;
  }
  wake();
  impulses_[body].linear += linear;
  impulses_[body].angular += angular;
  return true;
}

bool Layers::add_kick(const Kick& kick, const InputSample& sample) {
  const Space now = space(sample);
  const RadialImpulse impulse{velocity_from_world(kick.velocity, now), now.from_world(kick.center),
                              static_cast<float>(sizing_.size) / kick.radius};
  if (!is_finite(impulse.velocity) || !is_finite(impulse.center) || !(kick.radius > 0.0F) ||
      !std::isfinite(impulse.inverse_radius)) {
    return false;
  }
  bool any = false;
  for (const PartKind kind : layer_kinds) {
    if (!kick.part) {
      any |= this->kick(kind, std::nullopt, impulse);
    } else if (kick.part->kind == kind) {
      any |= this->kick(kind, kick.part->index, impulse);
    }
  }
  return any;
}

bool Layers::kick(PartKind kind, std::optional<Index> only, const RadialImpulse& impulse) {
  bool any = false;
  for (Index index = 0; weights_.has({kind, index}); ++index) {
    if (only.value_or(index) != index || !can_move({kind, index})) {
      continue;
    }
    layer(kind).kick(index, impulse);
    wake();
    any = true;
  }
  return any;
}

}  // namespace flounce
