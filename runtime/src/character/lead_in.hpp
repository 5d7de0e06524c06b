#pragma once

#include <array>
#include <bitset>
#include <span>
#include <vector>

#include "character/input_sample.hpp"
#include "character/weights.hpp"

namespace flounce {

/// One bit for each of layer_kinds.
using LayerSet = std::bitset<layer_kinds.size()>;

/// The poses that lead from the one on which a layer last stepped to the present one. Were a leg
/// put in its new place at once, it could land on the far side of a skirt, and stay there.
class LeadIn {
 public:
  /// Bounds the cost of a start, in steps.
  static constexpr int max_steps = 32;

  /// The blueprint must outlive it.
  explicit LeadIn(const BlueprintData& blueprint);

  /// So many of the last props are the bodies of an accessory's wearer, which are led in too.
  void set_worn_count(std::size_t count);

  /// These layers stay on the sample's pose, unless they are already held on an earlier one.
  void hold(LayerSet layers, const InputSample& sample);
  /// Every layer has been put in its rest shape. `worn` is where the wearer's bodies would be at
  /// rest, in the world; or empty, for where they are.
  void hold_at_rest(const InputSample& sample, std::span<const Place> worn);
  [[nodiscard]] bool holds(std::size_t layer) const { return is_held_[layer]; }

  /// Lets go of those among `layers` that are held on one pose, and gives them. They are to be led
  /// from there to `goal`.
  [[nodiscard]] LayerSet release(LayerSet layers, const InputSample& goal);

  /// How many steps it takes to lead a layer to `goal` without a collider passing through it.
  /// `scale` is the character's.
  [[nodiscard]] int steps_to(std::size_t layer, const InputSample& goal, double scale) const;

  /// Poses the sample that fraction of the way from the layer's pose to the goal. At 1 it is
  /// exactly on it.
  void pose(std::size_t layer, float fraction, InputSample& sample) const;

  void transfer(Archive& archive);

 private:
  struct Pose {
    std::vector<Rigid> bones;  ///< Each kinematic one in its parent.
    Place root;                ///< In the world, as are the worn bodies.
    std::vector<Place> worn;   ///< At most as many as `goal_`'s; empty if they are not known.
  };

  void read(const InputSample& sample, Pose& pose) const;
  /// In strides.
  [[nodiscard]] float bones_travel(const Pose& from, const InputSample& goal) const;
  [[nodiscard]] static float worn_travel(const Pose& from, const InputSample& goal, double scale);

  const Model& model_;
  const KinematicSkeleton& skeleton_;
  std::array<bool, layer_kinds.size()> is_held_{};
  std::array<Pose, layer_kinds.size()> poses_;
  Pose goal_;
};

}  // namespace flounce
