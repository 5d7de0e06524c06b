#include "model/mmd_colors.hpp"

#include <glm/gtc/color_space.hpp>

#include "flounce/model.hpp"

namespace flounce {
namespace {

/// Calls `change(value, the morph's)` for each of the colours.
template <typename Change>
void change_each(MmdColors& colors, const MmdColors& morph, const Change& change) {
  const auto change_all = [&](auto... members) { (change(colors.*members, morph.*members), ...); };
  change_all(&MmdColors::diffuse, &MmdColors::specular, &MmdColors::shininess, &MmdColors::ambient,
             &MmdColors::outline_color, &MmdColors::outline_width, &MmdColors::texture_tint,
             &MmdColors::sphere_tint, &MmdColors::toon_tint);
}

}  // namespace

glm::vec4 base_color_of(const MmdColors& colors) {
  constexpr float light = 154.0F / 255.0F;
  const glm::vec3 lit = glm::clamp(glm::vec3(colors.diffuse) * light + colors.ambient, 0.0F, 1.0F);
  const glm::vec4 color(lit * glm::vec3(colors.texture_tint), colors.diffuse.a);
  const glm::dvec4 finite = glm::mix(color, glm::vec4(1.0F), glm::isnan(color));
  return glm::convertSRGBToLinear(glm::clamp(finite, 0.0, 1.0));  // In double, white stays 1.
}

MaterialMorph weighted(MaterialMorph morph, float weight) {
  const float neutral = morph.multiplies ? 1.0F : 0.0F;
  change_each(morph.colors, morph.colors,
              [&](auto& value, auto whole) { value = neutral + (whole - neutral) * weight; });
  return morph;
}

Material morphed_material(const Model& model, Index material,
                          std::span<const float> morph_weights) {
  Material morphed = model.materials[material];
  for (const bool multiplying : {true, false}) {
    for (const MaterialMorph& morph : model.material_morphs) {
      const float weight = morph.morph < morph_weights.size() ? morph_weights[morph.morph] : 0.0F;
      if (!morphed.mmd || weight == 0.0F || morph.multiplies != multiplying ||
          (morph.material != material && morph.material != no_index)) {
        continue;
      }
      change_each(
          morphed.mmd->colors, weighted(morph, weight).colors,
          [&](auto& value, const auto& by) { value = multiplying ? value * by : value + by; });
      morphed.base_color = base_color_of(morphed.mmd->colors);
    }
  }
  return morphed;
}

}  // namespace flounce
