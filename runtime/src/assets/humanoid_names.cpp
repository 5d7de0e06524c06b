// Exporters agree on what a head, a hand and a foot are called, and on little else: "Shoulder" and
// "Leg" each mean two different bones. So the limbs are counted back from their ends.
#include <algorithm>
#include <array>
#include <initializer_list>

#include "assets/humanoid.hpp"

namespace flounce {
namespace {

using Words = std::initializer_list<std::string_view>;

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_small(char letter) { return letter >= 'a' && letter <= 'z'; }

/// `mixamorig:LHandIndex1` is `l`, `hand` and `index`.
std::vector<std::string> split_name(std::string_view name) {
  name.remove_prefix(name.find_last_of(":|") + 1);
  std::vector<std::string> words;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const char letter = name[at];
    const char before = at > 0 ? name[at - 1] : ' ';
    const bool starts_word = at + 1 < name.size() && is_small(name[at + 1]);
    if (!is_small(letter) && !is_capital(letter)) {
      continue;
    }
    if (is_capital(letter) ? !is_capital(before) || starts_word
                           : !is_capital(before) && !is_small(before)) {
      words.emplace_back();
    }
    words.back() += is_capital(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return words;
}

/// What a bone's name says.
struct NameParts {
  std::string side;  ///< "left", "right" or empty.
  std::vector<std::string> words;

  explicit NameParts(std::string_view name) {
    for (std::string& word : split_name(name)) {
      take_side(word);
      if (!word.empty() && !is_any(word, {"jnt", "joint", "bone", "bn", "bind", "def", "jx"})) {
        words.push_back(std::move(word));
      }
    }
  }

  static bool is_any(std::string_view word, Words choices) {
    return std::ranges::find(choices, word) != choices.end();
  }

  /// The side is a word of its own, or is run into one, as in `lfoot`.
  void take_side(std::string& word) {
    for (const std::string_view mark : {"left", "right", "l", "r"}) {
      if (word.starts_with(mark) &&
          is_any(word.substr(mark.size()), {"", "hand", "wrist", "foot", "ankle"})) {
        side = mark[0] == 'l' ? "left" : "right";
        word.erase(0, mark.size());
        return;
      }
    }
  }

  [[nodiscard]] bool ends_in(Words choices) const {
    return !words.empty() && is_any(words.back(), choices);
  }

  [[nodiscard]] bool holds(Words parts) const {
    return std::ranges::any_of(words, [&](const std::string& word) {
      return std::ranges::any_of(parts, [&](auto part) { return word.find(part) != word.npos; });
    });
  }

  /// An animator's handle, or a marker, rather than a part of the body.
  [[nodiscard]] bool is_helper() const {
    return holds({"twist", "roll"}) || std::ranges::any_of(words, [](const std::string& word) {
             return is_any(word, {"ik", "pole", "target", "ctrl", "control", "mch", "end", "nub"});
           });
  }
};

class RoleFinder {
 public:
  explicit RoleFinder(const Model& model) : bones_(model.bones) {
    for (const Bone& bone : bones_) {
      names_.emplace_back(bone.name);
    }
  }

  Humanoid find() {
    const Index head = first_named("", {"head"});
    const std::array hands{first_named("left", {"hand", "wrist"}),
                           first_named("right", {"hand", "wrist"})};
    const std::array feet{first_named("left", {"foot", "ankle"}),
                          first_named("right", {"foot", "ankle"})};
    const Index chest = fork_of(hands[0], hands[1]);
    const Index pelvis = fork_of(feet[0], feet[1]);
    const Index hips = fork_of(fork_of(chest, head), pelvis);
    if (hips == no_index) {
      return {};
    }
    roles_ = {{"hips", hips}, {"head", head}};
    add_spine(hips, chest, head);
    for (const std::size_t index : {0, 1}) {
      const std::string side = index == 0 ? "left" : "right";
      if (!add_limb(side, chest, hands[index], {"Hand", "LowerArm", "UpperArm", "Shoulder"}) ||
          !add_limb(side, pelvis, feet[index], {"Foot", "LowerLeg", "UpperLeg"})) {
        return {};
      }
      add_digit(side, feet[index], {"toe", "ball"}, {"Toes"});
      add_fingers(side, hands[index]);
    }
    return std::move(roles_);
  }

 private:
  [[nodiscard]] Index first_named(std::string_view side, Words words) const {
    for (Index bone = 0; bone < bones_.size(); ++bone) {
      const NameParts& name = names_[bone];
      // A mesh may be called Head too, but it does not lie deep in the tree.
      if (name.side == side && name.ends_in(words) && !name.is_helper() &&
          between(no_index, bone).size() >= (side.empty() ? 2U : 3U) && !is_beside_figure(bone)) {
        return bone;
      }
    }
    return no_index;
  }

  /// Whether it hangs from nothing that is named as a part of a body.
  [[nodiscard]] bool is_beside_figure(Index bone) const {
    return std::ranges::none_of(between(no_index, bone), [&](Index above) {
      return names_[above].holds({"hip", "pelvis", "spine", "chest", "neck", "torso", "leg", "arm",
                                  "thigh", "femur", "humerus"}) &&
             !names_[above].holds({"armature"});
    });
  }

  /// The lowest bone that both are at or below. A parent comes before its children.
  [[nodiscard]] Index fork_of(Index a, Index b) const {
    while (a != b && a != no_index && b != no_index) {
      Index& later = a > b ? a : b;
      later = bones_[later].parent;
    }
    return a == b ? a : no_index;
  }

  /// From the top down, without either end.
  [[nodiscard]] std::vector<Index> between(Index top, Index bottom) const {
    std::vector<Index> bones;
    while (bottom != top && bones_[bottom].parent != top) {
      bottom = bones.emplace_back(bones_[bottom].parent);
    }
    std::ranges::reverse(bones);
    return bones;
  }

  void add_spine(Index hips, Index chest, Index head) {
    std::vector<Index> spine = between(hips, head);
    auto neck =
        std::ranges::find_if(spine, [&](Index bone) { return names_[bone].holds({"neck"}); });
    if (neck == spine.end()) {
      neck = std::ranges::upper_bound(spine, chest);
    }
    if (neck != spine.end()) {
      roles_["neck"] = *neck;
    }
    spine.erase(neck, spine.end());
    if (!spine.empty()) {
      roles_["spine"] = spine.front();
    }
    if (spine.size() > 1) {
      roles_["chest"] = spine[spine.size() / 2];
    }
    if (spine.size() > 2) {
      roles_["upperChest"] = spine.back();
    }
  }

  /// `parts` run from the limb's end up. False unless there are bones for the first three.
  bool add_limb(const std::string& side, Index top, Index end, Words parts) {
    std::vector<Index> limb = between(top, end);
    std::erase_if(limb, [&](Index bone) { return names_[bone].is_helper(); });
    // Rigify bends a bone in two pieces, `thigh.L` and `thigh.L.001`.
    std::vector<Index> whole = limb;
    const auto repeats = std::ranges::unique(
        whole, [&](Index a, Index b) { return names_[a].words == names_[b].words; });
    whole.erase(repeats.begin(), repeats.end());
    limb = whole.size() >= 2 ? whole : limb;
    limb.push_back(end);
    const bool is_enough = limb.size() >= 3;
    for (const std::string_view part : parts) {
      if (!limb.empty()) {
        roles_[side + std::string(part)] = limb.back();
        limb.pop_back();
      }
    }
    return is_enough;
  }

  /// Gives `parts` to a line of bones below `base` whose names hold one of `words`. One bone alone
  /// is not a finger: motion capture has such stubs for a hand's markers.
  void add_digit(const std::string& prefix, Index base, Words words, Words parts) {
    std::vector<Index> line;
    for (Index bone = base + 1; bone < bones_.size() && line.size() < parts.size(); ++bone) {
      const NameParts& name = names_[bone];
      const Index above = line.empty() ? base : line.back();
      const bool is_palm = name.holds({"carpal", "palm"}) && !name.holds({"thumb"});
      if (name.holds(words) && !name.is_helper() && !is_palm && fork_of(above, bone) == above) {
        line.push_back(bone);
      }
    }
    for (std::size_t joint = 0; (line.size() > 1 || parts.size() == 1) && joint < line.size();
         ++joint) {
      roles_[prefix + std::string(parts.begin()[joint])] = line[joint];
    }
  }

  void add_fingers(const std::string& side, Index hand) {
    const Words joints{"Proximal", "Intermediate", "Distal"};
    add_digit(side + "Thumb", hand, {"thumb"}, {"Metacarpal", "Proximal", "Distal"});
    add_digit(side + "Index", hand, {"index"}, joints);
    add_digit(side + "Middle", hand, {"mid"}, joints);
    add_digit(side + "Ring", hand, {"ring"}, joints);
    add_digit(side + "Little", hand, {"little", "pinky"}, joints);
  }

  const std::vector<Bone>& bones_;
  std::vector<NameParts> names_;
  Humanoid roles_;
};

}  // namespace

Humanoid guess_humanoid(const Model& model) { return RoleFinder(model).find(); }

}  // namespace flounce
