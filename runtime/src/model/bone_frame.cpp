#include "model/bone_frame.hpp"

namespace flounce {

std::vector<BoneFrame> rest_frames(const Model& model) {
  std::vector<BoneFrame> frames;
  frames.reserve(model.bones.size());
  for (const Bone& bone : model.bones) {
    const BoneFrame parent = bone.parent == no_index ? BoneFrame{} : frames[bone.parent];
    frames.push_back(parent.child(bone.rest));
  }
  return frames;
}

glm::vec3 to_bone_units(const BoneFrame& rest, const glm::vec3& metres) {
  const glm::vec3 scale = rest.scale();
  return metres / glm::mix(scale, glm::vec3(1.0F), glm::lessThan(scale, glm::vec3(1e-12F)));
}

}  // namespace flounce
