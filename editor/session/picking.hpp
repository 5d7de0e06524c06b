#pragma once

#include <optional>

#include "renderer/stage_drawing.hpp"
#include "session/surface_hits.hpp"

// What lies under the pointer, on the edited character.
namespace flounce::editor {

struct Pick {
  std::optional<Part> part;
  Index bone = no_index;  ///< Of a bone, or of the skin.
  glm::dvec3 position{0.0};
};

/// Tries pivots, bones and shapes where they are shown, and then cloth and the skin, which stands
/// for the tissue or the body that moves it.
[[nodiscard]] std::optional<Pick> pick(const Stage& stage, const ViewOptions& shown,
                                       const Camera& camera, const glm::dvec2& pixel);

struct ClothVertex {
  Index cloth = 0;
  Index vertex = 0;
};

/// The vertex of a cloth that is drawn at the pixel, whatever lies in front of it.
[[nodiscard]] std::optional<ClothVertex> pick_cloth_vertex(const Stage& stage, const Camera& camera,
                                                           const glm::dvec2& pixel);

/// Likewise a point of the path.
[[nodiscard]] std::optional<Index> pick_path_point(const Stage& stage, const Camera& camera,
                                                   const glm::dvec2& pixel);

/// Likewise a place on the path's curve, as a progress.
[[nodiscard]] std::optional<double> pick_path_curve(const Stage& stage, const Camera& camera,
                                                    const glm::dvec2& pixel);

}  // namespace flounce::editor
