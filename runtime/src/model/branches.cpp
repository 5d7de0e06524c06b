#include "model/branches.hpp"

#include <algorithm>
#include <tuple>

#include "base/argsort.hpp"
#include "base/portable_math.hpp"

namespace flounce {

glm::vec3 lone_direction(const BoneFrame& bone, const BoneFrame& parent) {
  constexpr glm::vec3 up(0.0F, 1.0F, 0.0F);
  const bool is_turned = std::abs(glm::dot(bone.rotation, parent.rotation)) < 0.9999F;
  return is_turned ? bone.rotation * up : -up;
}

Branches::Branches(const Model& model, std::span<const BoneFrame> rest)
    : rest_(rest), children_(rest_.size()), lengths_(rest_.size()) {
  const std::vector<Bone>& bones = model.bones;
  for (auto bone = static_cast<Index>(bones.size()); bone-- > 0;) {
    std::vector<Index>& children = children_[bone];
    sort_by(children, [&](Index child) {
      return std::tuple(-lengths_[child], std::string_view(bones[child].name), child);
    });
    lengths_[bone] = reach_of(bone);
    if (const Index parent = bones[bone].parent; parent != no_index) {
      lengths_[bone] += glm::distance(rest_[bone].position, rest_[parent].position);
      children_[parent].push_back(bone);
    }
  }
}

BoneAxis Branches::axis_of(Index bone) const {
  const std::vector<Index>& children = children_[bone];
  if (children.size() == 1 || !has_length(children[1]) ||
      lengths_[children[0]] >= 1.5F * lengths_[children[1]]) {
    return {children[0], rest_[children[0]].position};
  }
  const glm::vec3 head = rest_[bone].position;
  glm::vec3 offsets(0.0F);
  float distances = 0.0F;
  float weights = 0.0F;
  for (const Index child : children) {
    offsets += (rest_[child].position - head) * lengths_[child];
    distances += glm::distance(rest_[child].position, head) * lengths_[child];
    weights += lengths_[child];
  }
  // On average its branches leave a hub more than 45° from their mean direction.
  const bool is_hub = glm::length(offsets) <= distances * portable::cos(pi / 4.0F);
  return {.end = is_hub ? head : head + offsets / weights};
}

}  // namespace flounce
