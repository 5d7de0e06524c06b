// Takes the cloths across a change of pose that they must not feel as motion.
#include <tuple>
#include <utility>

#include "cloth/cloth_layer.hpp"

namespace flounce {

void ClothLayer::teleport(const LayerInput& input) {
  for (Sheet& sheet : sheets_) {
    teleport_cloth(*sheet.layout, sheet.parameters, pose_cloth(*sheet.layout, input, sheet.posed),
                   sheet.state);
    keep_pose(sheet, input);
  }
}

void ClothLayer::match_velocities(const LayerInput& earlier) {
  for (Sheet& sheet : sheets_) {
    const ClothLayout& layout = *sheet.layout;
    ClothState& state = sheet.state;
    const BoneMotion from = pose_cloth(layout, earlier, sheet.posed).bones[layout.carrier];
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

void ClothLayer::step_quasi_static(const LayerInput& input, Counters& counters) {
  static constexpr Flow vacuum{.density = 0.0F, .viscosity = 0.0F};
  LayerInput weightless = input;
  weightless.gravity = glm::vec3(0.0F);
  weightless.flow = &vacuum;
  for (Sheet& sheet : sheets_) {
    sheet.state.moves.swap(sheet.moves);
  }
  for (const Index cloth : order_) {
    Sheet& sheet = sheets_[cloth];
    ClothState& state = sheet.state;
    const std::pair kept(state.carrier_move, state.speed);
    follow_skin(*sheet.layout, sheet.parameters, pose_cloth(*sheet.layout, input, sheet.posed),
                state);
    const bool finite = advance(cloth, weightless);
    std::tie(state.carrier_move, state.speed) = kept;
    if (!finite) {
      recover(cloth, input, counters);
      sheet.moves = state.moves;
    }
  }
  for (Sheet& sheet : sheets_) {
    sheet.state.moves.swap(sheet.moves);
  }
}

void ClothLayer::copy_motion(const Sheet& source, Sheet& sheet) {
  if (sheet.layout->mesh.rest_positions != source.layout->mesh.rest_positions) {
    return;
  }
  const ClothLayout& layout = *sheet.layout;
  const ClothLayout& old = *source.layout;
  for (Index to = 0; to < layout.spare(); ++to) {
    const Index vertex = layout.particle_vertices[to];
    // A vertex that was skinned beside a proxy had no particle to come from.
    if (!layout.is_free(to) || (!old.drawn.empty() && !old.mesh.is_free(vertex))) {
      continue;
    }
    // New pins give a new proxy, whose particles lie between the old ones.
    const Index from = old.particle_of(vertex);
    const glm::vec3 apart =
        sheet.state.bones[layout.carrier].linear * (layout.rest[to] - old.rest[from]);
    sheet.state.points[to] = {glm::vec3(source.state.points[from]) + apart,
                              sheet.state.points[to].w};
    sheet.state.moves[simd::slot_of(to).block].set(simd::slot_of(to).lane,
                                                   source.state.move_of(from));
  }
  sheet.state.speed = source.state.speed;
  sheet.state.carrier_move = source.state.carrier_move;
  sheet.state.convert_moves(source.parameters.stride(), sheet.parameters.stride());
}

// Particles are copied to where they are, so the cloth is first put on the bones that they suit.
void ClothLayer::adopt(const Layer& layer, const Namesakes& namesakes, const LayerInput& input) {
  const auto& other = static_cast<const ClothLayer&>(layer);
  teleport(input);
  for (Index cloth = 0; cloth < sheets_.size(); ++cloth) {
    if (const Index source = namesakes.parts[cloth]; source != no_index) {
      copy_motion(other.sheets_[source], sheets_[cloth]);
    }
  }
}

}  // namespace flounce
