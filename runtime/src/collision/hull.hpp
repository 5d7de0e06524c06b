#pragma once

#include <optional>
#include <span>

#include "collision/collider.hpp"

namespace flounce {

/// The convex hull of finite points, or nothing if they enclose no volume.
[[nodiscard]] std::optional<Hull> make_hull(std::span<const glm::vec3> points);

}  // namespace flounce
