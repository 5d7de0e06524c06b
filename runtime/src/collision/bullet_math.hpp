#pragma once

#include <LinearMath/btTransform.h>

#include "base/math.hpp"

namespace flounce {

inline btVector3 to_bullet(const glm::vec3& v) { return {v.x, v.y, v.z}; }
inline btQuaternion to_bullet(const glm::quat& q) { return {q.x, q.y, q.z, q.w}; }
inline btTransform to_bullet(const Rigid& rigid) {
  return btTransform(to_bullet(rigid.rotation), to_bullet(rigid.position));
}
inline glm::vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

}  // namespace flounce
