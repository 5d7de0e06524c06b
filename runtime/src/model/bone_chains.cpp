#include "model/bone_chains.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "model/branches.hpp"

namespace flounce {
namespace {

class Selector {
 public:
  Selector(const Skeleton& skeleton, float tip_length, Diagnostics& diagnostics)
      : skeleton_(skeleton),
        tip_length_(tip_length),
        diagnostics_(diagnostics),
        branches_(skeleton.model, skeleton.rest) {}

  [[nodiscard]] Lock below(const std::string& name, const std::string& path) const {
    const Index root = skeleton_.names.find(name, path, diagnostics_);
    if (root == no_index) {
      return {};
    }
    Lock lock;
    std::vector<std::pair<Index, Index>> waiting{{root, no_index}};
    while (!waiting.empty()) {
      const auto [bone, above] = waiting.back();
      waiting.pop_back();
      add_by_branches(lock, bone, above);
      for (const Index child : std::views::reverse(branches_.children_of(bone))) {
        waiting.emplace_back(child, static_cast<Index>(lock.size() - 1));
      }
    }
    check_not_empty(lock, name, path);
    return lock;
  }

  [[nodiscard]] Lock along(const std::vector<std::string>& names, const std::string& path) const {
    std::vector<Index> bones;
    bool sound = !names.empty();
    if (!sound) {
      diagnostics_.error(path, "is empty; a chain needs bones");
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
      bones.push_back(skeleton_.names.find(names[i], indexed(path, i), diagnostics_));
      sound = sound && bones[i] != no_index;
      if (sound && i > 0 && !is_below(skeleton_.model, bones[i], bones[i - 1])) {
        diagnostics_.error(indexed(path, i), "bone " + in_quotes(names[i]) + " is not below " +
                                                 in_quotes(names[i - 1]));
        sound = false;
      }
    }
    Lock lock;
    if (sound) {
      for (Index i = 0; i < bones.size(); ++i) {
        const Index above = i > 0 ? i - 1 : no_index;
        if (i + 1 < bones.size()) {
          add(lock, bones[i], {bones[i + 1], position_of(bones[i + 1])}, above);
        } else if (adds_tips()) {
          add_with_tip(lock, bones[i], above);
        }
      }
      check_not_empty(lock, names.front(), path);
    }
    return lock;
  }

 private:
  [[nodiscard]] bool adds_tips() const { return tip_length_ > 0.0F; }
  [[nodiscard]] glm::vec3 position_of(Index bone) const { return skeleton_.rest[bone].position; }

  void add(Lock& lock, Index bone, const BoneAxis& axis, Index above) const {
    lock.push_back({bone, axis.child, above, above == no_index ? 0 : lock[above].depth + 1,
                    axis.end, glm::distance(axis.end, position_of(bone))});
  }

  /// A leaf swings only if a tip is added. A helper of no length only rides its parent.
  void add_by_branches(Lock& lock, Index bone, Index above) const {
    if (adds_tips() && branches_.is_leaf(bone)) {
      if (above != no_index && !branches_.has_length(bone) &&
          !branches_.is_leaf(lock[above].bone)) {
        add(lock, bone, {.end = position_of(bone)}, above);
      } else {
        add_with_tip(lock, bone, above);
      }
    } else if (!branches_.children_of(bone).empty()) {
      add(lock, bone, branches_.axis_of(bone), above);
    }
  }

  void add_with_tip(Lock& lock, Index bone, Index above) const {
    add(lock, bone, {.end = position_of(bone) + tip_direction(lock, bone, above) * tip_length_},
        above);
    lock.back().length = tip_length_;
  }

  /// On the way that the leaf was reached, from the last bone that lies elsewhere.
  [[nodiscard]] glm::vec3 tip_direction(const Lock& lock, Index leaf, Index above) const {
    const auto lies_elsewhere = [&](Index bone) {
      return glm::distance(position_of(bone), position_of(leaf)) > least_bone_length;
    };
    while (above != no_index && !lies_elsewhere(lock[above].bone)) {
      above = lock[above].above;
    }
    const Index first = lock.empty() ? leaf : lock.front().bone;
    const Index from = above != no_index ? lock[above].bone : skeleton_.model.bones[first].parent;
    if (from != no_index && lies_elsewhere(from)) {
      return glm::normalize(position_of(leaf) - position_of(from));
    }
    return lone_direction(skeleton_.rest[first],
                          from == no_index ? BoneFrame{} : skeleton_.rest[from]);
  }

  void check_not_empty(const Lock& lock, const std::string& name, const std::string& path) const {
    if (lock.empty()) {
      diagnostics_.error(path, "nothing swings: bone " + in_quotes(name) +
                                   " is only a tip; give a tipLength, or a bone below it");
    }
  }

  const Skeleton& skeleton_;
  float tip_length_;
  Diagnostics& diagnostics_;
  Branches branches_;
};

}  // namespace

std::vector<Lock> select_bones(const Selectors& selectors, std::size_t limit,
                               const std::string& path, const Skeleton& skeleton,
                               Diagnostics& diagnostics) {
  const Selector selector(skeleton, selectors.tip_length, diagnostics);
  std::vector<Lock> locks;
  std::size_t segments = 0;  // Once past the limit, the caller refuses the rig.
  const auto keep = [&](Lock lock) {
    segments += lock.size();
    if (!lock.empty()) {
      locks.push_back(std::move(lock));
    }
  };
  for (std::size_t i = 0; i < selectors.roots.size() && segments <= limit; ++i) {
    keep(selector.below(selectors.roots[i], indexed(path + ".roots", i)));
  }
  for (std::size_t i = 0; i < selectors.chains.size() && segments <= limit; ++i) {
    keep(selector.along(selectors.chains[i], indexed(path + ".chains", i)));
  }
  return locks;
}

}  // namespace flounce
