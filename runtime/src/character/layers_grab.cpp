// Grabs, impulses and kicks from the host, whichever layer the part is in.
#include "character/layers.hpp"

namespace flounce {

bool Layers::can_move(Part part) const {
  return weights_.has(part) && runs(part.kind) &&
         (part.kind != PartKind::body || data_.topology.is_dynamic(part.index));
}

bool Layers::grab(Part part, const glm::dvec3& point, const InputSample& sample) {
  release();
  const glm::vec3 simulated = space(sample).from_world(point);
  if (!is_finite(simulated) || !can_move(part)) {
    return false;
  }
  layer(part.kind).grab(part.index, simulated, shown_);
  drag_target_ = point;
  return true;
}

void Layers::drag(const glm::dvec3& target) {
  if (drag_target_) {
    drag_target_ = target;
  }
}

void Layers::release() {
  wake();
  drag_target_.reset();
  for (Layer* each : layers_) {
    each->release();
  }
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
