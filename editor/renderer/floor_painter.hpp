#pragma once

#include <array>

#include "renderer/fog.hpp"
#include "renderer/surfaces.hpp"

namespace flounce::editor {

/// Paints the backdrop, with the ground's grid and a soft shadow. The ground hides nothing.
class FloorPainter {
 public:
  explicit FloorPainter(Diagnostics& diagnostics);

  /// Works out the shadow on ground at a height in metres. Changes the framebuffer and viewport.
  void cast_shadow(const Surfaces& surfaces, double ground, const View& view);

  /// Fills the framebuffer, with the last shadow cast.
  void paint(double ground, const View& view, const Fog& fog) const;

 private:
  struct Canvas {
    gl::Object texture{gl::Kind::texture};
    gl::Object framebuffer{gl::Kind::framebuffer};
  };

  void blur(const Canvas& from, const Canvas& to, const glm::vec2& direction) const;
  void cover_viewport() const;

  gl::Program caster_;
  gl::Program blur_;
  gl::Program floor_;
  gl::Object no_vertices_{gl::Kind::vertex_array};
  std::array<Canvas, 2> canvases_;     ///< The shadow ends in the first.
  glm::vec3 patch_{0.0F, 0.0F, 1.0F};  ///< The shadow's square: local X, Z and half its side.
};

}  // namespace flounce::editor
