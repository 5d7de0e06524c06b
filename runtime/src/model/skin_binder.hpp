#pragma once

#include <algorithm>

#include "model/rest_skin.hpp"
#include "model/skin_binding.hpp"

namespace flounce {

/// A point attached to the skin: a blend of three vertices, and a step away from them.
struct SurfaceAttachment {
  glm::uvec3 vertices{0U};
  glm::vec3 weights{1.0F, 0.0F, 0.0F};
  glm::vec3 offset{0.0F};  ///< In rest space.
};

/// A bone at rest, as a binding reads it.
[[nodiscard]] BoundBone bound_bone(Index bone, BoneFrame rest);

/// Binds points to a model's bones and morphs, and collects the bones that they need.
class SkinBinder {
 public:
  SkinBinder(const Model& model, std::span<const BoneFrame> rest, const RestSkin& skin,
             std::vector<BoundBone>& bones);

  [[nodiscard]] SkinBinding bind(std::span<const SurfaceAttachment> attachments);

  /// The bone's position in the collected list.
  [[nodiscard]] Index use_bone(Index bone);

 private:
  void add_vertex(Index vertex, float barycentric, const glm::vec3& offset, std::size_t lane);

  const Model& model_;
  std::span<const BoneFrame> rest_;
  const RestSkin& skin_;
  std::vector<BoundBone>& bones_;
  std::vector<Index> positions_in_list_;  ///< For each of the model's bones.
  std::vector<BoneTerm> bone_terms_;      ///< Of the block being bound.
  std::vector<MorphTerm> morph_terms_;
};

/// The item for a lane; past the last item, that one again.
template <typename Item>
[[nodiscard]] const Item& item_at(std::span<const Item> items, simd::Slot slot) {
  return items[std::min(slot.index(), items.size() - 1)];
}

}  // namespace flounce
