#pragma once

#include "base/disjoint_sets.hpp"
#include "cloth/welded_surface.hpp"
#include "collision/triangle_tree.hpp"
#include "model/index_lists.hpp"

namespace flounce {

/// The part of a welded garment that can move, and how its places lie to one another.
class SurfaceGraph {
 public:
  /// Both must outlive it.
  SurfaceGraph(const ClothSurface& surface, const WeldedSurface& welded);

  /// Joins each place to a wall that lies just over or under it and is skinned alike, as a lining
  /// does. `spacing` says how near is near; m. Gives the fraction of the area that one sheet
  /// for each stack would save.
  float find_stacks(float spacing);

  [[nodiscard]] std::span<const glm::vec3> points() const { return surface_.mesh.rest_positions; }
  /// Those with a free corner.
  [[nodiscard]] std::span<const glm::uvec3> triangles() const { return triangles_; }
  [[nodiscard]] float area() const { return area_; }  ///< m².
  [[nodiscard]] std::size_t free_count() const;
  [[nodiscard]] bool is_pinned(Index place) const { return welded_.pinned[place]; }

  /// Along edges, and across stacks.
  [[nodiscard]] std::span<const Index> neighbours(Index place) const { return neighbours_[place]; }
  /// For a place stacked on a larger piece, as a trim or a pocket is, the nearest there; or
  /// no_index.
  [[nodiscard]] Index place_under(Index place) const { return under_[place]; }

  /// A connected piece is known by its first place.
  [[nodiscard]] Index piece_of(Index place) const { return pieces_[place]; }
  [[nodiscard]] bool is_held(Index piece) const { return is_held_[piece]; }
  /// Whether some piece has pins and another has none.
  [[nodiscard]] bool has_loose_piece() const;

  /// The triangles' places, with those first that a proxy should keep: on larger pieces, then pins,
  /// then borders and creases, then the furthest from the pins.
  [[nodiscard]] std::span<const Index> sampling_order() const { return order_; }

 private:
  enum class Wall : std::uint8_t { own_piece, larger_piece };

  [[nodiscard]] std::vector<bool> find_features(const IndexLists& fans) const;
  [[nodiscard]] bool is_larger(Index piece, Index other) const;
  [[nodiscard]] Index place_stacked_with(Index place, const TriangleTree& tree,
                                         const TriangleTree::Pose& pose, float reach,
                                         Wall wall) const;

  const ClothSurface& surface_;
  const WeldedSurface& welded_;
  std::vector<glm::uvec3> triangles_;
  float area_ = 0.0F;
  std::vector<std::pair<Index, Index>> links_;  ///< Each both ways.
  IndexLists neighbours_{0, {}};
  std::vector<Index> under_;
  std::vector<Index> pieces_;
  std::vector<float> piece_areas_;
  std::vector<bool> is_held_;
  std::vector<Index> order_;
};

}  // namespace flounce
