#pragma once

#include "bake/figure_file.hpp"

// What cloth changes in a file, apart from its motion.
namespace flounce {

/// Puts a subdivided mesh in place of the original's primitive, with all its attributes and
/// targets.
void subdivide_primitive(FigureFile& file, const GltfDocument& original, const SoftMesh& soft);

/// Adds a grid as a mesh of its own, with a plain material.
[[nodiscard]] PrimitivePlace add_grid(FigureFile& file, const Mesh& grid);

/// Gives a primitive a material that is drawn from both sides, as cloth is.
void show_both_sides(FigureFile& file, const PrimitivePlace& place);

}  // namespace flounce
