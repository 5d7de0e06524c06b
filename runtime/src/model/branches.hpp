#pragma once

#include <span>
#include <vector>

#include "model/bone_frame.hpp"

namespace flounce {

/// Two bones nearer than this are at one place, as an exporter's helpers and end bones are; m.
inline constexpr float least_bone_length = 1e-4F;

/// Where a bone points, whatever the order of its children in the file.
struct BoneAxis {
  Index child = no_index;  ///< The one that carries its chain on, if one clearly does.
  glm::vec3 end{0.0F};     ///< At rest, in model space.
};

/// The way of a bone that no other shows: along its Y axis if it is turned from its parent's, as a
/// modelling tool lays its bones. An unturned bone's axes say nothing, and it hangs down.
[[nodiscard]] glm::vec3 lone_direction(const BoneFrame& bone, const BoneFrame& parent);

/// A skeleton's bones as branches: each is as long as its offset and the longest line below it.
class Branches {
 public:
  /// `rest` has each bone at rest, and must outlive it.
  Branches(const Model& model, std::span<const BoneFrame> rest);

  /// The longest first.
  [[nodiscard]] std::span<const Index> children_of(Index bone) const { return children_[bone]; }

  /// The child on the longest line down from the bone, or no_index.
  [[nodiscard]] Index next_of(Index bone) const {
    return children_[bone].empty() ? no_index : children_[bone].front();
  }

  /// The length of that line; m.
  [[nodiscard]] float reach_of(Index bone) const {
    return children_[bone].empty() ? 0.0F : lengths_[children_[bone].front()];
  }

  [[nodiscard]] bool has_length(Index bone) const { return lengths_[bone] > least_bone_length; }

  /// Whether no branch of any length grows from the bone.
  [[nodiscard]] bool is_leaf(Index bone) const {
    return children_[bone].empty() || !has_length(children_[bone].front());
  }

  /// For a bone with children. A fork points between its branches. A hub, whose branches leave it
  /// on all sides, points nowhere: it ends where it starts.
  [[nodiscard]] BoneAxis axis_of(Index bone) const;

 private:
  std::span<const BoneFrame> rest_;
  std::vector<std::vector<Index>> children_;
  std::vector<float> lengths_;  ///< m.
};

}  // namespace flounce
