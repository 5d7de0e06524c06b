#pragma once

#include "renderer/camera.hpp"

namespace flounce::editor {

/// A camera as the GPU gets it. *Local* space has the world's axes, the camera's target as its
/// origin and the camera's distance as its unit, so floats serve at any place and any scale.
struct View {
  View(const Camera& seen_by, double ratio);

  [[nodiscard]] glm::vec3 local(const glm::dvec3& point) const {
    return (point - camera.target) / camera.distance;
  }
  [[nodiscard]] float local_height(double height) const { return local(glm::dvec3(height)).y; }
  /// Takes the space that `to_world` starts from to local space.
  [[nodiscard]] glm::mat4 local(const glm::dmat4& to_world) const;

  Camera camera;
  float pixel_ratio;
  glm::ivec2 pixels;  ///< The framebuffer's size.
  glm::mat3 axes;     ///< The camera's. In local space the eye is at the third.
  glm::mat4 to_clip;  ///< From local space.
};

}  // namespace flounce::editor
