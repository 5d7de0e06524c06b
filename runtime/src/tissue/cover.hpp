#pragma once

#include "collision/triangle_tree.hpp"
#include "tissue/region.hpp"

namespace flounce {

/// Finds the layers that lie over a region's skin at rest, as a shirt does.
class Cover {
 public:
  /// The region must outlive it.
  explicit Cover(const Region& region);

  /// How far out from a vertex the last layer within `reach` is, or 0; m.
  [[nodiscard]] float over(Index vertex, float reach) const;

 private:
  const RestSkin& skin_;
  TriangleTree tree_;
  TriangleTree::Pose pose_;
};

}  // namespace flounce
