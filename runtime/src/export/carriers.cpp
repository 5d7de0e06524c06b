#include "export/carriers.hpp"

#include "flounce/bone_rules.hpp"

namespace flounce::exporting {

CarrierFinder::CarrierFinder(const Model& model, const Clips& clips) : rest_(rest_frames(model)) {
  constexpr int poses_per_clip = 8;
  for (const std::shared_ptr<const Clip>& clip : clips) {
    for (int sample = 0; sample < poses_per_clip; ++sample) {
      std::vector<Transform> pose = rest_pose(model);
      sample_clip(*clip, clip->duration * sample / poses_per_clip, pose);
      if (model.bone_rules) {
        apply_rules_after_physics(*model.bone_rules, pose);
      }
      poses_.push_back(frames_of(model, pose, {}));
    }
  }
}

float CarrierFinder::deviation_of(Index bone, Index carrier, float reach) const {
  const Rigid offset = inverse(rest_[carrier].rigid()) * rest_[bone].rigid();
  float sum = 0.0F;
  for (const std::vector<BoneFrame>& pose : poses_) {
    const Rigid carried = pose[carrier].rigid() * offset;
    for (int axis = 0; axis < 3; ++axis) {
      const glm::vec3 point = glm::mat3(reach)[axis];
      sum += glm::distance(carried * point, pose[bone].rigid() * point);
    }
  }
  return sum;
}

Index CarrierFinder::carrier_of(Index bone, std::span<const Index> candidates, float reach) const {
  constexpr float clearly = 0.8F;  // Of the first one's deviation.
  Index best = candidates.front();
  float least = clearly * deviation_of(bone, best, reach);
  for (const Index candidate : candidates.subspan(1)) {
    if (const float deviation = deviation_of(bone, candidate, reach); deviation < least) {
      best = candidate;
      least = deviation;
    }
  }
  return best;
}

}  // namespace flounce::exporting
