#pragma once

#include <string>
#include <vector>

#include "flounce/character.hpp"

namespace flounce {

/// A mesh of the source file with all its primitives, or a cloth's grid, in model space.
struct MovedSurface {
  std::string name;
  std::vector<glm::vec3> positions;
  std::vector<glm::uvec3> triangles;
};

/// Each surface that tissue or cloth moves, as it is shown. `bones` are the pose's model matrices.
[[nodiscard]] std::vector<MovedSurface> moved_surfaces(const Character& character,
                                                       std::span<const glm::mat4> bones,
                                                       std::span<const float> morph_weights);

}  // namespace flounce
