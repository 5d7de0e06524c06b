#pragma once

#include <cmath>
#include <concepts>
#include <glm/gtc/quaternion.hpp>

#include "flounce/glm.hpp"

// Each C library rounds sinf and its kin in its own way, and a cape that buckles turns that last
// bit into centimetres. These work in double precision, where the libraries differ by far less than
// a float's last bit, and so give the same float on every platform.
namespace flounce::portable {

template <std::floating_point Real>
Real sin(Real angle) {
  return static_cast<Real>(std::sin(double{angle}));
}

template <std::floating_point Real>
Real cos(Real angle) {
  return static_cast<Real>(std::cos(double{angle}));
}

template <std::floating_point Real>
Real atan2(Real y, Real x) {
  return static_cast<Real>(std::atan2(double{y}, double{x}));
}

inline float asin(float sine) { return static_cast<float>(std::asin(double{sine})); }
inline float acos(float cosine) { return static_cast<float>(std::acos(double{cosine})); }
inline float exp(float x) { return static_cast<float>(std::exp(double{x})); }
inline float log(float x) { return static_cast<float>(std::log(double{x})); }
inline float cbrt(float x) { return static_cast<float>(std::cbrt(double{x})); }

inline float pow(float base, float exponent) {
  return static_cast<float>(std::pow(double{base}, double{exponent}));
}

inline float hypot(float x, float y) { return static_cast<float>(glm::length(glm::dvec2(x, y))); }

/// The axis is of unit length, and the angle in radians.
inline glm::quat angle_axis(float angle, const glm::vec3& axis) {
  return {cos(angle / 2.0F), axis * sin(angle / 2.0F)};
}

inline glm::quat slerp(const glm::quat& from, const glm::quat& to, float fraction) {
  return glm::quat(glm::slerp(glm::dquat(from), glm::dquat(to), double{fraction}));
}

}  // namespace flounce::portable
