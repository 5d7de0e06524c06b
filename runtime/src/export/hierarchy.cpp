// An app turns a VRM's humanoid bones and nothing else, so all that should follow them must hang
// from them, or be constrained to them.
#include <set>

#include "assets/clips/followers.hpp"
#include "bake/nodes.hpp"
#include "clipping/looseness.hpp"
#include "compile/blueprint_data.hpp"
#include "export/carriers.hpp"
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
        in_figure_(bones_of_figure(model_, conversion.roles)),
        parents_(parents_of_nodes(conversion.file.glb.root)) {
    for (const auto& [role, bone] : conversion.roles) {
      role_nodes_.insert(nodes_[bone]);
    }
  }

  std::vector<std::size_t> plan() && {
    hang_followers();
    if (model_.bone_rules) {
      convert_rules(*model_.bone_rules);
    }
    hang_jointed_bones();
    hang_roles();
    return std::move(parents_);
  }

 private:
  [[nodiscard]] bool has_role(Index bone) const { return role_nodes_.contains(nodes_[bone]); }

  /// The nearest node at or above this one that has a role, or no_node.
  [[nodiscard]] std::size_t role_over(std::size_t node) const {
    while (node != no_node && !role_nodes_.contains(node)) {
      node = parents_[node];
    }
    return node;
  }

  /// A carrier that was below the bone, as MMD's hips are below its centre, first takes its place.
  void hang(Index bone, Index carrier) {
    if (is_node_within(parents_, nodes_[carrier], nodes_[bone])) {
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
      if (carrier != no_index && role_over(parents_[nodes_[bone]]) != nodes_[carrier]) {
        hang(bone, carrier);
      }
    }
  }

  /// A body hangs from its joint, whatever the parent of its bone.
  void hang_jointed_bones() {
    const Blueprint& rig = conversion_.rig;
    const PoseGraph& graph = rig.data().graph;
    for (Index body = graph.first_dynamic; body < graph.bodies.size(); ++body) {
      const Index bone = rig.bone_of(body);
      const Index above = graph.bodies[body].parent;
      const Index holder = above == no_index ? no_index : rig.bone_of(above);
      if (bone != no_index && holder != no_index && !in_figure_[bone] &&
          rig.bodies()[body].apply_linear && role_over(nodes_[bone]) != role_over(nodes_[holder]) &&
          !is_node_within(parents_, nodes_[holder], nodes_[bone])) {
        hang(bone, holder);
      }
    }
  }

  /// MMD's rules, but for those that only pose the humanoid bones.
  void convert_rules(const BoneRules& rules) {
    const std::vector<Part> movers = clipping::movers_of_bones(conversion_.rig);
    std::vector<bool> turns(model_.bones.size());  // In an app.
    for (Index bone = 0; bone < turns.size(); ++bone) {
      turns[bone] = has_role(bone) || movers[bone].index != no_index;
    }
    std::set<Index> unsupported;  // Bones whose rule a VRM cannot hold.
    for (const auto* list : {&rules.before_physics, &rules.after_physics}) {
      for (const BoneRule& rule : *list) {
        if (const auto* chain = std::get_if<IkChain>(&rule)) {
          std::ranges::transform(chain->links, std::inserter(unsupported, unsupported.end()),
                                 &IkLink::bone);
        } else if (const auto& own = std::get<Inheritance>(rule); !turns[own.bone]) {
          turns[own.bone] = turns[own.source] && inherit(own);
          if (!turns[own.bone] && (turns[own.source] || unsupported.contains(own.source))) {
            unsupported.insert(own.bone);
          }
        }
      }
    }
    std::erase_if(unsupported, [&](Index bone) { return in_figure_[bone] || turns[bone]; });
    hang_unsupported(unsupported);
    for (const BoneMorph& morph : rules.morphs) {
      conversion_.losses.add("a VRM's expressions move no bones", model_.morphs[morph.morph].name);
    }
    for (const MaterialMorph& morph : model_.material_morphs) {
      conversion_.losses.add("morphs of materials are left out", model_.morphs[morph.morph].name);
    }
  }

  /// Such as a sleeve that IK keeps on its arm.
  void hang_unsupported(const std::set<Index>& bones) {
    if (bones.empty()) {
      return;
    }
    const CarrierFinder finder(
        model_, trial_clips(conversion_.source, {.humanoid = conversion_.named_roles}));
    for (const Index bone : bones) {  // Parents first.
      conversion_.losses.add(
          "a VRM has no IK and inherits only 0 to 1 times a turn, so bones that need more ride the "
          "one that they keep nearest to",
          model_.bones[bone].name);
      std::vector candidates{model_.bones[bone].parent};
      std::erase(candidates, no_index);
      for (const auto& [role, other] : conversion_.roles) {
        candidates.push_back(other);
      }
      const float reach = 0.2F * figure_.leg_length();
      const Index carrier = finder.carrier_of(bone, candidates, reach);
      if (carrier != model_.bones[bone].parent) {
        hang(bone, carrier);
      }
    }
  }

  /// False if a VRM cannot hold the rule. A copy of a bone, such as MMD's 足D, hangs from it, which
  /// works in every app.
  bool inherit(const Inheritance& rule) {
    const bool is_copy = rule.rotation_share == 1.0F &&
                         glm::distance(figure_.at(rule.bone), figure_.at(rule.source)) <
                             0.01F * figure_.leg_length() &&
                         !is_node_within(parents_, nodes_[rule.source], nodes_[rule.bone]) &&
                         !is_below(model_, rule.bone, rule.source);
    if (is_copy) {
      hang(rule.bone, rule.source);
      return true;
    }
    if (in_figure_[rule.bone] || rule.rotation_share <= 0.0F || rule.rotation_share > 1.0F ||
        rule.in_model) {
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
  std::vector<bool> in_figure_;
  std::vector<std::size_t> parents_;
  std::set<std::size_t> role_nodes_;
};

}  // namespace

std::vector<std::size_t> plan_hierarchy(const Conversion& conversion) {
  return HierarchyPlanner(conversion).plan();
}

}  // namespace flounce::exporting
