// Grabs and kicks on cloth.
#include <algorithm>
#include <ranges>

#include "cloth/cloth_layer.hpp"

namespace flounce {

Hold ClothLayer::find_hold(Index part, const glm::vec3& point,
                           std::span<const Collider> /*shown*/) const {
  const Sheet& sheet = sheets_[part];
  const ClothLayout& layout = *sheet.layout;
  const auto offset_of = [&](Index particle) {
    return glm::vec3(sheet.state.points[particle]) - point;
  };
  const Index nearest =
      std::ranges::min(std::views::iota(Index{0}, layout.spare()), {}, [&](Index particle) {
        return std::pair(!layout.is_free(particle), length_squared(offset_of(particle)));
      });
  return {
      .point = nearest, .offset = offset_of(nearest), .bone = layout.bones[layout.carrier].bone};
}

bool ClothLayer::can_hold(Index part, const Hold& hold) const {
  return hold.point < sheets_[part].layout->spare();
}

glm::vec3 ClothLayer::held_point(const Grab& grab) const {
  return sheets_[grab.part.index].state.points[grab.hold.point];
}

/// One particle is too light to drag the rest, so the hand takes hold of a handful.
void ClothLayer::pull_held(const Grab& grab) {
  constexpr float fastest = 10.0F;  // Relative to the bone that carries the cloth; m/s.
  Sheet& sheet = sheets_[grab.part.index];
  const ClothParameters& cloth = sheet.parameters;
  const float step = cloth.stride().step;
  const float quickness = std::min(0.8F / step, 200.0F);  // 1/s.
  const float reach = std::max(0.1F * cloth.breadth * cloth.size, 1.5F * cloth.mean_edge);
  const glm::vec3 carried = sheet.state.carrier_move.position;
  const glm::vec3 wanted = (grab.target - carried - held_point(grab)) * quickness;
  const glm::vec3 move =
      (carried / step + clamp_length(wanted, fastest * cloth.size)) * cloth.substep;
  for (Index particle = 0; particle < sheet.layout->spare(); ++particle) {
    const float hold =
        1.0F -
        length_squared(cloth.rest_of(particle) - cloth.rest_of(grab.hold.point)) / (reach * reach);
    if (hold > 0.0F && sheet.layout->is_free(particle)) {
      const auto [block, lane] = simd::slot_of(particle);
      sheet.state.moves[block].set(lane, glm::mix(sheet.state.move_of(particle), move, hold));
    }
  }
}

void ClothLayer::kick(Index part, const RadialImpulse& impulse) {
  Sheet& sheet = sheets_[part];
  for (Index particle = 0; particle < sheet.layout->spare(); ++particle) {
    if (sheet.layout->is_free(particle)) {
      const auto [block, lane] = simd::slot_of(particle);
      sheet.state.moves[block].add(
          lane, impulse.at(sheet.state.points[particle]) * sheet.parameters.substep);
    }
  }
  sheet.state.speed += glm::length(impulse.velocity) / sheet.parameters.size;  // An upper bound.
}

}  // namespace flounce
