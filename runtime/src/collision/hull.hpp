#pragma once

#include <memory>
#include <span>
#include <string>

#include "collision/collider.hpp"
#include "flounce/diagnostics.hpp"

namespace flounce {

/// The convex hull of finite points; or null, and an error at `path`, if they enclose no volume.
[[nodiscard]] std::shared_ptr<const Hull> make_hull(std::span<const glm::vec3> points,
                                                    const std::string& path,
                                                    Diagnostics& diagnostics);

}  // namespace flounce
