#pragma once

#include <cstdint>
#include <vector>

#include "flounce/blueprint.hpp"

// Turning the path of a brush into a cloth's strokes.
namespace flounce::editor {

enum class BrushMode : std::uint8_t { paint, erase, smooth };

struct BrushSettings {
  Painted paints = Painted::pins;
  BrushMode mode = BrushMode::paint;
  float radius = 0.06F;  ///< m.
  float strength = 1.0F;
  float max_distance = 0.02F;  ///< m.
  float softness = 1.0F;
  bool mirror = true;
};

/// One of the things that are painted, at each vertex of a cloth.
class PaintMap {
 public:
  /// As the blueprint's cloth has it.
  PaintMap(const Blueprint& blueprint, Index cloth, Painted field);

  [[nodiscard]] float at(Index vertex) const { return values_[slots_[vertex]]; }

  /// The cloth's vertex that is nearest to a point at rest, or no_index if none is within `reach`.
  [[nodiscard]] Index vertex_near(const glm::vec3& point, float reach) const;

  /// Paints along a path at rest, and gives the stroke; or nothing if that changed nothing.
  std::optional<BrushStroke> paint(std::span<const glm::vec3> path, const BrushSettings& brush);

 private:
  [[nodiscard]] float mean_near(const glm::vec3& point, float radius) const;

  // Vertices that only share the cloth's mesh are left out, as they are most of a body's.
  std::vector<Index> slots_;  ///< For each vertex, its place in the lists below.
  std::vector<Index> vertices_;
  std::vector<glm::vec3> places_;
  std::vector<float> unpainted_;
  std::vector<float> values_;
};

}  // namespace flounce::editor
