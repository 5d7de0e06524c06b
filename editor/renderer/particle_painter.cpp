#include "renderer/particle_painter.hpp"

#include <cstddef>

namespace flounce::editor {
namespace {

// Each sprite becomes an ellipse on the screen: `spread` is its longer half axis in pixels, and
// `half_width` its shorter.
constexpr const char* sprite_vertex_shader = R"(
layout(location = 0) in vec4 ball;
layout(location = 1) in vec3 axis;
layout(location = 2) in vec4 own_color;
uniform mat4 to_clip;
uniform mat3 axes;
uniform vec3 origin;
uniform float unit, focal_length, least_radius, streaks;
out vec2 spread;
out float half_width;
out vec4 tint;
void main() {
  vec3 local = origin + unit * ball.xyz;
  gl_Position = to_clip * vec4(local, 1.0);
  float pixels_a_metre = unit * focal_length / max(gl_Position.w, 1e-3);
  float true_radius = ball.w * pixels_a_metre;
  float radius = max(true_radius, least_radius * mix(1.0, 0.6, streaks));
  vec3 seen = axis * axes;
  float slant = length(seen.xy);
  vec2 along = slant > 1e-9 ? seen.xy / slant : vec2(0.0, 1.0);
  if (streaks > 0.0) {
    spread = along * (radius + 0.5 * slant * pixels_a_metre);
    half_width = radius;
  } else {
    spread = vec2(-along.y, along.x) * radius;
    half_width = radius * mix(0.35, 1.0, abs(seen.z));
  }
  // What is close to the lens would hide the scene, so it fades.
  float opacity = mix(0.45, 1.0, min(true_radius / radius, 1.0)) *
                  smoothstep(0.1, 0.4, gl_Position.w);
  tint = vec4(fogged(own_color.rgb, local), own_color.a * opacity);
})";

constexpr const char* sprite_geometry_shader = R"(
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;
in vec2 spread[];
in float half_width[];
in vec4 tint[];
uniform vec2 half_view;
out vec2 place;
flat out vec4 color;
void main() {
  vec4 middle = gl_in[0].gl_Position;
  vec2 across = half_width[0] * normalize(vec2(-spread[0].y, spread[0].x));
  vec2 off_view = abs(middle.xy) - middle.w * (1.0 + 2.0 * length(spread[0]) / half_view);
  if (tint[0].a <= 0.0 || max(off_view.x, off_view.y) > 0.0) return;
  for (int corner = 0; corner < 4; ++corner) {
    vec2 spot = 1.25 * vec2(2 * (corner % 2) - 1, 2 * (corner / 2) - 1);
    place = spot;
    color = tint[0];
    gl_Position = middle;
    gl_Position.xy += (spot.x * spread[0] + spot.y * across) / half_view * middle.w;
    EmitVertex();
  }
})";

constexpr const char* sprite_fragment_shader = R"(
in vec2 place;
flat in vec4 color;
out vec4 pixel;
void main() {
  pixel = vec4(color.rgb, color.a * (1.0 - smoothstep(0.75, 1.25, length(place))));
})";

}  // namespace

ParticlePainter::ParticlePainter(Diagnostics& diagnostics)
    : program_(Fog::before(sprite_vertex_shader), sprite_fragment_shader, diagnostics,
               sprite_geometry_shader) {}

void ParticlePainter::paint(const ParticleBatch& batch, const View& view, const Fog& fog) const {
  constexpr float least_radius = 1.25F;  // Pixels.
  program_.use();
  fog.apply(program_);
  program_.set("to_clip", view.to_clip);
  program_.set("axes", view.axes);
  program_.set("origin", view.local(batch.origin));
  program_.set("unit", static_cast<float>(1.0 / view.camera.distance));
  program_.set("focal_length", static_cast<float>(view.camera.focal_length()) * view.pixel_ratio);
  program_.set("least_radius", least_radius * view.pixel_ratio);
  program_.set("streaks", batch.streaks ? 1.0F : 0.0F);
  program_.set("half_view", glm::vec2(view.pixels) / 2.0F);
  glBindVertexArray(vertex_array_.name());
  gl::fill(buffer_, batch.sprites, GL_STREAM_DRAW);
  static_assert(offsetof(ParticleSprite, radius) == sizeof(glm::vec3));
  gl::feed(0, buffer_.name(), 4, offsetof(ParticleSprite, position), sizeof(ParticleSprite));
  gl::feed(1, buffer_.name(), 3, offsetof(ParticleSprite, axis), sizeof(ParticleSprite));
  gl::feed(2, buffer_.name(), 4, offsetof(ParticleSprite, color), sizeof(ParticleSprite));
  glDepthMask(GL_FALSE);
  glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(batch.sprites.size()));
  glDepthMask(GL_TRUE);
}

}  // namespace flounce::editor
