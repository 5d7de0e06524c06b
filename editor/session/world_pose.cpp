#include "session/world_pose.hpp"

namespace flounce::editor {

WorldPose::WorldPose(const Stage& stage)
    : model_(stage.characters().front().blueprint().model()),
      to_world_(to_matrix(stage.input(0).root, stage.characters().front().scale())),
      matrices_(model_.bones.size()) {
  model_matrices(model_, stage.characters().front().pose(), matrices_);
}

glm::vec3 WorldPose::rest_scale(Index bone) const {
  glm::mat3 axes(1.0F);
  for (; bone != no_index; bone = model_.bones[bone].parent) {
    axes = glm::mat3(to_matrix(model_.bones[bone].rest)) * axes;
  }
  return glm::max(glm::vec3(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])),
                  1e-12F);
}

glm::dmat4 WorldPose::rig_axes(Index bone) const {
  return bone == no_index
             ? to_world_
             : matrix(bone) * glm::dmat4(to_matrix({.scale = 1.0F / rest_scale(bone)}));
}

}  // namespace flounce::editor
