#include "tissue/region.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

#include "collision/geodesics.hpp"
#include "model/point_search.hpp"

namespace flounce {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

/// Skin with less than this fraction of the greatest weight lies outside a region by bones.
constexpr float least_weight = 0.02F;

std::vector<glm::uvec3> welded_triangles(const RestSkin& skin) {
  std::vector<glm::uvec3> welded = skin.triangles;
  for (glm::uvec3& corners : welded) {
    for (int corner = 0; corner < 3; ++corner) {
      corners[corner] = skin.vertices[corners[corner]].place;
    }
  }
  return welded;
}

}  // namespace

Region::Region(RestSkin skin, const glm::vec3& middle, float radius)
    : skin_(std::move(skin)),
      welded_(welded_triangles(skin_)),
      fans_(triangles_by_corner(welded_, skin_.vertices.size())),
      middle_(middle),
      radius_(radius),
      least_rims_(skin_.vertices.size()) {}

Region::Region(RestSkin skin, const Model& model, std::span<const Index> bones)
    : Region(std::move(skin), glm::vec3(0.0F), infinity) {
  std::vector<float> weights(skin_.vertices.size());
  float greatest = 0.0F;
  for (const SkinVertex& vertex : skin_.vertices) {
    const Mesh& mesh = model.meshes[vertex.mesh];
    float weight = 0.0F;
    for (const Influence& influence : mesh.influences_of(vertex.index)) {
      if (std::ranges::find(bones, mesh.skin[influence.skin_bone].bone) != bones.end()) {
        weight += influence.weight;
      }
    }
    weights[vertex.place] = std::max(weights[vertex.place], weight);
    greatest = std::max(greatest, weight);
  }
  std::vector<Index> outside;
  for (Index place = 0; place < weights.size(); ++place) {
    const bool inside = weights[place] > least_weight * greatest;
    least_rims_[place] = inside ? 1.0F - weights[place] / greatest : 1.0F;
    if (!inside) {
      outside.push_back(place);
    }
  }
  // Weights may drop from 1 to 0 across one edge, so distance from the outside counts too.
  fade_toward(outside);
}

void Region::hold_seams(std::span<const glm::vec3> others) {
  const PointSearch search(others);
  std::vector<Index> seam;
  std::vector<Index> found;
  for (Index vertex = 0; vertex < skin_.vertices.size(); ++vertex) {
    if (skin_.vertices[vertex].place == vertex && rim(vertex) < 1.0F && on_open_edge(vertex)) {
      search.within(skin_.positions[vertex], weld_distance, found);
      if (!found.empty()) {
        seam.push_back(vertex);
      }
    }
  }
  fade_toward(seam);
}

// An edge with a triangle on each side names its far end twice.
bool Region::on_open_edge(Index place) const {
  std::vector<Index> ends;
  for (const Index triangle : fans_[place]) {
    for (int corner = 0; corner < 3; ++corner) {
      ends.push_back(welded_[triangle][corner]);
    }
  }
  return std::ranges::any_of(ends, [&](Index end) { return std::ranges::count(ends, end) == 1; });
}

void Region::fade_toward(std::span<const Index> edge) {
  const std::vector<float> distances = distances_along_edges(skin_.positions, welded_, fans_, edge);
  float farthest = weld_distance;
  for (Index place = 0; place < distances.size(); ++place) {
    if (distances[place] < infinity && rim(place) < 1.0F) {
      farthest = std::max(farthest, distances[place]);
    }
  }
  for (std::size_t place = 0; place < distances.size(); ++place) {
    least_rims_[place] = std::max(least_rims_[place], 1.0F - distances[place] / farthest);
  }
}

glm::vec3 Region::position(const SkinPoint& point) const {
  const glm::uvec3& triangle = skin_.triangles[point.triangle];
  return glm::mat3(skin_.positions[triangle.x], skin_.positions[triangle.y],
                   skin_.positions[triangle.z]) *
         point.corners;
}

glm::vec3 Region::outward(const SkinPoint& point) const {
  const glm::uvec3& triangle = skin_.triangles[point.triangle];
  const glm::mat3 normals(skin_.vertices[triangle.x].outward, skin_.vertices[triangle.y].outward,
                          skin_.vertices[triangle.z].outward);
  return direction_or(normals * point.corners, normals[0]);
}

float Region::rim(Index vertex) const {
  const float in_ball = glm::distance(skin_.positions[vertex], middle_) / radius_;
  return std::min(1.0F, std::max(in_ball, least_rims_[skin_.vertices[vertex].place]));
}

float Region::rim(const SkinPoint& point) const {
  // Summed as distances from 1, so that a triangle wholly outside gives exactly 1.
  float inside = 0.0F;
  for (int corner = 0; corner < 3; ++corner) {
    inside += (1.0F - least_rims_[welded_[point.triangle][corner]]) * point.corners[corner];
  }
  return std::min(1.0F, std::max(glm::distance(position(point), middle_) / radius_, 1.0F - inside));
}

bool Region::has_skin() const {
  return std::ranges::any_of(std::views::iota(Index{0}, static_cast<Index>(skin_.positions.size())),
                             [&](Index vertex) { return rim(vertex) < 1.0F; });
}

}  // namespace flounce
