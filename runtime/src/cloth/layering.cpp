// Finds which cloths lie over which, from how they are modelled.
#include <algorithm>
#include <numeric>

#include "cloth/cloth_layout.hpp"
#include "collision/triangle_tree.hpp"
#include "flounce/limits.hpp"

namespace flounce {
namespace {

/// Cloths are layered within this fraction of the side of a square of the inner one's area.
constexpr float layer_reach = 0.2F;

/// With fewer of its particles than this on one side of another, a cloth is not layered with it.
constexpr float least_layered_fraction = 0.1F;

/// Each particle searches every cloth that is near, and a small file can stack thousands. This
/// allows 16 that share the most vertices that a rig may have, or 130 garments of the usual size.
constexpr std::size_t most_searches = 16 * limits::cloth_vertices;
constexpr std::size_t searches_per_pair = 1000;  // What the rest of its work is counted as.

/// For each particle, 1 or -1, so that the normals of each piece agree. `pieces` takes the first
/// particle of each one's.
std::vector<float> orient(const ClothLayout& layout, std::vector<Index>& pieces) {
  std::vector<float> sides(layout.spare(), 1.0F);
  pieces.assign(layout.spare(), no_index);
  for (Index first = 0; first < layout.spare(); ++first) {
    if (pieces[first] != no_index) {
      continue;
    }
    pieces[first] = first;
    std::vector<Index> reached{first};
    for (std::size_t index = 0; index < reached.size(); ++index) {
      const Index from = reached[index];
      for (const Index next : layout.neighbours[from]) {
        if (pieces[next] == no_index) {
          pieces[next] = first;
          sides[next] = std::copysign(
              1.0F, sides[from] * glm::dot(layout.normals[from], layout.normals[next]));
          reached.push_back(next);
        }
      }
    }
  }
  return sides;
}

/// How one cloth lies to another at rest.
struct Overlap {
  Underlay underlay;
  float fraction = 0.0F;  ///< Of its free particles, that lie over the other.
  float outward = 0.0F;   ///< How much further those are from the other's carrier; m.
};

Overlap overlap_of(const ClothLayout& outer, const ClothLayout& inner) {
  constexpr float least_cosine = 0.8F;
  const float reach =
      layer_reach * std::sqrt(std::accumulate(inner.areas.begin(), inner.areas.end(), 0.0F));
  const TriangleTree tree(inner.triangles, inner.rest);
  TriangleTree::Pose pose;
  tree.refit(inner.rest, pose);
  const glm::vec3 carrier = inner.bones[inner.carrier].rest.position;
  std::vector<Index> pieces;
  Overlap overlap{{.sides = orient(inner, pieces)}};
  std::vector<float> votes(inner.spare());
  float free_count = 0.0F;
  for (Index particle = 0; particle < outer.spare(); ++particle) {
    const glm::vec3& point = outer.rest[particle];
    const TrianglePoint under = tree.nearest(pose, point, std::numeric_limits<float>::infinity(),
                                             [](const auto&) { return true; });
    const Index corner = under.triangle == no_index ? 0 : inner.triangles[under.triangle].x;
    overlap.underlay.nearest.push_back(corner);
    overlap.underlay.gaps.push_back(under.distance);
    free_count += outer.is_free(particle) ? 1.0F : 0.0F;
    if (!outer.is_free(particle) || !(under.distance < reach)) {
      continue;
    }
    const glm::vec3 foot = tree.corners(pose, under.triangle) * under.barycentric;
    const float cosine =
        glm::dot(direction_or(point - foot, {}), direction_or(inner.normals[corner], {}));
    if (std::abs(cosine) > least_cosine) {
      votes[pieces[corner]] += std::copysign(1.0F, cosine * overlap.underlay.sides[corner]);
      overlap.outward += glm::distance(point, carrier) - glm::distance(foot, carrier);
    }
  }
  for (Index particle = 0; particle < inner.spare(); ++particle) {
    const float vote = votes[pieces[particle]];
    overlap.underlay.sides[particle] *= glm::sign(vote);
    overlap.fraction += std::abs(votes[particle]) / std::max(free_count, 1.0F);
  }
  return overlap;
}

/// Through any number of layers between them.
bool lies_over(std::span<const ClothLayout> layouts, Index outer, Index inner) {
  std::vector<bool> is_reached(layouts.size());
  std::vector<Index> reached{outer};
  for (std::size_t index = 0; index < reached.size(); ++index) {
    for (const Underlay& under : layouts[reached[index]].underlays) {
      if (!is_reached[under.cloth]) {
        is_reached[under.cloth] = true;
        reached.push_back(under.cloth);
      }
    }
  }
  return is_reached[inner];
}

/// Sets it too, for this cloth and all under it.
Index find_depth(std::span<ClothLayout> layouts, Index cloth) {
  ClothLayout& layout = layouts[cloth];
  if (layout.depth == 0) {
    for (const Underlay& under : layout.underlays) {
      layout.depth = std::max(layout.depth, find_depth(layouts, under.cloth) + 1);
    }
  }
  return layout.depth;
}

/// Where another cloth must be to lie over or under it.
BoundingBox reach_of(const ClothLayout& layout) {
  BoundingBox box;
  std::ranges::for_each(layout.rest, [&](const glm::vec3& point) { box.include(point); });
  const float margin = layer_reach * box.longest_side();
  return {box.low - margin, box.high + margin};
}

void layer_pair(std::span<ClothLayout> layouts, Index first, Index second) {
  std::array overlaps{overlap_of(layouts[first], layouts[second]),
                      overlap_of(layouts[second], layouts[first])};
  const bool first_is_outer = overlaps[0].outward > overlaps[1].outward;
  const auto [outer, inner] = first_is_outer ? std::pair(first, second) : std::pair(second, first);
  Overlap& overlap = overlaps[first_is_outer ? 0 : 1];
  if (overlap.fraction > least_layered_fraction && !lies_over(layouts, inner, outer)) {
    overlap.underlay.cloth = inner;
    layouts[outer].underlays.push_back(std::move(overlap.underlay));
  }
}

}  // namespace

void lay_out_layers(std::span<ClothLayout> layouts, Diagnostics& diagnostics) {
  std::vector<BoundingBox> reaches;
  std::size_t searches = 0;
  for (Index first = 0; first < layouts.size() && searches <= most_searches; ++first) {
    reaches.push_back(reach_of(layouts[first]));
    for (Index second = 0; second < first && searches <= most_searches; ++second) {
      if (layouts[first].pin_blocks > 0 && layouts[second].pin_blocks > 0 &&
          reaches[first].meets(reaches[second])) {
        layer_pair(layouts, first, second);
        searches += layouts[first].spare() + layouts[second].spare() + searches_per_pair;
      }
    }
  }
  if (searches > most_searches) {
    diagnostics.warning("cloths",
                        "too many lie in one place to keep them all in layers; join some into one");
  }
  for (Index cloth = 0; cloth < layouts.size(); ++cloth) {
    find_depth(layouts, cloth);
  }
}

}  // namespace flounce
