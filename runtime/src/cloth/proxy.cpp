// Reduces a garment by vertex clustering: Poisson-disk samples of its surface become particles, and
// triangles whose corners fall to three of them become the proxy's. Walls that lie close together
// and are skinned alike fall to the same samples, and so give one sheet.
#include "cloth/proxy.hpp"

#include <algorithm>
#include <map>

#include "base/argsort.hpp"
#include "cloth/cloth_layout.hpp"
#include "cloth/surface_graph.hpp"

namespace flounce {
namespace {

constexpr std::size_t most_without_proxy = 2500;  // Free places.
constexpr float usual_particles = 450.0F;

/// With more of its area than this in linings and trims, a garment is no single sheet.
constexpr float most_stacked_fraction = 0.1F;

/// For each place, the sample that it falls to, or no_index.
std::vector<Index> cluster(const SurfaceGraph& graph, std::span<const float> piece_spacings) {
  const std::span<const glm::vec3> points = graph.points();
  std::vector<Index> samples(points.size(), no_index);
  std::vector<Index> last_reached(points.size(), no_index);
  std::vector<Index> waiting;
  for (const Index sample : graph.sampling_order()) {
    if (const Index under = graph.place_under(sample); under != no_index) {
      samples[sample] = samples[under];
    }
    if (samples[sample] != no_index) {
      continue;
    }
    samples[sample] = last_reached[sample] = sample;
    for (waiting = {sample}; !waiting.empty();) {
      const Index from = waiting.back();
      waiting.pop_back();
      for (const Index next : graph.neighbours(from)) {
        const float distance = glm::distance(points[next], points[sample]);
        if (last_reached[next] == sample || distance >= piece_spacings[graph.piece_of(sample)]) {
          continue;
        }
        last_reached[next] = sample;
        waiting.push_back(next);
        if ((graph.is_pinned(sample) || !graph.is_pinned(next)) &&
            (samples[next] == no_index ||
             distance < glm::distance(points[next], points[samples[next]]))) {
          samples[next] = sample;
        }
      }
    }
  }
  return samples;
}

/// Two walls may split one quad both ways. This keeps the best-shaped triangles that do not lie
/// folded on one another.
void drop_overlaps(std::span<const glm::vec3> points, std::vector<glm::uvec3>& triangles) {
  constexpr float cosine_of_fold = 0.8F;
  sort_by(triangles, [&](const glm::uvec3& corners) {
    return -glm::length(doubled_area(points, corners)) /
           (length_squared(points[corners.x] - points[corners.y]) +
            length_squared(points[corners.y] - points[corners.z]) +
            length_squared(points[corners.z] - points[corners.x]));
  });
  std::multimap<std::pair<Index, Index>, glm::vec3> sides;  // Each edge's triangles, by normal.
  std::erase_if(triangles, [&](const glm::uvec3& corners) {
    std::array<std::pair<std::pair<Index, Index>, glm::vec3>, 3> own;
    for (int corner = 0; corner < 3; ++corner) {
      const auto [a, b] = std::minmax(corners[(corner + 1) % 3], corners[(corner + 2) % 3]);
      own[corner] = {{a, b}, glm::normalize(doubled_area(points, {a, b, corners[corner]}))};
      for (auto [other, end] = sides.equal_range({a, b}); other != end; ++other) {
        if (glm::dot(other->second, own[corner].second) > cosine_of_fold) {
          return true;
        }
      }
    }
    sides.insert(own.begin(), own.end());
    return false;
  });
}

/// In a cloth with pins, a piece with none would fall for ever. It rides the rest instead.
void drop_unpinned(const SurfaceGraph& graph, std::vector<glm::uvec3>& triangles) {
  DisjointSets pieces(graph.points().size(), triangles);
  std::vector<bool> is_held(graph.points().size());
  for (const glm::uvec3& corners : triangles) {
    for (const Index corner : {corners.x, corners.y, corners.z}) {
      if (graph.is_pinned(corner)) {
        is_held[pieces.find(corner)] = true;
      }
    }
  }
  if (std::ranges::count(is_held, true) > 0) {
    std::erase_if(triangles,
                  [&](const glm::uvec3& corners) { return !is_held[pieces.find(corners.x)]; });
  }
}

/// A place rides a triangle near its own sample, so that panels which overlap stay apart.
void bind_places(const SurfaceGraph& graph, std::span<const Index> samples, ClothProxy& proxy) {
  const std::span<const glm::vec3> points = graph.points();
  const TriangleTree tree(proxy.triangles, points);
  TriangleTree::Pose pose;
  tree.refit(points, pose);
  const IndexLists fans = triangles_by_corner(proxy.triangles, points.size());
  proxy.attachments.assign(points.size(), std::nullopt);
  for (const Index place : graph.sampling_order()) {
    if (graph.is_pinned(place)) {
      continue;
    }
    TrianglePoint best;
    for (const Index own : fans[samples[place]]) {
      for (int corner = 0; corner < 3 && best.distance > 0.0F; ++corner) {
        for (const Index triangle : fans[proxy.triangles[own][corner]]) {
          best = std::ranges::min(best, tree.point_on(pose, triangle, points[place]), {},
                                  &TrianglePoint::distance);
        }
      }
    }
    if (best.triangle == no_index) {
      best = tree.nearest(pose, points[place], best.distance, [](const auto&) { return true; });
    }
    if (best.triangle != no_index) {
      proxy.attachments[place] = {
          proxy.triangles[best.triangle], best.barycentric,
          points[place] - tree.corners(pose, best.triangle) * best.barycentric};
    }
  }
}

ClothProxy reduce(const SurfaceGraph& graph, std::span<const float> piece_spacings) {
  const std::vector<Index> samples = cluster(graph, piece_spacings);
  ClothProxy proxy;
  for (const glm::uvec3& corners : graph.triangles()) {
    proxy.triangles.emplace_back(samples[corners.x], samples[corners.y], samples[corners.z]);
  }
  drop_needless_triangles(graph.points(), proxy.triangles);
  if (std::ranges::max(piece_spacings) > 0.0F) {
    drop_overlaps(graph.points(), proxy.triangles);
  }
  drop_unpinned(graph, proxy.triangles);
  bind_places(graph, samples, proxy);
  return proxy;
}

/// A ribbon narrower than the spacing has no triangles left, so its piece is sampled more finely.
ClothProxy reduce_whole(const SurfaceGraph& graph, float spacing) {
  constexpr int most_halvings = 3;
  constexpr float furthest_attachment = 1.5F;  // In spacings.
  std::vector<float> piece_spacings(graph.points().size(), spacing);
  for (int halving = 0;; ++halving) {
    ClothProxy proxy = reduce(graph, piece_spacings);
    proxy.thickest_shell = spacing / 2.0F;
    std::vector<float> finer = piece_spacings;
    for (const Index place : graph.sampling_order()) {
      const std::optional<SurfaceAttachment>& attachment = proxy.attachments[place];
      const Index piece = graph.piece_of(place);
      if (!graph.is_pinned(place) &&
          (!attachment || (graph.is_held(piece) &&
                           glm::length(attachment->offset) > furthest_attachment * spacing))) {
        finer[piece] = halving + 1 < most_halvings ? piece_spacings[piece] / 2.0F : 0.0F;
      }
    }
    if (halving == most_halvings || finer == piece_spacings) {
      return proxy;
    }
    piece_spacings = std::move(finer);
  }
}

/// Finds the graph's stacks on the way. Gives 0 for a single sheet of modest size.
float choose_spacing(SurfaceGraph& graph, std::optional<float> given) {
  const float spacing = given.value_or(std::sqrt(graph.area() / usual_particles));
  const float stacked = spacing > 0.0F ? graph.find_stacks(spacing) : 0.0F;
  if (given) {
    return spacing;
  }
  const bool is_plain = graph.free_count() <= most_without_proxy && stacked < most_stacked_fraction;
  return is_plain ? 0.0F : spacing * std::sqrt(1.0F - stacked);
}

}  // namespace

std::optional<ClothProxy> make_proxy(const ClothSurface& surface, const WeldedSurface& welded,
                                     std::optional<float> spacing) {
  SurfaceGraph graph(surface, welded);
  if (graph.triangles().empty()) {  // All of it is pinned.
    return surface.mesh.outside.empty()
               ? std::nullopt
               : std::optional(ClothProxy{welded.triangles, {graph.points().size(), std::nullopt}});
  }
  const float chosen =
      choose_spacing(graph, surface.is_subdivided ? spacing.value_or(0.0F) : spacing);
  if (chosen == 0.0F && surface.mesh.outside.empty() && !graph.has_loose_piece()) {
    return std::nullopt;
  }
  return reduce_whole(graph, chosen);
}

}  // namespace flounce
