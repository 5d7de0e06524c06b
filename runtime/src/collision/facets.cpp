#include "collision/facets.hpp"

#include "base/portable_math.hpp"
#include "collision/shapes/shapes_inl.hpp"

namespace flounce {
namespace {

/// Turns points of a generatrix about Y, by whole sides.
class Lathe {
 public:
  explicit Lathe(int sides) {
    for (int side = 0; side < sides; ++side) {
      const float angle = 2.0F * pi * static_cast<float>(side) / static_cast<float>(sides);
      circle_[side] = {portable::sin(angle), portable::cos(angle)};
    }
    circle_[sides] = circle_[0];
  }

  glm::vec3 operator()(const glm::vec2& point, int side) const {
    return {circle_[side].x * point.x, point.y, circle_[side].y * point.x};
  }

 private:
  std::array<glm::vec2, most_sides + 1> circle_{};
};

/// False for the flank of a shape with no height, whose ends differ only by rounding.
bool has_length(const glm::vec2& from, const glm::vec2& to) {
  return glm::distance(from, to) > 1e-6F * glm::length(from);
}

}  // namespace

void visit_facets(const Geometry& geometry, int sides, const FacetVisitor& visit) {
  HWY_NAMESPACE::shapes::visit_shape(geometry,
                                     [&](const auto& shape) { shape.visit_facets(sides, visit); });
}

void visit_edges(const Geometry& geometry, int sides, const EdgeVisitor& visit) {
  HWY_NAMESPACE::shapes::visit_shape(geometry,
                                     [&](const auto& shape) { shape.visit_edges(sides, visit); });
}

void visit_rectangle(const glm::vec3& middle, const glm::vec3& u, const glm::vec3& v,
                     const FacetVisitor& visit) {
  visit({middle - u - v, middle + u - v, middle + u + v});
  visit({middle - u - v, middle + u + v, middle - u + v});
}

Generatrix Generatrix::round(const glm::vec2& lower, const glm::vec2& upper, float sine,
                             int sides) {
  // Each arc runs from its pole to the tangent, and takes its part of half a circle's sides.
  const float lower_arc = portable::acos(sine);
  const int lower_pieces =
      std::clamp(static_cast<int>(std::lround(lower_arc / (2.0F * pi) * static_cast<float>(sides))),
                 1, sides / 2 - 1);
  const int upper_pieces = sides / 2 - lower_pieces;
  Generatrix generatrix{.flank = static_cast<std::size_t>(lower_pieces)};
  for (int piece = 0; piece <= lower_pieces; ++piece) {
    const float angle = lower_arc * static_cast<float>(piece) / static_cast<float>(lower_pieces);
    generatrix.points[generatrix.count++] = {lower.x * portable::sin(angle),
                                             lower.y - lower.x * portable::cos(angle)};
  }
  for (int piece = upper_pieces; piece >= 0; --piece) {
    const float angle =
        (pi - lower_arc) * static_cast<float>(piece) / static_cast<float>(upper_pieces);
    generatrix.points[generatrix.count++] = {upper.x * portable::sin(angle),
                                             upper.y + upper.x * portable::cos(angle)};
  }
  return generatrix;
}

void Generatrix::visit_facets(int sides, const FacetVisitor& visit) const {
  const Lathe turned(sides);
  for (std::size_t level = 0; level + 1 < count; ++level) {
    const glm::vec2& low = points[level];
    const glm::vec2& high = points[level + 1];
    if (!has_length(low, high)) {
      continue;
    }
    for (int side = 0; side < sides; ++side) {
      if (level > 0) {
        visit({turned(low, side), turned(low, side + 1), turned(high, side + 1)});
      }
      if (level + 2 < count) {
        visit({turned(low, side), turned(high, side + 1), turned(high, side)});
      }
    }
  }
}

void Generatrix::visit_edges(int sides, const EdgeVisitor& visit) const {
  const Lathe turned(sides);
  for (std::size_t level = 0; level + 1 < count; ++level) {
    for (int side = 0; side < sides && has_length(points[level], points[level + 1]);
         side += sides / 4) {
      visit(turned(points[level], side), turned(points[level + 1], side));
    }
  }
  const std::size_t last_ring = has_length(points[flank], points[flank + 1]) ? flank + 1 : flank;
  for (std::size_t ring = flank; ring <= last_ring; ++ring) {
    for (int side = 0; side < sides; ++side) {
      visit(turned(points[ring], side), turned(points[ring], side + 1));
    }
  }
}

}  // namespace flounce
