#include <fmt/core.h>

#include <map>

#include "assets/gltf/gltf_parts.hpp"
#include "assets/gltf/gltf_textures.hpp"
#include "assets/vrm/vrm_materials.hpp"
#include "base/portable_math.hpp"

namespace flounce {
namespace {

const GltfJson& glossy_part_of(const GltfJson& material) {
  return extension_in(material, "KHR_materials_pbrSpecularGlossiness");
}

const GltfJson& base_color_use(const GltfJson& material) {
  const GltfJson& glossy = object_in(glossy_part_of(material), "diffuseTexture");
  return glossy.empty() ? object_in(object_in(material, "pbrMetallicRoughness"), "baseColorTexture")
                        : glossy;
}

/// Scale, then rotation, then offset.
glm::mat3 uv_transform_of(const GltfJson& use) {
  const GltfJson& transform = extension_in(use, "KHR_texture_transform");
  const glm::vec2 scale = vector_in(transform, "scale", glm::vec2(1.0F));
  const float angle = number_in(transform, "rotation", 0.0F);
  return {glm::vec3(portable::cos(angle), 0.0F - portable::sin(angle), 0.0F) * scale.x,
          glm::vec3(portable::sin(angle), portable::cos(angle), 0.0F) * scale.y,
          glm::vec3(vector_in(transform, "offset", glm::vec2(0.0F)), 1.0F)};
}

std::array<TextureWrap, 2> wrap_of(const GltfDocument& document, const GltfJson& use) {
  constexpr double clamp_code = 33071;
  constexpr double mirror_code = 33648;
  const GltfJson* texture = document.find("textures", use, "index");
  const GltfJson* sampler =
      texture != nullptr ? document.find("samplers", *texture, "sampler") : nullptr;
  const auto along = [&](const char* key) {
    const double code = sampler != nullptr ? lenient(*sampler, key, 0.0) : 0.0;
    return code == clamp_code    ? TextureWrap::clamp
           : code == mirror_code ? TextureWrap::mirror
                                 : TextureWrap::repeat;
  };
  return {along("wrapS"), along("wrapT")};
}

Material read_material(const GltfDocument& document, Index index, GltfTextures& textures) {
  const GltfJson& source = document.entry("materials", index);
  const GltfJson& glossy = glossy_part_of(source);
  const GltfJson& use = base_color_use(source);
  const std::string mode = lenient(source, "alphaMode", std::string());
  const glm::vec4 white(1.0F);
  const float glow =
      number_in(extension_in(source, "KHR_materials_emissive_strength"), "emissiveStrength", 1.0F);
  Material material{.name = lenient(source, "name", std::string()),
                    .base_color = glossy.empty()
                                      ? vector_in(object_in(source, "pbrMetallicRoughness"),
                                                  "baseColorFactor", white)
                                      : vector_in(glossy, "diffuseFactor", white),
                    .base_color_texture = textures.find(use, "index"),
                    .alpha_cutoff = mode == "MASK" ? number_in(source, "alphaCutoff", 0.5F) : 0.0F,
                    .blended = mode == "BLEND",
                    .double_sided = lenient(source, "doubleSided", false),
                    .uv_transform = uv_transform_of(use),
                    .wrap = wrap_of(document, use),
                    .unlit = object_in(source, "extensions").contains("KHR_materials_unlit"),
                    .emissive_color = vector_in(source, "emissiveFactor", glm::vec3(0.0F)) * glow,
                    .emissive_texture = textures.of_member(source, "emissiveTexture")};
  read_vrm_shading(document.root(), index, textures, material);
  return material;
}

}  // namespace

std::string uv_attribute_of(const GltfDocument& document, const GltfJson& primitive) {
  const GltfJson* material = document.find("materials", primitive, "material");
  if (material == nullptr) {
    return "TEXCOORD_0";
  }
  const GltfJson& use = base_color_use(*material);
  const float set = number_in(extension_in(use, "KHR_texture_transform"), "texCoord",
                              number_in(use, "texCoord", 0.0F));
  const std::string name = fmt::format("TEXCOORD_{:.0f}", set);
  return object_in(primitive, "attributes").contains(name) ? name : "TEXCOORD_0";
}

void read_gltf_materials(const GltfDocument& document, Model& model, Diagnostics& diagnostics) {
  GltfTextures textures(document, model, diagnostics);
  std::map<Index, Index> kept{{no_index, no_index}};
  for (Mesh& mesh : model.meshes) {
    mesh.material = index_or_add(kept, mesh.material, model.materials, [&] {
      return at_place(indexed("materials", mesh.material),
                      [&] { return read_material(document, mesh.material, textures); });
    });
    if (mesh.material != no_index && model.materials[mesh.material].mtoon) {
      mesh.colors = std::vector<glm::vec4>();  // MToon ignores them.
    }
  }
}

}  // namespace flounce
