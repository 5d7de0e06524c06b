#pragma once

#include "bake/figure_file.hpp"

namespace flounce {

/// Adds the materials of a model that was not glTF, in their order, and their images.
void write_materials(FigureFile& file, const Model& model, const AllowedFolders& folders,
                     Diagnostics& diagnostics);

}  // namespace flounce
