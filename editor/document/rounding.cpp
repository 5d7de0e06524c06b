#include "document/rounding.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

namespace flounce::editor {

glm::dvec3 to_multiples(const glm::dvec3& values, double per_unit) {
  return glm::round(values * per_unit) / per_unit + 0.0;  // Adding zero turns -0 into 0.
}

double to_digits_of(double value, double magnitude, int digits) {
  if (!(magnitude > 0.0)) {
    return value + 0.0;
  }
  const double per_unit = std::pow(10.0, digits - 1 - std::floor(std::log10(magnitude)));
  return std::round(value * per_unit) / per_unit + 0.0;
}

float rounded(float size) {
  return size > 0.0F ? static_cast<float>(to_digits_of(size, size, 2)) : 0.0F;
}

// R = Rz(z) Ry(y) Rx(x). Where y is ±90° only x ∓ z counts, and z is taken as 0.
glm::vec3 to_degrees(const glm::mat3& rotation) {
  const glm::dmat3 r(rotation);
  const double cos_y = std::hypot(r[0][0], r[0][1]);
  const double z = cos_y > 1e-5 ? std::atan2(r[0][1], r[0][0]) : 0.0;
  const double x = std::atan2(std::sin(z) * r[2][0] - std::cos(z) * r[2][1],
                              std::cos(z) * r[1][1] - std::sin(z) * r[1][0]);
  return to_multiples(glm::degrees(glm::dvec3(x, std::atan2(-r[0][2], cos_y), z)), 1e3);
}

}  // namespace flounce::editor
