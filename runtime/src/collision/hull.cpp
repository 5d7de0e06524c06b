#include "collision/hull.hpp"

#include <LinearMath/btConvexHullComputer.h>
#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "collision/bullet_math.hpp"

namespace flounce {
namespace {

/// Sums over the tetrahedra that join each triangle of a closed surface to the origin.
struct VolumeIntegrals {
  double volume = 0.0;
  glm::dvec3 first{0.0};   // ∫ x dV
  glm::dvec3 second{0.0};  // ∫ x² dV

  void add(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
    const double piece = glm::dot(a, glm::cross(b, c)) / 6.0;
    volume += piece;
    first += piece * (a + b + c) / 4.0;
    second += piece * (a * a + b * b + c * c + a * b + b * c + c * a) / 10.0;
  }
};

std::optional<Hull> solid_hull(std::span<const glm::vec3> points) {
  if (points.size() < 4) {
    return std::nullopt;
  }
  btConvexHullComputer computer;
  computer.compute(&points.front().x, sizeof(glm::vec3), static_cast<int>(points.size()), 0.0F,
                   0.0F);

  // Bullet rounds its vertices to a grid, so take the points that they came from.
  Hull hull;
  float width = 0.0F;
  for (int vertex = 0; vertex < computer.vertices.size(); ++vertex) {
    hull.vertices.push_back(points[computer.original_vertex_index[vertex]]);
    width = std::max(width, glm::distance(hull.vertices.back(), hull.vertices.front()));
  }

  for (int index = 0; index < computer.edges.size(); ++index) {
    const btConvexHullComputer::Edge& edge = computer.edges[index];
    if (edge.getSourceVertex() < edge.getTargetVertex()) {
      hull.edges.emplace_back(edge.getSourceVertex(), edge.getTargetVertex());
    }
  }

  VolumeIntegrals integrals;
  double area = 0.0;
  for (int face = 0; face < computer.faces.size(); ++face) {
    const btConvexHullComputer::Edge* first = &computer.edges[computer.faces[face]];
    const glm::dvec3 corner = hull.vertices[first->getSourceVertex()];
    glm::dvec3 normal(0.0);
    for (const auto* edge = first->getNextEdgeOfFace(); edge != first;
         edge = edge->getNextEdgeOfFace()) {
      const glm::dvec3 from = hull.vertices[edge->getSourceVertex()];
      const glm::dvec3 to = hull.vertices[edge->getTargetVertex()];
      normal += glm::cross(from - corner, to - corner);
      integrals.add(corner, from, to);
      if (edge->getTargetVertex() != first->getSourceVertex()) {
        hull.triangles.emplace_back(first->getSourceVertex(), edge->getSourceVertex(),
                                    edge->getTargetVertex());
      }
    }
    if (const double size = glm::length(normal); size > 1e-8 * width * width) {
      hull.planes.emplace_back(normal / size, -glm::dot(normal, corner) / size);
      area += size / 2.0;
    }
  }

  constexpr double flattest = 1e-4;  // Mean thickness over width.
  if (!(2.0 * integrals.volume > flattest * width * area) || hull.planes.size() < 4) {
    return std::nullopt;
  }
  hull.volume = static_cast<float>(integrals.volume);
  hull.centroid = integrals.first / integrals.volume;
  hull.second_moments = integrals.second / integrals.volume;
  return hull;
}

}  // namespace

std::shared_ptr<const Hull> make_hull(std::span<const glm::vec3> points, const std::string& path,
                                      Diagnostics& diagnostics) {
  std::optional<Hull> hull = solid_hull(points);
  if (!hull) {
    diagnostics.error(path, "the hull is flat: its points must enclose a volume");
    return nullptr;
  }
  constexpr std::size_t most_vertices = 40;
  if (hull->vertices.size() > most_vertices) {
    diagnostics.warning(
        path, fmt::format("the hull has {} vertices; more than {} are slow, and seldom look better",
                          hull->vertices.size(), most_vertices));
  }
  return std::make_shared<const Hull>(std::move(*hull));
}

}  // namespace flounce
