#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "collision/collider.hpp"
#include "flounce/rig.hpp"
#include "layer/pose_graph.hpp"
#include "model/bone_frame.hpp"
#include "model/bone_names.hpp"

namespace flounce {

/// Everything about a rig's tissues that characters share.
struct TissueBlueprint;

/// What tissue is compiled against, at rest in model space.
struct TissueSource {
  const Model* model = nullptr;
  const BoneNames* bone_names = nullptr;
  std::span<const BoneFrame> rest;
  std::span<const Tissue> tissues;          ///< Within range, and in their final order.
  std::span<const std::string> json_paths;  ///< Of each tissue, such as `tissues[2]`.
  std::span<const Body> bodies;             ///< For their names and groups.
  std::span<const Collider> colliders;      ///< One for each body.
  std::span<const Index> cloth_meshes;      ///< Those in whose place a cloth is drawn.
  const PoseGraph* graph = nullptr;         ///< Null after an error, or with no bodies.
};

struct CompiledTissues {
  std::shared_ptr<const TissueBlueprint> blueprint;  ///< Null after an error.
  std::vector<std::vector<Index>> bones;             ///< For each tissue, the bones that it reads.
  std::vector<Index> meshes;                         ///< Those that any tissue moves, rising.
};

[[nodiscard]] CompiledTissues compile_tissues(const TissueSource& source, Diagnostics& diagnostics);

}  // namespace flounce
