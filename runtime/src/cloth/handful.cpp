#include "cloth/handful.hpp"

#include <algorithm>

namespace flounce {

void pull_handful(const ClothStep& step, const Grab& grab, float t) {
  constexpr float fastest = 5.0F;  // Relative to the bone that carries it; m/s at scale 1.
  const ClothParameters& cloth = step.parameters;
  ClothState& state = step.state;
  const float seconds = cloth.stride().step;
  const float quickness = std::min(0.8F / seconds, 200.0F);  // 1/s.
  const float reach = std::max(0.1F * cloth.breadth * cloth.size, 1.5F * cloth.mean_edge);
  const Index held = grab.hold.point;
  // Both as the substep began.
  const glm::vec3 target = grab.target - grab.velocity * (seconds * (1.0F - t) + cloth.substep);
  const glm::vec3 position = glm::vec3(state.points[held]) - state.move_of(held);
  const glm::vec3 carried = state.carrier_move.position / seconds;
  const glm::vec3 wanted = grab.velocity + (target - position) * quickness;
  const glm::vec3 move =
      (carried + clamp_length(wanted - carried, fastest * cloth.size)) * cloth.substep;
  for (Index particle = 0; particle < step.layout.spare(); ++particle) {
    const float hold =
        1.0F - length_squared(cloth.rest_of(particle) - cloth.rest_of(held)) / (reach * reach);
    if (hold > 0.0F && step.layout.is_free(particle)) {
      const auto [block, lane] = simd::slot_of(particle);
      const glm::vec3 change = (move - state.move_of(particle)) * hold;
      state.moves[block].add(lane, change);
      state.points[particle] += glm::vec4(change, 0.0F);
    }
  }
}

}  // namespace flounce
