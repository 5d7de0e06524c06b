#pragma once

#include "renderer/stage_drawing.hpp"

namespace flounce::editor {

/// Makes `swarms` show the stage's rain and snow, one for each set.
void fill_swarms(const Stage& stage, ParticleColoring coloring, std::vector<Swarm>& swarms);

}  // namespace flounce::editor
