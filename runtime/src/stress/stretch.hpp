#pragma once

#include "stress/finding.hpp"
#include "stress/outlines.hpp"

namespace flounce::stress {

/// Finds constraints that give way, and strands, tissue and cloth that grow far too long.
class StretchWatch {
 public:
  /// Both must outlive this, and be at rest. `size` is the model's; m.
  StretchWatch(const Character& character, const Outlines& outlines, double size);

  /// Adds what the present frame shows.
  void observe(Findings& findings);

 private:
  [[nodiscard]] glm::vec3 offset_of(Index constraint) const;
  [[nodiscard]] Finding opening_of(Index constraint) const;
  [[nodiscard]] float strain_of_lines(const Outline& outline);
  [[nodiscard]] float strain_of_tissue(Index tissue);

  const Character* character_;
  const Outlines* outlines_;
  float size_;
  std::vector<glm::vec3> rest_offsets_;  ///< Of each constraint's frame b, in its frame a; m.

  // Room to work in, kept between frames.
  std::vector<SoftJointState> joints_;
  std::vector<glm::vec3> targets_;
};

}  // namespace flounce::stress
