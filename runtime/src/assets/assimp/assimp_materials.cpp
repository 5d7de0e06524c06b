#include <assimp/GltfMaterial.h>

#include <algorithm>
#include <map>

#include "assets/assimp/assimp_import.hpp"
#include "assets/source_model.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

Texture read_texture(const aiScene& scene, const SideFiles& files, const std::string& name) {
  const aiTexture* embedded = scene.GetEmbeddedTexture(name.c_str());
  // A height of 0 marks an image that is still encoded, with its size in bytes as its width.
  if (embedded != nullptr && embedded->mHeight == 0 && embedded->pcData != nullptr) {
    const auto* bytes = reinterpret_cast<const std::byte*>(embedded->pcData);
    return {.bytes = {bytes, bytes + embedded->mWidth}};
  }
  return files.image(valid_utf8(name));
}

std::string base_color_image(const aiMaterial& source) {
  aiString name;
  if (source.GetTexture(aiTextureType_BASE_COLOR, 0, &name) != aiReturn_SUCCESS) {
    source.GetTexture(aiTextureType_DIFFUSE, 0, &name);
  }
  return name.C_Str();
}

Material read_material(const aiMaterial& source) {
  Material material{.name = to_string(source.GetName())};
  aiColor4D color(1.0F, 1.0F, 1.0F, 1.0F);
  if (source.Get(AI_MATKEY_BASE_COLOR, color) != aiReturn_SUCCESS) {
    source.Get(AI_MATKEY_COLOR_DIFFUSE, color);
  }
  material.base_color = to_glm(color);
  int two_sided = 0;
  source.Get(AI_MATKEY_TWOSIDED, two_sided);
  material.double_sided = two_sided != 0;

  if (aiString mode; source.Get(AI_MATKEY_GLTF_ALPHAMODE, mode) == aiReturn_SUCCESS) {
    material.blended = to_string(mode) == "BLEND";
    if (to_string(mode) == "MASK") {
      source.Get(AI_MATKEY_GLTF_ALPHACUTOFF, material.alpha_cutoff);
    }
    return material;
  }
  float opacity = 1.0F;
  source.Get(AI_MATKEY_OPACITY, opacity);
  // Exporters disagree on which end is opaque, and nobody means a mesh to be invisible.
  const bool see_through = opacity > 0.0F && opacity < 1.0F;
  material.base_color.a = see_through ? opacity : 1.0F;
  aiString opacity_image;
  source.GetTexture(aiTextureType_OPACITY, 0, &opacity_image);
  material.blended = see_through || (opacity_image.length > 0 &&
                                     opacity_image.C_Str() == base_color_image(source));
  return material;
}

}  // namespace

void read_materials(const aiScene& scene, const SideFiles& files, Model& model) {
  std::map<Index, Index> kept;
  std::map<std::string, Index> texture_by_image;
  for (Mesh& mesh : model.meshes) {
    if (mesh.material >= scene.mNumMaterials || scene.mMaterials[mesh.material] == nullptr) {
      mesh.material = no_index;
      continue;
    }
    const aiMaterial& source = *scene.mMaterials[mesh.material];
    mesh.material = index_or_add(kept, mesh.material, model.materials, [&] {
      Material material = read_material(source);
      if (const std::string image = base_color_image(source); !image.empty()) {
        material.base_color_texture = index_or_add(texture_by_image, image, model.textures, [&] {
          return read_texture(scene, files, image);
        });
      }
      return material;
    });
  }
}

}  // namespace flounce
