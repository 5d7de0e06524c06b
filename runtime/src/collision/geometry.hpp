#pragma once

#include "collision/collider.hpp"

// Queries on one shape, in its own axes. The formulas are in shapes/.
namespace flounce {

/// The shape scaled along its own axes. A round section stays round, and keeps the area that the
/// scale would give it. `hull` is for a mesh, and must outlive the result.
[[nodiscard]] Geometry make_geometry(const Shape& shape, const Hull* hull, const glm::vec3& scale);

/// The geometry at `factor` times its size, in a mirror that flips the axes where `signs` is -1.
[[nodiscard]] Geometry resized(Geometry geometry, float factor, const glm::vec3& signs);

/// Where the segment comes nearest to the shape or goes deepest into it, from 0 at `from` to 1 at
/// `to`.
[[nodiscard]] float nearest_t(const Geometry& geometry, const glm::vec3& from, const glm::vec3& to);

/// The least signed distance along a segment; m.
[[nodiscard]] inline float segment_distance(const Geometry& geometry, const glm::vec3& from,
                                            const glm::vec3& to) {
  return nearest_surface(geometry, glm::mix(from, to, nearest_t(geometry, from, to))).distance;
}

/// Of a shape of even density; all zero for a plane or an empty shape.
struct MassProperties {
  float volume = 0.0F;             ///< m³.
  glm::vec3 centroid{0.0F};        ///< m.
  glm::vec3 second_moments{0.0F};  ///< Mean x², y² and z² over its volume, about the origin; m².
};

[[nodiscard]] MassProperties mass_properties(const Geometry& geometry);

/// Moments of inertia of one kilogram spread evenly through the shape, about its origin; m².
[[nodiscard]] glm::vec3 unit_inertia(const Geometry& geometry);

/// How deep a bounded shape's centroid lies; m.
[[nodiscard]] float half_thickness(const Geometry& geometry);

/// Of its shadow along a unit direction; m².
[[nodiscard]] float shadow_area(const Geometry& geometry, const glm::vec3& direction);

/// The layer that GJK takes off a shape, to leave its core.
struct ConvexMargin {
  float width = 0.0F;       ///< m.
  float core_scale = 1.0F;  ///< A hull shrinks toward its centroid by this factor instead.
};

/// The support point: the point of a bounded shape, less the margin, that is furthest along
/// `direction`.
[[nodiscard]] glm::vec3 support(const Geometry& geometry, const glm::vec3& direction,
                                const ConvexMargin& margin = {});

/// A sphere within a shape or, with no radius, a corner of it.
struct Tip {
  glm::vec3 centre{0.0F};
  float radius = 0.0F;
};

[[nodiscard]] inline bool is_round(const Geometry& geometry) { return is_round(geometry.type); }

/// A plane's origin may be too far off for floats, so it is kept near by moving it along itself in
/// long strides. Gives the whole strides in an offset on the plane's own axes.
template <typename Real>
[[nodiscard]] glm::vec<3, Real> whole_plane_strides(const glm::vec<3, Real>& offset) {
  constexpr Real stride = 32;  // m.
  return glm::round(glm::vec<3, Real>(offset.x, 0, offset.z) / stride) * stride;
}

/// Whether rigid bodies can hit it.
[[nodiscard]] inline bool is_solid(const Geometry& geometry) {
  return geometry.type != ShapeType::empty && !geometry.inside;
}

}  // namespace flounce
