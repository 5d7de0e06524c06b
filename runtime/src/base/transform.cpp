#include "flounce/transform.hpp"

#include "base/math.hpp"
#include "flounce/body.hpp"

namespace flounce {
namespace {

template <typename Real>
glm::mat<4, 4, Real> compose(const glm::vec<3, Real>& position, const glm::qua<Real>& rotation,
                             const glm::vec<3, Real>& scale) {
  glm::mat<4, 4, Real> matrix = glm::mat4_cast(rotation);
  for (int axis = 0; axis < 3; ++axis) {
    matrix[axis] *= scale[axis];
  }
  matrix[3] = {position, 1};
  return matrix;
}

}  // namespace

glm::mat4 to_matrix(const Transform& transform) {
  return compose(transform.position, transform.rotation, transform.scale);
}

glm::dmat4 to_matrix(const WorldTransform& root, const glm::vec3& scale) {
  return compose(root.position, glm::normalize(glm::dquat(root.rotation)), glm::dvec3(scale));
}

glm::quat from_euler_degrees(const glm::vec3& degrees) {
  return glm::quat(glm::dquat(glm::radians(glm::dvec3(degrees))));
}

glm::quat to_quaternion(const Rotation& rotation) {
  if (const auto* degrees = std::get_if<glm::vec3>(&rotation)) {
    return from_euler_degrees(*degrees);
  }
  return glm::normalize(*std::get_if<glm::quat>(&rotation));
}

}  // namespace flounce
