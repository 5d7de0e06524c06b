#include "assets/clips/follower_pose.hpp"

namespace flounce {

void hang_followers(const Figure& figure, const Followers& followers, const glm::vec3& shift,
                    FollowerPose& pose) {
  for (std::size_t index = 0; index < pose.size(); ++index) {
    const auto& [bone, leader, parent, is_joined] = followers.list[index];
    if (parent == no_index) {
      pose[index].position += shift;
    } else {
      pose[index].position =
          pose[parent] * (figure.at(bone) - figure.at(followers.list[parent].bone));
      pose[index].rotation = (leader == no_index ? pose[parent] : pose[index]).rotation;
    }
  }
}

void write_followers(const Figure& figure, const Followers& followers, const FollowerPose& pose,
                     std::span<Transform> locals, std::span<BoneFrame> frames) {
  const glm::quat to_model = glm::conjugate(figure.t_pose.facing);
  for (Index bone = 0; bone < locals.size(); ++bone) {
    const Index above = figure.model.bones[bone].parent;
    const BoneFrame parent = above == no_index ? BoneFrame{} : frames[above];
    Transform& local = locals[bone];
    if (const Index index = followers.places[bone]; index != no_index) {
      const glm::quat turned =
          to_model * pose[index].rotation * figure.t_pose.facing * figure.frames[bone].rotation;
      local.rotation =
          glm::normalize(mirrored(glm::conjugate(parent.rotation) * turned, parent.signs));
      const glm::vec3 position = to_model * pose[index].position;
      const float rounding = 1e-5F * (1.0F + glm::length(position));  // m.
      if (!followers.list[index].is_joined &&
          glm::distance(position, parent.point(local.position)) > rounding) {
        local.position = seen_from(parent, position);
      }
    }
    frames[bone] = parent.child(local);
  }
}

}  // namespace flounce
