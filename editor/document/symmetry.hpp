#pragma once

#include <string>
#include <vector>

#include "document/rest_pose.hpp"

namespace flounce::editor {

/// The name with its side changed, as in `Ear.L`, `LeftEar`, `l_ear`, `EarL2` or `左耳`. A name
/// with no side comes back as it is.
[[nodiscard]] std::string other_side(const std::string& name);

/// The plane between a model's left and right, and each bone's twin across it. The plane is the one
/// that the bones named for their sides suggest, else x = 0.
class Symmetry {
 public:
  /// `rest` must outlive it.
  explicit Symmetry(const RestPose& rest);

  [[nodiscard]] const RestPose& rest() const { return *rest_; }
  /// Reflects directions.
  [[nodiscard]] const glm::mat3& reflection() const { return reflection_; }
  [[nodiscard]] glm::vec3 across(const glm::vec3& point) const;

  /// By name, or else by place. A bone with no twin is its own.
  [[nodiscard]] Index twin(Index bone) const { return bone == no_index ? bone : twins_[bone]; }
  [[nodiscard]] std::string twin(const std::string& bone_name) const;

  /// The mirror image of a point in a bone's axes, in the axes of that bone's twin; m.
  [[nodiscard]] glm::vec3 across(const glm::vec3& point, const std::string& bone_name) const;

 private:
  void find_plane();
  [[nodiscard]] Index twin_by_place(Index bone) const;

  const RestPose* rest_;
  std::vector<Index> twins_;
  glm::mat3 reflection_{1.0F};
  glm::vec3 middle_{0.0F};  ///< A point of the plane.
};

}  // namespace flounce::editor
