#pragma once

#include "flounce/model.hpp"

namespace flounce {

/// A model that is larger is taken to be in other units; m.
inline constexpr float largest_avatar = 20.0F;

/// Every mesh's vertices at rest, in the model's space; m.
[[nodiscard]] std::vector<glm::vec3> rest_vertices(const Model& model);
/// Likewise, every bone's origin.
[[nodiscard]] std::vector<glm::vec3> rest_joints(const Model& model);

/// The longest side of the box round a model's skin at rest, or round its bones if it has none; m.
[[nodiscard]] float rest_size(const Model& model);

}  // namespace flounce
