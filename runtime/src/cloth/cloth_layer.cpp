#include "cloth/cloth_layer.hpp"

#include <algorithm>
#include <ranges>

namespace flounce {
namespace {

/// A sheet that is exactly flat could never buckle, so under gravity each particle starts a
/// micrometre off. This is the way, from -1 to 1.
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
    : Layer(PartKind::cloth), body_count_(body_count) {
  for (std::size_t morph = 0; !layouts.empty() && morph < model.morphs.size(); ++morph) {
    rest_morph_weights_.push_back(model.morphs[morph].rest_weight);
  }
  for (const ClothLayout& layout : layouts) {
    Sheet& sheet = sheets_.emplace_back(
        Sheet{&layout, ClothParameters(layout, body_count), ClothState(layout)});
    sheet.state.morph_weights = rest_morph_weights_;
    sheet.posed = sheet.state.bones;
    sheet.moves = sheet.state.moves;
    sheet.output.particles = sheet.output.particle_normals = sheet.state.points;
    sheet.output.positions.resize(layout.vertex_particles.size() * simd::block_size);
    sheet.output.normals = sheet.output.positions;
  }
}

void ClothLayer::set_collider_count(std::size_t count) {
  between_.resize(count);
  shown_.resize(count);
  for (Sheet& sheet : sheets_) {
    sheet.colliders = sheet.layout->bodies;
    for (std::size_t prop = body_count_; prop < count; ++prop) {
      sheet.colliders.push_back(static_cast<Index>(prop));
    }
    sheet.state.near_cloth.clear();
    sheet.state.near_cloth.reserve(sheet.colliders.size());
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

void ClothLayer::keep_pose(Sheet& sheet, const LayerInput& input) {
  sheet.state.bones = sheet.posed;
  std::ranges::copy(input.morph_weights, sheet.state.morph_weights.begin());
}

void ClothLayer::derive_parameters(const RigValues& values, const ScaledRest& rest,
                                   float step_rate) {
  const LayerInput at_rest{.pose = {.root = rest.root}, .bones = rest.scaled};
  for (std::size_t cloth = 0; cloth < sheets_.size(); ++cloth) {
    Sheet& sheet = sheets_[cloth];
    ClothParameters& parameters = sheet.parameters;
    const Stride old = parameters.stride();
    skin_cloth(*sheet.layout,
               {pose_cloth(*sheet.layout, at_rest, sheet.posed).bones, rest_morph_weights_},
               parameters.rest);
    parameters.derive(*sheet.layout, values.cloths[cloth], 1.0F / step_rate);
    std::ranges::transform(rest.colliders, parameters.rest_bodies.begin(),
                           [](const Collider& body) { return PosedShape(body); });
    if (old.substep > 0.0F) {
      sheet.state.convert_moves(old, parameters.stride());
    }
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

void ClothLayer::put_at_rest(Sheet& sheet, const LayerInput& input) {
  ClothState& state = sheet.state;
  skin_cloth(*sheet.layout, pose_cloth(*sheet.layout, input, sheet.posed), state.targets);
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
  if (grab_.cloth != no_index) {
    pull_held(sheets_[grab_.cloth], input.grab_target);
  }
  for (Index cloth = 0; cloth < sheets_.size(); ++cloth) {
    if (!advance(cloth, input)) {
      recover(cloth, input, counters);
    }
  }
}

bool ClothLayer::advance(Index cloth, const LayerInput& input) {
  Sheet& sheet = sheets_[cloth];
  const ClothLayout& layout = *sheet.layout;
  ClothState& state = sheet.state;
  const BoundPose now = pose_cloth(*sheet.layout, input, sheet.posed);
  const BoneMotion& carrier = now.bones[layout.carrier];
  const BoneMotion& last = state.bones[layout.carrier];
  if (std::min(carrier.size, last.size) <= hidden_size) {
    put_at_rest(sheet, input);
    return true;
  }
  state.carrier_move = {carrier.linear - last.linear, carrier.position - last.position};
  keep_pose(sheet, input);
  state.targets.swap(state.last_targets);
  skin_cloth(layout, now,
             std::span(state.targets)
                 .first(sheet.parameters.has_max_distance ? layout.blocks : layout.pin_blocks));
  return step_cloth({layout, sheet.parameters, state, sheet.colliders, input.shapes, between_,
                     input.gravity, *input.flow});
}

void ClothLayer::write_vertices(const LayerInput& input, float t, std::span<const float> weights) {
  for (std::size_t cloth = 0; cloth < sheets_.size(); ++cloth) {
    Sheet& sheet = sheets_[cloth];
    for (const Index collider : sheet.state.near_cloth) {
      shown_[collider] = PosedShape(input.colliders[collider]);
    }
    show_cloth(
        {*sheet.layout, sheet.parameters, sheet.state,
         pose_cloth(*sheet.layout, input, sheet.posed), shown_, input.pose.root, t, weights[cloth]},
        sheet.output);
  }
}

ClothVertices ClothLayer::vertices(Index cloth) const {
  const Sheet& sheet = sheets_[cloth];
  const std::size_t count = sheet.layout->mesh.rest_positions.size();
  return {std::span(sheet.output.positions).first(count),
          std::span(sheet.output.normals).first(count)};
}

void ClothLayer::grab(Index part, const glm::vec3& point, std::span<const Collider> /*shown*/) {
  const Sheet& sheet = sheets_[part];
  const auto offset_of = [&](Index particle) {
    return glm::vec3(sheet.state.points[particle]) - point;
  };
  const Index nearest =
      std::ranges::min(std::views::iota(Index{0}, sheet.layout->spare()), {}, [&](Index particle) {
        return std::pair(!sheet.layout->is_free(particle), length_squared(offset_of(particle)));
      });
  grab_ = {part, nearest, offset_of(nearest)};
}

/// One particle is too light to drag the rest, so the hand takes hold of a handful.
void ClothLayer::pull_held(Sheet& sheet, const glm::vec3& target) const {
  constexpr float fastest = 10.0F;  // m/s.
  const ClothParameters& cloth = sheet.parameters;
  const float quickness = std::min(0.8F / cloth.stride().step, 200.0F);  // 1/s.
  const float reach = std::max(0.1F * cloth.breadth * cloth.size, 1.5F * cloth.mean_edge);
  const glm::vec3 wanted =
      (target + grab_.to_particle - glm::vec3(sheet.state.points[grab_.particle])) * quickness;
  const glm::vec3 move =
      wanted *
      (std::min(fastest * cloth.size / (glm::length(wanted) + 1e-9F), 1.0F) * cloth.substep);
  for (Index particle = 0; particle < sheet.layout->spare(); ++particle) {
    const float hold =
        1.0F -
        length_squared(cloth.rest_of(particle) - cloth.rest_of(grab_.particle)) / (reach * reach);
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

void ClothLayer::transfer(Archive& archive) {
  for (Sheet& sheet : sheets_) {
    ClothState& state = sheet.state;
    Stride stride = sheet.parameters.stride();
    archive(stride, state.points, state.moves, state.targets, state.bones, state.morph_weights,
            state.carrier_move, state.speed, state.grips.pushes, state.grips.carries,
            state.grips.supports);
    state.convert_moves(stride, sheet.parameters.stride());
    state.limits.transfer(archive);
    archive.list(state.near_cloth, [&](Index& collider) {
      archive(collider);
      archive.require(collider < shown_.size());
    });
    state.near_particles.transfer(archive);
    for (const NearCollider& near : state.near_particles.all()) {
      archive.require(near.block < sheet.layout->blocks &&
                      std::ranges::count(state.near_cloth, near.collider) > 0 &&
                      (!near.lenient || near.collider < body_count_));
    }
  }
  archive(grab_);
  archive.require(
      grab_.cloth == no_index ||
      (grab_.cloth < sheets_.size() && grab_.particle < sheets_[grab_.cloth].layout->spare()));
}

void ClothLayer::read_targets(Index cloth, const LayerInput& input,
                              std::vector<glm::vec3>& targets) const {
  const ClothLayout& layout = *sheets_[cloth].layout;
  std::vector<BoneMotion> motions(layout.bones.size());
  std::vector<simd::Vectors> particles(layout.blocks);
  skin_cloth(layout, pose_cloth(layout, input, motions), particles);
  targets.resize(layout.mesh.rest_positions.size());
  for (Index vertex = 0; vertex < targets.size(); ++vertex) {
    const auto [block, lane] = simd::slot_of(layout.particle_of(vertex));
    targets[vertex] = particles[block].get(lane);
  }
}

void ClothLayer::read_contacts(Index part, std::span<const MovingShape> shapes,
                               std::vector<ContactReport>& contacts) const {
  const Sheet& sheet = sheets_[part];
  const float thickness = sheet.parameters.thickness;
  for (const NearCollider& near : sheet.state.near_particles.all()) {
    const MovingShape& shape = shapes[near.collider];
    for (std::size_t lane = 0; lane < simd::block_size; ++lane) {
      const glm::vec3 point(sheet.state.points[simd::Slot{near.block, lane}.index()]);
      const auto [distance, normal] =
          nearest_surface(Collider{shape.geometry, {shape.position, shape.rotation}}, point);
      if ((near.lanes >> lane & 1U) != 0 && distance < thickness + 1e-4F) {
        contacts.push_back({.position = point - normal * distance,
                            .normal = normal,
                            .depth = near.lenient ? 0.0F : std::max(-distance, 0.0F),
                            .collider = near.collider});
      }
    }
  }
}

}  // namespace flounce
