#pragma once

#include <glm/vec3.hpp>
#include <optional>
#include <vector>

namespace flounce {

struct PathPoint {
  glm::dvec3 position{0.0};            ///< In the world; m.
  std::optional<glm::dvec3> velocity;  ///< m/s. By default half the way between its neighbours.

  bool operator==(const PathPoint&) const = default;
};

/// A Hermite spline, which a character's +Z follows.
struct Path {
  std::vector<PathPoint> points;
  bool loop = false;            ///< Runs on from the last point to the first, for ever.
  std::optional<double> speed;  ///< m/s. With none, each segment takes a second.
  float roll = 0.0F;            ///< About the direction of travel; degrees.

  bool operator==(const Path&) const = default;
};

}  // namespace flounce
