// Draws a garment's own vertices on its proxy, compiled once for each of Highway's targets.
#include "cloth/cloth_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cloth/attachment_kernels.cpp"
#include <hwy/foreach_target.h>

#include "model/skinning_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {
namespace {

struct OrientedPoint {
  Vec3 position;
  Vec3 normal;
};

/// The point of the proxy that a vertex rides. Its normal is interpolated, as in Phong shading, so
/// that what stands off the proxy bends smoothly and does not crack along its edges.
struct RiddenFrame {
  Vec3 origin;
  Mat3 axes;
};

HWY_INLINE RiddenFrame frame_of(const DrawnBlock& drawn, std::size_t lane, const glm::vec4* points,
                                const glm::vec4* normals) {
  std::array corners{Vec3(), Vec3(), Vec3()};
  Vec3 origin;
  Vec3 normal;
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const Real weight = load(drawn.weights[corner], lane);
    corners[corner] = gather(points, drawn.corners[corner], lane);
    origin += corners[corner] * abs(weight);
    normal += gather(normals, drawn.corners[corner], lane) * weight;
  }
  normal = normalize(normal);
  const Vec3 across = normalize(cross(normal, corners[1] - corners[0]));
  return {origin, {cross(across, normal), across, normal}};
}

HWY_INLINE OrientedPoint skinned(const ClothLayout& layout, const BoundPose& pose, Slot at) {
  const Skinned vertex = skin(layout.drawn_binding, pose, at);
  const Mat3 for_normals = cofactors(vertex.linear);
  return {vertex.position, normalize(for_normals * load(layout.drawn[at.block].normal, at.lane)) *
                               copy_sign(1.0F, dot(vertex.linear.x, for_normals.x))};
}

void measure_attachments(const ClothLayout& layout, const BoundPose& rest,
                         const simd::PointTable& normals, ClothParameters& cloth) {
  for (const Slot at : Slots{layout.drawn.size()}) {
    if (layout.drawn[at.block].riding_lanes != 0) {
      const auto [origin, axes] =
          frame_of(layout.drawn[at.block], at.lane, cloth.rest_table.data(), normals.data());
      const auto [position, normal] = skinned(layout, rest, at);
      store((position - origin) * axes, cloth.attachments[at.block].offset, at.lane);
      store(normal * axes, cloth.attachments[at.block].normal, at.lane);
    }
  }
}

void place_attachments(const ClothShowing& showing, float weight, ClothOutput& output) {
  const ClothLayout& layout = showing.layout;
  const Mat3 to_model = glm::inverse(showing.root.linear);
  for (const Slot at : Slots{layout.drawn.size()}) {
    const DrawnBlock& drawn = layout.drawn[at.block];
    OrientedPoint vertex{Vec3(), Vec3()};
    if (drawn.skinned_lanes != 0 || weight < 1.0F) {
      vertex = skinned(layout, showing.pose, at);
    }
    if (drawn.riding_lanes != 0 && weight > 0.0F) {
      const AttachmentParameters& attachment = showing.parameters.attachments[at.block];
      const auto [origin, axes] =
          frame_of(drawn, at.lane, output.particles.data(), output.particle_normals.data());
      const Real blend = select(lanes_of(drawn.riding_lanes, at.lane), weight, 0.0F);
      vertex.position = vertex.position * (1.0F - blend) +
                        (origin + axes * load(attachment.offset, at.lane)) * blend;
      vertex.normal =
          vertex.normal * (1.0F - blend) + axes * load(attachment.normal, at.lane) * blend;
    }
    store_triples(to_model * (vertex.position - showing.root.position),
                  &output.positions[at.index()]);
    store_triples(normalize(vertex.normal * Mat3(showing.root.linear)),
                  &output.normals[at.index()]);
  }
}

}  // namespace
}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flounce {

HWY_EXPORT(measure_attachments);
HWY_EXPORT(place_attachments);

void derive_attachments(const ClothLayout& layout, const BoundPose& rest, simd::PointTable& normals,
                        ClothParameters& parameters) {
  find_normals(layout, parameters.rest_table, normals);
  HWY_DYNAMIC_DISPATCH(measure_attachments)(layout, rest, normals, parameters);
}

void draw_attachments(const ClothShowing& showing, float weight, ClothOutput& output) {
  HWY_DYNAMIC_DISPATCH(place_attachments)(showing, weight, output);
}

}  // namespace flounce
#endif
