#pragma once

#include "cloth/cloth_layout.hpp"
#include "model/bone_names.hpp"

namespace flounce {

/// What cloth is compiled against, at rest in model space.
struct ClothSource {
  const Model& model;
  const BoneNames& bone_names;
  std::span<const BoneFrame> rest;
  std::span<const Cloth> cloths;            ///< Within range, and in their final order.
  std::span<const std::string> json_paths;  ///< Of each cloth, such as `cloths[2]`.
  std::span<const Body> bodies;             ///< For their names and groups.
};

/// One layout for each cloth. After an error some are unfinished.
[[nodiscard]] std::vector<ClothLayout> compile_cloths(const ClothSource& source,
                                                      Diagnostics& diagnostics);

}  // namespace flounce
