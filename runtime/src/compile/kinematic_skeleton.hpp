#pragma once

#include <span>
#include <vector>

#include "base/math.hpp"
#include "flounce/index.hpp"
#include "flounce/transform.hpp"

namespace flounce {

struct BlueprintData;

struct KinematicBone {
  Index bone = 0;
  Index parent = no_index;       ///< Its place in the same list.
  glm::vec3 parent_scale{1.0F};  ///< At rest, which makes metres of its position.
  bool is_anchor = false;        ///< A simulated part hangs from it.
  bool moves_anchor = false;     ///< It is an anchor, or above one.
  bool moves_all = false;        ///< The whole rig rides it, so it turns no part against another.
};

/// The bones through which the animation moves a rig: those that its parts hang from or hit, and
/// all above them.
struct KinematicSkeleton {
  std::vector<KinematicBone> bones;  ///< In the model's order.
  float size = 0.0F;                 ///< The longest side of the model and its rig at rest; m.
  bool has_colliders = false;

  /// Places each of `bones` in the model, at the scales of the rest pose.
  void place(std::span<const Transform> locals, std::span<Rigid> placed) const;
};

/// Needs every other part of the blueprint. `model_size` is rest_size's; m.
[[nodiscard]] KinematicSkeleton find_kinematic_skeleton(const BlueprintData& data,
                                                        float model_size);

}  // namespace flounce
