#pragma once

#include "bake/figure_file.hpp"

namespace flounce {

/// How a new VRM's nodes differ from the model's bones, once its T-pose has become its rest pose.
struct FrozenPose {
  glm::quat facing;  ///< Takes the model's axes to the file's. No node has a scale any more.
};

struct SpringCounts {
  std::size_t springs = 0;
  std::size_t colliders = 0;
};

/// Whether the file's spring bones belong in VRM 0.x's `secondaryAnimation`.
[[nodiscard]] bool is_vrm_0(const GltfJson& root);

/// Where they belong.
[[nodiscard]] GltfJson::json_pointer springs_place(const GltfJson& root);

/// Replaces the file's spring bones and colliders with those of a rig that rig_for_vrm gave. A tip
/// that is no bone gets a new node.
SpringCounts write_springs(FigureFile& file, const Rig& rig, std::shared_ptr<const Model> model,
                           const std::optional<FrozenPose>& frozen = std::nullopt);

}  // namespace flounce
