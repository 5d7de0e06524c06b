#pragma once

#include <array>
#include <vector>

#include "flounce/blueprint.hpp"
#include "flounce/props.hpp"

namespace flounce {

/// Collision filtering by bits: a part meets a prop that is in a group of its mask.
class PropFilter {
 public:
  /// The props' colliders follow `first` bodies'.
  void resize(Index first, std::size_t count) {
    first_ = first;
    groups_.resize(count);
  }
  void set_groups(Index prop, PropGroups groups) { groups_[prop] = groups; }

  void set_mask(PropGroups mask) { whole_ = mask; }
  [[nodiscard]] PropGroups mask() const { return whole_; }

  void set_mask(Part part, PropGroups mask) {
    std::vector<PropGroups>& masks = masks_[static_cast<std::size_t>(part.kind)];
    masks.resize(std::max<std::size_t>(masks.size(), part.index + 1), all_groups);
    masks[part.index] = mask;
  }
  [[nodiscard]] PropGroups mask(Part part) const {
    const std::vector<PropGroups>& masks = masks_[static_cast<std::size_t>(part.kind)];
    return part.index < masks.size() ? masks[part.index] : all_groups;
  }
  void clear_part_masks() { masks_ = {}; }
  [[nodiscard]] bool has_masks(PartKind kind) const {
    return !masks_[static_cast<std::size_t>(kind)].empty();
  }

  /// Whether the character as a whole meets the prop.
  [[nodiscard]] bool passes(Index prop) const { return (groups_[prop] & whole_) != 0; }
  [[nodiscard]] bool passes(Part part, Index collider) const {
    return (groups_[collider - first_] & whole_ & mask(part)) != 0;
  }

 private:
  Index first_ = 0;
  PropGroups whole_ = all_groups;
  std::vector<PropGroups> groups_;
  /// By kind. A part past the end has every group.
  std::array<std::vector<PropGroups>, static_cast<std::size_t>(PartKind::cloth) + 1> masks_;
};

}  // namespace flounce
