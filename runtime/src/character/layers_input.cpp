// What each layer is shown of a sample: its bones, its colliders and the flow.
#include <algorithm>

#include "character/layers.hpp"

namespace flounce {

glm::vec3 Layers::home_scale() const {
  return glm::vec3(home_sizing_.mirror * sizing_.mirror * (home_sizing_.size / sizing_.size)) *
         home_sizing_.stretch;
}

void Layers::take_flow(const InputSample& sample) {
  flow_ = atmosphere_.flow(space(sample).viewpoint(pace()), sample.time, sample.wind);
}

LayerInput Layers::input_at(const InputSample& sample) {
  const Space now = space(sample);
  const glm::mat3 world_axes = now.world_axes();
  const glm::vec3 gravity = values().settings.gravity;
  return {.locals = sample.locals,
          .pose = {sample.locals, frame_at(sample.root.simulated, sizing_.stretch),
                   frame_at(now.from_world(home_), home_scale())},
          .bones = poser_.bones(),
          .morph_weights = sample.morph_weights,
          .near_props = props_.near_colliders(),
          .prop_filter = &props_.filter(),
          .props = props_.place(sample.props, now),
          .colliders = bodies_.state().colliders,
          .impulses = impulses_,
          .world_axes = world_axes,
          .gravity = world_axes * gravity,
          .rest_gravity = gravity * glm::vec3(sizing_.mirror),
          .flow = &flow_,
          .grabs = grabs_.list(),
          .step = step_};
}

std::span<const Transform> Layers::swung(std::span<const Transform> locals) {
  if (swung_locals_.empty()) {
    return locals;
  }
  std::ranges::copy(locals, swung_locals_.begin());
  strands_.swing_ridden(swung_locals_);
  return swung_locals_;
}

void Layers::pose_as_shown(const PoseOrder& order, const AnimatedPose& pose, float t) {
  bodies_.drive_as_shown(order, pose, t);
  poser_.pose(order, pose);
}

// Bodies are shown a step late. Strands and cloth are not, so they hang from, and hit, the bodies
// as shown. Tissue pushes bodies back, so it meets them as the solver has them.
void Layers::pose_for(PartKind kind, bool is_step, LayerInput& input) {
  input.pose.locals = swung(input.locals);
  switch (kind) {
    case PartKind::strand:
      pose_as_shown(is_step ? data_.strand_step_order : data_.strand_order, input.pose, 0.0F);
      break;
    case PartKind::tissue:
      bodies_.drive_as_stepped(data_.tissue_order, input.pose);
      poser_.pose(data_.tissue_order, input.pose);
      break;
    case PartKind::cloth:
      pose_as_shown(data_.cloth_order, input.pose, 0.0F);
      break;
    case PartKind::body:  // What they need depends on what they are asked to do.
    case PartKind::constraint:
    case PartKind::prop:
      break;
  }
}

ColliderSet* Layers::collider_set_of(PartKind kind) {
  if (kind == PartKind::strand) {
    return collider_sets_.data();
  }
  return kind == PartKind::cloth ? &collider_sets_[cloth_set_] : nullptr;
}

PosedColliders Layers::place_colliders(const LayerInput& input,
                                       std::span<Collider> colliders) const {
  const std::span<const Rigid> bodies = poser_.bodies();
  for (std::size_t body = 0; body < bodies.size(); ++body) {
    colliders[body].geometry = bodies_.state().colliders[body].geometry;
    colliders[body].pose = bodies[body];
  }
  for (const Index prop : input.near_props) {
    colliders[prop] = input.props[prop - bodies.size()];
  }
  return {colliders, static_cast<Index>(bodies.size()), input.near_props};
}

Collider Layers::shown_collider(Index collider, const InputSample& sample) const {
  const Index prop = collider - data_.topology.body_count();
  return collider < data_.topology.body_count()
             ? shown_[collider]
             : props_.placed(prop, sample.props[prop], space(sample));
}

// Allowances for speeding up: parts may double their speed, and a limb may begin a swing.
BoundingBox Layers::bounding_box(double seconds) const {
  constexpr float speed_up = 2.0F;
  BoundingBox box;
  for (const Layer* each : layers_) {
    each->add_bounds(speed_up * (static_cast<float>(seconds * pace()) + step_), box);
  }
  return box;
}

Sphere Layers::bounding_sphere(const InputSample& stepped, double seconds) const {
  constexpr float growth = 1.1F;
  const BoundingBox box = bounding_box(seconds);
  const float radius = growth * glm::distance(box.low, box.high) / 2.0F + swing_margin;
  return {space(stepped).to_world(glm::dvec3(box.low + box.high) / 2.0), radius * sizing_.size};
}

}  // namespace flounce
