#pragma once

#include "bake/figure_file.hpp"
#include "bake/recording.hpp"

namespace flounce {

/// Adds a basis to the mesh that holds a recording's group, after the targets that it has. `places`
/// are those of the group's meshes. The new targets weigh 0 at rest and in every older animation.
void add_morph_targets(FigureFile& file, const Model& model, const SoftRecording& recording,
                       std::span<const PrimitivePlace> places, const MorphBasis& basis,
                       const std::string& animation_name);

}  // namespace flounce
