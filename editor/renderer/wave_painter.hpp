#pragma once

#include "renderer/fog.hpp"

namespace flounce::editor {

/// Paints a medium's surface, see-through, with the waves that the physics feels.
class WavePainter {
 public:
  explicit WavePainter(Diagnostics& diagnostics);

  /// Nothing, for a medium with no surface. Expects blending to be on, and writes no depth.
  void paint(const Medium& medium, double time, const View& view, const Fog& fog) const;

 private:
  gl::Program program_;
  gl::Object vertex_array_{gl::Kind::vertex_array};
  gl::Object buffer_{gl::Kind::buffer};
};

}  // namespace flounce::editor
