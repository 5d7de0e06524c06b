#pragma once

#include <array>
#include <bitset>
#include <span>
#include <vector>

#include "base/archive.hpp"
#include "character/weights.hpp"

namespace flounce {

/// One bit for each of layer_kinds.
using LayerSet = std::bitset<layer_kinds.size()>;

/// The poses that lead from the one on which a layer last stepped to the present one. Were a leg
/// put in its new place at once, it could land on the far side of a skirt, and stay there.
class LeadIn {
 public:
  /// Bounds the cost of a start, in steps.
  static constexpr int most_steps = 32;

  /// The blueprint must outlive it.
  explicit LeadIn(const BlueprintData& blueprint);

  /// These layers stay on the pose, unless they are already held on an earlier one.
  void hold(LayerSet layers, std::span<const Transform> locals);
  /// Every layer has been put in its rest shape.
  void hold_at_rest();
  [[nodiscard]] LayerSet held() const;

  /// Lets go of those among `layers` that are held on one pose, and gives them. They are to be led
  /// from there to `goal`.
  [[nodiscard]] LayerSet release(LayerSet layers, std::span<const Transform> goal);

  /// How many steps it takes to lead a layer to `goal` without a collider passing through it.
  [[nodiscard]] int steps_to(std::size_t layer, std::span<const Transform> goal) const;

  /// Poses the kinematic bones that fraction of the way from the layer's pose to the goal. At 1
  /// they are exactly on it.
  void pose(std::size_t layer, float fraction, std::span<Transform> locals) const;

  void transfer(Archive& archive);

 private:
  using Pose = std::vector<Rigid>;  ///< Each kinematic bone in its parent.

  void read(std::span<const Transform> locals, Pose& pose) const;

  const Model& model_;
  const KinematicSkeleton& skeleton_;
  std::array<bool, layer_kinds.size()> is_held_{};
  std::array<Pose, layer_kinds.size()> poses_;
  Pose goal_;
};

}  // namespace flounce
