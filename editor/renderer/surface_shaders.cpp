#include "renderer/surface_shaders.hpp"

#include "renderer/fog.hpp"

namespace flounce::editor::shaders {
namespace {

constexpr const char* fragment_inputs = R"(
in vec3 normal, to_eye, place;
in vec2 mesh_uv;
in vec4 color;
uniform sampler2D base_image, emissive_image;
uniform mat3 uv_transform;
uniform vec3 key, emissive_color;
uniform vec4 outline_color;
uniform bool is_outline;

vec2 image_uv(vec2 uv) { return (uv_transform * vec3(uv, 1.0)).xy; }

vec3 to_srgb(vec3 linear) {
  linear = clamp(linear, 0.0, 1.0);
  return mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
})";

constexpr const char* fragment_main = R"(
uniform vec2 alpha_range;
uniform vec4 poke;
uniform bool is_opaque, is_fogged;
out vec4 pixel;

// A poke is seen head on, where flat shading would hide its dent, so a raking light goes with it.
float raking_light(vec3 n) {
  float near = 1.0 - smoothstep(1.3, 2.6, distance(place, poke.xyz) / poke.w);
  return 1.0 + near * (0.5 * dot(n, vec3(-0.6, 0.75, 0.3)) - 0.22);
}

void main() {
  vec3 n = normalize(gl_FrontFacing || is_outline ? normal : -normal);
  pixel = shade(n, normalize(to_eye));
  if (pixel.a < alpha_range.x || pixel.a >= alpha_range.y) discard;
  if (poke.w > 0.0) pixel.rgb *= raking_light(n);
  if (is_fogged) pixel.rgb = fogged(pixel.rgb, place);
  if (is_opaque) pixel.a = 1.0;
})";

}  // namespace

// An outline is an inverted hull: the back faces of the posed mesh, moved out along its normals.
const char* const surface_vertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in float vertex_outline;
uniform mat4 to_clip, to_local;
uniform mat3 axes, normal_to_local, uv_transform;
uniform vec4 base_color;
uniform sampler2D outline_image;
uniform bool is_outline;
uniform float world_width, screen_width, lens, tallest_view;
out vec3 normal, to_eye, place;
out vec2 mesh_uv;
out vec4 color;
void main() {
  place = (to_local * vec4(position, 1.0)).xyz;
  vec3 outward = normalize(normal_to_local * vertex_normal);
  if (is_outline) {
    float view_height = clamp(lens * (1.0 - dot(place, axes[2])), 0.0, tallest_view);
    float mask = textureLod(outline_image, (uv_transform * vec3(vertex_uv, 1.0)).xy, 0.0).g;
    place += outward * (world_width + screen_width * view_height) * vertex_outline * mask;
  }
  normal = outward * axes;
  to_eye = (axes[2] - place) * axes;
  mesh_uv = vertex_uv;
  color = vertex_color * base_color;
  gl_Position = to_clip * vec4(place, 1.0);
  // Where it has no width, it must lose to the back of a surface that shows both sides.
  if (is_outline) gl_Position.z += 1e-6 * gl_Position.w;
})";

std::string surface_fragment(const char* shading_model) {
  return Fog::before(fragment_inputs) + shading_model + fragment_main;
}

const char* const studio = R"(
uniform vec3 up;
uniform vec2 checks;

// Pale stripes that cross, and a darker back, show how a plain sheet folds and moves.
vec3 gingham(vec3 dye) {
  vec2 squares = mesh_uv * checks;
  vec2 off_middle = abs(fract(0.5 * squares + 0.25) - 0.5) - 0.25;
  vec2 stripes = clamp(0.5 + off_middle / (0.5 * fwidth(squares) + 1e-6), 0.0, 1.0);
  return mix(dye, vec3(0.9), 0.075 * (stripes.x + stripes.y)) * (gl_FrontFacing ? 1.0 : 0.72);
}

vec4 shade(vec3 n, vec3 v) {
  vec2 uv = image_uv(mesh_uv);
  vec4 albedo = color * texture(base_image, uv);
  if (checks.x > 0.0) albedo.rgb = gingham(albedo.rgb);

  // The sky, and a key that wraps past the terminator. What faces both has its own colour.
  float facing = max((dot(n, key) + 0.3) / 1.3, 0.0);
  float light = 0.36 + 0.04 * dot(n, up) + 0.66 * facing * (1.2 - 0.2 * facing);
  // Red light scatters far under skin, so what is pale and warm turns rosy in the shade, and not
  // grey. All else darkens sooner, which shows its folds.
  vec3 hue = albedo.rgb / max(max(albedo.r, albedo.g), max(albedo.b, 1e-4));
  float skin = smoothstep(0.05, 0.2, hue.r - hue.b) * smoothstep(0.12, 0.28, min(hue.g, hue.b));
  vec3 falloff = mix(vec3(1.6), vec3(0.55, 0.95, 1.05), checks.x > 0.0 ? 0.0 : skin);

  float sheen = pow(max(dot(n, normalize(key + v)), 1e-4), 32.0);
  float edge = pow(max(1.0 - abs(dot(n, v)), 1e-4), 4.0);
  vec3 lit = albedo.rgb * (pow(vec3(light), falloff) + 0.2 * edge) + 0.012 * sheen + 0.02 * edge;
  return vec4(to_srgb(lit + emissive_color * texture(emissive_image, uv).rgb), albedo.a);
})";

const char* const unlit = R"(
vec4 shade(vec3 n, vec3 v) {
  vec4 albedo = color * texture(base_image, image_uv(mesh_uv));
  return vec4(to_srgb(albedo.rgb), albedo.a);
})";

// VRMC_materials_mtoon 1.0. Under a light of 1 and no global illumination, the equalisation and the
// rim's lighting mix have no effect.
const char* const mtoon = R"(
uniform sampler2D shade_image, shift_image, sphere_image, rim_image, uv_mask_image;
uniform vec3 shade_color, matcap_color, rim_color;
uniform vec3 uv_motion;  // The scroll, and the angle.
uniform float shift, shift_scale, toony, rim_power, rim_lift, outline_lighting;

vec2 animated_uv() {
  vec3 motion = uv_motion * texture(uv_mask_image, image_uv(mesh_uv)).b;
  float c = cos(motion.z), s = sin(motion.z);
  return image_uv(mat2(c, -s, s, c) * (mesh_uv - 0.5) + 0.5 + motion.xy);
}

vec4 shade(vec3 n, vec3 v) {
  vec2 uv = animated_uv();
  vec4 albedo = color * texture(base_image, uv);
  float shading = dot(n, key) + shift + shift_scale * texture(shift_image, uv).r;
  shading = clamp(0.5 + 0.5 * shading / max(1.0 - toony, 1e-5), 0.0, 1.0);
  vec3 lit = mix(shade_color * texture(shade_image, uv).rgb, albedo.rgb, shading);

  vec3 right = normalize(vec3(v.z, 0.0, -v.x));
  vec2 matcap_uv = 0.5 + 0.495 * vec2(dot(right, n), -dot(cross(v, right), n));
  vec3 rim = matcap_color * texture(sphere_image, matcap_uv).rgb;
  rim += rim_color * pow(clamp(1.0 - dot(n, v) + rim_lift, 1e-9, 1.0), max(rim_power, 1e-5));
  lit += rim * texture(rim_image, uv).rgb + emissive_color * texture(emissive_image, uv).rgb;

  if (is_outline) lit = outline_color.rgb * mix(vec3(1.0), lit, outline_lighting);
  return vec4(to_srgb(lit), albedo.a);
})";

// MMD's own shader, without its shadow map. It works in sRGB throughout.
const char* const mmd = R"(
uniform sampler2D sphere_image, toon_image;
uniform vec3 specular;
uniform vec4 sphere_tint, toon_tint;
uniform float shininess, image_weight;
uniform bool sphere_adds;

// A material morph tints an image, and by its alpha fades it to what has no effect.
vec3 tinted(vec4 texel, vec4 tint, float neutral) {
  return mix(vec3(neutral), texel.rgb * tint.rgb, tint.a);
}

vec4 shade(vec3 n, vec3 v) {
  vec4 texel = texture(base_image, image_uv(mesh_uv));
  float alpha = color.a * texel.a;
  if (is_outline) return vec4(outline_color.rgb, outline_color.a * alpha);

  vec3 lit = color.rgb * mix(vec3(1.0), texel.rgb, image_weight);
  vec4 sphere = texture(sphere_image, 0.5 + vec2(0.5, -0.5) * n.xy);
  lit = sphere_adds ? lit + tinted(sphere, sphere_tint, 0.0)
                    : lit * tinted(sphere, sphere_tint, 1.0);
  lit *= tinted(textureLod(toon_image, vec2(0.0, 0.5 - 0.5 * dot(n, key)), 0.0), toon_tint, 1.0);
  lit += specular * pow(max(dot(n, normalize(key + v)), 1e-4), shininess);
  return vec4(clamp(lit, 0.0, 1.0), alpha);
})";

// Of one colour, and clearest where it faces the eye.
const char* const glass = R"(
uniform vec3 opacity;  // Facing the eye, edge on, and the power of the curve between.
uniform float cutoff;
vec4 shade(vec3 n, vec3 v) {
  if (color.a * texture(base_image, image_uv(mesh_uv)).a < cutoff) discard;
  float edge = pow(max(1.0 - abs(dot(n, v)), 1e-4), opacity.z);
  return vec4(0.65, 0.87, 1.0, mix(opacity.x, opacity.y, edge));
})";

}  // namespace flounce::editor::shaders
