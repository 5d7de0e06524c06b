#include "renderer/surface_painter.hpp"

#include <algorithm>
#include <array>
#include <glm/gtc/matrix_inverse.hpp>

namespace flounce::editor {
namespace {

// Normals and sight lines are in the camera's axes.
constexpr const char* vertex_shader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
uniform mat4 to_clip, to_local;
uniform mat3 axes, normal_to_local, uv_transform;
uniform vec4 base_color;
out vec3 normal, to_eye, place;
out vec2 uv;
out vec4 color;
void main() {
  vec4 local = to_local * vec4(position, 1.0);
  normal = normalize(normal_to_local * vertex_normal) * axes;
  to_eye = normalize(axes[2] - local.xyz) * axes;
  place = local.xyz;
  uv = (uv_transform * vec3(vertex_uv, 1.0)).xy;
  color = vertex_color * base_color;
  gl_Position = to_clip * local;
})";

constexpr const char* fragment_shader = R"(
in vec3 normal, to_eye, place;
in vec2 uv;
in vec4 color;
uniform sampler2D image;
uniform vec3 up;
uniform vec2 alpha_range, checks;
uniform float opaque, ghost, lit;
out vec4 pixel;
const vec3 key = normalize(vec3(-0.5, 0.62, 0.6));
const vec3 fill = normalize(vec3(0.8, -0.05, 0.55));
const vec3 glint = normalize(key + vec3(0.0, 0.0, 1.0));

// Pale stripes that cross, and a darker back, show how a plain sheet folds and moves.
vec3 gingham(vec3 dye) {
  vec2 squares = uv * checks;
  vec2 off_middle = abs(fract(0.5 * squares + 0.25) - 0.5) - 0.25;
  vec2 stripes = clamp(0.5 + off_middle / (0.5 * fwidth(squares) + 1e-6), 0.0, 1.0);
  return mix(dye, vec3(0.9), 0.075 * (stripes.x + stripes.y)) * (gl_FrontFacing ? 1.0 : 0.72);
}

void main() {
  vec4 albedo = color * texture(image, uv);
  if (checks.x > 0.0) albedo.rgb = gingham(albedo.rgb);
  if (albedo.a < alpha_range.x || albedo.a >= alpha_range.y) discard;
  vec3 n = normalize(gl_FrontFacing ? normal : -normal);
  float edge = 1.0 - min(abs(dot(n, to_eye)), 1.0);
  edge *= edge;

  // Sky and floor, a warm key that wraps a little past the terminator, and a cool fill.
  vec3 light = mix(vec3(0.17, 0.15, 0.15), vec3(0.33, 0.35, 0.39), 0.5 + 0.5 * dot(n, up));
  light += vec3(0.76, 0.72, 0.65) * max((dot(n, key) + 0.2) / 1.2, 0.0);
  light += vec3(0.13, 0.15, 0.19) * max(dot(n, fill), 0.0);
  float sheen = max(dot(n, glint), 0.0);
  sheen *= sheen; sheen *= sheen; sheen *= sheen; sheen *= sheen; sheen *= sheen;
  vec3 shaded = albedo.rgb * (light + 0.3 * edge * edge) + 0.04 * sheen + 0.03 * edge * edge;
  vec3 linear = min(mix(albedo.rgb, shaded, lit), 1.0);

  vec3 srgb = mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055,
                  step(0.0031308, linear));
  srgb = mix(srgb, fogged(srgb, place), lit);
  pixel = mix(vec4(srgb, max(albedo.a, opaque)), vec4(0.65, 0.87, 1.0, 0.2 + 0.5 * edge), ghost);
})";

constexpr float nearly_clear = 0.004F;
constexpr float nearly_opaque = 0.98F;
constexpr float any_alpha = 1e9F;

}  // namespace

SurfacePainter::SurfacePainter(Diagnostics& diagnostics)
    : program_(vertex_shader, Fog::before(fragment_shader), diagnostics) {
  constexpr std::uint32_t white = 0xFFFFFFFF;
  glBindTexture(GL_TEXTURE_2D, white_.name());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &white);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void SurfacePainter::paint(const Surfaces& surfaces, Layer layer, const View& view,
                           const Fog& fog) const {
  program_.use();
  fog.apply(program_);
  program_.set("to_clip", view.to_clip);
  program_.set("axes", view.axes);
  program_.set("up", glm::vec3(0.0F, 1.0F, 0.0F) * view.axes);
  program_.set("ghost", layer == Layer::ghosts ? 1.0F : 0.0F);
  program_.set("lit", layer == Layer::gizmos ? 0.0F : 1.0F);
  program_.set("opaque", 0.0F);
  if (layer == Layer::figures) {
    paint_figures(surfaces);
  } else {
    paint_nearest(surfaces, layer);
  }
  glDisable(GL_CULL_FACE);
}

// What is opaque goes first, the solid parts of blended materials included, so that only their
// soft edges depend on the order of the meshes.
void SurfacePainter::paint_figures(const Surfaces& surfaces) const {
  glDisable(GL_BLEND);
  program_.set("opaque", 1.0F);
  for (const Surface& surface : surfaces.all()) {
    if (surface.layer == Layer::figures) {
      const Material& material = *surface.material;
      paint(surfaces, surface, material.blended ? nearly_opaque : material.alpha_cutoff, any_alpha);
    }
  }
  glEnable(GL_BLEND);
  glDepthMask(GL_FALSE);
  program_.set("opaque", 0.0F);
  for (const Surface& surface : surfaces.all()) {
    if (surface.layer == Layer::figures && surface.material->blended) {
      paint(surfaces, surface, std::max(surface.material->alpha_cutoff, nearly_clear),
            nearly_opaque);
    }
  }
  glDepthMask(GL_TRUE);
}

// Depth first and then colour, so that a see-through shape shows only its nearest skin.
void SurfacePainter::paint_nearest(const Surfaces& surfaces, Layer layer) const {
  const auto paint_layer = [&] {
    for (const Surface& surface : surfaces.all()) {
      if (surface.layer == layer) {
        const Material& material = *surface.material;
        paint(surfaces, surface, material.blended ? 0.5F : material.alpha_cutoff, any_alpha);
      }
    }
  };
  if (layer == Layer::ghosts) {
    // Pushed back, a ghost shows only where the physics has moved the skin away.
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.0F, 64.0F);
  }
  if (layer != Layer::gizmos) {
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    paint_layer();
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  }
  paint_layer();
  glDisable(GL_POLYGON_OFFSET_FILL);
}

void SurfacePainter::paint(const Surfaces& surfaces, const Surface& surface, float from,
                           float to) const {
  if (surface.material->double_sided || surface.is_cloth) {
    glDisable(GL_CULL_FACE);
  } else {
    glEnable(GL_CULL_FACE);
  }
  glBindTexture(GL_TEXTURE_2D, surface.texture != 0 ? surface.texture : white_.name());
  constexpr std::array<GLint, 3> wraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
  const auto [across, down] = surface.material->wrap;
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[static_cast<std::size_t>(across)]);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[static_cast<std::size_t>(down)]);
  program_.set("uv_transform", surface.material->uv_transform);
  program_.set("to_local", surface.to_local);
  program_.set("normal_to_local", glm::mat3(glm::inverseTranspose(glm::dmat3(surface.to_local))));
  program_.set("base_color", surface.material->base_color * surface.dye);
  program_.set("checks", surface.checks);
  program_.set("alpha_range", glm::vec2(from, to));
  surfaces.draw(surface);
}

}  // namespace flounce::editor
