#include "bodies/solver/pressures.hpp"

namespace flounce {

std::span<const Impulse> sum_pressures(const BodyStep& step, std::span<Impulse> scratch) {
  const BodyTopology& topology = step.topology;
  bool is_pressed = false;
  for (const BodyContact& contact : step.state.contacts) {
    if (contact.impulse <= 0.0F || topology.gives_way(contact.other, contact.body)) {
      continue;
    }
    if (!is_pressed) {
      is_pressed = true;
      std::ranges::fill(scratch, Impulse{});
    }
    const glm::vec3 impulse = contact.point.normal * contact.impulse;
    for (Index body = contact.body; topology.is_dynamic(body);
         body = topology.bodies[body].parent) {
      const glm::vec3 arm = contact.point.position - step.state.colliders[body].pose.position;
      scratch[body].linear += impulse;
      scratch[body].angular += glm::cross(arm, impulse);
    }
  }
  return scratch.first(is_pressed ? scratch.size() : 0);
}

}  // namespace flounce
