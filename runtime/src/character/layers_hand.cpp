// What a host's hand does to a part, whichever layer it is in: holding, dragging and striking.
#include "character/layers.hpp"

namespace flounce {

bool Layers::can_move(Part part) const {
  return weights_.has(part) && runs(part.kind) &&
         (part.kind != PartKind::body || data_.topology.is_dynamic(part.index));
}

bool Layers::grab(Part part, const glm::dvec3& point, const Moment& moment) {
  release();
  const glm::vec3 simulated = space(moment).from_world(point);
  if (!is_finite(simulated) || !can_move(part)) {
    return false;
  }
  if (part.kind == PartKind::body) {
    bodies_.grab() = {part.index, inverse(shown_[part.index].pose) * simulated, simulated};
  } else if (part.kind == PartKind::strand) {
    strands_.grab(part.index, simulated);
  } else if (part.kind == PartKind::tissue) {
    tissues_.grab(part.index, simulated);
  } else {
    cloths_.grab(part.index, simulated);
  }
  drag_target_ = point;
  return true;
}

void Layers::pull_held(const Space& now) {
  if (drag_target_) {
    const glm::vec3 target = now.from_world(*drag_target_);
    bodies_.grab().target = target;
    strands_.drag(target);
    tissues_.drag(target);
    cloths_.drag(target);
  }
}

void Layers::drag(const glm::dvec3& target) {
  if (drag_target_) {
    drag_target_ = target;
  }
}

void Layers::release() {
  wake();
  drag_target_.reset();
  bodies_.grab() = {};
  strands_.release();
  tissues_.release();
  cloths_.release();
}

glm::vec3 Layers::velocity_from_world(const glm::vec3& velocity, const Space& now) const {
  return now.world_axes() * velocity / static_cast<float>(sizing_.size * pace());
}

bool Layers::add_impulse(Index body, const glm::vec3& impulse, const glm::dvec3& point,
                         const Moment& moment) {
  const Space now = space(moment);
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

bool Layers::add_kick(const Kick& kick, const Moment& moment) {
  const Space now = space(moment);
  const Gust gust{velocity_from_world(kick.velocity, now), now.from_world(kick.center),
                  static_cast<float>(sizing_.size) / kick.radius};
  if (!is_finite(gust.velocity) || !is_finite(gust.center) || !(kick.radius > 0.0F) ||
      !std::isfinite(gust.per_radius)) {
    return false;
  }
  bool any = false;
  for (const PartKind kind : layer_kinds) {
    if (!kick.part) {
      any |= this->kick(kind, std::nullopt, gust);
    } else if (kick.part->kind == kind) {
      any |= this->kick(kind, kick.part->index, gust);
    }
  }
  return any;
}

bool Layers::kick(PartKind kind, std::optional<Index> only, const Gust& gust) {
  bool any = false;
  for (Index index = 0; weights_.has({kind, index}); ++index) {
    if (only.value_or(index) != index || !can_move({kind, index})) {
      continue;
    }
    if (kind == PartKind::body) {
      bodies_.kick(index, gust);
    } else if (kind == PartKind::strand) {
      strands_.kick(index, gust);
    } else if (kind == PartKind::tissue) {
      tissues_.kick(index, gust);
    } else {
      cloths_.kick(index, gust);
    }
    wake();
    any = true;
  }
  return any;
}

}  // namespace flounce
