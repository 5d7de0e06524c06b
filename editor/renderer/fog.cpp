#include "renderer/fog.hpp"

#include "renderer/palette.hpp"

namespace flounce::editor {
namespace {

constexpr const char* fog_shader = R"(
uniform vec3 fog_color, fog_eye;
uniform float fog_density, fog_level;
vec3 fogged(vec3 srgb, vec3 local) {
  if (fog_density == 0.0) return srgb;
  vec3 sight = local - fog_eye;
  float wet_fraction = clamp((fog_level - min(local.y, fog_eye.y)) / max(abs(sight.y), 1e-9),
                          0.0, 1.0);
  // Red is lost first, and the liquid is brighter toward the light above.
  vec3 kept = exp(-fog_density * wet_fraction * length(sight) * (1.5 - fog_color));
  return mix(fog_color * (1.0 + 0.9 * normalize(sight).y), srgb, kept);
})";

constexpr float least_liquid_density = 100.0F;  // kg/m³.
constexpr float least_thick_viscosity = 0.03F;  // Pa·s.
constexpr float liquid_fog = 0.24F;  // Optical depth from the eye to the camera's target.
constexpr float above_all = 1e9F;

}  // namespace

Fog::Fog(const Medium& medium, const View& view)
    : color_(medium.viscosity < least_thick_viscosity ? palette::water : palette::thick_liquid),
      density_(medium.density < least_liquid_density ? 0.0F : liquid_fog),
      level_(medium.surface ? view.local_height(*medium.surface) : above_all),
      eye_(view.axes[2]) {}

std::string Fog::before(const char* shader) { return std::string(fog_shader) + shader; }

void Fog::apply(const gl::Program& program) const {
  program.set("fog_color", color_);
  program.set("fog_eye", eye_);
  program.set("fog_density", density_);
  program.set("fog_level", level_);
}

}  // namespace flounce::editor
