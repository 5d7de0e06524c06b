#pragma once

#include <set>

#include "assets/gltf/gltf_document.hpp"
#include "model/loose_mesh.hpp"

// The steps that turn a glTF document into a model. They throw BadFile.
namespace flounce {

[[nodiscard]] inline glm::quat gltf_rotation(const float* xyzw) {
  return {xyzw[3], xyzw[0], xyzw[1], xyzw[2]};
}

/// Nodes share meshes, and meshes and clips share accessors, so a small file could ask for any
/// amount of memory. This refuses one that does, before anything is decoded.
void check_gltf_size(const GltfDocument& document);

/// Those that index into positions which others use too, as UniVRM writes them.
[[nodiscard]] std::set<const GltfJson*> primitives_that_share(const GltfDocument& document);

/// Adds the meshes of the default scene, with their skins and morph targets. Mesh::material counts
/// into the file's materials.
void read_gltf_meshes(const GltfDocument& document, std::span<const GltfNode> nodes, Model& model,
                      Diagnostics& diagnostics);

/// Adds the materials that the meshes use, and their textures, and renumbers Mesh::material.
void read_gltf_materials(const GltfDocument& document, Model& model, Diagnostics& diagnostics);

/// The attribute that a primitive's base colour takes its texture coordinates from.
[[nodiscard]] std::string uv_attribute_of(const GltfDocument& document, const GltfJson& primitive);

[[nodiscard]] Clip read_gltf_clip(const GltfDocument& document, std::size_t index,
                                  std::span<const GltfNode> nodes, Diagnostics& diagnostics);

}  // namespace flounce
