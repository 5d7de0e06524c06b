#pragma once

#include <span>

#include "renderer/draw_list.hpp"

namespace flounce::editor {

/// Gives one shape's triangles normals that round its gentle folds and keep its sharp edges.
void smooth_normals(std::span<Triangle> triangles);

}  // namespace flounce::editor
