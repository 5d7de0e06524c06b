#include <glm/gtc/color_space.hpp>

#include "export/new_vrm.hpp"

namespace flounce::exporting {
namespace {

GltfJson color_of(const glm::vec3& color) { return numbers_of(glm::clamp(color, 0.0F, 1.0F)); }

}  // namespace

void add_toon_shading(const Model& model, Glb& glb, Losses& losses) {
  constexpr float shade = 0.7F;           // Of the lit colour, as MMD's usual ramps have it.
  constexpr float outline_unit = 0.001F;  // MMD's width of 1, seen from the usual distance; m.
  constexpr int last_in_queue = 9;
  int queue = 0;
  for (std::size_t index = 0; index < model.materials.size(); ++index) {
    const Material& material = model.materials[index];
    if (!material.mmd) {
      continue;
    }
    if (material.mmd->sphere_map != SphereMap::none && material.mmd->sphere_texture != no_index) {
      losses.add("MMD's sphere maps are left out", material.name);
    }
    GltfJson& entry = glb.root["materials"][index];
    GltfJson toon = {{"specVersion", "1.0"},
                     {"shadeColorFactor", color_of(glm::vec3(material.base_color) * shade)}};
    if (const GltfJson& image = object_in(entry["pbrMetallicRoughness"], "baseColorTexture");
        !image.empty()) {
      toon["shadeMultiplyTexture"] = image;
    }
    if (entry.value("alphaMode", "") == "BLEND") {  // MMD draws in order, and always writes depth.
      toon["transparentWithZWrite"] = material.base_color.a > 0.0F;
      toon["renderQueueOffsetNumber"] =
          material.base_color.a > 0.0F ? std::min(queue++, last_in_queue) : 0;
    } else if (const MmdColors& colors = material.mmd->colors;
               material.mmd->has_outline && colors.outline_width > 0.0F) {
      toon["outlineWidthMode"] = "worldCoordinates";
      toon["outlineWidthFactor"] = widen(colors.outline_width * outline_unit);
      toon["outlineColorFactor"] =
          color_of(glm::convertSRGBToLinear(glm::vec3(colors.outline_color)));
    }
    entry["extensions"] = {{"VRMC_materials_mtoon", toon},
                           {"KHR_materials_unlit", GltfJson::object()}};
    glb.declare("VRMC_materials_mtoon");
    glb.declare("KHR_materials_unlit");
  }
}

}  // namespace flounce::exporting
