#include "tissue/spread.hpp"

#include <algorithm>

#include "collision/triangle.hpp"
#include "model/point_search.hpp"

namespace flounce {
namespace {

constexpr int relaxation_passes = 20;
constexpr float rival_reach = 1.7F;  // In spacings: how far off a joint can take another's samples.

/// A triangle, or a part of one.
struct Patch {
  Index triangle = 0;
  glm::mat3 corners{1.0F};  ///< Each column holds one corner's barycentric weights.
  float area = 0.0F;
};

glm::mat3 corners_of(const Region& region, Index triangle) {
  const RestSkin& skin = region.skin();
  const glm::uvec3& vertices = skin.triangles[triangle];
  return {skin.positions[vertices.x], skin.positions[vertices.y], skin.positions[vertices.z]};
}

/// No shorter edge is halved; m. Rounding would keep a vast triangle's parts from ever shrinking.
float finest_edge(const Region& region, const glm::mat3& corners) {
  const glm::vec3 furthest = glm::max(glm::abs(corners[0]), glm::abs(corners[1]));
  const glm::vec3 rounding = 1e-5F * glm::max(furthest, glm::abs(corners[2]));
  return std::max(
      {region.radius() / 8.0F, 10.0F * weld_distance, rounding.x, rounding.y, rounding.z});
}

/// Keeps what is within the region, halving patches that straddle the ball's edge.
void clip(const Region& region, Patch patch, std::vector<Patch>& patches) {
  const glm::mat3 corners = corners_of(region, patch.triangle);
  const glm::mat3 points = corners * patch.corners;
  const glm::vec3 edges(glm::distance(points[0], points[1]), glm::distance(points[1], points[2]),
                        glm::distance(points[2], points[0]));
  int from = edges.y > edges.x ? 1 : 0;
  from = edges.z > edges[from] ? 2 : from;
  const glm::vec3 middle(1.0F / 3.0F);
  const float from_edge = glm::distance(points * middle, region.middle()) - region.radius();
  if (std::abs(from_edge) < edges[from] && edges[from] > finest_edge(region, corners) &&
      std::isfinite(edges[from])) {
    const int to = (from + 1) % 3;
    Patch other = patch;
    patch.corners[from] = other.corners[to] = (patch.corners[from] + patch.corners[to]) * 0.5F;
    clip(region, patch, patches);
    clip(region, other, patches);
  } else if (region.rim({patch.triangle, patch.corners * middle}) < 1.0F) {
    patch.area = 0.5F * glm::length(doubled_area(points));
    patches.push_back(patch);
  }
}

/// Enough to find the middle of each joint's share of the skin, and fewer when joints are many.
std::size_t samples_per_joint(std::size_t joints) {
  return std::max(std::clamp<std::size_t>(500'000 / joints, 8, 48), 2'000 / joints);
}

/// Walks over the patches and drops a sample at each equal step of area.
Spread sample(const Region& region, std::size_t joints) {
  std::vector<Patch> patches;
  for (Index triangle = 0; triangle < region.skin().triangles.size(); ++triangle) {
    clip(region, {triangle}, patches);
  }
  double area = 0.0;
  std::vector<glm::vec3> middles;
  for (const Patch& patch : patches) {
    area += patch.area;
    middles.push_back(region.position({patch.triangle, patch.corners * glm::vec3(1.0F / 3.0F)}));
  }
  if (joints == 0 || !(area > 1e-12) || area > 1e30) {
    return {};
  }
  Spread spread{.area = static_cast<float>(area)};
  constexpr float hexagon_area = 0.866F;  // √3/2, of a honeycomb's cell at a spacing of 1.
  spread.spacing = std::sqrt(spread.area / (hexagon_area * static_cast<float>(joints)));
  const double step = area / static_cast<double>(joints * samples_per_joint(joints));
  double owed = step / 2.0;
  glm::dvec2 square(0.5);
  for (const Index index : cluster_order(middles, 2)) {
    const Patch& patch = patches[index];
    for (owed += patch.area; owed >= step; owed -= step) {
      // The plastic number's sequence covers a square evenly; folded, it covers a triangle.
      square = glm::fract(square + glm::dvec2(0.7548776662, 0.5698402910));
      const glm::vec2 folded = square.x + square.y > 1.0 ? 1.0 - square : square;
      spread.samples.push_back(
          {patch.triangle, patch.corners * glm::vec3(folded, 1.0F - folded.x - folded.y)});
    }
  }
  return spread;
}

std::vector<glm::vec3> positions_of(const Region& region, std::span<const SkinPoint> points) {
  std::vector<glm::vec3> positions;
  positions.reserve(points.size());
  for (const SkinPoint& point : points) {
    positions.push_back(region.position(point));
  }
  return positions;
}

/// Lloyd's relaxation: each joint moves to the middle of the samples that are nearest to it. It
/// starts from clusters of equal area.
std::vector<glm::vec3> relax(std::span<const glm::vec3> samples, std::size_t count, float spacing) {
  const std::size_t group = samples_per_joint(count);
  const std::vector<Index> order = cluster_order(samples, group);
  std::vector<Index> owners(samples.size());
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    owners[order[rank]] = static_cast<Index>(std::min(rank / group, count - 1));
  }
  std::vector<glm::vec3> joints(count, samples.front());
  std::vector<std::vector<Index>> rivals(count);
  for (int pass = 0; pass < relaxation_passes; ++pass) {
    std::vector<glm::vec4> sums(count, glm::vec4(0.0F));
    for (std::size_t index = 0; index < samples.size(); ++index) {
      if (const std::vector<Index>& near = rivals[owners[index]]; !near.empty()) {
        owners[index] = *std::ranges::min_element(
            near, {}, [&](Index joint) { return length_squared(joints[joint] - samples[index]); });
      }
      sums[owners[index]] += glm::vec4(samples[index], 1.0F);
    }
    for (std::size_t joint = 0; joint < count; ++joint) {
      joints[joint] = sums[joint].w > 0.0F ? glm::vec3(sums[joint]) / sums[joint].w : joints[joint];
    }
    const PointSearch search(joints);
    for (std::size_t joint = 0; joint < count; ++joint) {
      search.within(joints[joint], rival_reach * spacing, rivals[joint]);
    }
  }
  return joints;
}

/// Walks from triangle to triangle, for as long as that comes nearer to `place`.
SkinPoint nearest_skin(const Region& region, SkinPoint best, const glm::vec3& place) {
  const RestSkin& skin = region.skin();
  float nearest = length_squared(region.position(best) - place);
  for (Index from = no_index; from != best.triangle;) {
    from = best.triangle;
    for (int corner = 0; corner < 3; ++corner) {
      for (const Index next :
           region.triangles_at(skin.vertices[skin.triangles[from][corner]].place)) {
        const glm::mat3 from_place = corners_of(region, next) - glm::mat3(place, place, place);
        const SkinPoint point{next, nearest_barycentric(from_place)};
        if (const float squared = length_squared(region.position(point) - place);
            squared < nearest) {
          nearest = squared;
          best = point;
        }
      }
    }
  }
  return best;
}

void anchor(const Region& region, std::span<const glm::vec3> samples,
            std::span<const glm::vec3> joints, Spread& spread) {
  const PointSearch search(samples);
  for (const glm::vec3& joint : joints) {
    spread.anchors.push_back(nearest_skin(region, spread.samples[search.nearest(joint)], joint));
  }
}

}  // namespace

Spread spread_joints(const Region& region, int count) {
  Spread spread = sample(region, count);
  if (!spread.samples.empty()) {
    const std::vector<glm::vec3> samples = positions_of(region, spread.samples);
    anchor(region, samples, relax(samples, count, spread.spacing), spread);
    spread.positions = positions_of(region, spread.anchors);
  }
  return spread;
}

Spread spread_joints(const Region& region, const std::vector<glm::vec3>& positions) {
  Spread spread = sample(region, positions.size());
  if (!spread.samples.empty()) {
    anchor(region, positions_of(region, spread.samples), positions, spread);
    spread.positions = positions;
  }
  return spread;
}

}  // namespace flounce
