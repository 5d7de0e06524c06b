#pragma once

#include "renderer/stage_drawing.hpp"

namespace flounce::editor {

/// Makes `batches` show the stage's rain and snow, one for each set.
void fill_particle_batches(const Stage& stage, ParticleColoring coloring,
                           std::vector<ParticleBatch>& batches);

}  // namespace flounce::editor
