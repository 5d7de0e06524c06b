#pragma once

#include <array>
#include <functional>

#include "collision/collider.hpp"

// Tessellation: a shape as triangles or as a wireframe, in its own axes.
namespace flounce {

/// Anticlockwise, seen from outside.
using Facet = std::array<glm::vec3, 3>;
using FacetVisitor = std::function<void(const Facet&)>;
using EdgeVisitor = std::function<void(const glm::vec3& from, const glm::vec3& to)>;

/// A circle is cut into a multiple of four `sides`, up to this many. Shapes are drawn with it.
inline constexpr int most_sides = 24;

/// Every vertex lies on the shape. To allocate nothing, pass a visitor by std::ref.
void visit_facets(const Geometry& geometry, int sides, const FacetVisitor& visit);
void visit_edges(const Geometry& geometry, int sides, const EdgeVisitor& visit);

/// The two facets with corners at `middle` ± u ± v, which face along u × v.
void visit_rectangle(const glm::vec3& middle, const glm::vec3& u, const glm::vec3& v,
                     const FacetVisitor& visit);

/// Twice the signed area of a facet's shadow along a unit direction; m².
[[nodiscard]] inline float twice_shadow(const Facet& facet, const glm::vec3& direction) {
  return glm::dot(glm::cross(facet[1] - facet[0], facet[2] - facet[0]), direction);
}

/// The outline of a solid of revolution about Y.
struct Generatrix {
  /// Radius and height, from the lower pole to the upper.
  std::array<glm::vec2, most_sides / 2 + 2> points{};
  std::size_t count = 0;
  std::size_t flank = 0;  ///< The straight side runs from this point to the next.

  /// Two arcs, each given as its radius and the height of its centre, and the tangent that joins
  /// them. Its radius grows by `sine` for each metre along it.
  [[nodiscard]] static Generatrix round(const glm::vec2& lower, const glm::vec2& upper, float sine,
                                        int sides);

  void visit_facets(int sides, const FacetVisitor& visit) const;
  /// Four meridians, and a ring at each end of the flank.
  void visit_edges(int sides, const EdgeVisitor& visit) const;
};

}  // namespace flounce
