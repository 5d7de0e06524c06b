#pragma once

#include <glm/gtc/quaternion.hpp>
#include <vector>

#include "flounce/stage.hpp"

namespace flounce::editor {

/// The edited character's bones in the present frame.
class WorldPose {
 public:
  explicit WorldPose(const Stage& stage);

  [[nodiscard]] const glm::dmat4& to_world() const { return to_world_; }
  [[nodiscard]] std::span<const glm::mat4> in_model() const { return matrices_; }
  [[nodiscard]] glm::dvec3 position(Index bone) const { return matrix(bone)[3]; }

  /// Takes a rig's metres along a bone's axes, or with no_index the model's, to the world.
  [[nodiscard]] glm::dmat4 rig_axes(Index bone) const;

  /// Metres in one of the bone's own units, at rest.
  [[nodiscard]] glm::vec3 rest_scale(Index bone) const;

 private:
  [[nodiscard]] glm::dmat4 matrix(Index bone) const {
    return to_world_ * glm::dmat4(matrices_[bone]);
  }

  const Model& model_;
  glm::dmat4 to_world_;
  std::vector<glm::mat4> matrices_;
};

}  // namespace flounce::editor
