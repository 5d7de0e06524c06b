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
