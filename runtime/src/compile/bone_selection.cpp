#include "compile/bone_selection.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace flounce {
namespace {

class Selector {
 public:
  Selector(const Skeleton& skeleton, float tip_length, Diagnostics& diagnostics)
      : skeleton_(skeleton),
        tip_length_(tip_length),
        diagnostics_(diagnostics),
        children_(skeleton.model.bones.size()) {
    for (Index bone = 0; bone < children_.size(); ++bone) {
      if (const Index parent = skeleton.model.bones[bone].parent; parent != no_index) {
        children_[parent].push_back(bone);
      }
    }
  }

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
      const std::vector<Index>& children = children_[bone];
      add(lock, bone, children.empty() ? no_index : children.front(), above);
      for (const Index child : std::views::reverse(children)) {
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
        add(lock, bones[i], i + 1 < bones.size() ? bones[i + 1] : no_index,
            i > 0 ? i - 1 : no_index);
      }
      check_not_empty(lock, names.front(), path);
    }
    return lock;
  }

 private:
  /// A leaf swings only if a tip is added, which carries on the way that the leaf was reached.
  void add(Lock& lock, Index bone, Index tip, Index above) const {
    if (tip == no_index && !(tip_length_ > 0.0F)) {
      return;
    }
    Segment segment{bone, tip, above, above == no_index ? 0 : lock[above].depth + 1};
    const BoneFrame& frame = skeleton_.rest[bone];
    if (tip != no_index) {
      segment.end = skeleton_.rest[tip].position;
    } else {
      const Index from = above != no_index ? lock[above].bone : skeleton_.model.bones[bone].parent;
      const glm::vec3 reach =
          from == no_index ? glm::vec3(0.0F) : frame.position - skeleton_.rest[from].position;
      segment.end = frame.position +
                    direction_or(reach, frame.rotation * glm::vec3(0.0F, 1.0F, 0.0F)) * tip_length_;
    }
    lock.push_back(segment);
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
  std::vector<std::vector<Index>> children_;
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
