#include "renderer/view.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace flounce::editor {

View::View(const Camera& seen_by, double ratio)
    : camera(seen_by),
      pixel_ratio(static_cast<float>(ratio)),
      pixels(glm::max(glm::round(seen_by.size * ratio), 1.0)),
      axes(seen_by.axes()) {
  constexpr double nearest = 0.02;
  constexpr double farthest = 2000.0;
  const glm::dvec2 half = glm::max(camera.size, 1.0) / 2.0 / camera.focal_length() * nearest;
  to_clip = glm::frustum(-half.x, half.x, -half.y, half.y, nearest, farthest) *
            glm::translate(glm::dmat4(1.0), {0.0, 0.0, -1.0}) *
            glm::dmat4(glm::transpose(camera.axes()));
}

glm::mat4 View::local(const glm::dmat4& to_world) const {
  glm::dmat4 moved = to_world;
  moved[3] -= glm::dvec4(camera.target, 0.0);
  return glm::scale(glm::dmat4(1.0), glm::dvec3(1.0 / camera.distance)) * moved;
}

}  // namespace flounce::editor
