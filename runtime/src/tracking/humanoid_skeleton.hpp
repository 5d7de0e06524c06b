#pragma once

#include <array>
#include <memory>

#include "assets/clips/follower_pose.hpp"

namespace flounce {

/// The length of humanoid_roles(). A role's index is its place there, and the hips' is 0.
inline constexpr std::size_t role_count = 55;
template <typename Value>
using ForEachRole = std::array<Value, role_count>;

/// no_index for a name that is no role's.
[[nodiscard]] Index find_role(std::string_view name);

/// A body in the T-pose's axes, whatever the model.
struct NormalizedPose {
  ForEachRole<glm::quat> rotations{};  ///< Each role in its parent.
  glm::vec3 hips_offset{0.0F};         ///< From rest; m.
};

/// Turns normalized poses into one model's own, and back. It allocates only as it is made.
class HumanoidSkeleton {
 public:
  HumanoidSkeleton(const ModelFile& file, Humanoid roles);
  HumanoidSkeleton(const HumanoidSkeleton&) = delete;
  HumanoidSkeleton& operator=(const HumanoidSkeleton&) = delete;
  ~HumanoidSkeleton() = default;

  /// The model at rest.
  [[nodiscard]] const Figure& figure() const { return figure_; }
  /// Whether its file names its roles, as a VRM does.
  [[nodiscard]] bool is_declared() const { return is_declared_; }
  /// no_index for a role that the model lacks.
  [[nodiscard]] Index bone(Index role) const { return bones_[role]; }
  /// In the T-pose, from the nearest role above that the model has, or from the origin; m.
  [[nodiscard]] const glm::vec3& offset(Index role) const { return offsets_[role]; }

  /// Both take a transform for every bone.
  [[nodiscard]] NormalizedPose read(std::span<const Transform> pose);
  /// Writes over `pose`, and runs the model's rules on it.
  void write(const NormalizedPose& body, std::span<const float> morph_weights,
             std::span<Transform> pose);

 private:
  std::shared_ptr<const Model> model_;
  Humanoid roles_;
  bool is_declared_;
  Figure figure_;
  Followers followers_;  ///< Their leaders are roles.
  std::vector<Index> ruled_bones_;
  ForEachRole<Index> parents_{};
  ForEachRole<Index> bones_{};
  ForEachRole<glm::vec3> offsets_{};

  FollowerPose follower_pose_;
  std::vector<BoneFrame> frames_;
};

}  // namespace flounce
