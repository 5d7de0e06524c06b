// Puts a cloth on a pose without stepping it: at rest, after a jump, and to be drawn.
#include "cloth/cloth_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cloth/placing_kernels.cpp"
#include <hwy/foreach_target.h>

#include "cloth/contacts_inl.hpp"
#include "cloth/fan_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {
namespace {

void skin_particles(const ClothLayout& layout, const BoundPose& pose,
                    std::span<simd::Vectors> targets) {
  for (const Slot at : Slots{targets.size()}) {
    store(skin(layout.binding, pose, at).position, targets[at.block], at.lane);
  }
}

// Velocity relative to the carrier turns and scales with the skin; the carrier's own is kept.
void carry_particles(const ClothLayout& layout, const ClothParameters& cloth, const BoundPose& pose,
                     ClothState& state) {
  const Vec3 travel = state.carrier_move.position / static_cast<float>(cloth.substeps);
  for (const Slot at : Slots{layout.blocks}) {
    const Skinned from = skin(layout.binding, {state.bones, state.morph_weights}, at);
    const Skinned to = skin(layout.binding, pose, at);
    const Mat3 change = to.linear - from.linear;
    const auto [position, inverse_mass] = load_points(&state.points[at.index()]);
    const Vec3 stray = to_rest_space(position - from.position, from.linear, from.size);
    const Vec3 move = load(state.moves[at.block], at.lane);
    const Mask kept = (inverse_mass > 0.0F) & (from.size > hidden_size);
    store_points(
        select(kept, position + (to.position - from.position) + change * stray, to.position),
        inverse_mass, &state.points[at.index()]);
    store(
        select(kept, move + change * to_rest_space(move - travel, from.linear, from.size), travel),
        state.moves[at.block], at.lane);
    store(to.position, state.targets[at.block], at.lane);
  }
  glm::mat3& turning = state.carrier_move.linear;
  turning += change_between(state.bones[layout.carrier].linear, pose.bones[layout.carrier].linear) *
             turning;
}

void aim_particles(const ClothLayout& layout, const ClothParameters& cloth, const BoundPose& pose,
                   ClothState& state) {
  for (const Slot at : Slots{layout.blocks}) {
    const Skinned from = skin(layout.binding, {state.bones, state.morph_weights}, at);
    const Skinned to = skin(layout.binding, pose, at);
    const Vec3 stray = to_rest_space(load_points(&state.points[at.index()]).first - from.position,
                                     from.linear, from.size);
    const Vec3 move = to.position - from.position + (to.linear - from.linear) * stray;
    store(
        select(from.size > hidden_size, move * (1.0F / static_cast<float>(cloth.substeps)), Vec3()),
        state.moves[at.block], at.lane);
  }
}

/// What takes the carrier's axes from where its last move foretold to where they are. A long step
/// under an uneven scale may foretell flat axes, so this is held to the size of a half turn.
glm::mat3 unforeseen_change(const glm::mat3& foretold, const glm::mat3& now) {
  constexpr float half_turn = 8.0F;  // The sum of the squares of R - I.
  const glm::mat3 change = change_between(foretold, now);
  const float size =
      length_squared(change[0]) + length_squared(change[1]) + length_squared(change[2]);
  return size > half_turn ? change * std::sqrt(half_turn / size) : change;
}

/// Cloth does not trail. It is carried on at its last velocity, and then goes with whatever the
/// carrier has done that its own last velocity did not foretell.
void place_particles(const ClothShowing& showing, glm::vec4* out) {
  const auto& [layout, cloth, state, pose, colliders, root, t, weight] = showing;
  const BoneMotion& now = pose.bones[layout.carrier];
  const BoneMotion& last = state.bones[layout.carrier];
  const bool hangs = layout.pin_blocks > 0;
  const glm::vec3 pivot = last.position + state.carrier_move.position * t;
  const glm::vec3 shift = hangs ? now.position - pivot : glm::vec3(0.0F);
  const glm::mat3 change =
      hangs ? unforeseen_change(last.linear + state.carrier_move.linear * t, now.linear)
            : glm::mat3(0.0F);
  const bool has_moved = t > 1e-4F || length_squared(shift) > 1e-12F ||
                         length_squared(change * glm::vec3(1.0F, 2.0F, 3.0F)) > 1e-12F;
  const float shown = now.size > hidden_size && last.size > hidden_size ? weight : 0.0F;
  const Mat3 to_model = glm::inverse(root.linear);

  std::span<const NearCollider> later = state.near_particles.all();
  for (const Slot at : Slots{layout.blocks}) {
    Vec3 position = load_points(&state.points[at.index()]).first;
    if (has_moved) {
      position += load(state.moves[at.block], at.lane) * (t * static_cast<float>(cloth.substeps));
      position += Mat3(change) * (position - pivot) + shift;
      for (const NearCollider& near : near_block(later, at.block)) {
        const Surface surface = nearest_surface(colliders[near.collider], position);
        position += surface.normal *
                    select(lanes_of(near.lanes, at.lane),
                           max(margin_of(cloth, near, at.lane) - surface.distance, 0.0F), 0.0F);
      }
    }
    if (at.block < layout.pin_blocks || shown < 1.0F) {
      const Vec3 target = skin(layout.binding, pose, at).position;
      position = target + (position - target) * (at.block < layout.pin_blocks ? 0.0F : shown);
    }
    store_points(to_model * (position - root.position), 0.0F, out + at.index());
  }
}

HWY_INLINE void store_triples(const Vec3& value, glm::vec3* to) {
  hn::StoreInterleaved3(value.x.raw, value.y.raw, value.z.raw, Tag(), &to->x);
}

void show_particles(const ClothShowing& showing, ClothOutput& output) {
  const ClothLayout& layout = showing.layout;
  place_particles(showing, output.particles.data());
  for (const Slot at : Slots{layout.blocks}) {
    Vec3 sum;
    for_each_triangle(layout, output.particles.data(), at,
                      [&](const Vec3& doubled) HWY_ATTR { sum += doubled; });
    store_points(shapes::away_from_origin(sum * 1e4F).normal, 0.0F,
                 &output.particle_normals[at.index()]);
  }
  // A mirrored bone winds its triangles the other way.
  const float handedness =
      glm::determinant(showing.pose.bones[layout.carrier].linear) < 0.0F ? -1.0F : 1.0F;
  for (const Slot at : Slots{layout.vertex_particles.size()}) {
    const simd::Indices& particles = layout.vertex_particles[at.block];
    const Real side = load(layout.vertex_sides[at.block], at.lane) * handedness;
    store_triples(gather(output.particles.data(), particles, at.lane),
                  &output.positions[at.index()]);
    store_triples(gather(output.particle_normals.data(), particles, at.lane) * side,
                  &output.normals[at.index()]);
  }
}

}  // namespace
}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flounce {

HWY_EXPORT(skin_particles);
HWY_EXPORT(carry_particles);
HWY_EXPORT(aim_particles);
HWY_EXPORT(show_particles);

void skin_cloth(const ClothLayout& layout, const BoundPose& pose,
                std::span<simd::Vectors> targets) {
  HWY_DYNAMIC_DISPATCH(skin_particles)(layout, pose, targets);
}

void teleport_cloth(const ClothLayout& layout, const ClothParameters& parameters,
                    const BoundPose& pose, ClothState& state) {
  HWY_DYNAMIC_DISPATCH(carry_particles)(layout, parameters, pose, state);
}

void follow_skin(const ClothLayout& layout, const ClothParameters& parameters,
                 const BoundPose& pose, ClothState& state) {
  HWY_DYNAMIC_DISPATCH(aim_particles)(layout, parameters, pose, state);
}

void show_cloth(const ClothShowing& showing, ClothOutput& output) {
  HWY_DYNAMIC_DISPATCH(show_particles)(showing, output);
}

}  // namespace flounce
#endif
