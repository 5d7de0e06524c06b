#include "assets/clips/followers.hpp"

#include "assets/clips/clip_binding.hpp"
#include "flounce/bone_rules.hpp"
#include "model/humanoid_roles.hpp"

namespace flounce {
namespace {

/// The role that carries the shoulders.
std::string top_of_trunk(const Humanoid& roles) {
  for (const char* role : {"upperChest", "chest"}) {
    if (roles.contains(role)) {
      return role;
    }
  }
  return "spine";
}

class FollowerFinder {
 public:
  FollowerFinder(const Figure& source, const Figure& target)
      : source_(source),
        target_(target),
        model_(target.model),
        in_figure_(bones_of_figure(target.model, target.roles)),
        found_{.places = std::vector<Index>(target.model.bones.size(), no_index)} {}

  Followers find(const Clip& clip, bool also_by_name) {
    add_roles();
    if (target_.has_legs() && is_moved(target_.roles.at("hips"))) {
      add_center();
      if (!has_mmd_rules(model_)) {
        add_second_limbs();
        add_loose_bones();
      }
    }
    if (has_mmd_rules(model_)) {
      keep_other_rules(*model_.bone_rules);
    } else if (also_by_name) {
      add_namesakes(clip);
    }
    for (Follower& follower : found_.list) {
      follower.is_joined = follower.parent != no_index &&
                           follower.parent == follower_over(model_.bones[follower.bone].parent);
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool is_moved(Index bone) const {
    return bone != no_index && found_.places[bone] != no_index;
  }

  void add(Index bone, Index leader, Index parent) {
    if (!is_moved(bone)) {
      found_.places[bone] = static_cast<Index>(found_.list.size());
      found_.list.push_back({bone, leader, parent});
    }
  }

  /// Fixes a bone to another that is moved.
  void attach(Index bone, Index to) { add(bone, no_index, found_.places[to]); }

  /// The nearest follower at or above a bone in the model's tree, or no_index.
  [[nodiscard]] Index follower_over(Index bone) const {
    while (bone != no_index && !is_moved(bone)) {
      bone = model_.bones[bone].parent;
    }
    return bone == no_index ? no_index : found_.places[bone];
  }

  void add_roles() {
    std::map<std::string, Index> carriers{{"", no_index}};  // The follower at or above each role.
    for (const HumanoidRole& role : humanoid_roles()) {
      const Index bone = bone_in(target_.roles, role.name);
      const bool is_top = role.name == top_of_trunk(target_.roles);
      const Index leader = bone_in(source_.roles, is_top ? top_of_trunk(source_.roles) : role.name);
      Index parent = carriers[role.name] = carriers.at(role.parent);
      if (bone != no_index && leader != no_index) {
        // Biped hangs the shoulders from the neck, and they keep their distance from it.
        const Index own = follower_over(model_.bones[bone].parent);
        if (own != no_index && parent != no_index &&
            is_below(model_, found_.list[own].bone, found_.list[parent].bone)) {
          parent = own;
        }
        add(bone, leader, parent);
        carriers[role.name] = found_.places[bone];
      }
    }
  }

  /// Where the spine is beside the hips, the bone that holds both moves with the hips, so that the
  /// waist stays whole. The highest off the floor is taken, MMD's センター, as clothes may hang
  /// there.
  void add_center() {
    const Index hips = target_.roles.at("hips");
    Index center = fork_of(model_, hips, bone_in(target_.roles, "head"));
    if (center == hips || center == no_index) {
      return;
    }
    const float lowest = target_.at("leftFoot").y + 0.25F * target_.leg_length();
    while (model_.bones[center].parent != no_index &&
           target_.at(model_.bones[center].parent).y > lowest) {
      center = model_.bones[center].parent;
    }
    attach(center, hips);
  }

  /// The skin may follow a copy of a limb, whose link to it was lost on export: MMD's 足D.
  void add_second_limbs() {
    for (const std::string& side : humanoid_sides) {
      for (const auto& parts : {std::array{"UpperLeg", "LowerLeg", "Foot"},
                                std::array{"UpperArm", "LowerArm", "Hand"}}) {
        std::array<Index, 3> limb{};
        std::ranges::transform(parts, limb.begin(), [&](const char* part) {
          return bone_in(target_.roles, side + part);
        });
        if (std::ranges::all_of(limb, [&](Index bone) { return is_moved(bone); })) {
          add_copies_of(limb);
        }
      }
    }
  }

  void add_copies_of(const std::array<Index, 3>& limb) {
    const float tolerance = 1e-3F * target_.leg_length();
    const auto copies = [&](Index bone, Index original) {
      return !in_figure_[bone] && glm::distance(target_.at(bone), target_.at(original)) < tolerance;
    };
    const auto copy_above = [&](Index bone, Index original) {
      while (bone != no_index && !copies(bone, original)) {
        bone = model_.bones[bone].parent;
      }
      return bone;
    };
    for (Index end = 0; end < model_.bones.size(); ++end) {
      const Index lower = copies(end, limb[2]) ? copy_above(end, limb[1]) : no_index;
      if (const Index upper = copy_above(lower, limb[0]); upper != no_index) {
        attach(upper, limb[0]);
        attach(lower, limb[1]);
        attach(end, limb[2]);
      }
    }
  }

  /// An export that hangs the arms from the root does so with shoulders and face too. Each goes
  /// with the nearest bone of the trunk.
  void add_loose_bones() {
    const Index arm = bone_in(target_.roles, "leftUpperArm");
    if (arm == no_index || follower_over(model_.bones[arm].parent) != no_index) {
      return;
    }
    std::vector<Index> trunk;
    for (const char* role : {"hips", "spine", "chest", "upperChest", "head"}) {
      if (const Index bone = bone_in(target_.roles, role); is_moved(bone)) {
        trunk.push_back(bone);
      }
    }
    const std::vector<float> skin = skin_weights(model_);
    for (Index bone = 0; bone < skin.size(); ++bone) {
      if (skin[bone] > 0.0F && !in_figure_[bone] && follower_over(bone) == no_index) {
        attach(bone, std::ranges::min(trunk, {}, [&](Index other) {
                 return glm::distance(target_.at(bone), target_.at(other));
               }));
      }
    }
  }

  void add_namesakes(const Clip& clip) {
    const std::vector<bool> in_source = bones_of_figure(source_.model, source_.roles);
    const std::vector<Index> namesakes = match_bones(source_.model, model_);
    std::map<Index, Index> leaders;  // In the model's order, so that parents come first.
    for (const BoneTrack& track : clip.bones) {
      const Index bone = namesakes[track.bone];
      if (bone != no_index && !in_source[track.bone] && !in_figure_[bone]) {
        leaders[bone] = track.bone;
      }
    }
    for (const auto& [bone, leader] : leaders) {
      if (const Index parent = follower_over(bone); parent != no_index) {
        add(bone, leader, parent);
      }
    }
  }

  [[nodiscard]] bool turns_figure(const BoneRule& rule) const {
    const auto* chain = std::get_if<IkChain>(&rule);
    return chain == nullptr ? in_figure_[std::get<Inheritance>(rule).bone]
                            : std::ranges::any_of(chain->links, [&](const IkLink& link) {
                                return in_figure_[link.bone];
                              });
  }

  /// Skin often follows bones that inherit from the limbs, so the other rules must still run. The
  /// goal of a limb's IK goes with the limb, for what hangs from it, and since IK that runs after
  /// physics cannot be left out.
  void keep_other_rules(BoneRules rules) {
    for (const std::vector<BoneRule>* list : {&rules.before_physics, &rules.after_physics}) {
      for (const BoneRule& rule : *list) {
        const auto* chain = std::get_if<IkChain>(&rule);
        if (chain != nullptr && turns_figure(rule) && !in_figure_[chain->goal] &&
            follower_over(chain->end) != no_index) {
          add(chain->goal, no_index, follower_over(chain->end));
        }
      }
    }
    std::erase_if(rules.before_physics, [&](const BoneRule& rule) { return turns_figure(rule); });
    rules.fixed_axes.clear();  // They are for a VMD's keys.
    found_.rules = std::make_shared<const BoneRules>(std::move(rules));
  }

  const Figure& source_;
  const Figure& target_;
  const Model& model_;
  std::vector<bool> in_figure_;
  Followers found_;
};

}  // namespace

Followers find_followers(const Figure& source, const Figure& target, const Clip& clip,
                         bool also_by_name) {
  return FollowerFinder(source, target).find(clip, also_by_name);
}

}  // namespace flounce
