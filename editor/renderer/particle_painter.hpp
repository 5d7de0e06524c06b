#pragma once

#include "renderer/draw_list.hpp"
#include "renderer/fog.hpp"

namespace flounce::editor {

/// Paints drops as streaks and flakes as discs. One too small to see is drawn larger and fainter.
class ParticlePainter {
 public:
  explicit ParticlePainter(Diagnostics& diagnostics);

  /// Expects blending to be on, and writes no depth.
  void paint(const ParticleBatch& batch, const View& view, const Fog& fog) const;

 private:
  gl::Program program_;
  gl::Object vertex_array_{gl::Kind::vertex_array};
  gl::Object buffer_{gl::Kind::buffer};
};

}  // namespace flounce::editor
