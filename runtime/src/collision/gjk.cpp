#include "collision/gjk.hpp"

#include <BulletCollision/CollisionShapes/btConvexInternalShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

#include <algorithm>

#include "collision/bullet_math.hpp"
#include "collision/geometry.hpp"

namespace flounce {
namespace {

/// A shape as a smaller core in a convex margin. Cores stay apart when the shapes touch, so the
/// direction between them is well defined. Bullet sees lengths times `zoom`, as its tolerances suit
/// metres.
class Core final : public btConvexInternalShape {
 public:
  Core(const Geometry& geometry, float widest_margin, float zoom)
      : geometry_(&geometry), zoom_(zoom) {
    if (is_round(geometry)) {
      margin_.width = geometry.least_radius();
    } else {
      const float depth = half_thickness(geometry);
      margin_.width = std::min(widest_margin, depth / 4.0F);
      margin_.core_scale = 1.0F - margin_.width / depth;
    }
    m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
    m_collisionMargin = margin_.width * zoom;
  }

  [[nodiscard]] float margin() const { return margin_.width; }

  btVector3 localGetSupportingVertexWithoutMargin(const btVector3& direction) const override {
    return to_bullet(support(*geometry_, from_bullet(direction), margin_) * zoom_);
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
  const Geometry* geometry_;
  float zoom_;
  ConvexMargin margin_;
};

}  // namespace

std::optional<ContactPoint> gjk_contact(const Collider& first, const Collider& second) {
  const float size = std::min(first.geometry.reach, second.geometry.reach);
  const float zoom = 1.0F / size;
  const float widest_margin = 0.04F * size;
  const Core core_a(first.geometry, widest_margin, zoom);
  const Core core_b(second.geometry, widest_margin, zoom);

  // Work in the first shape's axes, where Bullet gives its normal.
  Rigid relative = inverse(first.pose) * second.pose;
  relative.position *= zoom;
  const btTransform& pose_a = btTransform::getIdentity();
  const btTransform pose_b = to_bullet(relative);
  const btVector3 guess = to_bullet(direction_or(-relative.position, {0.0F, 1.0F, 0.0F}));

  btGjkEpaSolver2::sResults found{};
  ContactPoint contact;
  if (btGjkEpaSolver2::Distance(&core_a, pose_a, &core_b, pose_b, guess, found) &&
      found.distance > 1e-3F) {
    contact.normal = from_bullet(found.normal);
    contact.position = from_bullet(found.witnesses[0]) / zoom - contact.normal * core_a.margin();
    contact.distance = found.distance / zoom - core_a.margin() - core_b.margin();
  } else if (btGjkEpaSolver2::Penetration(&core_a, pose_a, &core_b, pose_b, guess, found)) {
    contact = {from_bullet(found.witnesses[0]) / zoom, from_bullet(found.normal),
               found.distance / zoom};
  } else {
    return std::nullopt;
  }
  return ContactPoint{first.pose * contact.position, first.pose.rotation * contact.normal,
                      contact.distance};
}

}  // namespace flounce
