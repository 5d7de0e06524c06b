#pragma once

#include <span>
#include <vector>

#include "layer/pose_order.hpp"
#include "model/bone_frame.hpp"

namespace flounce {

/// The animation at one time, in simulation space.
struct AnimatedPose {
  std::span<const Transform> locals;
  BoneFrame root;
  BoneFrame home;  ///< Where the root stood when bodies were put in the world.
};

/// Where a body sits on its carrier bone.
struct BoneOffset {
  glm::vec3 point{0.0F};  ///< In the bone's own units.
  glm::quat turn = no_rotation;
  /// Set where uneven scale would tilt the bone away from a shape that reaches along it.
  bool skewed = false;

  [[nodiscard]] Rigid on(const BoneFrame& bone) const;
};

/// Forward kinematics over bones and bodies together, for every layer. A dynamic body is placed in
/// its parent, so a chain hangs from wherever its parent is now, and keeps its lengths.
class Poser {
 public:
  /// How a body and its bone move each other, at the character's bone scales.
  struct Binding {
    BoneOffset offset;
    Rigid bone_in_body;
    bool drives_position = true;
    bool drives_rotation = true;
  };

  /// Both must outlive it.
  Poser(const Model& model, const PoseGraph& graph);

  /// \name Written by the layer of bodies; one for each body
  /// \{
  [[nodiscard]] std::span<Binding> bindings() { return bindings_; }
  [[nodiscard]] std::span<Rigid> in_parents() { return in_parents_; }
  /// \}

  /// Poses what is in `order`. Driven bones are also written to `locals`, unless that is empty.
  void pose(const PoseOrder& order, const AnimatedPose& animated, std::span<Transform> locals = {});

  /// Poses the bones in `order` from the locals alone, and puts every body on its bone.
  void pose_unsimulated(const PoseOrder& order, const AnimatedPose& animated);

  /// Each is as it was last posed.
  [[nodiscard]] std::span<const BoneFrame> bones() const { return bones_; }
  [[nodiscard]] std::span<const Rigid> bodies() const { return bodies_; }

 private:
  [[nodiscard]] const BoneFrame& parent_frame(Index bone, const AnimatedPose& animated) const;
  [[nodiscard]] Rigid on_bone(Index body, const AnimatedPose& animated) const;
  [[nodiscard]] Rigid on_animated_bone(Index body, const AnimatedPose& animated);
  [[nodiscard]] Rigid on_parent(Index body, const BoneFrame& root) const;
  [[nodiscard]] Transform driven(Index body, const BoneFrame& parent, Transform local) const;

  const Model& model_;
  const PoseGraph& graph_;
  std::vector<Binding> bindings_;
  std::vector<Rigid> in_parents_;
  std::vector<BoneFrame> bones_;
  std::vector<Rigid> bodies_;
  std::vector<Index> ancestry_;
};

}  // namespace flounce
