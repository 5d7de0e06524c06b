#pragma once

#include <span>

#include "assets/fbx/fbx_nodes.hpp"
#include "assets/fbx/fbx_shapes.hpp"
#include "assets/side_files.hpp"

namespace flounce {

/// Adds materials and textures to a model as its meshes ask for them.
class FbxMaterials {
 public:
  FbxMaterials(const FbxDocument& document, const SideFiles& files, Model& model);

  Index add(const FbxObject& material);

  /// The name of the UV set that its image asks for, or empty.
  [[nodiscard]] static std::string_view uv_set_of(const FbxObject& material);

 private:
  [[nodiscard]] Texture read_image(const FbxObject& texture) const;

  const FbxDocument& document_;
  const SideFiles& files_;
  Model& model_;
  std::map<std::string_view, const FbxRecord*> embedded_;  ///< By the file's name.
  std::map<const FbxObject*, Index> materials_;
  std::map<std::string_view, Index> textures_;
};

/// Adds the meshes, with their morphs and materials, and gives the channels that drive the morphs.
[[nodiscard]] std::vector<FbxShapeChannel> read_fbx_meshes(FbxDocument& document,
                                                           std::span<const FbxNode> nodes,
                                                           const SideFiles& files, Model& model);

/// A clip for each take that keys anything.
[[nodiscard]] std::vector<Clip> read_fbx_clips(FbxDocument& document,
                                               std::span<const FbxNode> nodes,
                                               std::span<const FbxShapeChannel> shape_channels);

}  // namespace flounce
