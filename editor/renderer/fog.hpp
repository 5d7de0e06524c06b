#pragma once

#include <string>

#include "flounce/environment.hpp"
#include "renderer/gl_objects.hpp"
#include "renderer/view.hpp"

namespace flounce::editor {

/// The tint that a liquid gives to what is seen through it. It goes with the camera's distance, so
/// that a figure of any size stays as clear.
class Fog {
 public:
  Fog(const Medium& medium, const View& view);

  /// Puts `vec3 fogged(vec3 srgb, vec3 local)` before a shader's source. It gives the colour that
  /// reaches the eye from a point of local space.
  [[nodiscard]] static std::string before(const char* shader);

  /// Sets the uniforms of such a shader, which must be in use.
  void apply(const gl::Program& program) const;

 private:
  glm::vec3 color_;
  float density_;  ///< For each unit of local length; 0 in a gas.
  float level_;    ///< The surface's height in local space.
  glm::vec3 eye_;
};

}  // namespace flounce::editor
