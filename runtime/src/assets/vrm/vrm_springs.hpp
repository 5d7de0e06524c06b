#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "flounce/model.hpp"
#include "flounce/rig.hpp"

// The spring bones of either version of VRM, in glTF's axes and in metres, with every index valid.
// Each `path` is a part's place in the file, for warnings.
namespace flounce {

/// A step of 1/60 s adds gravityPower/60 to a tip's move: 60·gravityPower m/s², or 6 gravities.
inline constexpr float gravities_per_power = 6.0F;

inline constexpr float leaf_tip_length = 0.07F;  ///< VRM 0.x adds it to every leaf; m.

/// What a bone's scale does to a radius. As in UniVRM, the greatest of the three counts.
[[nodiscard]] inline float radius_scale(const glm::vec3& bone_scale) {
  constexpr float unscaled = 1e-5F;  // Rounding leaves a bone of scale 1 this near to it.
  const float scale = std::max({bone_scale.x, bone_scale.y, bone_scale.z});
  return std::abs(scale - 1.0F) < unscaled ? 1.0F : scale;
}

struct VrmCollider {
  std::string path;
  Index bone = 0;
  ShapeType type = ShapeType::sphere;
  glm::vec3 offset{0.0F};  ///< In the bone's space, so its scale applies.
  glm::vec3 tail{0.0F};    ///< A capsule's other end, likewise.
  glm::vec3 normal{0.0F};  ///< A plane's, likewise.
  float radius = 0.0F;     ///< Likewise.
  bool inside = false;
};

struct VrmColliderGroup {
  std::string name;  ///< May be empty.
  std::vector<Index> colliders;
};

struct VrmJoint {
  std::string path;
  Index bone = 0;
  float stiffness = 1.0F;
  float drag = 0.5F;
  float gravity_scale = 0.0F;
  glm::vec3 gravity_direction{0.0F, -1.0F, 0.0F};  ///< Of unit length.
  float radius = 0.0F;                             ///< In the bone's space.
  float max_angle = 180.0F;                        ///< Degrees.
  float max_pitch = 180.0F;
  float max_yaw = 90.0F;
  glm::quat limit_rotation{1.0F, 0.0F, 0.0F, 0.0F};
};

struct VrmSpring {
  std::string path;
  std::string name;  ///< May be empty.
  std::vector<VrmJoint> joints;
  std::vector<Index> groups;
  Index center = no_index;
};

struct VrmSprings {
  /// As in VRM 0.x: each joint stands for itself and every bone below it. Otherwise a spring's
  /// joints are one chain, and the last is only a tip.
  bool joints_are_roots = false;
  std::vector<VrmCollider> colliders;
  std::vector<VrmColliderGroup> groups;
  std::vector<VrmSpring> springs;
  bool scales_radii = true;

  /// A radius in a bone's space, in metres.
  [[nodiscard]] float scaled_radius(float radius, const glm::vec3& bone_scale) const {
    return scales_radii ? std::min(radius * radius_scale(bone_scale), 1e4F) : radius;
  }
};

/// Strands and kinematic bodies that move as the springs do. What is left out gets a warning.
[[nodiscard]] Rig to_rig(const VrmSprings& springs, const Model& model, Diagnostics& warnings);

}  // namespace flounce
