// Reads VRMC_node_constraint into a model's bone rules.
#include <array>
#include <map>

#include "assets/vrm/vrm_entry.hpp"
#include "flounce/bone_rules.hpp"

namespace flounce {
namespace {

using ConstraintKind = NodeConstraint::Kind;

/// Of "X" or "NegativeX" and the like; zero for anything else.
glm::vec3 axis_named(const std::string& name) {
  const std::size_t axis = name.empty() ? 3 : std::string_view("XYZ").find(name.back());
  return axis > 2 ? glm::vec3(0.0F)
                  : glm::mat3(name.starts_with("Negative") ? -1.0F : 1.0F)[static_cast<int>(axis)];
}

std::optional<NodeConstraint> read_constraint(const VrmEntry& constraint, Index bone,
                                              std::span<const GltfNode> nodes, const Model& model) {
  constexpr const char* skipped = "the constraint is skipped";
  for (const auto& [key, kind] : {std::pair("roll", ConstraintKind::roll),
                                  {"aim", ConstraintKind::aim},
                                  {"rotation", ConstraintKind::rotation}}) {
    const VrmEntry entry = constraint[key];
    if (!entry.exists()) {
      continue;
    }
    const Index source = entry["source"].bone(nodes, skipped);
    const glm::vec3 axis = axis_named(entry[std::string(key) + "Axis"].text());
    if (kind != ConstraintKind::rotation && axis == glm::vec3(0.0F)) {
      entry.warn(std::string("has no axis, so ") + skipped);
    } else if (source != no_index) {
      return NodeConstraint{kind,
                            bone,
                            source,
                            axis,
                            entry["weight"].number(1.0F, 0.0F, 1.0F),
                            model.bones[bone].rest.rotation,
                            model.bones[source].rest.rotation};
    }
    return std::nullopt;
  }
  constraint.warn(std::string("has no roll, aim or rotation, so ") + skipped);
  return std::nullopt;
}

/// A topological sort (Kahn) of two nodes for each bone: its own rotation, and its place in the
/// model. Those that wait on a ring are left out. One runs after physics too if it waits on a bone
/// that swings, and does not swing itself.
std::vector<NodeConstraint> in_running_order(const std::map<Index, NodeConstraint>& by_bone,
                                             const Model& model, const std::vector<bool>& swings) {
  const std::size_t count = model.bones.size();
  std::vector<std::vector<std::size_t>> followers(2 * count);
  std::vector<std::size_t> waits(2 * count);
  const auto wait_for = [&](std::size_t first, std::size_t then) {
    followers[first].push_back(then);
    ++waits[then];
  };
  const auto wait_for_parent_of = [&](Index bone, std::size_t then) {
    if (const Index parent = model.bones[bone].parent; parent != no_index) {
      wait_for(count + parent, then);
    }
  };
  for (Index bone = 0; bone < count; ++bone) {
    wait_for(bone, count + bone);
    wait_for_parent_of(bone, count + bone);
  }
  for (const auto& [bone, rule] : by_bone) {
    if (rule.kind == ConstraintKind::aim) {
      wait_for_parent_of(rule.source, bone);
      wait_for_parent_of(bone, bone);
    } else {
      wait_for(rule.source, bone);
    }
  }
  std::vector<std::size_t> ready;
  for (std::size_t node = 0; node < waits.size(); ++node) {
    if (waits[node] == 0) {
      ready.push_back(node);
    }
  }
  std::vector<bool> feels_physics = swings;
  feels_physics.resize(2 * count);
  std::vector<NodeConstraint> order;
  for (std::size_t next = 0; next < ready.size(); ++next) {
    const std::size_t node = ready[next];
    if (const auto rule = by_bone.find(static_cast<Index>(node)); rule != by_bone.end()) {
      order.emplace_back(rule->second).after_physics = feels_physics[node] && !swings[node];
    }
    for (const std::size_t follower : followers[node]) {
      feels_physics[follower] = feels_physics[follower] || feels_physics[node];
      if (--waits[follower] == 0) {
        ready.push_back(follower);
      }
    }
  }
  return order;
}

/// The joints of VRMC_springBone, but for the tips. Their faults are reported elsewhere.
std::vector<bool> swinging_bones(const GltfJson& root, std::span<const GltfNode> nodes) {
  std::vector<bool> swings(nodes.size());
  Diagnostics ignored;
  for (const VrmEntry& spring :
       VrmEntry(root, "", ignored)["extensions"]["VRMC_springBone"]["springs"].items()) {
    const std::vector<VrmEntry> joints = spring["joints"].items();
    for (std::size_t joint = 0; joint + 1 < joints.size(); ++joint) {
      if (const Index bone = joints[joint]["node"].bone(nodes, ""); bone != no_index) {
        swings[bone] = true;
      }
    }
  }
  return swings;
}

}  // namespace

void read_vrm_constraints(const GltfJson& root, std::span<const GltfNode> nodes, Model& model,
                          Diagnostics& warnings) {
  std::map<Index, NodeConstraint> by_bone;
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    const GltfJson& extension = extension_in(root["nodes"][node], "VRMC_node_constraint");
    if (extension.empty()) {
      continue;
    }
    const VrmEntry entry(extension, indexed("nodes", node) + ".extensions.VRMC_node_constraint",
                         warnings);
    if (const auto rule = read_constraint(entry["constraint"], nodes[node].bone, nodes, model)) {
      by_bone.emplace(rule->bone, *rule);
    }
  }
  if (by_bone.empty()) {
    return;
  }
  BoneRules rules{.node_constraints =
                      in_running_order(by_bone, model, swinging_bones(root, nodes))};
  if (rules.node_constraints.size() < by_bone.size()) {
    warnings.warning("nodes", "node constraints that depend on one another in a ring are skipped");
  }
  if (!rules.node_constraints.empty()) {
    std::ranges::transform(model.bones, std::back_inserter(rules.parents), &Bone::parent);
    model.bone_rules = std::make_shared<const BoneRules>(std::move(rules));
  }
}

}  // namespace flounce
