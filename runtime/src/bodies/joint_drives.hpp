#pragma once

#include <span>
#include <vector>

#include "bodies/parameters.hpp"

namespace flounce {

/// Makes body chains follow the animation of their own bones. Each joint's frame A is moved to
/// where the animated pose puts its frame B, so its springs and limits are centred on that pose.
class JointDrives {
 public:
  /// Both must outlive it.
  JointDrives(const Model& model, const BodyTopology& topology);

  /// Takes parameters that have just been derived, with every frame at rest.
  void derive(const BodyLayerParameters& parameters, const ScaledRest& rest);

  void follow(std::span<const Transform> locals, BodyLayerParameters& parameters) const;

 private:
  struct Drive {
    Rigid rest_frame;       ///< The joint's frame A.
    BoneFrame bone_in_a;    ///< Body A's bone, seen from that body.
    glm::vec3 pivot{0.0F};  ///< On body B's bone, in its units.
    bool is_hidden = false;
  };

  [[nodiscard]] bool is_at_rest(const AnimatedJoint& joint,
                                std::span<const Transform> locals) const;

  const Model& model_;
  const BodyTopology& topology_;
  std::vector<Drive> drives_;  ///< One for each animated joint.
};

}  // namespace flounce
