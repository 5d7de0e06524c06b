#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bodies/parameters.hpp"

namespace flounce {

/// Makes body chains follow the animation of their own bones. Each joint's frame A is moved to
/// where the animated pose puts its frame B, so its springs and limits are centred on that pose.
/// Any joint of a tree can also be locked there.
class JointDrives {
 public:
  /// Both must outlive it.
  JointDrives(const Model& model, const BodyTopology& topology);

  /// Takes parameters that have just been derived, with every frame at rest, and adds the locks.
  void derive(BodyLayerParameters& parameters, const ScaledRest& rest);

  void follow(std::span<const Transform> locals, BodyLayerParameters& parameters) const;

  /// \name Locks. The parameters must be derived again after a change.
  /// \{
  [[nodiscard]] bool is_locked(Index joint) const;
  void lock(Index joint);
  /// Gives the joint's pose on the animation, as it will be measured from now on.
  JointPose unlock(Index joint, const BodyLayerParameters& parameters);
  /// Moves the locks to a pose. It needs every bone, which a step's own pose does not have.
  void aim_locks(std::span<const Transform> locals, const BodyLayerParameters& parameters);
  /// \}

 private:
  struct Lock {
    Index joint = 0;
    Rigid rest_frame;            ///< The joint's frame A.
    std::optional<Rigid> frame;  ///< On the animation.
  };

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
  std::vector<Lock> locks_;
  BoneFrame root_;
  std::vector<BoneFrame> frames_;  ///< Scratch.
};

}  // namespace flounce
