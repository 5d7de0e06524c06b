#pragma once

#include <limits>
#include <span>

#include "renderer/stage_drawing.hpp"

namespace flounce::editor {

/// Finds the nearest place from which a camera sees every point that it is given.
class Framing {
 public:
  /// Keeps the camera's direction and size. The points fill at most `fraction` of each side.
  Framing(const Camera& camera, double fraction);

  void include(std::span<const glm::dvec3> points);

  /// The camera as it was given, if no point was.
  [[nodiscard]] Camera camera() const;

 private:
  static constexpr double none = std::numeric_limits<double>::lowest();

  Camera camera_;
  glm::dvec2 slope_;  ///< Half the view's width and height, a metre in front of the eye.
  /// In the camera's axes: the greatest x + slope·z, y + slope·z and z, and those with -x, -y, -z.
  glm::dvec3 upper_{none};
  glm::dvec3 lower_{none};
};

/// The corners of props that are close to the characters. Far props and wide floors are left out.
[[nodiscard]] std::vector<glm::dvec3> near_prop_points(const Stage& stage);

}  // namespace flounce::editor
