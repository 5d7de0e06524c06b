#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace flounce::editor {

struct Ray {
  glm::dvec3 origin{0.0};
  glm::dvec3 direction{0.0, 0.0, -1.0};  ///< Of unit length.
};

struct Ball {
  glm::dvec3 center{0.0};
  double radius = 1.0;  ///< m.
};

/// Orbits a target with Y up. Pixels count from the top left of a view of `size`.
struct Camera {
  glm::dvec3 target{0.0};
  double yaw = 30.0;      ///< Degrees from +Z toward +X.
  double pitch = 12.0;    ///< Degrees above the target.
  double distance = 3.0;  ///< m.
  glm::dvec2 size{960.0, 720.0};

  [[nodiscard]] glm::dvec3 eye() const;
  /// Columns: right, up, and back toward the eye.
  [[nodiscard]] glm::dmat3 axes() const;
  /// How far the picture is from the eye, in pixels. The lens opens 30° from top to bottom.
  [[nodiscard]] double focal_length() const;
  [[nodiscard]] Ray ray(const glm::dvec2& pixel) const;
  [[nodiscard]] glm::dvec2 project(const glm::dvec3& point) const;
  /// The width of a pixel at the depth of `point`; m.
  [[nodiscard]] double pixel_size(const glm::dvec3& point) const;

  void orbit(const glm::dvec2& pixels);
  void pan(const glm::dvec2& pixels);
  /// Multiplies the distance.
  void zoom(double factor);
  /// Fits the ball in the view, from the present direction.
  void frame(const Ball& ball);
};

}  // namespace flounce::editor
