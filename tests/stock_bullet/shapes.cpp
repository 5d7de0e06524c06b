#include "stock_bullet/shapes.hpp"

#include <LinearMath/btConvexHullComputer.h>
#include <btBulletCollisionCommon.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "stock_bullet/conversions.hpp"

namespace flounce::stock {
namespace {

constexpr float point_radius = 0.01F;   // A rig's empty shape turns like a ball of this size; m.
constexpr float hull_margin = 0.0005F;  // It is added outside a hull, and is 4 cm by default; m.

btVector3 ball_inertia(float radius) { return as_bullet(glm::vec3(0.4F * radius * radius)); }

/// For the shapes whose inertia Bullet has exactly.
BulletShape with_own_inertia(std::unique_ptr<btCollisionShape> shape) {
  btVector3 inertia(0.0F, 0.0F, 0.0F);
  shape->calculateLocalInertia(1.0F, inertia);
  return {std::move(shape), inertia};
}

/// A cylinder and two hemispheres, weighted by volume. Bullet would take the bounding box.
btVector3 capsule_inertia(float radius, float height) {
  const float cylinder = height / (height + 4.0F / 3.0F * radius);
  const float caps = 1.0F - cylinder;
  const float squared = radius * radius;
  const float across = cylinder * (squared / 4.0F + height * height / 12.0F) +
                       caps * (0.4F * squared + height * height / 4.0F + 0.375F * height * radius);
  return {across, (0.5F * cylinder + 0.4F * caps) * squared, across};
}

/// Sums the tetrahedra from the origin to each triangle a, b, c. Over one of volume V, the integral
/// of x² is V·(a² + b² + c² + (a + b + c)²)/20 in their x coordinates.
btVector3 hull_inertia(const btConvexHullComputer& hull) {
  btVector3 squares(0.0F, 0.0F, 0.0F);
  float volume = 0.0F;
  for (int face = 0; face < hull.faces.size(); ++face) {
    const btConvexHullComputer::Edge* first = &hull.edges[hull.faces[face]];
    const btVector3& a = hull.vertices[first->getSourceVertex()];
    for (const auto* edge = first->getNextEdgeOfFace(); edge != first;
         edge = edge->getNextEdgeOfFace()) {
      const btVector3& b = hull.vertices[edge->getSourceVertex()];
      const btVector3& c = hull.vertices[edge->getTargetVertex()];
      const float piece = a.triple(b, c) / 6.0F;
      volume += piece;
      squares += (a * a + b * b + c * c + (a + b + c) * (a + b + c)) * (piece / 20.0F);
    }
  }
  squares /= volume;
  return {squares.y() + squares.z(), squares.x() + squares.z(), squares.x() + squares.y()};
}

BulletShape hull_shape(const std::vector<glm::vec3>& points) {
  btConvexHullComputer hull;
  hull.compute(&points[0].x, sizeof(glm::vec3), static_cast<int>(points.size()), 0.0F, 0.0F);
  auto shape = std::make_unique<btConvexHullShape>(&hull.vertices[0].x(), hull.vertices.size());
  shape->setMargin(hull_margin);
  shape->recalcLocalAabb();
  return {std::move(shape), hull_inertia(hull)};
}

/// Sums thin discs along Y, each as wide as the widest of the spheres that are swept through it.
btVector3 tapered_inertia(const Shape& shape) {
  constexpr int slices = 400;
  const float end = shape.height / 2.0F + std::max(shape.radius, shape.end_radius);
  btVector3 inertia(0.0F, 0.0F, 0.0F);
  float mass = 0.0F;
  for (int slice = 0; slice < slices; ++slice) {
    const float y = std::lerp(-end, end, (static_cast<float>(slice) + 0.5F) / slices);
    float squared = 0.0F;  // The disc's radius; m².
    for (int sphere = 0; sphere <= slices; ++sphere) {
      const float t = static_cast<float>(sphere) / slices;
      const float radius = std::lerp(shape.radius, shape.end_radius, t);
      const float rise = y - (t - 0.5F) * shape.height;
      squared = std::max(squared, radius * radius - rise * rise);
    }
    const float across = squared / 4.0F + y * y;
    mass += squared;
    inertia += btVector3(across, squared / 2.0F, across) * squared;
  }
  return inertia / mass;
}

BulletShape tapered_shape(const Shape& shape) {
  const std::array centres{btVector3(0.0F, -shape.height / 2.0F, 0.0F),
                           btVector3(0.0F, shape.height / 2.0F, 0.0F)};
  const std::array radii{shape.radius, shape.end_radius};
  auto spheres = std::make_unique<btMultiSphereShape>(centres.data(), radii.data(), 2);
  spheres->setMargin(hull_margin);
  spheres->recalcLocalAabb();
  return {std::move(spheres), tapered_inertia(shape)};
}

}  // namespace

BulletShape make_shape(const Shape& shape) {
  switch (shape.type) {
    case ShapeType::empty:
      return {std::make_unique<btEmptyShape>(), ball_inertia(point_radius)};
    case ShapeType::sphere:
      return with_own_inertia(std::make_unique<btSphereShape>(shape.radius));
    case ShapeType::box:
      return with_own_inertia(std::make_unique<btBoxShape>(as_bullet(shape.size / 2.0F)));
    case ShapeType::capsule:
      return {std::make_unique<btCapsuleShape>(shape.radius, shape.height),
              capsule_inertia(shape.radius, shape.height)};
    case ShapeType::tapered_capsule:
      return tapered_shape(shape);
    case ShapeType::cylinder:
      return with_own_inertia(std::make_unique<btCylinderShape>(
          btVector3(shape.radius, shape.height / 2.0F, shape.radius)));
    case ShapeType::mesh:
      return hull_shape(shape.points);
    case ShapeType::plane:
      return with_own_inertia(
          std::make_unique<btStaticPlaneShape>(btVector3(0.0F, 1.0F, 0.0F), 0.0F));
  }
  throw std::invalid_argument("not a type of shape");
}

}  // namespace flounce::stock
