#pragma once

#include "flounce/vmc.hpp"
#include "tracking/humanoid_skeleton.hpp"

namespace flounce {

/// Each bone that a tracker has sent, in its parent and in Unity's left-handed axes.
using SentBones = ForEachRole<std::optional<Rigid>>;

/// From Unity's axes to the T-pose's. In both a figure faces +Z.
[[nodiscard]] Rigid from_unity(const Rigid& sent);

/// Makes a tracker's bones a normalized pose for an avatar, whatever the sender's own.
class VmcBody {
 public:
  /// Only what was sent is filled in.
  [[nodiscard]] NormalizedPose normalize(const SentBones& sent, VmcBones kind,
                                         const HumanoidSkeleton& skeleton);

 private:
  /// `bones` are normalized. The result is where the avatar's hips go; m.
  [[nodiscard]] glm::vec3 place_hips(const SentBones& bones, const HumanoidSkeleton& skeleton);

  // Of the sender's avatar, as it first stood; m.
  float leg_length_ = 0.0F;
  float ankle_height_ = 0.0F;
  std::optional<float> hips_height_;
};

}  // namespace flounce
