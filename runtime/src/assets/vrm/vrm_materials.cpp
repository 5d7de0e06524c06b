#include "assets/vrm/vrm_materials.hpp"

#include <glm/gtc/color_space.hpp>

#include "base/math.hpp"

namespace flounce {
namespace {

MToon read_mtoon(const GltfJson& source, GltfTextures& textures) {
  const MToon usual;
  const auto number = [&](const char* key, float otherwise) {
    return number_in(source, key, otherwise);
  };
  const std::string outline = lenient(source, "outlineWidthMode", std::string());
  return {.transparent_with_z_write = lenient(source, "transparentWithZWrite", false),
          .render_queue_offset =
              static_cast<int>(std::clamp(number("renderQueueOffsetNumber", 0.0F), -9.0F, 9.0F)),
          .shade_color = vector_in(source, "shadeColorFactor", usual.shade_color),
          .shade_texture = textures.of_member(source, "shadeMultiplyTexture"),
          .shading_shift = number("shadingShiftFactor", usual.shading_shift),
          .shading_shift_texture = textures.of_member(source, "shadingShiftTexture"),
          .shading_shift_scale = number_in(object_in(source, "shadingShiftTexture"), "scale", 1.0F),
          .shading_toony = number("shadingToonyFactor", usual.shading_toony),
          .gi_equalization = number("giEqualizationFactor", usual.gi_equalization),
          .matcap_color = vector_in(source, "matcapFactor", usual.matcap_color),
          .matcap_texture = textures.of_member(source, "matcapTexture"),
          .rim_color = vector_in(source, "parametricRimColorFactor", usual.rim_color),
          .rim_texture = textures.of_member(source, "rimMultiplyTexture"),
          .rim_lighting_mix = number("rimLightingMixFactor", usual.rim_lighting_mix),
          .rim_fresnel_power = number("parametricRimFresnelPowerFactor", usual.rim_fresnel_power),
          .rim_lift = number("parametricRimLiftFactor", usual.rim_lift),
          .outline_mode = outline == "worldCoordinates"    ? OutlineWidth::world
                          : outline == "screenCoordinates" ? OutlineWidth::screen
                                                           : OutlineWidth::none,
          .outline_width = number("outlineWidthFactor", usual.outline_width),
          .outline_width_texture = textures.of_member(source, "outlineWidthMultiplyTexture"),
          .outline_color = vector_in(source, "outlineColorFactor", usual.outline_color),
          .outline_lighting_mix = number("outlineLightingMixFactor", usual.outline_lighting_mix),
          .uv_animation_mask_texture = textures.of_member(source, "uvAnimationMaskTexture"),
          .uv_scroll_speed = {number("uvAnimationScrollXSpeedFactor", 0.0F),
                              number("uvAnimationScrollYSpeedFactor", 0.0F)},
          .uv_rotation_speed = number("uvAnimationRotationSpeedFactor", 0.0F)};
}

/// VRM 0.x keeps the properties of Unity's shaders, in sRGB and with V counted from the bottom.
/// They overrule the glTF material, which is there for other readers.
class UnityMaterial {
 public:
  UnityMaterial(const GltfJson& source, GltfTextures& textures)
      : source_(source), textures_(textures) {}

  void read(Material& material) {
    const std::string shader = lenient(source_, "shader", std::string());
    const bool is_toon = shader == "VRM/MToon";
    material.unlit = material.unlit || shader.starts_with("VRM/Unlit");
    if (!is_toon && !shader.starts_with("VRM/Unlit")) {
      return;
    }
    const GltfJson& vectors = object_in(source_, "vectorProperties");
    if (vectors.contains("_Color")) {
      material.base_color = glm::convertSRGBToLinear(vector_in(vectors, "_Color", glm::vec4(1.0F)));
    }
    if (const Index image = texture("_MainTex"); image != no_index) {
      material.base_color_texture = image;
    }
    if (vectors.contains("_MainTex")) {
      const glm::vec4 tiling = vector_in(vectors, "_MainTex", glm::vec4(0.0F, 0.0F, 1.0F, 1.0F));
      material.uv_transform = {{tiling.z, 0.0F, 0.0F},
                               {0.0F, tiling.w, 0.0F},
                               {tiling.x, 1.0F - tiling.w - tiling.y, 1.0F}};
    }
    material.blended = has_keyword("_ALPHABLEND_ON") || shader.starts_with("VRM/UnlitTransparent");
    const bool is_cut_out = has_keyword("_ALPHATEST_ON") || shader == "VRM/UnlitCutout";
    material.alpha_cutoff = is_cut_out && !material.blended ? number("_Cutoff", 0.5F) : 0.0F;
    if (is_toon) {
      material.unlit = false;
      material.double_sided = number("_CullMode", 2.0F) == 0.0F;
      material.emissive_color = color("_EmissionColor", glm::vec3(0.0F));
      material.emissive_texture = texture("_EmissionMap");
    }
    // An unlit material keeps its place in the render queue there too.
    if (is_toon || material.blended) {
      material.mtoon = toon(material.blended, shader.ends_with("ZWrite"));
    }
  }

 private:
  [[nodiscard]] float number(const char* key, float usual) const {
    return number_in(object_in(source_, "floatProperties"), key, usual);
  }
  [[nodiscard]] glm::vec3 color(const char* key, const glm::vec3& usual) const {
    return glm::convertSRGBToLinear(vector_in(object_in(source_, "vectorProperties"), key, usual));
  }
  [[nodiscard]] bool has_keyword(const char* key) const {
    return lenient(object_in(source_, "keywordMap"), key, false);
  }
  Index texture(const char* key) {
    return textures_.find(object_in(source_, "textureProperties"), key);
  }

  /// The old shader's shade ends at its shift, and the new one's is centred on it.
  MToon toon(bool is_blended, bool always_writes_depth) {
    const float shift = number("_ShadeShift", 0.0F);
    const float toony = glm::mix(number("_ShadeToony", 0.9F), 1.0F, 0.5F + 0.5F * shift);
    const bool writes_depth =
        is_blended && (always_writes_depth || number("_ZWrite", 0.0F) == 1.0F);
    // Authors space their queues by hundreds, so 1.0's range of 9 would lose their order.
    const float queue = std::min(number_in(source_, "renderQueue", -1.0F), 5000.0F);
    const int usual_queue = writes_depth ? 2501 : 3000;
    const float outline = number("_OutlineWidthMode", 0.0F);
    return {
        .transparent_with_z_write = writes_depth,
        .render_queue_offset =
            is_blended && queue >= 0.0F ? static_cast<int>(queue) - usual_queue : 0,
        .shade_color = color("_ShadeColor", {0.97F, 0.81F, 0.86F}),
        .shade_texture = texture("_ShadeTexture"),
        .shading_shift = -shift - (1.0F - toony),
        .shading_toony = toony,
        .gi_equalization = 1.0F - number("_IndirectLightIntensity", 0.1F),
        .matcap_texture = texture("_SphereAdd"),
        .rim_color = color("_RimColor", glm::vec3(0.0F)),
        .rim_texture = texture("_RimTexture"),
        .rim_lighting_mix = number("_RimLightingMix", 0.0F),
        .rim_fresnel_power = number("_RimFresnelPower", 1.0F),
        .rim_lift = number("_RimLift", 0.0F),
        .outline_mode = outline == 1.0F   ? OutlineWidth::world
                        : outline == 2.0F ? OutlineWidth::screen
                                          : OutlineWidth::none,
        // In centimetres, or in hundredths of half the screen's height.
        .outline_width = number("_OutlineWidth", 0.0F) / (outline == 2.0F ? 200.0F : 100.0F),
        .outline_width_texture = texture("_OutlineWidthTexture"),
        .outline_color = color("_OutlineColor", glm::vec3(0.0F)),
        .outline_lighting_mix =
            number("_OutlineColorMode", 0.0F) == 1.0F ? number("_OutlineLightingMix", 1.0F) : 0.0F,
        .uv_animation_mask_texture = texture("_UvAnimMaskTexture"),
        .uv_scroll_speed = {number("_UvAnimScrollX", 0.0F), 0.0F - number("_UvAnimScrollY", 0.0F)},
        .uv_rotation_speed = 2.0F * pi * number("_UvAnimRotation", 0.0F)};
  }

  const GltfJson& source_;
  GltfTextures& textures_;
};

}  // namespace

void read_vrm_shading(const GltfJson& root, Index index, GltfTextures& textures,
                      Material& material) {
  const GltfJson& source = list_in(root, "materials")[index];
  const GltfJson& vrm = extension_in(root, "VRM");
  if (object_in(source, "extensions").contains("VRMC_materials_mtoon")) {
    material.unlit = false;  // That is only for readers without MToon.
    material.mtoon = read_mtoon(extension_in(source, "VRMC_materials_mtoon"), textures);
  } else if (const auto list = vrm.find("materialProperties");
             list != vrm.end() && list->is_array() && index < list->size()) {
    UnityMaterial((*list)[index], textures).read(material);
  }
}

}  // namespace flounce
