#pragma once

#include "assets/clips/figure.hpp"
#include "assets/clips/foot_planting.hpp"

namespace flounce {

/// A humanoid's clip, sampled in the T-pose's axes.
class SourceMotion {
 public:
  /// `is_declared` is for a format that fixes the rest pose, the floor and the origin, as VRMA and
  /// VMD do. In any other they are found from the clip.
  SourceMotion(const Figure& at_rest, const Clip& clip, bool is_declared);

  [[nodiscard]] const Figure& figure() const { return figure_; }
  [[nodiscard]] std::span<const float> times() const { return times_; }

  /// Each bone's position at one of those times, and its turn from the T-pose.
  [[nodiscard]] std::vector<Rigid> pose_at(std::size_t key) const;

  /// In a pose from pose_at, and lifted out of the floor. This and the next need a figure with
  /// legs.
  [[nodiscard]] FootPose foot_in(std::span<const Rigid> pose, std::size_t side) const;
  /// The height of the ankle of a foot that stands flat on the floor.
  [[nodiscard]] float standing_ankle_height() const { return standing_ankle_height_; }

 private:
  [[nodiscard]] std::vector<BoneFrame> frames_at(float time) const;
  [[nodiscard]] FootPose measured_foot(std::span<const Rigid> pose, std::size_t side) const;
  void skip_calibration_frame();
  void find_world_axes();
  void flatten_feet();
  void find_floor(const Figure& at_rest, bool is_declared);

  const Clip& clip_;
  Figure figure_;
  std::vector<float> times_;
  float start_ = 0.0F;             ///< Earlier times show the pose at this one; s.
  glm::quat world_ = no_rotation;  ///< Takes the axes that the clip moves in to the T-pose's.
  std::array<glm::vec3, 2> toes_{};
  float standing_ankle_height_ = 0.0F;
  std::vector<float> floor_errors_;  ///< At each time, how far the feet stand above the floor.
};

/// From an ankle to its toes, in the T-pose.
[[nodiscard]] glm::vec3 toe_offset(const Figure& figure, const std::string& side);

/// `ankle` is the foot's position and its turn from the T-pose.
[[nodiscard]] FootPose foot_pose(const Rigid& ankle, const glm::vec3& toe_offset,
                                 float standing_ankle_height);

}  // namespace flounce
