// A Hull, scaled by `extents`.
#if defined(FLOUNCE_SHAPES_CONVEX_HULL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_SHAPES_CONVEX_HULL_INL
#undef FLOUNCE_SHAPES_CONVEX_HULL_INL
#else
#define FLOUNCE_SHAPES_CONVEX_HULL_INL
#endif

#include "collision/shapes/generic_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE::shapes {

struct ConvexHull {
  static constexpr bool is_axial = false;
  const Geometry& geometry;

  static Geometry sized(const Shape& /*shape*/, const Hull* hull, const glm::vec3& scale) {
    Geometry scaled{.extents = scale, .hull = hull};
    for (const glm::vec3& vertex : hull->vertices) {
      scaled.reach = std::max(scaled.reach, glm::length(vertex * scale));
    }
    return scaled;
  }

  template <typename Vec>
  [[nodiscard]] HWY_INLINE SurfaceOf<Vec> above_face(const glm::vec4& plane,
                                                     const Vec& point) const {
    const glm::vec3 slope = glm::vec3(plane) / geometry.extents;
    const float shrink = 1.0F / glm::length(slope);
    const Vec normal = slope * shrink;
    return {dot(normal, point) + plane.w * shrink, normal};
  }

  /// The height above the highest face, which outside an edge is a lower bound. The normal is that
  /// face's own, as a contact manifold needs.
  [[nodiscard]] SurfaceOf<glm::vec3> nearest(const glm::vec3& point) const {
    SurfaceOf<glm::vec3> highest{std::numeric_limits<float>::lowest(), {}};
    for (const glm::vec4& plane : geometry.hull->planes) {
      const SurfaceOf<glm::vec3> face = above_face(plane, point);
      highest = face.distance > highest.distance ? face : highest;
    }
    return highest;
  }

  /// In lanes, faces nearly as high are blended into the normal. It then turns smoothly round an
  /// edge, where a particle would otherwise rattle between two faces.
  [[nodiscard]] HWY_INLINE SurfaceOf<Vec3> nearest(const Vec3& point) const {
    Real highest = std::numeric_limits<float>::lowest();
    for (const glm::vec4& plane : geometry.hull->planes) {
      highest = max(highest, above_face(plane, point).distance);
    }
    const Real lowest_that_counts = highest - max(highest * 0.5F, 1e-5F);
    Vec3 normal;
    for (const glm::vec4& plane : geometry.hull->planes) {
      const SurfaceOf<Vec3> face = above_face(plane, point);
      normal += face.normal * max(face.distance - lowest_that_counts, 0.0F);
    }
    return {highest, away_from_origin(normal).normal};
  }

  [[nodiscard]] glm::vec3 support(const glm::vec3& direction, const ConvexMargin& margin) const {
    const glm::vec3 scaled = direction * geometry.extents;
    const glm::vec3 furthest = std::ranges::max(
        geometry.hull->vertices, {}, [&](const glm::vec3& v) { return glm::dot(v, scaled); });
    return glm::mix(geometry.hull->centroid, furthest, margin.core_scale) * geometry.extents;
  }

  [[nodiscard]] MassProperties mass_properties() const {
    const Hull& hull = *geometry.hull;
    const glm::vec3& scale = geometry.extents;
    return {hull.volume * std::abs(scale.x * scale.y * scale.z), hull.centroid * scale,
            hull.second_moments * scale * scale};
  }

  [[nodiscard]] glm::vec3 vertex(std::size_t index) const {
    return geometry.hull->vertices[index] * geometry.extents;
  }

  /// Its front and its back each cover the shadow once.
  [[nodiscard]] float shadow_area(const glm::vec3& direction) const {
    float sum = 0.0F;
    for (const glm::ivec3& corners : geometry.hull->triangles) {
      sum += std::abs(
          twice_shadow({vertex(corners.x), vertex(corners.y), vertex(corners.z)}, direction));
    }
    return sum / 4.0F;
  }

  template <typename Visit>
  void visit_contact_points(const glm::vec3& /*down*/, const Visit& visit) const {
    for (std::uint32_t index = 0; index < geometry.hull->vertices.size(); ++index) {
      visit(vertex(index), index + 1);
    }
  }

  template <typename Visit>
  void visit_tips(const Visit& visit) const {
    visit(Tip{.radius = -nearest_surface(geometry, glm::vec3(0.0F)).distance});
    for (std::size_t index = 0; index < geometry.hull->vertices.size(); ++index) {
      visit(Tip{vertex(index)});
    }
  }

  void visit_facets(int /*sides*/, const FacetVisitor& visit) const {
    const bool mirrors = geometry.extents.x * geometry.extents.y * geometry.extents.z < 0.0F;
    for (const glm::ivec3& corners : geometry.hull->triangles) {
      visit(
          {vertex(corners.x), vertex(corners[mirrors ? 2 : 1]), vertex(corners[mirrors ? 1 : 2])});
    }
  }

  void visit_edges(int /*sides*/, const EdgeVisitor& visit) const {
    for (const auto& [from, to] : geometry.hull->edges) {
      visit(vertex(from), vertex(to));
    }
  }
};

}  // namespace flounce::HWY_NAMESPACE::shapes
HWY_AFTER_NAMESPACE();

#endif
