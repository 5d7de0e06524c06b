#include "renderer/stroke_painter.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace flounce::editor {
namespace {

constexpr const char* stroke_vertex_shader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 vertex_shape;
layout(location = 2) in vec4 vertex_color;
out vec4 shape, color;
void main() {
  shape = vertex_shape;
  color = vertex_color;
  gl_Position = vec4(position, 1.0);
})";

constexpr const char* stroke_fragment_shader = R"(
in vec4 shape, color;
out vec4 pixel;
void main() {
  float off = length(vec2(shape.x - clamp(shape.x, 0.0, shape.z), shape.y));
  pixel = vec4(color.rgb, color.a * clamp(shape.w + 0.5 - off, 0.0, 1.0));
})";

/// Cuts a segment in clip space to the near plane and to a little beyond the view's sides, which
/// keeps its length in pixels small. False if nothing is left.
bool clip(glm::vec4& from, glm::vec4& to) {
  constexpr float beyond = 1.5F;
  constexpr std::array<glm::vec4, 5> planes{{{0.0F, 0.0F, 1.0F, 1.0F},
                                             {1.0F, 0.0F, 0.0F, beyond},
                                             {-1.0F, 0.0F, 0.0F, beyond},
                                             {0.0F, 1.0F, 0.0F, beyond},
                                             {0.0F, -1.0F, 0.0F, beyond}}};
  for (const glm::vec4& plane : planes) {
    const float a = glm::dot(plane, from);
    const float b = glm::dot(plane, to);
    if (a < 0.0F && b < 0.0F) {
      return false;
    }
    if (a < 0.0F || b < 0.0F) {
      (a < 0.0F ? from : to) = glm::mix(from, to, a / (a - b));
    }
  }
  return from.w > 0.0F && to.w > 0.0F;
}

/// `lift` is the fraction of the way to the eye that the point is brought forward.
glm::vec4 to_clip(const glm::dvec3& point, float lift, const View& view) {
  return view.to_clip * glm::vec4(glm::mix(view.local(point), view.axes[2], lift), 1.0F);
}

}  // namespace

StrokePainter::StrokePainter(Diagnostics& diagnostics)
    : program_(stroke_vertex_shader, stroke_fragment_shader, diagnostics) {}

void StrokePainter::add(const Line& line, const View& view) {
  // A stroke is flat on the screen, so a surface that slopes would cut into it.
  const float lift = line.on_surface ? 0.004F : 0.0F;
  glm::vec4 from = to_clip(line.from, lift, view);
  glm::vec4 to = to_clip(line.to, lift, view);
  if (!clip(from, to)) {
    return;
  }
  const std::array<glm::vec3, 2> ends{from / from.w, to / to.w};
  const glm::vec2 half_view = glm::vec2(view.pixels) / 2.0F;
  const glm::vec2 span = glm::vec2(ends[1] - ends[0]) * half_view;
  const float length = glm::length(span);
  const glm::vec2 along = length > 1e-3F ? span / length : glm::vec2(1.0F, 0.0F);
  const float radius = line.width * view.pixel_ratio / 2.0F;
  const float reach = radius + 1.0F;
  // Each corner is at an end (0 or 1) and to a side (-1 or 1).
  for (const glm::ivec2 corner : {glm::ivec2(0, -1), {1, -1}, {1, 1}, {0, -1}, {1, 1}, {0, 1}}) {
    const float past = corner.x == 0 ? -reach : reach;
    const float aside = static_cast<float>(corner.y) * reach;
    const glm::vec2 offset = along * past + glm::vec2(-along.y, along.x) * aside;
    vertices_.push_back({ends[corner.x] + glm::vec3(offset / half_view, 0.0F),
                         {corner.x == 0 ? past : length + past, aside, length, radius},
                         line.color});
  }
}

void StrokePainter::add(const Tint& tint, const View& view) {
  constexpr glm::vec4 filled(0.0F, 0.0F, 0.0F, 1.0F);
  constexpr float lift = 2e-4F;  // Many steps of the depth buffer.
  const std::array corners{to_clip(tint.corners[0], lift, view),
                           to_clip(tint.corners[1], lift, view),
                           to_clip(tint.corners[2], lift, view)};
  if (std::ranges::any_of(corners, [](const glm::vec4& corner) { return corner.z < -corner.w; })) {
    return;
  }
  for (std::size_t i = 0; i < corners.size(); ++i) {
    vertices_.push_back({corners[i] / corners[i].w, filled, tint.colors[i]});
  }
}

void StrokePainter::add_strokes(const Marks& marks, bool on_surface, const View& view) {
  for (const Line& line : marks.lines) {
    if (line.on_surface == on_surface) {
      add(line, view);
    }
  }
  for (const Dot& dot : marks.dots) {
    if (dot.on_surface == on_surface) {
      // A dark rim sets it off from skin of any colour.
      const glm::vec4 rim(0.08F, 0.09F, 0.12F, 0.6F * dot.color.a);
      const float rim_width = std::min(0.4F * dot.diameter, 2.0F);
      add(Line{dot.position, dot.position, rim, dot.diameter + rim_width, on_surface}, view);
      add(Line{dot.position, dot.position, dot.color, dot.diameter, on_surface}, view);
    }
  }
}

void StrokePainter::paint_on_surfaces(const Marks& marks, const View& view) {
  for (const Tint& tint : marks.tints) {
    add(tint, view);
  }
  add_strokes(marks, true, view);
  flush();
}

void StrokePainter::paint(const Marks& marks, const View& view) {
  add_strokes(marks, false, view);
  flush();
}

void StrokePainter::flush() {
  if (vertices_.empty()) {
    return;
  }
  program_.use();
  glBindVertexArray(vertex_array_.name());
  gl::fill(buffer_, vertices_, GL_STREAM_DRAW);
  gl::feed(0, buffer_.name(), 3, offsetof(Vertex, position), sizeof(Vertex));
  gl::feed(1, buffer_.name(), 4, offsetof(Vertex, shape), sizeof(Vertex));
  gl::feed(2, buffer_.name(), 4, offsetof(Vertex, color), sizeof(Vertex));
  glDepthMask(GL_FALSE);
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices_.size()));
  glDepthMask(GL_TRUE);
  vertices_.clear();
}

}  // namespace flounce::editor
