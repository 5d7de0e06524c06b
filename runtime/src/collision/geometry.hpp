#pragma once

#include "collision/collider.hpp"

namespace flounce {

/// The shape scaled along its own axes. A round section stays round, and keeps the area that the
/// scale would give it. `hull` is for a mesh, and must outlive the result.
[[nodiscard]] Geometry make_geometry(const Shape& shape, const Hull* hull, const glm::vec3& scale);

/// The geometry at `factor` times its size, in a mirror that flips the axes where `signs` is -1.
[[nodiscard]] Geometry resized(Geometry geometry, float factor, const glm::vec3& signs);

/// Moments of inertia of one kilogram spread evenly through the shape, about its origin; m².
[[nodiscard]] glm::vec3 unit_inertia(const Geometry& geometry);

/// Half the size of a box on the outer axes that holds the shape at this rotation.
[[nodiscard]] glm::vec3 half_bounds(const Geometry& geometry, const glm::quat& rotation);

[[nodiscard]] inline bool is_round(const Geometry& geometry) {
  return geometry.type == ShapeType::sphere || geometry.type == ShapeType::capsule;
}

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
