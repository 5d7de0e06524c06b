#pragma once

#include "renderer/stage_drawing.hpp"

namespace flounce::editor {

/// Adds the overlays that `options` ask for. What they select is taken to be this character's.
void add_rig_marks(const Character& character, const ViewOptions& options, Marks& marks);

/// Where each of the character's bones is in the world.
[[nodiscard]] std::vector<glm::dvec3> bone_places(const Character& character);

}  // namespace flounce::editor
