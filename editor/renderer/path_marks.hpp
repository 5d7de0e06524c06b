#pragma once

#include "renderer/stage_drawing.hpp"

namespace flounce::editor {

/// A route is drawn as so many straight lines for each segment.
inline constexpr int lines_a_segment = 24;

/// The ends of those lines, evenly spaced in progress.
[[nodiscard]] std::vector<glm::dvec3> curve_of(const Route& route);

/// The curves of all the paths that characters and props follow.
[[nodiscard]] std::vector<glm::dvec3> path_points(const Stage& stage);

/// Adds the paths and the axes along them, if `options` ask for them.
void add_path_marks(const Stage& stage, const ViewOptions& options, DrawList& list);

}  // namespace flounce::editor
