#pragma once

#include "cloth/cloth_layout.hpp"
#include "cloth/cloth_surface.hpp"

namespace flounce {

/// Pins and frees vertices, over what the cloth's `bones` and `pins` chose.
void paint_pins(std::span<const BrushStroke> strokes, ClothSurface& surface);

/// Fills in `paint`, once the particles are there.
void paint_particles(std::span<const BrushStroke> strokes, ClothLayout& layout);

}  // namespace flounce
