#pragma once

#include <vector>

#include "renderer/draw_list.hpp"
#include "renderer/gl_objects.hpp"
#include "renderer/view.hpp"

namespace flounce::editor {

/// Paints lines and dots of any width, with round ends and smooth edges. Core OpenGL promises
/// neither, so each is a rectangle on the screen, shaded by its distance from the middle line.
class StrokePainter {
 public:
  explicit StrokePainter(Diagnostics& diagnostics);

  /// Both expect blending to be on, and write no depth. This paints the tints, lines and dots that
  /// lie on a figure, and needs the figure's depth.
  void paint_on_surfaces(const Marks& marks, const View& view);
  /// The other lines, and then the other dots.
  void paint(const Marks& marks, const View& view);

 private:
  struct Vertex {
    glm::vec3 position;  ///< In normalised device coordinates.
    glm::vec4 shape;     ///< Pixels: along the stroke, across it, its length and its radius.
    glm::vec4 color;
  };

  void add(const Line& line, const View& view);
  void add(const Tint& tint, const View& view);
  void add_strokes(const Marks& marks, bool on_surface, const View& view);
  void flush();

  gl::Program program_;
  gl::Object vertex_array_{gl::Kind::vertex_array};
  gl::Object buffer_{gl::Kind::buffer};
  std::vector<Vertex> vertices_;
};

}  // namespace flounce::editor
