#include "document/symmetry.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <string_view>

#include "document/rounding.hpp"

namespace flounce::editor {
namespace {

bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }
bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }

/// Whether a word starts or ends between two letters: `Ear|L`, `L|Ear`, `ear|_|l`, but not `Le|g`.
bool is_word_edge(std::string_view name, std::size_t at) {
  if (at == 0 || at >= name.size()) {
    return true;
  }
  const char before = name[at - 1];
  const char after = name[at];
  if (is_upper(before) && is_upper(after)) {
    return at + 1 < name.size() && is_lower(name[at + 1]);
  }
  return !(is_lower(after) && (is_lower(before) || is_upper(before)));
}

}  // namespace

std::string other_side(const std::string& name) {
  // Whole words come first, so that `LeftRing_R1` is told by the surer sign.
  constexpr std::array<std::array<std::string_view, 2>, 6> sides{{{"左", "右"},
                                                                  {"Left", "Right"},
                                                                  {"left", "right"},
                                                                  {"LEFT", "RIGHT"},
                                                                  {"L", "R"},
                                                                  {"l", "r"}}};
  for (const auto& pair : sides) {
    std::string swapped;
    for (std::size_t at = 0; at < name.size();) {
      const auto side = std::ranges::find_if(pair, [&](std::string_view word) {
        return name.compare(at, word.size(), word) == 0 && is_word_edge(name, at) &&
               is_word_edge(name, at + word.size());
      });
      if (side == pair.end()) {
        swapped += name[at++];
      } else {
        swapped += pair[side == pair.begin() ? 1 : 0];
        at += side->size();
      }
    }
    if (swapped != name) {
      return swapped;
    }
  }
  return name;
}

Symmetry::Symmetry(const RestPose& rest) : rest_(&rest) {
  const std::vector<std::string>& names = rest.bone_names();
  for (Index bone = 0; bone < names.size(); ++bone) {
    const auto named = std::ranges::find(names, other_side(names[bone]));
    twins_.push_back(named != names.end() ? static_cast<Index>(named - names.begin()) : bone);
  }
  find_plane();
  for (Index bone = 0; bone < names.size(); ++bone) {
    if (twins_[bone] == bone) {
      twins_[bone] = twin_by_place(bone);
    }
  }
}

void Symmetry::find_plane() {
  glm::vec3 spread(0.0F);
  glm::vec3 sum(0.0F);
  float count = 0.0F;
  for (Index bone = 0; bone < twins_.size(); ++bone) {
    if (twins_[bone] != bone) {
      spread += glm::abs(rest_->bone(bone).position - rest_->bone(twins_[bone]).position);
      sum += rest_->bone(bone).position;
      count += 1.0F;
    }
  }
  const int axis = spread.z > spread.x ? 2 : 0;
  reflection_[axis][axis] = -1.0F;
  middle_ = tidied(sum / std::max(count, 1.0F));
}

// Bones may share a place, so the one under the parent's twin wins over any other.
Index Symmetry::twin_by_place(Index bone) const {
  const std::vector<Bone>& bones = rest_->skeleton().bones;
  const glm::vec3 own = rest_->bone(bone).position;
  const glm::vec3 image = across(own);
  const float tolerance = 0.1F * glm::distance(own, image);
  const Index parent = twin(bones[bone].parent);
  Index best = bone;
  std::pair best_rank(true, tolerance);
  for (Index other = 0; other < bones.size() && tolerance > 1e-5F; ++other) {
    const float miss = glm::distance(rest_->bone(other).position, image);
    if (const std::pair rank(bones[other].parent != parent, miss);
        miss < tolerance && rank < best_rank) {
      best = other;
      best_rank = rank;
    }
  }
  return best;
}

glm::vec3 Symmetry::across(const glm::vec3& point) const {
  return middle_ + reflection_ * (point - middle_);
}

std::string Symmetry::twin(const std::string& bone_name) const {
  const Index bone = rest_->find(bone_name);
  return twin(bone) == bone ? bone_name : rest_->bone_names()[twin(bone)];
}

// Measuring from each twin keeps a part on its bone where the model is not quite symmetric.
glm::vec3 Symmetry::across(const glm::vec3& point, const std::string& bone_name) const {
  const Index bone = rest_->find(bone_name);
  const Frame from = rest_->bone(bone);
  const Frame to = rest_->bone(twin(bone));
  const glm::vec3 image = twin(bone) == bone ? across(from.to_model(point))
                                             : to.position + reflection_ * (from.axes * point);
  return tidied(to.to_local(image));
}

}  // namespace flounce::editor
