#pragma once

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <numbers>

#include "base/portable_math.hpp"
#include "flounce/glm.hpp"

// cmake/targets.cmake undoes a host's flag. Another build system must do the same.
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Flounce's own sources need -fno-fast-math: their checks for NaN would be compiled away"
#endif

namespace flounce {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr glm::quat no_rotation{1.0F, 0.0F, 0.0F, 0.0F};

/// A position and a rotation.
struct Rigid {
  glm::vec3 position{0.0F};
  glm::quat rotation = no_rotation;
};

inline glm::vec3 operator*(const Rigid& rigid, const glm::vec3& point) {
  return rigid.position + rigid.rotation * point;
}

inline Rigid operator*(const Rigid& outer, const Rigid& inner) {
  return {outer * inner.position, outer.rotation * inner.rotation};
}

inline Rigid inverse(const Rigid& rigid) {
  const glm::quat back = glm::conjugate(rigid.rotation);
  return {back * -rigid.position, back};
}

inline float length_squared(const glm::vec3& vector) { return glm::dot(vector, vector); }

// x * 0 is 0 for every finite x and NaN for the rest, so one comparison tests all components.
inline bool is_finite(const glm::vec3& v) { return glm::dot(v, glm::vec3(0.0F)) == 0.0F; }
inline bool is_finite(const glm::dvec3& v) { return glm::dot(v, glm::dvec3(0.0)) == 0.0; }
inline bool is_finite(const glm::quat& q) { return std::isfinite(glm::dot(q, q)); }

/// The vector at unit length, or `fallback` if it is too short to have a direction.
inline glm::vec3 direction_or(const glm::vec3& vector, const glm::vec3& fallback) {
  const float squared = length_squared(vector);
  return squared > 1e-20F ? vector / std::sqrt(squared) : fallback;
}

inline glm::vec3 clamp_length(const glm::vec3& vector, float longest) {
  const float length = glm::length(vector);
  return length > longest ? vector * (longest / length) : vector;
}

/// Some unit vector at right angles to a unit vector.
inline glm::vec3 any_perpendicular(const glm::vec3& unit) {
  return glm::normalize(std::abs(unit.x) < 0.7F ? glm::vec3(0.0F, unit.z, -unit.y)
                                                : glm::vec3(-unit.z, 0.0F, unit.x));
}

/// The shortest rotation from one unit vector to another.
inline glm::quat shortest_turn(const glm::vec3& from, const glm::vec3& to) {
  const glm::vec3 halfway = from + to;
  if (length_squared(halfway) < 1e-10F) {
    return {0.0F, any_perpendicular(from)};
  }
  return glm::normalize(glm::quat(glm::dot(from, halfway), glm::cross(from, halfway)));
}

/// The least rotation that lays the Y axis on a line, whichever way up.
inline glm::quat lay_y_along(const glm::vec3& line) {
  const glm::vec3 up(0.0F, 1.0F, 0.0F);
  const glm::vec3 unit = direction_or(line, up);
  return shortest_turn(up, unit.y < -1e-3F ? -unit : unit);  // Rounding must not flip a level line.
}

/// Axis times angle in radians, the short way round.
template <typename Real>
glm::vec<3, Real> to_rotation_vector(const glm::qua<Real>& rotation) {
  const glm::vec<3, Real> axis(rotation.x, rotation.y, rotation.z);
  const Real squared = glm::dot(axis, axis);
  // The turns of one step are small, and there a series for asin(s)/s is exact to a float's last
  // bit.
  const Real ratio =
      squared < Real(0.003)
          ? 1 + squared * (Real(1.0 / 6) + squared * (Real(3.0 / 40) + squared * Real(15.0 / 336)))
          : portable::atan2(std::sqrt(squared), std::abs(rotation.w)) / std::sqrt(squared);
  return axis * std::copysign(2 * ratio, rotation.w);
}

template <typename Real>
glm::qua<Real> from_rotation_vector(const glm::vec<3, Real>& vector) {
  const Real angle = glm::length(vector);
  const Real ratio = angle > Real(1e-6) ? portable::sin(angle / 2) / angle : Real(0.5);
  return {portable::cos(angle / 2), vector * ratio};
}

/// Turns at an even speed, the short way round. Close rotations skip the trigonometry.
inline glm::quat blend(const glm::quat& from, const glm::quat& to, float fraction) {
  const float cosine = glm::dot(from, to);
  if (std::abs(cosine) > 0.9995F) {
    return glm::normalize(from * (1.0F - fraction) + to * std::copysign(fraction, cosine));
  }
  return portable::slerp(from, to, fraction);
}

inline Rigid blend(const Rigid& from, const Rigid& to, float fraction) {
  return {from.position + (to.position - from.position) * fraction,
          blend(from.rotation, to.rotation, fraction)};
}

/// -1 on each axis that is negative, else 1.
inline glm::vec3 signs_of(const glm::vec3& v) {
  return {v.x < 0.0F ? -1.0F : 1.0F, v.y < 0.0F ? -1.0F : 1.0F, v.z < 0.0F ? -1.0F : 1.0F};
}

/// A rotation as seen in a mirror that flips the axes where `signs` is -1.
template <typename Real>
glm::qua<Real> mirrored(const glm::qua<Real>& q, const glm::vec<3, Real>& signs) {
  return {q.w, q.x * signs.y * signs.z, q.y * signs.x * signs.z, q.z * signs.x * signs.y};
}

/// The one scale that stands for three: the one that gives the same volume.
inline float mean_scale(const glm::vec3& scale) {
  if (std::abs(scale.x) == std::abs(scale.y) && std::abs(scale.y) == std::abs(scale.z)) {
    return std::abs(scale.x);
  }
  return portable::cbrt(std::abs(scale.x * scale.y * scale.z));
}

}  // namespace flounce
