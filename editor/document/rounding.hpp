#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

// Numbers that read well in a file. None of these gives -0.
namespace flounce::editor {

/// To the nearest 1/`per_unit`.
[[nodiscard]] glm::dvec3 to_multiples(const glm::dvec3& values, double per_unit);

/// To so many significant digits of `magnitude`, if that is above 0.
[[nodiscard]] double to_digits_of(double value, double magnitude, int digits);

/// To two significant digits, as a person would choose a size.
[[nodiscard]] float rounded(float size);

/// To the micrometre, which spares a file the noise of arithmetic.
[[nodiscard]] inline glm::vec3 tidied(const glm::vec3& metres) { return to_multiples(metres, 1e6); }

/// For a place chosen with the pointer.
[[nodiscard]] inline glm::dvec3 to_millimetres(const glm::dvec3& metres) {
  return to_multiples(metres, 1e3);
}

/// The rotation as degrees about fixed X, Y, then Z, to a thousandth.
[[nodiscard]] glm::vec3 to_degrees(const glm::mat3& rotation);

}  // namespace flounce::editor
