#include "model/bone_frame.hpp"

namespace flounce {

std::vector<BoneFrame> frames_of(const Model& model, std::span<const Transform> pose,
                                 const BoneFrame& root) {
  std::vector<BoneFrame> frames(model.bones.size());
  for (std::size_t bone = 0; bone < frames.size(); ++bone) {
    const Index parent = model.bones[bone].parent;
    frames[bone] = (parent == no_index ? root : frames[parent]).child(pose[bone]);
  }
  return frames;
}

std::vector<BoneFrame> rest_frames(const Model& model) {
  return frames_of(model, rest_pose(model), {});
}

glm::vec3 seen_from(const BoneFrame& bone, const glm::vec3& point) {
  const glm::vec3 local = glm::inverse(bone.linear) * (point - bone.position);
  return is_finite(local) ? local : glm::vec3(0.0F);
}

glm::mat3 change_between(const glm::mat3& from, const glm::mat3& to) {
  const glm::mat3 change = (to - from) * glm::inverse(from);
  return is_finite(change * glm::vec3(1.0F)) ? change : glm::mat3(0.0F);
}

glm::vec3 to_bone_units(const BoneFrame& rest, const glm::vec3& metres) {
  const glm::vec3 scale = rest.scale();
  return metres / glm::mix(scale, glm::vec3(1.0F), glm::lessThan(scale, glm::vec3(1e-12F)));
}

}  // namespace flounce
