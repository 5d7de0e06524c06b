// Takes the cloths across a change of pose that they must not feel as motion.
#include <tuple>
#include <utility>

#include "cloth/cloth_layer.hpp"

namespace flounce {

void ClothLayer::carry(const LayerInput& input) {
  put_colliders(input.colliders);
  for (Sheet& sheet : sheets_) {
    carry_cloth(*sheet.layout, sheet.parameters, pose_cloth(*sheet.layout, input, sheet.posed),
                sheet.state);
    keep_pose(sheet, input);
  }
}

void ClothLayer::match_velocities(const LayerInput& earlier) {
  for (Sheet& sheet : sheets_) {
    const ClothLayout& layout = *sheet.layout;
    ClothState& state = sheet.state;
    const BoneMotion& from = pose_cloth(layout, earlier, sheet.posed).bones[layout.carrier];
    const BoneMotion& carrier = state.bones[layout.carrier];
    const BoneMotion old = std::exchange(
        state.carrier_move, {carrier.linear - from.linear, carrier.position - from.position});
    const glm::mat3 change = change_between(carrier.linear, from.linear + old.linear);
    for (Index particle = 0; layout.pin_blocks > 0 && particle < layout.spare(); ++particle) {
      const auto [block, lane] = simd::slot_of(particle);
      const glm::vec3 gain = state.carrier_move.position - old.position -
                             change * (glm::vec3(state.points[particle]) - carrier.position);
      state.moves[block].add(lane, gain / static_cast<float>(sheet.parameters.substeps));
    }
  }
}

bool ClothLayer::make_way(Index cloth, const LayerInput& input) {
  static constexpr Flow vacuum{.density = 0.0F, .viscosity = 0.0F};
  Sheet& sheet = sheets_[cloth];
  ClothState& state = sheet.state;
  const std::pair kept(state.carrier_move, state.speed);
  state.moves.swap(sheet.moves);
  follow_skin(*sheet.layout, sheet.parameters, pose_cloth(*sheet.layout, input, sheet.posed),
              state);
  LayerInput weightless = input;
  weightless.gravity = glm::vec3(0.0F);
  const bool finite = step(cloth, weightless, vacuum);
  state.moves.swap(sheet.moves);
  std::tie(state.carrier_move, state.speed) = kept;
  return finite;
}

}  // namespace flounce
