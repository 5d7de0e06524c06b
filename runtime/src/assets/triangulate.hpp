#pragma once

#include <span>
#include <vector>

#include "flounce/glm.hpp"
#include "flounce/index.hpp"

namespace flounce {

/// Adds the triangles of a polygon, by ear clipping. A convex one is a fan about its first corner.
void triangulate(std::vector<Index> polygon, std::span<const glm::vec3> positions,
                 std::vector<glm::uvec3>& triangles);

}  // namespace flounce
