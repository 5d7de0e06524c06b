#pragma once

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include <memory>

#include "flounce/shape.hpp"

namespace flounce::stock {

struct BulletShape {
  std::unique_ptr<btCollisionShape> collision;
  btVector3 unit_inertia;  ///< The moments about its origin, for each kg; m².
};

/// It reads `height`, and not `to`.
[[nodiscard]] BulletShape make_shape(const Shape& shape);

}  // namespace flounce::stock
