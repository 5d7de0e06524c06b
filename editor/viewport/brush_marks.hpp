#pragma once

#include "document/painting.hpp"
#include "flounce/character.hpp"
#include "renderer/marks.hpp"

// How paint and the brush are shown.
namespace flounce::editor {

/// The colours of one of the things that are painted.
struct PaintScale {
  Painted field = Painted::pins;
  float top = 1.0F;  ///< The value at its high end.

  /// The value that lies so far along it. Distances spread out near 0, where they matter most.
  [[nodiscard]] float value_at(float fraction) const;
  [[nodiscard]] glm::vec4 color_of(float value) const;
};

/// Colours a cloth by a map. Its pins show on any scale.
void add_paint(const Character& character, Index cloth, const PaintMap& map,
               const PaintScale& scale, const glm::dvec3& eye, Marks& marks);

/// A circle about a point in the world. `normal` and `radius` are in the model's axes.
void add_ring(const Character& character, const glm::dvec3& middle, const glm::vec3& normal,
              float radius, float opacity, Marks& marks);

}  // namespace flounce::editor
