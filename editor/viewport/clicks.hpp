#pragma once

#include "renderer/stage_drawing.hpp"

// What each tool does with a click at a pixel. Those that give false have found nothing there.

namespace flounce::editor {

class Workspace;

/// Selects what is shown there; with `extend`, adds it to the selection or takes it out.
void select_at(Workspace& workspace, const ViewOptions& shown, const Camera& camera,
               const glm::dvec2& pixel, bool extend);

bool add_tissue_at(Workspace& workspace, const Camera& camera, const glm::dvec2& pixel);

bool toggle_pin_at(Workspace& workspace, const Camera& camera, const glm::dvec2& pixel);

/// On the curve, the point goes there. Elsewhere it comes after the selected point, or the last,
/// and at the same height.
void add_path_point_at(Workspace& workspace, const Camera& camera, const glm::dvec2& pixel);

}  // namespace flounce::editor
