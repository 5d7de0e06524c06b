#include "renderer/floor_painter.hpp"

#include <algorithm>
#include <cmath>

namespace flounce::editor {
namespace {

constexpr int shadow_texels = 192;

// Seen from straight above; the nearer the ground, the darker.
constexpr const char* caster_vertex_shader = R"(
layout(location = 0) in vec3 position;
uniform mat4 to_local;
uniform vec3 patch_square;
uniform float ground, reach;
out float height;
void main() {
  vec3 local = (to_local * vec4(position, 1.0)).xyz;
  height = (local.y - ground) / reach;
  gl_Position = vec4((local.xz - patch_square.xy) / patch_square.z, 0.0, 1.0);
})";

constexpr const char* caster_fragment_shader = R"(
in float height;
out vec4 pixel;
void main() {
  float above = max(height, 0.0);
  pixel = vec4(step(-0.02, height) * (0.45 / (1.0 + 14.0 * above) + 0.55 / (1.0 + above)));
})";

constexpr const char* cover_shader = R"(
out vec2 place;
void main() {
  place = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
  gl_Position = vec4(place, 0.0, 1.0);
})";

constexpr const char* blur_shader = R"(
in vec2 place;
uniform sampler2D image;
uniform vec2 stride;
out vec4 pixel;
void main() {
  vec2 sum = vec2(0.0);
  for (int i = -5; i <= 5; ++i) {
    float shade = textureLod(image, place * 0.5 + 0.5 + float(i) * stride, 0.0).r;
    sum += exp(-0.1 * float(i * i)) * vec2(shade, 1.0);
  }
  pixel = vec4(sum.x / sum.y);
})";

constexpr const char* floor_shader = R"(
in vec2 place;
uniform sampler2D shadow;
uniform mat3 axes;
uniform vec3 patch_square;
uniform vec2 lens, grid_origin;
uniform float ground, cell, fine_weight, line_width;
out vec4 pixel;

float lines(vec2 cells, vec2 cells_a_pixel) {
  vec2 pixels_off = abs(fract(cells + 0.5) - 0.5) / cells_a_pixel;
  vec2 cover = clamp(line_width - pixels_off, 0.0, 1.0);
  cover *= clamp(1.2 - 6.0 * cells_a_pixel, 0.0, 1.0);  // Lines too close to tell apart fade.
  return max(cover.x, cover.y);
}

void main() {
  vec3 color = mix(vec3(0.43, 0.46, 0.53), vec3(0.29, 0.31, 0.38),
                   0.3 * dot(place, place) + 0.14 * place.y + 0.1);
  vec3 ray = axes * vec3(place * lens, -1.0);
  float along = (ground - axes[2].y) / (abs(ray.y) > 1e-6 ? ray.y : 1e-6);
  vec2 hit = axes[2].xz + ray.xz * along;
  float seen = step(0.0, along);
  float fade = seen / (1.0 + 2.5 * dot(hit, hit));
  fade *= fade;

  vec2 cells = grid_origin + hit / cell;
  vec2 rate = fwidth(cells) + 1e-9;
  float grid = max(0.5 * fine_weight * lines(cells, rate),
                   max((0.5 + 0.5 * fine_weight) * lines(0.1 * cells, 0.1 * rate),
                       lines(0.01 * cells, 0.01 * rate)));
  color += fade * (0.07 + 0.15 * grid);

  vec2 spot = (hit - patch_square.xy) / patch_square.z;
  float inside = clamp(10.0 - 10.0 * max(abs(spot.x), abs(spot.y)), 0.0, 1.0);
  float shade = seen * inside * textureLod(shadow, spot * 0.5 + 0.5, 0.0).r;
  color *= 1.0 - vec3(0.62, 0.6, 0.54) * shade;
  const float far_off = 40.0;
  pixel = vec4(fogged(color, axes[2] + ray * (along > 0.0 ? min(along, far_off) : far_off)), 1.0);
})";

}  // namespace

FloorPainter::FloorPainter(Diagnostics& diagnostics)
    : caster_(caster_vertex_shader, caster_fragment_shader, diagnostics),
      blur_(cover_shader, blur_shader, diagnostics),
      floor_(cover_shader, Fog::before(floor_shader), diagnostics) {
  for (const Canvas& canvas : canvases_) {
    glBindTexture(GL_TEXTURE_2D, canvas.texture.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, shadow_texels, shadow_texels, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas.framebuffer.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           canvas.texture.name(), 0);
  }
}

void FloorPainter::cast_shadow(const Surfaces& surfaces, double ground, const View& view) {
  glBindFramebuffer(GL_FRAMEBUFFER, canvases_[0].framebuffer.name());
  glViewport(0, 0, shadow_texels, shadow_texels);
  glClearColor(0.0F, 0.0F, 0.0F, 0.0F);
  glClear(GL_COLOR_BUFFER_BIT);
  if (surfaces.casters().empty()) {
    return;
  }
  const auto& [low, high] = surfaces.casters();
  const glm::vec3 size = glm::max(high - low, 1e-4F);
  const float reach = std::max({size.x, size.y, size.z});
  patch_ = {(low.x + high.x) / 2.0F, (low.z + high.z) / 2.0F, 0.7F * reach};

  caster_.use();
  caster_.set("patch_square", patch_);
  caster_.set("ground", view.local_height(ground));
  caster_.set("reach", reach);
  glEnable(GL_BLEND);
  glBlendEquation(GL_MAX);
  for (const Surface& surface : surfaces.all()) {
    if (Surfaces::casts_shadow(surface)) {
      caster_.set("to_local", surface.to_local);
      surfaces.draw(surface);
    }
  }
  glBlendEquation(GL_FUNC_ADD);
  glDisable(GL_BLEND);
  blur(canvases_[0], canvases_[1], {1.0F, 0.0F});
  blur(canvases_[1], canvases_[0], {0.0F, 1.0F});
}

void FloorPainter::blur(const Canvas& from, const Canvas& to, const glm::vec2& direction) const {
  constexpr float texels_a_tap = 1.5F;
  glBindFramebuffer(GL_FRAMEBUFFER, to.framebuffer.name());
  glBindTexture(GL_TEXTURE_2D, from.texture.name());
  blur_.use();
  blur_.set("stride", direction * (texels_a_tap / shadow_texels));
  cover_viewport();
}

void FloorPainter::paint(double ground, const View& view, const Fog& fog) const {
  // Cells are a power of ten of metres. The finest lines fade out as the next take their place.
  const Camera& camera = view.camera;
  const double level = std::log10(camera.distance / 12.0);
  const double cell = std::pow(10.0, std::floor(level));
  const glm::dvec2 origin = glm::mod(glm::dvec2(camera.target.x, camera.target.z) / cell, 100.0);

  floor_.use();
  fog.apply(floor_);
  floor_.set("axes", view.axes);
  floor_.set("lens", glm::vec2(camera.size / 2.0 / camera.focal_length()));
  floor_.set("ground", view.local_height(ground));
  floor_.set("grid_origin", glm::vec2(origin));
  floor_.set("cell", static_cast<float>(cell / camera.distance));
  floor_.set("fine_weight", static_cast<float>(1.0 - glm::fract(level)));
  floor_.set("line_width", 0.5F + 0.5F * view.pixel_ratio);
  floor_.set("patch_square", patch_);
  glBindTexture(GL_TEXTURE_2D, canvases_[0].texture.name());
  cover_viewport();
}

void FloorPainter::cover_viewport() const {
  glBindVertexArray(no_vertices_.name());
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace flounce::editor
