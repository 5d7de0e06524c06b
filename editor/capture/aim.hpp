#pragma once

#include <string>

#include "renderer/stage_drawing.hpp"

namespace flounce::editor {

/// A bone of the first character, by name or else by humanoid role. The error suggests a near one.
[[nodiscard]] Result<Index> find_aim(const LoadedScene& scene, const std::string& name);

/// The part of the first character that a bone stands for, such as a head with its ears and fringe
/// but not its long hair.
class Aim {
 public:
  /// Measures it in the present frame.
  Aim(const Stage& stage, Index bone);

  /// Holds the part, wherever the bone has taken it.
  [[nodiscard]] Ball ball(const Stage& stage) const;

 private:
  Index bone_;
  glm::dvec3 center_{0.0};  ///< In the bone's space.
  double radius_ = 0.15;    ///< In the model's; m. A bone that moves no skin keeps this.
};

}  // namespace flounce::editor
