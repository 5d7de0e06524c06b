// Puts a cloth on a pose without stepping it: at rest, after a jump, and to be drawn.
#include "cloth/cloth_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cloth/placing_kernels.cpp"
#include <hwy/foreach_target.h>

#include "cloth/contacts_inl.hpp"
#include "cloth/fan_inl.hpp"
#include "simd/scatter_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {
namespace {

void skin_particles(const SkinBinding& binding, const BoundPose& pose,
                    std::span<simd::Vectors> targets) {
  for (const Slot at : Slots{targets.size()}) {
    store(skin(binding, pose, at).position, targets[at.block], at.lane);
  }
}

void skin_backstops(const ClothLayout& layout, const ClothParameters& cloth, const BoundPose& from,
                    const BoundPose& to, std::span<BackstopBlock> stops) {
  for (const Slot at : Slots{stops.size()}) {
    const Vec3 centre = skin(layout.backstop_binding, to, at).position;
    store(centre, stops[at.block].centre, at.lane);
    store(centre - skin(layout.backstop_binding, from, at).position, stops[at.block].travel,
          at.lane);
    store(load(cloth.backstop_radii[at.block], at.lane), stops[at.block].radius, at.lane);
  }
}

void write_normals(const ClothLayout& layout, const simd::PointTable& points,
                   simd::PointTable& normals) {
  for (const Slot at : Slots{layout.blocks}) {
    Vec3 sum;
    for_each_triangle(layout, points.data(), at,
                      [&](const Vec3& doubled) HWY_ATTR { sum += doubled; });
    store_points(shapes::away_from_origin(sum * 1e4F).normal, 0.0F, &normals[at.index()]);
  }
}

// Velocity relative to the carrier turns and scales with the skin; the carrier's own is kept.
void teleport_particles(const ClothLayout& layout, const ClothParameters& cloth,
                        const BoundPose& pose, ClothState& state) {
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
/// carrier has done that its own last velocity did not foretell. False if that is nothing.
bool extrapolate(const ClothShowing& showing, glm::vec4* out) {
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
  for (const Slot at : Slots{layout.blocks}) {
    auto [position, inverse_mass] = load_points(&state.points[at.index()]);
    if (at.block < layout.pin_blocks) {
      position = skin(layout.binding, pose, at).position;
    } else if (has_moved) {
      position += load(state.moves[at.block], at.lane) * (t * static_cast<float>(cloth.substeps));
      position += Mat3(change) * (position - pivot) + shift;
    }
    store_points(position, select(inverse_mass > 0.0F, Real(1.0F), 0.0F), out + at.index());
  }
  return has_moved;
}

void push_out(const ClothShowing& showing, glm::vec4* points) {
  for (const NearCollider& near : showing.state.near_particles.all()) {
    for (const Slot at : Slots{near.block + 1, near.block}) {
      const auto [position, fourth] = load_points(points + at.index());
      const Surface surface = nearest_surface(showing.colliders[near.collider], position);
      const Real depth = max(margin_of(showing.parameters, near, at.lane) - surface.distance, 0.0F);
      store_points(position + surface.normal * select(lanes_of(near.lanes, at.lane), depth, 0.0F),
                   fourth, points + at.index());
    }
  }
}

/// Over-relaxed projections of a block of edges onto the stretch limit. False if none needed one.
HWY_INLINE bool relax_edges(const ClothShowing& showing, Index block, const ByOffset& points) {
  constexpr float relaxation = 1.9F;
  constexpr float slack = 1.002F;  // Of a squared length.
  const HingeBlock& hinge = showing.layout.hinge_offsets[block];
  bool is_strained = false;
  for (std::size_t lane = 0; lane < simd::block_size; lane += width) {
    const Fours a = gather_fours(&hinge.a[lane], points);
    const Fours b = gather_fours(&hinge.b[lane], points);
    const Vec3 span = b.first - a.first;
    const Real squared = dot(span, span);
    const Real longest = load(showing.parameters.hinges[block].longest_squared, lane);
    const Mask is_long = (squared > longest * slack) & (a.fourth + b.fourth > 0.0F);
    if (any(is_long)) {
      const Real excess = 1.0F - sqrt(longest / squared);
      const Vec3 pull = span * select(is_long, excess * relaxation / (a.fourth + b.fourth), 0.0F);
      scatter_fours({a.first + pull * a.fourth, a.fourth}, &hinge.a[lane], points);
      scatter_fours({b.first - pull * b.fourth, b.fourth}, &hinge.b[lane], points);
      is_strained = true;
    }
  }
  return is_strained;
}

/// For particles that were moved further than the broad phase foresaw.
void keep_as_clear(const ClothShowing& showing, const PosedShape& collider, const glm::vec4* before,
                   glm::vec4* points) {
  for (const Slot at : Slots{showing.layout.blocks}) {
    const Real clearance =
        min(nearest_surface(collider, load_points(before + at.index()).first).distance,
            load(showing.parameters.thicknesses[at.block], at.lane));
    const auto [position, fourth] = load_points(points + at.index());
    const Surface surface = nearest_surface(collider, position);
    store_points(position + surface.normal * max(clearance - surface.distance, 0.0F), fourth,
                 points + at.index());
  }
}

/// Strain limiting. A whip can outrun the substeps of a fine cloth, so what is shown is brought
/// within the limit by the relaxation method for inequalities (Motzkin and Schoenberg, 1954), whose
/// passes grow only with the width of the strained patch. Colliders still have the last word.
void limit_strain(const ClothShowing& showing, glm::vec4* points, glm::vec4* before,
                  std::vector<Index>& active) {
  constexpr int passes_for_a_sweep = 3;  // The others visit only the blocks that it found strained.
  std::copy_n(points, showing.layout.blocks * simd::block_size, before);
  const auto most_sweeps = static_cast<int>(4.0 * std::sqrt(showing.layout.spare()));
  for (int sweep = 0; sweep < most_sweeps; ++sweep) {
    active.clear();
    for (Index block = 0; block < showing.layout.hinges.size(); ++block) {
      if (relax_edges(showing, block, {points})) {
        active.push_back(block);
      }
    }
    if (active.empty() && sweep == 0) {
      return;
    }
    if (active.empty()) {
      break;
    }
    for (int pass = 1; pass < passes_for_a_sweep; ++pass) {
      std::ranges::for_each(active,
                            [&](Index block) HWY_ATTR { relax_edges(showing, block, {points}); });
    }
    push_out(showing, points);
  }
  const auto near = showing.state.near_particles.all();
  for (const Index collider : showing.state.near_cloth) {
    if (std::ranges::find(near, collider, &NearCollider::collider) != near.end()) {
      keep_as_clear(showing, showing.colliders[collider], before, points);
    }
  }
}

void place_particles(const ClothShowing& showing, const BoneFrame& root, float shown,
                     ClothOutput& output) {
  const ClothLayout& layout = showing.layout;
  glm::vec4* out = output.particles.data();
  if (extrapolate(showing, out)) {
    push_out(showing, out);
  }
  const float step = showing.parameters.stride().step;
  if (showing.state.limits.may_be_outrun(glm::length(showing.state.carrier_move.position) / step)) {
    // The normals are unused until the next stage.
    limit_strain(showing, out, output.particle_normals.data(), output.strained_hinges);
  }
  const Mat3 to_model = glm::inverse(root.linear);
  for (const Slot at : Slots{layout.blocks}) {
    Vec3 position = load_points(out + at.index()).first;
    if (at.block >= layout.pin_blocks && shown < 1.0F) {
      const Vec3 target = skin(layout.binding, showing.pose, at).position;
      position = target + (position - target) * shown;
    }
    store_points(to_model * (position - root.position), 0.0F, out + at.index());
  }
}

void show_particles(const ClothShowing& showing, ClothOutput& output) {
  const ClothLayout& layout = showing.layout;
  const bool is_hidden = std::min(showing.pose.bones[layout.carrier].size,
                                  showing.state.bones[layout.carrier].size) <= hidden_size;
  const bool has_proxy = !layout.drawn.empty();
  const float weight = is_hidden ? 0.0F : showing.weight;
  place_particles(showing, has_proxy ? BoneFrame{} : showing.root, has_proxy ? 1.0F : weight,
                  output);
  write_normals(layout, output.particles, output.particle_normals);
  if (has_proxy) {
    draw_attachments(showing, weight, output);
    return;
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
HWY_EXPORT(skin_backstops);
HWY_EXPORT(write_normals);
HWY_EXPORT(teleport_particles);
HWY_EXPORT(aim_particles);
HWY_EXPORT(show_particles);

void skin_cloth(const SkinBinding& binding, const BoundPose& pose,
                std::span<simd::Vectors> targets) {
  HWY_DYNAMIC_DISPATCH(skin_particles)(binding, pose, targets);
}

void place_backstops(const ClothLayout& layout, const ClothParameters& parameters,
                     const BoundPose& from, const BoundPose& to, std::span<BackstopBlock> stops) {
  HWY_DYNAMIC_DISPATCH(skin_backstops)(layout, parameters, from, to, stops);
}

void find_normals(const ClothLayout& layout, const simd::PointTable& points,
                  simd::PointTable& normals) {
  HWY_DYNAMIC_DISPATCH(write_normals)(layout, points, normals);
}

void teleport_cloth(const ClothLayout& layout, const ClothParameters& parameters,
                    const BoundPose& pose, ClothState& state) {
  HWY_DYNAMIC_DISPATCH(teleport_particles)(layout, parameters, pose, state);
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
