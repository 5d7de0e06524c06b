// From soft joints to vertex offsets, compiled once for each of Highway's targets.
#include "base/prefetch.hpp"
#include "tissue/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tissue/skin_kernels.cpp"
#include <hwy/foreach_target.h>

#include "collision/distance_inl.hpp"
#include "collision/response_inl.hpp"
#include "model/skinning_inl.hpp"
#include "simd/scatter_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {
namespace {

/// Skin this far beneath a vertex, in units of its dent, is searched for a collider.
constexpr float search_per_dent = 1.5F;

/// How much a pose or a morph may stretch the skin between a joint and its vertices.
constexpr float most_stretch = 1.5F;

/// A large region outgrows the cache, so its layout is fetched this far ahead.
constexpr std::size_t blocks_ahead = 8;

void interpolate_joints(const TissueState& state, float t, SkinScratch& scratch) {
  for (const Slot at : Slots{state.motion.size()}) {
    const Vec3 before = load(state.motion[at.block].shown_before, at.lane);
    const Vec3 last = load(state.motion[at.block].shown, at.lane);
    store_points(before + (last - before) * t,
                 load(state.senses[at.block].live[parameter::depth], at.lane),
                 &scratch.joints[at.index()]);
  }
}

/// Its own block reads it by lane, and its neighbours by index.
HWY_INLINE void put_offset(const Vec3& offset, Slot at, SkinScratch& scratch) {
  store(offset, scratch.offsets[at.block], at.lane);
  store_points(offset, 0.0F, &scratch.offset_table[at.index()]);
}

/// A block's vectors are summed side by side, which hides the latency of each sum.
void blend_offsets(const TissueLayout& layout, SkinScratch& scratch) {
  for (std::size_t block = 0; block < layout.vertices.size(); ++block) {
    const std::span<const Index> joints = layout.blend_joints[block];
    const std::span<const simd::Floats> weights = layout.blend_weights[block];
    simd::Vectors sums;
    for (std::size_t term = 0; term < joints.size(); ++term) {
      const Vec3 joint = glm::vec3(scratch.joints[joints[term]]);
      for (std::size_t lane = 0; lane < simd::block_size; lane += width) {
        store(load(sums, lane) + joint * load(weights[term], lane), sums, lane);
      }
    }
    Real longest;
    for (std::size_t lane = 0; lane < simd::block_size; lane += width) {
      const Vec3 offset = load(sums, lane);
      put_offset(offset, {block, lane}, scratch);
      longest = max(longest, dot(offset, offset));
    }
    scratch.longest_offsets[block] = std::sqrt(max_of(longest));
  }
  scratch.offset_table[layout.vertices.size() * simd::block_size] = glm::vec4(0.0F);
}

/// The joints' live collider depth at the vertices; m at scale 1.
HWY_INLINE Real blend_depth(const TissueLayout& layout, const SkinScratch& scratch, Slot at) {
  const std::span<const Index> joints = layout.blend_joints[at.block];
  Real depth;
  Real total;
  for (std::size_t term = 0; term < joints.size(); ++term) {
    const Real weight = load(layout.blend_weights[at.block][term], at.lane);
    depth += weight * scratch.joints[joints[term]].w;
    total += weight;
  }
  return depth / max(total, 1e-12F);
}

/// How far along `inward` each point must go to be beneath the shape, looking no deeper than
/// `search`. Pushing to the nearest surface instead would close the skin over a fingertip.
///
/// The distance to a convex shape is convex along a line, so Newton's method from the deep end
/// closes in on the last crossing from one side, and a slope that turns over means a miss.
HWY_INLINE Real depth_beneath(const PosedShape& shape, const Vec3& point, const Vec3& inward,
                              Real allowed, Real search) {
  Real depth = search;
  Real slope;
  for (int pass = 0; pass < 4; ++pass) {
    const Surface surface = nearest_surface(shape, point + inward * depth);
    slope = dot(surface.normal, inward);
    const Real next = depth - (surface.distance + allowed) / max(slope, 1e-3F);
    depth = select(slope > 0.0F, clamp(next, 0.0F, search), 0.0F);
    if (!any(depth > 0.0F)) {
      break;
    }
  }
  // A grazing line fades out, so that it does not part from a neighbour that misses.
  return depth * clamp(slope * 4.0F, 0.0F, 1.0F);
}

/// One collider against the skin.
class SkinPush {
 public:
  SkinPush(const TissueState& state, const BoundPose& pose, const TissueColliders& colliders,
           Index index)
      : layout_(*state.layout),
        pose_(pose),
        rest_pose_{state.parameters.rest_bones, colliders.rest_morph_weights},
        shape_(colliders.now[index]),
        is_body_(index < colliders.at_rest.size()),
        rest_shape_(is_body_ ? colliders.at_rest[index] : colliders.now[index]) {}

  /// `size` is the largest of any joint, and `margin` how far a collider acts beyond its surface.
  void apply(SkinScratch& scratch, float size, float margin) const {
    for (const Slot at : Slots{layout_.joints.size()}) {
      const Vec3 target = load(scratch.targets[at.block].position, at.lane);
      store(nearest_surface(shape_, target).distance, scratch.gaps[at.block], at.lane);
    }
    for (std::size_t block = 0; block < layout_.vertices.size(); ++block) {
      const VertexBlockSummary& summary = layout_.summaries[block];
      const Slot joint = simd::slot_of(summary.joint);
      const float reach = summary.reach * most_stretch + margin +
                          scratch.longest_offsets[block] * (1.0F + search_per_dent);
      if (scratch.gaps[joint.block][joint.lane] < reach * size) {
        for (std::size_t lane = 0; lane < simd::block_size; lane += width) {
          push(scratch, {block, lane}, margin);
        }
      }
    }
  }

 private:
  HWY_INLINE void push(SkinScratch& scratch, Slot at, float margin) const {
    const VertexBlock& vertices = layout_.vertices[at.block];
    const Skinned vertex = skin(layout_.vertex_binding, pose_, at);
    const Vec3 offset = load(scratch.offsets[at.block], at.lane);
    const Vec3 outward = load(vertices.outward, at.lane);
    // Skin under a shirt goes as the shirt does, and so stays under it.
    const Vec3 cover = outward * load(vertices.cover, at.lane);
    const Vec3 point = vertex.position + vertex.linear * (offset + cover);
    const Real dent = max(-dot(offset, outward), 0.0F) * vertex.size * search_per_dent;
    const auto [distance, normal] = nearest_surface(shape_, point);
    if (!any(distance < dent + vertex.size * margin)) {
      return;
    }

    Real yielding = load(vertices.yielding, at.lane);
    Real allowed = blend_depth(layout_, scratch, at) * vertex.size;
    Real from_outside = shape_.geometry.inside ? 0.0F : 1.0F;
    if (is_body_) {
      const Skinned rest = skin(layout_.vertex_binding, rest_pose_, at);
      const Surface surface = nearest_surface(rest_shape_, rest.position + rest.linear * cover);
      // A body that rests within the flesh holds the skin up; the skin must not dive under it.
      const Mask buried = (dot(surface.normal, rest.linear * outward) > 0.0F) &
                          (surface.distance < rest.size * 0.1F);
      from_outside = select(buried, 0.0F, from_outside);
      if (layout_.allows_rest_overlap) {
        allowed = -rest_clearance(-allowed, surface.distance);
        yielding = select(buried, 0.0F, yielding);  // It stands for this very flesh.
      }
    }
    const Real gap = distance + allowed;
    const Real search = (3.0F * max(-gap, 0.0F) + dent) * from_outside;
    const Vec3 inward = -normalize(vertex.linear * outward);
    // A convex distance never falls below its tangent, so most searches are known to miss.
    const Mask may_hit = gap + min(dot(normal, inward), 0.0F) * search < 0.0F;
    if (!any(may_hit)) {
      return;
    }

    Vec3 move =
        inward * depth_beneath(shape_, point, inward, allowed, select(may_hit, search, 0.0F));
    const Surface left = nearest_surface(shape_, point + move);
    move += left.normal * max(-(left.distance + allowed), 0.0F);
    move = to_rest_space(move, vertex.linear, vertex.size) * yielding;
    put_offset(offset + move, at, scratch);
    scratch.longest_offsets[at.block] =
        std::max(scratch.longest_offsets[at.block], max_of(length(offset + move)));
  }

  const TissueLayout& layout_;
  BoundPose pose_;
  BoundPose rest_pose_;
  PosedShape shape_;
  bool is_body_;
  PosedShape rest_shape_;
};

/// The joints' balls leave skin within a collider between them; this takes it the rest of the way.
void push_skin_out(const TissueState& state, const BoundPose& pose,
                   const TissueColliders& colliders, SkinScratch& scratch) {
  const TissueLayout& layout = *state.layout;
  place_targets(layout, pose, scratch.targets);
  Vec3 low = glm::vec3(std::numeric_limits<float>::max());
  Vec3 high = glm::vec3(std::numeric_limits<float>::lowest());
  Real sizes;
  Real margins;
  for (const Slot at : Slots{layout.joints.size()}) {
    const JointTargets& target = scratch.targets[at.block];
    low = min(low, load(target.position, at.lane));
    high = max(high, load(target.position, at.lane));
    sizes = max(sizes, load(target.size, at.lane));
    margins = max(margins, -load(state.senses[at.block].live[parameter::depth], at.lane));
  }
  float reach = 0.0F;
  for (std::size_t block = 0; block < layout.vertices.size(); ++block) {
    reach = std::max(reach, layout.summaries[block].reach * most_stretch +
                                scratch.longest_offsets[block] * (1.0F + search_per_dent));
  }
  const float size = max_of(sizes);
  const float margin = max_of(margins);
  const BoundingSphere bounds = BoundingSphere::of(low, high, (reach + margin) * size);
  for (const Index index : colliders.indices) {
    if (bounds.may_touch(colliders.now[index])) {
      SkinPush(state, pose, colliders, index).apply(scratch, size, margin);
    }
  }
}

HWY_INLINE void scatter(const Vec3& values, const std::uint32_t* indices, bool adds,
                        glm::vec3* to) {
  std::array<glm::vec4, width> points;
  store_points(values, 0.0F, points.data());
  for (std::size_t lane = 0; lane < width; ++lane) {
    glm::vec3& entry = to[indices[lane]];
    entry = adds ? entry + glm::vec3(points[lane]) : glm::vec3(points[lane]);
  }
}

/// The offsets' slope along each tangent tilts it, and the two tangents give the new normal.
void write_vertices(const TissueLayout& layout, SkinScratch& scratch, const SkinOutput& output) {
  const ByOffset table{scratch.offset_table.data()};
  for (const Slot at : Slots{layout.vertices.size()}) {
    const VertexBlock& vertices = layout.vertices[at.block];
    if (const std::size_t later = at.block + blocks_ahead;
        at.lane == 0 && later < layout.vertices.size()) {
      prefetch(layout.rings[later], std::span(&layout.vertices[later], 1));
    }
    const Vec3 offset = load(scratch.offsets[at.block], at.lane);
    Vec3 along_tangent;
    Vec3 along_bitangent;
    for (const RingTerm& term : layout.rings[at.block]) {
      const Vec3 difference = gather_fours(&term.vertex[at.lane], table).first - offset;
      along_tangent += difference * load(term.along_tangent, at.lane);
      along_bitangent += difference * load(term.along_bitangent, at.lane);
    }
    const Mat3 to_bind = load(layout.to_bind[layout.summaries[at.block].to_bind], at.lane) *
                         (load(vertices.weight, at.lane) * output.weight);
    const Vec3 tangent = load(vertices.tangent, at.lane);
    const Vec3 bitangent = load(vertices.bitangent, at.lane);
    const Vec3 normal =
        normalize(cross(tangent + to_bind * along_tangent, bitangent + to_bind * along_bitangent));
    const std::uint32_t* indices = &vertices.output[at.lane];
    scatter(to_bind * offset, indices, output.adds, output.positions.data());
    scatter(normal - cross(tangent, bitangent), indices, output.adds, output.normals.data());
  }
}

void write(const TissueState& state, const BoundPose& pose, const TissueColliders& colliders,
           SkinScratch& scratch, const SkinOutput& output) {
  interpolate_joints(state, output.t, scratch);
  blend_offsets(*state.layout, scratch);
  if (!colliders.indices.empty()) {
    push_skin_out(state, pose, colliders, scratch);
  }
  write_vertices(*state.layout, scratch, output);
}

}  // namespace
}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flounce {

HWY_EXPORT(write);

void write_skin(const TissueState& state, const BoundPose& pose, const TissueColliders& colliders,
                SkinScratch& scratch, const SkinOutput& output) {
  HWY_DYNAMIC_DISPATCH(write)(state, pose, colliders, scratch, output);
}

}  // namespace flounce
#endif
