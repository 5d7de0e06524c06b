#include "collision/gjk.hpp"

#include <BulletCollision/CollisionShapes/btConvexInternalShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

#include <algorithm>

#include "collision/bullet_math.hpp"
#include "collision/geometry.hpp"

namespace flounce {
namespace {

float least_half_thickness(const Geometry& geometry) {
  if (geometry.type == ShapeType::mesh) {
    return -nearest_surface(geometry, geometry.hull->centroid * geometry.extents).distance;
  }
  return -nearest_surface(geometry, glm::vec3(0.0F)).distance;
}

/// A shape as a smaller core in a skin. Cores stay apart when the shapes touch, so the direction
/// between them is well defined. Bullet sees lengths times `zoom`, as its tolerances suit metres.
class Core final : public btConvexInternalShape {
 public:
  Core(const Geometry& geometry, float thickest_skin, float zoom)
      : geometry_(&geometry), zoom_(zoom) {
    const float half_thickness = least_half_thickness(geometry);
    skin_ = is_round(geometry) ? geometry.radius : std::min(thickest_skin, half_thickness / 4.0F);
    hull_share_ = 1.0F - skin_ / half_thickness;
    m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
    m_collisionMargin = skin_ * zoom;
  }

  [[nodiscard]] float skin() const { return skin_; }

  btVector3 localGetSupportingVertexWithoutMargin(const btVector3& direction) const override {
    return to_bullet(furthest_along(from_bullet(direction)) * zoom_);
  }

  void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3* directions,
                                                         btVector3* vertices,
                                                         int count) const override {
    for (int i = 0; i < count; ++i) {
      vertices[i] = localGetSupportingVertexWithoutMargin(directions[i]);
    }
  }

  void calculateLocalInertia(btScalar mass, btVector3& inertia) const override {
    inertia = to_bullet(unit_inertia(*geometry_) * (mass * zoom_ * zoom_));
  }

  [[nodiscard]] const char* getName() const override { return "Core"; }

 private:
  [[nodiscard]] glm::vec3 furthest_along(const glm::vec3& direction) const {
    const Geometry& shape = *geometry_;
    if (shape.type == ShapeType::box) {
      return (shape.extents - skin_) * signs_of(direction);
    }
    if (shape.type == ShapeType::cylinder) {
      const glm::vec3 across = direction_or({direction.x, 0.0F, direction.z}, glm::vec3(0.0F));
      return across * (shape.radius - skin_) +
             glm::vec3(0.0F, std::copysign(shape.half_height - skin_, direction.y), 0.0F);
    }
    if (shape.type == ShapeType::mesh) {
      const glm::vec3 scaled = direction * shape.extents;
      const glm::vec3 vertex = std::ranges::max(
          shape.hull->vertices, {}, [&](const glm::vec3& v) { return glm::dot(v, scaled); });
      return glm::mix(shape.hull->centroid, vertex, hull_share_) * shape.extents;
    }
    return {0.0F, std::copysign(shape.half_height, direction.y), 0.0F};
  }

  const Geometry* geometry_;
  float zoom_;
  float skin_ = 0.0F;
  float hull_share_ = 1.0F;
};

}  // namespace

std::optional<ContactPoint> gjk_contact(const Collider& first, const Collider& second) {
  const float size = std::min(first.geometry.reach, second.geometry.reach);
  const float zoom = 1.0F / size;
  const float thickest_skin = 0.04F * size;
  const Core core_a(first.geometry, thickest_skin, zoom);
  const Core core_b(second.geometry, thickest_skin, zoom);

  // Work in the first shape's axes, where Bullet gives its normal.
  Rigid relative = inverse(first.pose) * second.pose;
  relative.position *= zoom;
  const btTransform& pose_a = btTransform::getIdentity();
  const btTransform pose_b = to_bullet(relative);
  const btVector3 guess = to_bullet(direction_or(-relative.position, {0.0F, 1.0F, 0.0F}));

  btGjkEpaSolver2::sResults found{};
  ContactPoint gap;
  if (btGjkEpaSolver2::Distance(&core_a, pose_a, &core_b, pose_b, guess, found) &&
      found.distance > 1e-3F) {
    gap.normal = from_bullet(found.normal);
    gap.position = from_bullet(found.witnesses[0]) / zoom - gap.normal * core_a.skin();
    gap.distance = found.distance / zoom - core_a.skin() - core_b.skin();
  } else if (btGjkEpaSolver2::Penetration(&core_a, pose_a, &core_b, pose_b, guess, found)) {
    gap = {from_bullet(found.witnesses[0]) / zoom, from_bullet(found.normal),
           found.distance / zoom};
  } else {
    return std::nullopt;
  }
  return ContactPoint{first.pose * gap.position, first.pose.rotation * gap.normal, gap.distance};
}

}  // namespace flounce
