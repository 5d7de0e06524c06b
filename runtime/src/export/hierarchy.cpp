// An app turns a VRM's humanoid bones and nothing else, so all that should follow them must hang
// from them, or be constrained to them.
#include "assets/clips/followers.hpp"
#include "bake/nodes.hpp"
#include "clipping/looseness.hpp"
#include "export/new_vrm.hpp"
#include "flounce/bone_rules.hpp"
#include "model/humanoid_roles.hpp"

namespace flounce::exporting {
namespace {

class HierarchyPlanner {
 public:
  explicit HierarchyPlanner(const Conversion& conversion)
      : conversion_(conversion),
        model_(*conversion.source.model),
        nodes_(conversion.file.bone_nodes),
        figure_(model_, conversion.roles, false, 0.0F, rest_pose(model_)),
        parents_(parents_of_nodes(conversion.file.glb.root)) {
    for (const auto& [role, bone] : conversion.roles) {
      role_nodes_.insert(nodes_[bone]);
    }
  }

  std::vector<std::size_t> plan() && {
    hang_followers();
    if (model_.bone_rules) {
      carry_rules(*model_.bone_rules);
    }
    hang_roles();
    return std::move(parents_);
  }

 private:
  [[nodiscard]] bool has_role(Index bone) const { return role_nodes_.contains(nodes_[bone]); }

  [[nodiscard]] bool is_within(std::size_t node, std::size_t top) const {
    while (node != no_node && node != top) {
      node = parents_[node];
    }
    return node == top;
  }

  /// A carrier that was below the bone, as MMD's hips are below its centre, first takes its place.
  void hang(Index bone, Index carrier) {
    if (is_within(nodes_[carrier], nodes_[bone])) {
      parents_[nodes_[carrier]] = parents_[nodes_[bone]];
    }
    parents_[nodes_[bone]] = nodes_[carrier];
  }

  /// What a retargeted clip would have to move by itself.
  void hang_followers() {
    const std::vector<Follower> followers = find_followers(figure_, figure_, {}, false).list;
    for (const Follower& follower : followers) {
      if (!has_role(follower.bone) && follower.parent != no_index && !follower.is_joined) {
        hang(follower.bone, followers[follower.parent].bone);
      }
    }
  }

  void hang_roles() {
    std::map<std::string, Index> carriers{{"", no_index}};  // The bone at or above each role.
    for (const HumanoidRole& role : humanoid_roles()) {
      const Index bone = bone_in(conversion_.roles, role.name);
      const Index carrier = carriers.at(role.parent);
      carriers[role.name] = bone != no_index ? bone : carrier;
      if (bone == no_index) {
        continue;
      }
      std::size_t above = parents_[nodes_[bone]];
      while (above != no_node && !role_nodes_.contains(above)) {
        above = parents_[above];
      }
      if (carrier != no_index && above != nodes_[carrier]) {
        hang(bone, carrier);
      }
    }
  }

  /// MMD's rules, but for those that only pose the humanoid bones or follow what no app moves.
  void carry_rules(const BoneRules& rules) {
    const std::vector<Part> movers = clipping::movers_of_bones(conversion_.springs);
    const std::vector<bool> in_figure = bones_of_figure(model_, conversion_.roles);
    std::vector<bool> turns(model_.bones.size());
    for (Index bone = 0; bone < turns.size(); ++bone) {
      turns[bone] = has_role(bone) || movers[bone].index != no_index;
    }
    for (const auto* list : {&rules.before_physics, &rules.after_physics}) {
      for (const BoneRule& rule : *list) {
        if (const auto* chain = std::get_if<IkChain>(&rule)) {
          if (!chain->links.empty() && !in_figure[chain->links.front().bone]) {
            conversion_.losses.add("a VRM has no IK, so what it turned keeps still",
                                   model_.bones[chain->goal].name);
          }
        } else if (const auto& own = std::get<Inheritance>(rule);
                   turns[own.source] && !turns[own.bone]) {
          turns[own.bone] = inherit(own, in_figure[own.bone]);
        }
      }
    }
    for (const BoneMorph& morph : rules.morphs) {
      conversion_.losses.add("a VRM's expressions move no bones", model_.morphs[morph.morph].name);
    }
    for (const MaterialMorph& morph : model_.material_morphs) {
      conversion_.losses.add("morphs of materials are left out", model_.morphs[morph.morph].name);
    }
  }

  /// A copy of a bone, such as MMD's 足D, hangs from it, which works in every app.
  bool inherit(const Inheritance& rule, bool is_in_figure) {
    const bool is_copy = rule.rotation_share == 1.0F &&
                         glm::distance(figure_.at(rule.bone), figure_.at(rule.source)) <
                             0.01F * figure_.leg_length() &&
                         !is_within(nodes_[rule.source], nodes_[rule.bone]) &&
                         !is_below(model_, rule.bone, rule.source);
    if (is_copy) {
      hang(rule.bone, rule.source);
      return true;
    }
    if (is_in_figure) {
      return false;
    }
    if (rule.rotation_share <= 0.0F || rule.rotation_share > 1.0F || rule.in_model) {
      conversion_.losses.add(
          "a VRM's bones inherit only from 0 to 1 times a turn, so others keep still",
          model_.bones[rule.bone].name);
      return false;
    }
    Glb& glb = conversion_.file.glb;
    glb.declare("VRMC_node_constraint");
    glb.root["nodes"][nodes_[rule.bone]]["extensions"]["VRMC_node_constraint"] = {
        {"specVersion", "1.0"},
        {"constraint",
         {{"rotation",
           {{"source", nodes_[rule.source]}, {"weight", widen(rule.rotation_share)}}}}}};
    return true;
  }

  const Conversion& conversion_;
  const Model& model_;
  const std::vector<std::size_t>& nodes_;  ///< Of each bone.
  Figure figure_;
  std::vector<std::size_t> parents_;
  std::set<std::size_t> role_nodes_;
};

}  // namespace

std::vector<std::size_t> plan_hierarchy(const Conversion& conversion) {
  return HierarchyPlanner(conversion).plan();
}

}  // namespace flounce::exporting
