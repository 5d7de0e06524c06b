#include "renderer/wave_painter.hpp"

#include <cmath>

namespace flounce::editor {
namespace {

constexpr const char* wave_vertex_shader = R"(
layout(location = 0) in vec4 point;
uniform mat4 to_clip;
out vec3 place;
out float slope;
void main() {
  place = point.xyz;
  slope = point.w;
  gl_Position = to_clip * vec4(place, 1.0);
})";

// A net of pale lines lies on the surface, as its shape would be hard to read from shading alone.
constexpr const char* wave_fragment_shader = R"(
in vec3 place;
in float slope;
uniform vec2 net_origin;
uniform float mesh_size, reach;
out vec4 pixel;
void main() {
  vec3 normal = normalize(vec3(-slope, 1.0, 0.0));
  float grazing = pow(1.0 - abs(dot(normal, normalize(fog_eye - place))), 3.0);
  vec2 meshes = net_origin + place.xz / mesh_size;
  vec2 rate = fwidth(meshes) + 1e-9;
  vec2 lines = clamp(1.0 - abs(fract(meshes + 0.5) - 0.5) / rate, 0.0, 1.0) *
               clamp(1.0 - 5.0 * rate, 0.0, 1.0);
  float light = clamp(0.12 + 0.2 * grazing + 1.5 * slope, 0.0, 0.7) + 0.4 * max(lines.x, lines.y);
  float fade = 1.0 - smoothstep(0.3, 1.0, length(place.xz) / reach);
  pixel = vec4(mix(fog_color, vec3(0.9, 0.97, 1.0), light), fade * (0.18 + 0.4 * light));
})";

constexpr double wave_reach = 4.0;  // From the camera's target, in local space.
constexpr int wave_columns = 256;   // On each side of it.

/// The waves run along X, so a strip with two points at each X holds them: the place in local
/// space, and the slope.
std::vector<glm::vec4> wave_strip(const Medium& medium, double level, double time,
                                  const View& view) {
  const Camera& camera = view.camera;
  const double nudge = 1e-3 * camera.distance;
  const auto height_at = [&](double x) {
    return level + sample_flow({}, medium, {x, level, camera.target.z}, time).depth;
  };
  std::vector<glm::vec4> strip;
  for (int column = -wave_columns; column <= wave_columns; ++column) {
    const double fraction = static_cast<double>(column) / wave_columns;
    const double local_x = wave_reach * fraction * std::abs(fraction);  // Closer near the middle.
    const double x = camera.target.x + local_x * camera.distance;
    const double height = height_at(x);
    for (const double z : {-wave_reach, wave_reach}) {
      strip.emplace_back(local_x, view.local_height(height), z,
                         (height_at(x + nudge) - height) / nudge);
    }
  }
  return strip;
}

}  // namespace

WavePainter::WavePainter(Diagnostics& diagnostics)
    : program_(wave_vertex_shader, Fog::before(wave_fragment_shader), diagnostics) {}

void WavePainter::paint(const Medium& medium, double time, const View& view, const Fog& fog) const {
  if (!medium.surface) {
    return;
  }
  const Camera& camera = view.camera;
  const double mesh = std::exp2(std::round(std::log2(camera.distance / 16.0)));  // m.
  program_.use();
  fog.apply(program_);
  program_.set("to_clip", view.to_clip);
  program_.set("reach", static_cast<float>(wave_reach));
  program_.set("mesh_size", static_cast<float>(mesh / camera.distance));
  program_.set("net_origin",
               glm::vec2(glm::fract(glm::dvec2(camera.target.x, camera.target.z) / mesh)));
  const std::vector<glm::vec4> strip = wave_strip(medium, *medium.surface, time, view);
  glBindVertexArray(vertex_array_.name());
  gl::fill(buffer_, strip, GL_STREAM_DRAW);
  gl::feed(0, buffer_.name(), 4);
  glDepthMask(GL_FALSE);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, static_cast<GLsizei>(strip.size()));
  glDepthMask(GL_TRUE);
}

}  // namespace flounce::editor
