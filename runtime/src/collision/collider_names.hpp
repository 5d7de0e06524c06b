#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "flounce/body.hpp"
#include "flounce/diagnostics.hpp"
#include "flounce/index.hpp"

namespace flounce {

/// The shaped bodies that a part's `colliders` name, themselves or by group; all, if it has none.
/// Reports a name that is neither, under the part's `path`.
[[nodiscard]] std::vector<Index> find_colliders(
    const std::optional<std::vector<std::string>>& names, std::span<const Body> bodies,
    const std::string& path, Diagnostics& diagnostics);

}  // namespace flounce
