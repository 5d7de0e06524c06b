#pragma once

#include "flounce/model.hpp"

namespace flounce {

/// The longest side of the box round a model's skin at rest, or round its bones if it has none; m.
[[nodiscard]] float rest_size(const Model& model);

}  // namespace flounce
