#pragma once

#include "renderer/fog.hpp"
#include "renderer/surfaces.hpp"

namespace flounce::editor {

/// Lights and textures surfaces. The lamps ride with the camera, so no side is ever dark.
class SurfacePainter {
 public:
  explicit SurfacePainter(Diagnostics& diagnostics);

  /// Expects blending, the depth test and depth writes to be on, and leaves them so.
  void paint(const Surfaces& surfaces, Layer layer, const View& view, const Fog& fog) const;

 private:
  void paint_figures(const Surfaces& surfaces) const;
  void paint_nearest(const Surfaces& surfaces, Layer layer) const;
  /// Draws only where alpha is at least `from` and below `to`.
  void paint(const Surfaces& surfaces, const Surface& surface, float from, float to) const;

  gl::Program program_;
  gl::Object white_{gl::Kind::texture};
};

}  // namespace flounce::editor
