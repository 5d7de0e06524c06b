#pragma once

#include <span>
#include <vector>

#include "bodies/parameters.hpp"

namespace flounce {

/// The animation at one moment, in simulation space.
struct AnimatedPose {
  std::span<const Transform> locals;
  BoneFrame root;
  BoneFrame home;  ///< Where the root stood when bodies were put in the world.
};

/// How a dynamic body stands: its joint's frame B in frame A, at scale 1, or with no joint its own
/// place in the root's axes. Translation is within its limits, whatever error the solver left.
using JointPose = Rigid;

/// Works out bones and bodies from the animation and the stances. A chain therefore hangs from
/// wherever its parent is now, and keeps its lengths.
class Poser {
 public:
  /// All three must outlive it.
  Poser(const Model& model, const BodyTopology& topology, const BodyLayerParameters& parameters);

  /// Works out the bones and bodies in `order`, from each dynamic body's place in its parent.
  /// Driven bones are also written to `locals`, unless that is empty.
  void pose(std::span<const PoseStep> order, const AnimatedPose& animated,
            std::span<const Rigid> in_parents, std::span<Transform> locals = {});

  /// Works out the bones in `order` from the locals alone, and seats every body on its bone.
  void pose_unsimulated(std::span<const PoseStep> order, const AnimatedPose& animated);

  [[nodiscard]] std::span<const BoneFrame> bones() const { return bones_; }
  [[nodiscard]] std::span<const Rigid> bodies() const { return bodies_; }

 private:
  [[nodiscard]] const BoneFrame& parent_frame(Index bone, const AnimatedPose& animated) const;
  [[nodiscard]] Rigid on_bone(Index body, const AnimatedPose& animated) const;
  [[nodiscard]] Rigid on_animated_bone(Index body, const AnimatedPose& animated);
  [[nodiscard]] Rigid hung(Index body, const Rigid& in_parent, const BoneFrame& root) const;
  [[nodiscard]] Transform driven(Index body, const BoneFrame& parent, Transform local) const;

  const Model& model_;
  const BodyTopology& topology_;
  const BodyLayerParameters& parameters_;
  std::vector<BoneFrame> bones_;
  std::vector<Rigid> bodies_;
  std::vector<Index> ancestry_;
};

}  // namespace flounce
