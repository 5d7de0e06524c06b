#include "cloth/cloth_layer.hpp"

#include <algorithm>

#include "base/argsort.hpp"
#include "cloth/underlays.hpp"
#include "model/rest_skin.hpp"

namespace flounce {
namespace {

/// A sheet that is exactly flat could never buckle, so under gravity each particle starts a
/// micrometre off. This hash gives the way, from -1 to 1.
glm::vec3 flaw_of(Index particle) {
  const glm::uvec3 bits =
      glm::uvec3(0xD1B54A33U, 0xABC98389U, 0x8CB92BA7U) * (particle * particle + particle + 1U);
  return glm::vec3(bits >> 8U) * 0x1p-23F - 1.0F;
}

}  // namespace

BoundPose ClothLayer::pose_cloth(const ClothLayout& layout, const LayerInput& input,
                                 std::span<BoneMotion> motions) {
  std::ranges::transform(layout.bones, motions.begin(), [&](const BoundBone& bone) {
    return motion_of(bone, input.frame_of(bone.bone));
  });
  return {motions, input.morph_weights};
}

ClothLayer::ClothLayer(std::span<const ClothLayout> layouts, const Model& model,
                       std::size_t body_count)
    : Layer(PartKind::cloth),
      model_(model),
      order_(argsort(layouts.size(),
                     [&](Index a, Index b) { return layouts[a].depth < layouts[b].depth; })),
      body_count_(body_count) {
  if (!layouts.empty()) {
    rest_morph_weights_ = rest_morph_weights(model);
  }
  for (const ClothLayout& layout : layouts) {
    Sheet& sheet = sheets_.emplace_back(
        Sheet{&layout, ClothParameters(layout, body_count), ClothState(layout)});
    sheet.state.morph_weights = rest_morph_weights_;
    sheet.posed = sheet.rest_bones = sheet.state.bones;
    sheet.moves = sheet.state.moves;
    sheet.output.particles = sheet.output.particle_normals = sheet.state.points;
    sheet.output.positions.resize(layout.vertex_particles.size() * simd::block_size);
    sheet.output.normals = sheet.output.positions;
    sheet.output.strained_hinges.reserve(layout.hinges.size());
  }
}

void ClothLayer::set_collider_count(std::size_t count) {
  between_.resize(count);
  shown_.resize(count);
  for (Sheet& sheet : sheets_) {
    sheet.colliders = sheet.layout->bodies;
    sheet.colliders.resize(sheet.colliders.size() + count - body_count_);
    sheet.state.near_cloth.clear();
    sheet.state.near_cloth.reserve(sheet.colliders.size());
    sheet.state.near_blocks.reserve(sheet.colliders.size());
    sheet.state.near_particles.reserve(sheet.layout->blocks, sheet.colliders.size());
    sheet.state.near_hinges.reserve(sheet.layout->hinges.size(), sheet.colliders.size());
  }
}

void ClothLayer::reserve(std::span<const Cloth> cloths) {
  for (std::size_t cloth = 0; cloth < sheets_.size(); ++cloth) {
    if (cloths[cloth].self_collision) {
      sheets_[cloth].state.self_contacts.reserve(*sheets_[cloth].layout);
    }
  }
}

void ClothLayer::keep_pose(Sheet& sheet, const LayerInput& input) const {
  sheet.state.bones = sheet.posed;
  std::vector<float>& weights = sheet.state.morph_weights;
  const bool is_reshaped = std::ranges::any_of(sheet.layout->morphs, [&](Index morph) {
    return weights[morph] != input.morph_weights[morph];
  });
  std::ranges::copy(input.morph_weights, weights.begin());
  if (is_reshaped) {
    derive_shape(sheet);
  }
}

void ClothLayer::derive_shape(Sheet& sheet) const {
  const ClothLayout& layout = *sheet.layout;
  ClothParameters& parameters = sheet.parameters;
  const BoundPose rest{sheet.rest_bones, sheet.state.morph_weights};
  skin_cloth(layout.binding, rest, parameters.rest);
  parameters.derive(layout, *sheet.values, step_);
  if (!layout.drawn.empty()) {
    derive_attachments(layout, rest, sheet.output.particle_normals, parameters);
  }
}

void ClothLayer::derive_parameters(const RigValues& values, const ScaledRest& rest,
                                   float step_rate) {
  const LayerInput at_rest{.pose = {.root = rest.root}, .bones = rest.scaled};
  step_ = 1.0F / step_rate;
  for (std::size_t cloth = 0; cloth < sheets_.size(); ++cloth) {
    Sheet& sheet = sheets_[cloth];
    ClothParameters& parameters = sheet.parameters;
    const Stride old = parameters.stride();
    const BoundPose plain{pose_cloth(*sheet.layout, at_rest, sheet.rest_bones).bones,
                          rest_morph_weights_};
    skin_cloth(sheet.layout->binding, plain, parameters.rest);
    sheet.values = &values.cloths[cloth];
    parameters.derive_size(*sheet.layout, *sheet.values);
    size_backstops(sheet, plain);
    derive_shape(sheet);
    parameters.derive_bodies(*sheet.layout, rest.colliders);
    if (old.substep > 0.0F) {
      sheet.state.convert_moves(old, parameters.stride());
    }
  }
}

/// A particle that is modelled nearer to the skin than its thickness may stay there.
void ClothLayer::size_backstops(Sheet& sheet, const BoundPose& rest) {
  ClothParameters& cloth = sheet.parameters;
  std::vector<BackstopBlock>& stops = sheet.state.skin_stops;
  place_backstops(*sheet.layout, cloth, rest, rest, stops);
  for (std::size_t particle = 0; particle < stops.size() * simd::block_size; ++particle) {
    const auto [block, lane] = simd::slot_of(particle);
    const float ball = sheet.layout->backstop_radii[block][lane] * cloth.size;
    const float room = glm::distance(cloth.rest[block].get(lane), stops[block].centre.get(lane));
    cloth.backstop_radii[block][lane] =
        ball > 0.0F ? std::min(ball + cloth.thicknesses[block][lane], 0.999F * room) : 0.0F;
  }
}

void ClothLayer::reset(const LayerInput& input) {
  for (Sheet& sheet : sheets_) {
    put_at_rest(sheet, input);
  }
}

void ClothLayer::recover(Index cloth, const LayerInput& input, Counters& counters) {
  put_at_rest(sheets_[cloth], input);
  count_recovery(cloth, counters);
}

void ClothLayer::recover(const InputFaults& faults, const LayerInput& input, Counters& counters) {
  const auto is_reached = [&](const BoundBone& bone) { return faults.reach(bone.bone); };
  for (Index cloth = 0; cloth < sheets_.size(); ++cloth) {
    if (std::ranges::any_of(sheets_[cloth].layout->bones, is_reached)) {
      recover(cloth, input, counters);
    }
  }
}

void ClothLayer::put_at_rest(Sheet& sheet, const LayerInput& input) const {
  ClothState& state = sheet.state;
  skin_cloth(sheet.layout->binding, pose_cloth(*sheet.layout, input, sheet.posed), state.targets);
  keep_pose(sheet, input);
  const float flaw_size = 1e-7F * glm::length(input.gravity) * sheet.parameters.size;  // m.
  for (Index particle = 0; particle < sheet.layout->spare(); ++particle) {
    const auto [block, lane] = simd::slot_of(particle);
    const float inverse_mass = sheet.layout->inverse_mass(particle);
    const glm::vec3 flaw = flaw_of(particle) * (inverse_mass > 0.0F ? flaw_size : 0.0F);
    state.points[particle] = {state.targets[block].get(lane) + flaw, inverse_mass};
  }
  state.points.back() = glm::vec4(0.0F);
  std::ranges::fill(state.grips.pushes, glm::vec4(0.0F));
  state.grips.carries = state.grips.supports = state.grips.pushes;
  std::ranges::fill(state.moves, simd::Vectors{});
  state.carrier_move = {glm::mat3(0.0F)};
  state.speed = 0.0F;
  state.is_pierced = false;
  state.limits.clear();
  state.near_particles.clear();
}

void ClothLayer::shift_origin(const glm::vec3& shift) {
  for (Sheet& sheet : sheets_) {
    for (Index particle = 0; particle < sheet.layout->spare(); ++particle) {
      const auto [block, lane] = simd::slot_of(particle);
      sheet.state.points[particle] += glm::vec4(shift, 0.0F);
      sheet.state.targets[block].add(lane, shift);
    }
    for (BoneMotion& bone : sheet.state.bones) {
      bone.position += shift;
    }
  }
}

void ClothLayer::step(const LayerInput& input, Counters& counters) {
  for (const Index cloth : order_) {
    if (!advance(cloth, input)) {
      recover(cloth, input, counters);
    }
  }
}

bool ClothLayer::advance(Index cloth, const LayerInput& input) {
  Sheet& sheet = sheets_[cloth];
  const ClothLayout& layout = *sheet.layout;
  ClothState& state = sheet.state;
  const BoundPose now = pose_cloth(layout, input, sheet.posed);
  const BoneMotion& carrier = now.bones[layout.carrier];
  const BoneMotion& last = state.bones[layout.carrier];
  if (std::min(carrier.size, last.size) <= hidden_size) {
    put_at_rest(sheet, input);
    return true;
  }
  state.carrier_move = {carrier.linear - last.linear, carrier.position - last.position};
  place_backstops(layout, sheet.parameters, {state.bones, state.morph_weights}, now,
                  state.skin_stops);
  back_with_underlays(sheet);
  keep_pose(sheet, input);
  state.targets.swap(state.last_targets);
  skin_cloth(layout.binding, now,
             std::span(state.targets)
                 .first(sheet.parameters.follows_pose() ? layout.blocks : layout.pin_blocks));
  sheet.colliders.resize(layout.bodies.size());
  input.add_props_met_by({kind(), cloth}, sheet.colliders);
  return step_cloth({layout,
                     sheet.parameters,
                     state,
                     sheet.colliders,
                     input.shapes,
                     between_,
                     input.gravity * sheet.parameters.gravity_scale,
                     *input.flow,
                     {kind(), cloth},
                     input.grabs});
}

void ClothLayer::back_with_underlays(Sheet& sheet) {
  std::ranges::fill(sheet.state.layer_stops, BackstopBlock{});
  for (const Underlay& underlay : sheet.layout->underlays) {
    Sheet& inner = sheets_[underlay.cloth];
    find_normals(*inner.layout, inner.state.points, inner.output.particle_normals);
    back_with_underlay({*sheet.layout, sheet.parameters, sheet.state}, underlay,
                       {*inner.layout, inner.parameters, inner.state},
                       inner.output.particle_normals, sheet.state.layer_stops);
  }
}

bool ClothLayer::moved_within(float reach) const {
  for (const Sheet& sheet : sheets_) {
    const float in_substep = reach / static_cast<float>(sheet.parameters.substeps);
    for (Index particle = 0; particle < sheet.layout->spare(); ++particle) {
      if (!(length_squared(sheet.state.move_of(particle)) < in_substep * in_substep)) {
        return false;
      }
    }
  }
  return true;
}

void ClothLayer::add_bounds(float seconds, BoundingBox& box) const {
  for (const Sheet& sheet : sheets_) {
    const ClothParameters& cloth = sheet.parameters;
    const float margin = cloth.thickest + sheet.state.speed * cloth.size * seconds;
    for (Index particle = 0; particle < sheet.layout->spare(); ++particle) {
      if (sheet.layout->areas[particle] > 0.0F) {
        box.include(sheet.state.points[particle], margin);
      }
    }
  }
}

void ClothLayer::transfer(Archive& archive) {
  for (Sheet& sheet : sheets_) {
    ClothState& state = sheet.state;
    Stride stride = sheet.parameters.stride();
    archive(stride, state.points, state.moves, state.targets, state.bones, state.morph_weights,
            state.carrier_move, state.speed, state.is_pierced, state.grips.pushes,
            state.grips.carries, state.grips.supports);
    state.convert_moves(stride, sheet.parameters.stride());
    if (archive.is_reading() && !sheet.layout->morphs.empty()) {
      derive_shape(sheet);
    }
    state.limits.transfer(archive);
    archive.list(state.near_cloth, [&](Index& collider) {
      archive(collider);
      archive.require(collider < shown_.size());
    });
    state.near_particles.transfer(archive);
    for (const NearCollider& near : state.near_particles.all()) {
      archive.require(near.block < sheet.layout->blocks &&
                      std::ranges::count(state.near_cloth, near.collider) > 0 &&
                      (!near.allows_overlap || near.collider < body_count_));
    }
  }
}

}  // namespace flounce
