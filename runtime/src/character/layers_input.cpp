// What each layer is shown of a moment: its bones, its colliders and the flow.
#include <algorithm>

#include "character/layers.hpp"

namespace flounce {

glm::vec3 Layers::home_scale() const {
  return glm::vec3(home_sizing_.mirror * sizing_.mirror * (home_sizing_.size / sizing_.size)) *
         home_sizing_.stretch;
}

AnimatedPose Layers::pose_of(const Moment& moment, std::span<const Transform> locals) const {
  return {locals, frame_at(moment.root.simulated, sizing_.stretch),
          frame_at(space(moment).from_world(home_), home_scale())};
}

AnimatedPose Layers::animated(const Moment& moment) {
  if (swung_locals_.empty()) {
    return pose_of(moment, moment.locals);
  }
  swung_locals_ = moment.locals;
  strands_.swing_ridden(swung_locals_);
  return pose_of(moment, swung_locals_);
}

void Layers::place_colliders(const Moment& moment, std::span<Collider> colliders) {
  const std::span<const Rigid> bodies = bodies_.posed().bodies();
  for (std::size_t body = 0; body < bodies.size(); ++body) {
    colliders[body].geometry = bodies_.state().colliders[body].geometry;
    colliders[body].pose = bodies[body];
  }
  if (props_.count() > 0) {
    std::ranges::copy(props_.place(moment.props, space(moment)),
                      colliders.subspan(bodies.size()).begin());
  }
}

StrandInput Layers::strand_input(const Moment& moment, float share) {
  const AnimatedPose pose = animated(moment);
  bodies_.pose_as_shown(data_.strand_order, pose, share);
  return strand_input(moment, pose, space(moment).world_axes());
}

StrandInput Layers::strand_input(const Moment& moment, const AnimatedPose& pose,
                                 const glm::mat3& world_axes) {
  place_colliders(moment, posed_colliders_);
  return {
      moment.locals, bodies_.posed().bones(), pose.root, posed_colliders_, {world_axes, &flow_}};
}

void Layers::take_flow(const Moment& moment, const Space& now) {
  flow_ = atmosphere_.flow(now.viewpoint(pace()), moment.time, moment.wind);
}

LayerInput Layers::layer_input(const Moment& moment, std::span<const Collider> colliders) const {
  const glm::vec3 gravity = values().settings.gravity;
  return {bodies_.posed().bones(),
          moment.morph_weights,
          colliders,
          space(moment).world_axes() * gravity,
          gravity * glm::vec3(sizing_.mirror),
          frame_at(moment.root.simulated, sizing_.stretch)};
}

LayerInput Layers::tissue_input(const Moment& moment) {
  bodies_.pose_bones(data_.tissue_order, animated(moment));
  return layer_input(moment, bodies_.state().colliders);
}

LayerInput Layers::cloth_input(const Moment& moment) {
  bodies_.pose_as_shown(data_.cloth_order, animated(moment), 0.0F);
  place_colliders(moment, posed_colliders_);
  return layer_input(moment, posed_colliders_);
}

}  // namespace flounce
