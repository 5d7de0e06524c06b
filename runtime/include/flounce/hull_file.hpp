#pragma once

#include <filesystem>
#include <vector>

#include "flounce/diagnostics.hpp"
#include "flounce/glm.hpp"

namespace flounce {

/// Reads the vertices of an OBJ file, in metres, for a convex hull. The result is the caller's, and
/// it may run on any threads at once.
[[nodiscard]] Result<std::vector<glm::vec3>> load_hull_points(const std::filesystem::path& file);

}  // namespace flounce
