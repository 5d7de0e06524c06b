#include "bodies/solver/loop_stalls.hpp"

namespace flounce {
namespace {

/// How far the joint's pivot would be drawn apart if both bodies rode their anchors; m at scale 1.
/// A locked axis keeps its error when a jam ends, so the error alone cannot tell that it has.
float anchor_separation(const BodyStep& context, Index joint) {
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

void detect_loop_stalls(const BodyStep& context, std::span<const float> errors) {
  constexpr float steps_to_correct = 3.0F;  // So that an error is roughly a distance.
  for (const Island& island : context.topology.islands) {
    // An island's loops stall together. One by one they would pass an error to and fro for ever.
    float error = 0.0F;
    float separation = 0.0F;
    for (const Index joint : island.loops.indices()) {
      error += errors[joint] * context.parameters.step * steps_to_correct;
      separation += anchor_separation(context, joint);
    }
    for (const Index joint : island.loops.indices()) {
      context.state.joints[joint].stall.update(error, context.parameters.step, separation);
    }
  }
}

}  // namespace flounce
