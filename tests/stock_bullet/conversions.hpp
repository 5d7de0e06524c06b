#pragma once

#include <LinearMath/btTransform.h>

#include "flounce/transform.hpp"

namespace flounce::stock {

inline btVector3 as_bullet(const glm::vec3& vector) { return {vector.x, vector.y, vector.z}; }

inline btTransform as_bullet(const WorldTransform& transform) {
  const glm::quat& rotation = transform.rotation;
  return btTransform({rotation.x, rotation.y, rotation.z, rotation.w},
                     as_bullet(glm::vec3(transform.position)));
}

inline glm::vec3 as_glm(const btVector3& vector) { return {vector.x(), vector.y(), vector.z()}; }

inline WorldTransform as_glm(const btTransform& transform) {
  const btQuaternion rotation = transform.getRotation();
  return {as_glm(transform.getOrigin()), {rotation.w(), rotation.x(), rotation.y(), rotation.z()}};
}

}  // namespace flounce::stock
