#pragma once

#include "cloth/cloth_layout.hpp"
#include "collision/triangle_tree.hpp"
#include "model/skeleton.hpp"

namespace flounce {

/// The skin that cloth lies on: what can be seen of a model, less all that physics moves.
class BodySkin {
 public:
  /// `is_swung` has an entry for each bone. The cloths must be laid out. All must outlive it.
  BodySkin(const Skeleton& skeleton, const std::vector<bool>& is_swung,
           std::span<const ClothLayout> cloths);
  BodySkin(const BodySkin&) = delete;
  BodySkin& operator=(const BodySkin&) = delete;

  /// Gives a backstop to each particle that has skin close behind it.
  void bind_backstops(ClothLayout& layout) const;

 private:
  const Skeleton& skeleton_;
  RestSkin skin_;
  TriangleTree tree_;
  TriangleTree::Pose pose_;
};

}  // namespace flounce
