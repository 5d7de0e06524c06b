#include "model/bone_chains.hpp"

#include <fmt/core.h>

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

  [[nodiscard]] BoneChain below(const std::string& name, const std::string& path) const {
    const Index root = skeleton_.names.find(name, path, diagnostics_);
    if (root == no_index) {
      return {};
    }
    BoneChain bone_chain;
    std::vector<std::pair<Index, Index>> waiting{{root, no_index}};
    while (!waiting.empty()) {
      const auto [bone, above] = waiting.back();
      waiting.pop_back();
      add_by_branches(bone_chain, bone, above);
      for (const Index child : std::views::reverse(branches_.children_of(bone))) {
        waiting.emplace_back(child, static_cast<Index>(bone_chain.size() - 1));
      }
    }
    check_not_empty(bone_chain, name, path);
    return bone_chain;
  }

  [[nodiscard]] BoneChain along(const std::vector<std::string>& names,
                                const std::string& path) const {
    std::vector<Index> bones;
    bool is_valid = !names.empty();
    if (!is_valid) {
      diagnostics_.error(path, "is empty; a chain needs bones");
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
      bones.push_back(skeleton_.names.find(names[i], indexed(path, i), diagnostics_));
      is_valid = is_valid && bones[i] != no_index;
      if (is_valid && i > 0 && !is_below(skeleton_.model, bones[i], bones[i - 1])) {
        diagnostics_.error(
            indexed(path, i),
            fmt::format("bone {} is not below {}", in_quotes(names[i]), in_quotes(names[i - 1])));
        is_valid = false;
      }
    }
    BoneChain bone_chain;
    if (is_valid) {
      for (Index i = 0; i < bones.size(); ++i) {
        const Index above = i > 0 ? i - 1 : no_index;
        if (i + 1 < bones.size()) {
          add(bone_chain, bones[i], {bones[i + 1], position_of(bones[i + 1])}, above);
        } else if (adds_tips()) {
          add_with_tip(bone_chain, bones[i], above);
        }
      }
      check_not_empty(bone_chain, names.front(), path);
    }
    return bone_chain;
  }

 private:
  [[nodiscard]] bool adds_tips() const { return tip_length_ > 0.0F; }
  [[nodiscard]] glm::vec3 position_of(Index bone) const { return skeleton_.rest[bone].position; }

  void add(BoneChain& bone_chain, Index bone, const BoneAxis& axis, Index above) const {
    bone_chain.push_back({bone, axis.child, above,
                          above == no_index ? 0 : bone_chain[above].depth + 1, axis.end,
                          glm::distance(axis.end, position_of(bone))});
  }

  /// A leaf swings only if a tip is added. A helper of no length only rides its parent.
  void add_by_branches(BoneChain& bone_chain, Index bone, Index above) const {
    if (adds_tips() && branches_.is_leaf(bone)) {
      if (above != no_index && !branches_.has_length(bone) &&
          !branches_.is_leaf(bone_chain[above].bone)) {
        add(bone_chain, bone, {.end = position_of(bone)}, above);
      } else {
        add_with_tip(bone_chain, bone, above);
      }
    } else if (!branches_.children_of(bone).empty()) {
      add(bone_chain, bone, branches_.axis_of(bone), above);
    }
  }

  void add_with_tip(BoneChain& bone_chain, Index bone, Index above) const {
    add(bone_chain, bone,
        {.end = position_of(bone) + tip_direction(bone_chain, bone, above) * tip_length_}, above);
    bone_chain.back().length = tip_length_;
  }

  /// On the way that the leaf was reached, from the last bone that lies elsewhere.
  [[nodiscard]] glm::vec3 tip_direction(const BoneChain& bone_chain, Index leaf,
                                        Index above) const {
    const auto lies_elsewhere = [&](Index bone) {
      return glm::distance(position_of(bone), position_of(leaf)) > least_bone_length;
    };
    while (above != no_index && !lies_elsewhere(bone_chain[above].bone)) {
      above = bone_chain[above].above;
    }
    const Index first = bone_chain.empty() ? leaf : bone_chain.front().bone;
    const Index from =
        above != no_index ? bone_chain[above].bone : skeleton_.model.bones[first].parent;
    if (from != no_index && lies_elsewhere(from)) {
      return glm::normalize(position_of(leaf) - position_of(from));
    }
    return lone_direction(skeleton_.rest[first],
                          from == no_index ? BoneFrame{} : skeleton_.rest[from]);
  }

  void check_not_empty(const BoneChain& bone_chain, const std::string& name,
                       const std::string& path) const {
    if (bone_chain.empty()) {
      diagnostics_.error(
          path,
          fmt::format("nothing swings: bone {} is only a tip; give a tipLength, or a bone below it",
                      in_quotes(name)));
    }
  }

  const Skeleton& skeleton_;
  float tip_length_;
  Diagnostics& diagnostics_;
  Branches branches_;
};

}  // namespace

std::vector<BoneChain> select_bones(const Selectors& selectors, std::size_t limit,
                                    const std::string& path, const Skeleton& skeleton,
                                    Diagnostics& diagnostics) {
  const Selector selector(skeleton, selectors.tip_length, diagnostics);
  std::vector<BoneChain> bone_chains;
  std::size_t segments = 0;  // Once past the limit, the caller refuses the rig.
  const auto keep = [&](BoneChain bone_chain) {
    segments += bone_chain.size();
    if (!bone_chain.empty()) {
      bone_chains.push_back(std::move(bone_chain));
    }
  };
  for (std::size_t i = 0; i < selectors.roots.size() && segments <= limit; ++i) {
    keep(selector.below(selectors.roots[i], indexed(path + ".roots", i)));
  }
  for (std::size_t i = 0; i < selectors.chains.size() && segments <= limit; ++i) {
    keep(selector.along(selectors.chains[i], indexed(path + ".chains", i)));
  }
  return bone_chains;
}

}  // namespace flounce
