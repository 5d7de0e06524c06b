#pragma once

#include <map>
#include <optional>
#include <vector>

#include "bake/allowed_folders.hpp"
#include "bake/glb.hpp"
#include "bake/soft_meshes.hpp"
#include "flounce/input.hpp"

namespace flounce {

/// Where one of the model's meshes is in the file.
struct PrimitivePlace {
  std::size_t node = 0;
  std::size_t primitive = 0;  ///< In the node's mesh.
  /// For each vertex of the file, the mesh's or no_index; empty where the two are numbered alike.
  std::vector<Index> mesh_vertices;
};

/// A model as a glTF file, and the way from the one to the other.
struct FigureFile {
  Glb glb;
  float metres_per_unit = 1.0F;
  std::vector<std::size_t> bone_nodes;
  std::vector<PrimitivePlace> places;  ///< For each of the model's meshes that has triangles.
  /// For each node with a mesh, the model's morph behind each of its targets.
  std::map<std::size_t, std::vector<Index>> node_morphs;
  std::optional<GltfDocument> original;  ///< If the model was glTF.

  [[nodiscard]] GltfJson& node(std::size_t index) { return glb.root["nodes"][index]; }
  [[nodiscard]] GltfJson& mesh_of(std::size_t index) {
    return glb.root["meshes"][node(index).at("mesh").get<std::size_t>()];
  }
  [[nodiscard]] GltfJson& primitive(const PrimitivePlace& place) {
    return mesh_of(place.node)["primitives"][place.primitive];
  }
};

// These throw BadFile. The last two give cloth its subdivided mesh, and neither adds a grid.

/// For what is found on reading a model's file again.
void require_unchanged(bool is_unchanged);

/// A glTF, with the data and images that it uses inside it.
[[nodiscard]] Glb copy_document(const GltfDocument& document, const AllowedFolders& folders,
                                Diagnostics& diagnostics);

/// A model's own glTF file, with the data and images that it uses inside it. Each soft mesh
/// that other nodes shared is now its node's own.
[[nodiscard]] FigureFile copy_original_file(GltfDocument original, const ModelFile& source,
                                            std::span<const SoftGroup> soft,
                                            const AllowedFolders& folders,
                                            Diagnostics& diagnostics);

/// The model's bones, skins, meshes, morphs and materials, in metres.
[[nodiscard]] FigureFile make_new_file(const ModelFile& source, std::span<const SoftGroup> soft,
                                       const AllowedFolders& folders, Diagnostics& diagnostics);

}  // namespace flounce
