// Exporters agree on what a head, a hand and a foot are called, and on little else: "Shoulder" and
// "Leg" each mean two different bones. So the limbs are counted back from their ends.
#include <algorithm>
#include <array>

#include "assets/clips/humanoid.hpp"
#include "assets/clips/name_parts.hpp"
#include "model/humanoid_roles.hpp"

namespace flounce {
namespace {

class RoleFinder {
 public:
  RoleFinder(const Model& model, const Humanoid& known)
      : model_(model),
        known_(known),
        roles_(known),
        rest_(rest_frames(model)),
        branch_skin_(skin_weights(model)) {
    for (const Bone& bone : model.bones) {
      names_.emplace_back(bone.name);
    }
    for (std::size_t bone = model.bones.size(); bone-- > 0;) {
      if (const Index parent = model.bones[bone].parent; parent != no_index) {
        branch_skin_[parent] += branch_skin_[bone];
      }
    }
  }

  Humanoid find() {
    for (const std::string& side : humanoid_sides) {
      add(side + "Hand", best_named(side, {"hand", "wrist"}));
      add(side + "Hand", best_named(side, {"palm", "fist"}));
      add(side + "Foot", best_named(side, {"foot", "ankle"}));
      add_foot_beside_leg(side);
    }
    if (!add_limbs("Hand", "Arm") || !add_limbs("Foot", "Leg")) {
      return {};
    }
    add("head", best_named("", {"head"}));
    add("head", top_of_spine());
    if (!add_trunk()) {
      return {};
    }
    for (const std::string& side : humanoid_sides) {
      add_digit(side, roles_.at(side + "Foot"), {"toe", "ball"}, {"Toes"});
      add(side + "Toes", tip_of_foot(side));
      add_fingers(side, roles_.at(side + "Hand"));
    }
    override_roles(roles_, known_);
    const bool is_whole = std::ranges::all_of(humanoid_roles(), [&](const HumanoidRole& role) {
      return !role.is_required || roles_.contains(role.name);
    });
    return is_whole ? std::move(roles_) : Humanoid();
  }

 private:
  /// A role keeps the first bone that it is given.
  void add(const std::string& role, Index bone) {
    if (bone != no_index) {
      roles_.emplace(role, bone);
    }
  }

  [[nodiscard]] bool has_pair(const std::string& part) const {
    return roles_.contains("left" + part) && roles_.contains("right" + part);
  }

  [[nodiscard]] glm::vec3 middle_of(const std::string& part) const {
    return (rest_[roles_.at("left" + part)].position + rest_[roles_.at("right" + part)].position) /
           2.0F;
  }

  [[nodiscard]] Index fork_of_pair(const std::string& part) const {
    return fork_of(model_, bone_in(roles_, "left" + part), bone_in(roles_, "right" + part));
  }

  /// The first that moves skin, since a control rig may repeat a name; failing that the first.
  [[nodiscard]] Index best_named(std::string_view side, WordList words,
                                 bool in_figure = true) const {
    Index first = no_index;
    for (Index bone = 0; bone < names_.size(); ++bone) {
      const NameParts& name = names_[bone];
      if (name.side == side && name.ends_in(words) && !name.is_helper() &&
          (!in_figure || hangs_from_body(bone))) {
        if (branch_skin_[bone] > 0.0F) {
          return bone;
        }
        first = std::min(first, bone);
      }
    }
    return first;
  }

  /// A mesh may be called Head too, but it does not lie deep in the tree, below parts of a body.
  [[nodiscard]] bool hangs_from_body(Index bone) const {
    const std::vector<Index> above = between(no_index, bone);
    return above.size() >= (names_[bone].side.empty() ? 2U : 3U) &&
           std::ranges::any_of(above, [&](Index each) {
             return names_[each].holds({"hip", "pelvis", "spine", "chest", "neck", "torso", "leg",
                                        "arm", "thigh", "femur", "humerus"}) &&
                    !names_[each].holds({"armature"});
           });
  }

  /// From the top down, without either end. `top` is above `bottom`, or is no_index.
  [[nodiscard]] std::vector<Index> between(Index top, Index bottom) const {
    std::vector<Index> bones;
    while (bottom != top && model_.bones[bottom].parent != top) {
      bottom = bones.emplace_back(model_.bones[bottom].parent);
    }
    std::ranges::reverse(bones);
    return bones;
  }

  /// Some rigs hang each foot from the root, as the goal of its leg's IK.
  void add_foot_beside_leg(const std::string& side) {
    if (!roles_.contains(side + "Foot")) {
      add(side + "Foot", best_named(side, {"foot"}, false));
      add(side + "LowerLeg", best_named(side, {"lowerleg", "shin", "calf"}));
    }
  }

  /// The next joint up from `bottom` and below `top`: the nearest with one of these names, or else
  /// the nearest that is no helper. It leaves `spare` bones above it.
  [[nodiscard]] Index joint_above(Index bottom, Index top, WordList words,
                                  std::ptrdiff_t spare = 0) const {
    std::vector<Index> bones = between(top, bottom);
    std::erase_if(bones, [&](Index bone) { return names_[bone].is_helper(); });
    if (std::ssize(bones) <= spare) {
      return no_index;
    }
    const auto last = bones.rend() - spare;
    auto joint =
        std::find_if(bones.rbegin(), last, [&](Index bone) { return names_[bone].ends_in(words); });
    joint = joint == last ? bones.rbegin() : joint;
    // Rigify bends a bone in pieces that lie in one line, `thigh.L` and `thigh.L.001`.
    const auto heading = [&](Index bone) {
      return direction_or(rest_[bottom].position - rest_[bone].position, {});
    };
    while (joint + 1 != last && names_[joint[1]].words == names_[*joint].words &&
           glm::dot(heading(joint[1]), heading(*joint)) > 0.999F) {
      ++joint;
    }
    return *joint;
  }

  /// Adds both arms or both legs above their `end`s. False unless each has two bones.
  bool add_limbs(const std::string& end, const std::string& limb) {
    const auto add_pair = [&](const std::string& part, const std::string& below, WordList words,
                              std::ptrdiff_t spare) {
      if (!has_pair(below)) {
        return;
      }
      for (const std::string& side : humanoid_sides) {
        add(side + part, joint_above(roles_.at(side + below), fork_of_pair(below), words, spare));
      }
    };
    add_pair("Lower" + limb, end,
             {"elbow", "forearm", "lowerarm", "knee", "shin", "calf", "lowerleg"}, 1);
    add_pair("Upper" + limb, "Lower" + limb, {"arm", "leg", "thigh"}, 0);
    return has_pair(end) && has_pair("Lower" + limb) && has_pair("Upper" + limb);
  }

  /// Rigify's head is the last bone of its spine, `spine.006`, which is well above the arms.
  [[nodiscard]] Index top_of_spine() const {
    const auto height_of = [&](const glm::vec3& point) {
      return glm::distance(point, middle_of("Foot"));
    };
    Index top = no_index;
    std::pair best(false, 1.05F * height_of(middle_of("UpperArm")));
    const float lowest = best.second;
    for (Index bone = 0; bone < names_.size(); ++bone) {
      const std::pair rank(branch_skin_[bone] > 0.0F, height_of(rest_[bone].position));
      if (names_[bone].ends_in({"spine"}) && !names_[bone].is_helper() && rank.second > lowest &&
          rank > best) {
        best = rank;
        top = bone;
      }
    }
    return top;
  }

  /// `base` is where the legs part from the spine.
  [[nodiscard]] Index find_hips(Index base, std::span<const Index> spine) const {
    if (const Index pelvis = fork_of_pair("UpperLeg"); pelvis != base) {
      return pelvis;  // It is beside the spine, as in MMD and Daz.
    }
    const glm::vec3 legs = middle_of("UpperLeg");
    const float reach = glm::distance(legs, middle_of("Foot")) / 2.0F;
    if (base == no_index || glm::distance(rest_[base].position, legs) > reach) {
      // An export of Rigify's deforming bones hangs the limbs from a root on the floor.
      if (!spine.empty() && glm::distance(rest_[spine.front()].position, legs) < reach) {
        return spine.front();
      }
      return base;
    }
    const Index above = model_.bones[base].parent;  // Biped hangs the thighs from the spine.
    return above != no_index && names_[base].holds({"spine"}) && names_[above].holds({"pelvis"})
               ? above
               : base;
  }

  bool add_trunk() {
    const Index head = bone_in(roles_, "head");
    if (head == no_index) {
      return false;
    }
    const Index base = fork_of(model_, fork_of_pair("UpperLeg"), head);
    add("hips", find_hips(base, between(base, head)));
    if (!roles_.contains("hips")) {
      return false;
    }
    // The spine begins above the legs, even where they hang from a bone that is called one.
    const Index hips = roles_.at("hips");
    std::vector<Index> spine = between(base, head);
    std::erase_if(spine, [&](Index bone) { return bone == hips || is_below(model_, hips, bone); });
    add_spine(std::move(spine));
    for (const std::string& side : humanoid_sides) {
      add(side + "Shoulder",
          joint_above(roles_.at(side + "UpperArm"), fork_of_pair("UpperArm"), {}));
    }
    return true;
  }

  /// `spine` runs from above the hips to below the head.
  void add_spine(std::vector<Index> spine) {
    auto neck = std::ranges::find_if(spine, [&](Index bone) {
      return known_.contains("neck") ? bone == known_.at("neck") : names_[bone].holds({"neck"});
    });
    if (neck == spine.end()) {
      const auto chest = std::ranges::find(spine, fork_of_pair("UpperArm"));
      neck = chest != spine.end() ? std::next(chest) : std::ranges::find_if(spine, [&](Index bone) {
        return rest_[bone].position.y > middle_of("UpperArm").y;
      });
    }
    if (neck != spine.end()) {
      add("neck", *neck);
    }
    spine.erase(neck, spine.end());
    if (!spine.empty()) {
      add("spine", spine.front());
    }
    if (spine.size() > 1) {
      add("chest", spine[spine.size() / 2]);
    }
    if (spine.size() > 2) {
      add("upperChest", spine.back());
    }
  }

  /// Whatever its name, the child of a foot that reaches furthest on from the shin, within a foot's
  /// length.
  [[nodiscard]] Index tip_of_foot(const std::string& side) const {
    const Index foot = roles_.at(side + "Foot");
    const glm::vec3 shin = rest_[foot].position - rest_[roles_.at(side + "LowerLeg")].position;
    Index tip = no_index;
    float furthest = 0.15F * glm::length(shin);
    for (Index bone = foot + 1; bone < rest_.size(); ++bone) {
      const glm::vec3 offset = rest_[bone].position - rest_[foot].position;
      const float reach = glm::length(offset);
      if (model_.bones[bone].parent == foot && glm::dot(offset, shin) > 0.0F && reach > furthest &&
          reach < glm::length(shin)) {
        furthest = reach;
        tip = bone;
      }
    }
    return tip;
  }

  /// Gives `parts` to a line of bones below `base` whose names hold one of `words`. One bone alone
  /// is not a finger: motion capture has such stubs for a hand's markers.
  void add_digit(const std::string& prefix, Index base, WordList words, WordList parts) {
    std::vector<Index> line;
    for (Index bone = base + 1; bone < names_.size() && line.size() < parts.size(); ++bone) {
      const NameParts& name = names_[bone];
      const bool is_palm = name.holds({"carpal", "palm"}) && !name.holds({"thumb"});
      if (name.holds(words) && !name.is_helper() && !is_palm &&
          is_below(model_, bone, line.empty() ? base : line.back())) {
        line.push_back(bone);
      }
    }
    // A thumb of two bones lacks the first, and a finger the last.
    const std::size_t skipped = prefix.ends_with("Thumb") ? parts.size() - line.size() : 0;
    for (std::size_t joint = 0; (line.size() > 1 || parts.size() == 1) && joint < line.size();
         ++joint) {
      add(prefix + std::string(parts.begin()[skipped + joint]), line[joint]);
    }
  }

  void add_fingers(const std::string& side, Index hand) {
    const WordList joints{"Proximal", "Intermediate", "Distal"};
    add_digit(side + "Thumb", hand, {"thumb"}, {"Metacarpal", "Proximal", "Distal"});
    add_digit(side + "Index", hand, {"index", "fore"}, joints);
    add_digit(side + "Middle", hand, {"mid"}, joints);
    add_digit(side + "Ring", hand, {"ring", "third"}, joints);
    add_digit(side + "Little", hand, {"little", "pinky"}, joints);
  }

  const Model& model_;
  const Humanoid& known_;
  Humanoid roles_;
  std::vector<BoneFrame> rest_;
  std::vector<float> branch_skin_;  ///< The skin weight of each bone and all below it.
  std::vector<NameParts> names_;
};

}  // namespace

Humanoid guess_humanoid(const Model& model, const Humanoid& known) {
  return RoleFinder(model, known).find();
}

}  // namespace flounce
