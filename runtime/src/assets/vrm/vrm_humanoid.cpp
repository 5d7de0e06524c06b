// Reads which bones play the humanoid's roles, and what its expressions are made of, from a VRM of
// either version or from a VRM animation.
#include "assets/vrm/vrm_0_names.hpp"
#include "assets/vrm/vrm_entry.hpp"

namespace flounce {
namespace {

ExpressionOverride override_in(const VrmEntry& entry) {
  return entry.text() == "block"   ? ExpressionOverride::block
         : entry.text() == "blend" ? ExpressionOverride::blend
                                   : ExpressionOverride::none;
}

class HumanoidReader {
 public:
  HumanoidReader(const GltfJson& root, std::span<const GltfNode> nodes, SourceModel& source)
      : root_(root), nodes_(nodes), source_(source) {}

  void read_version_0(const VrmEntry& vrm) {
    for (const VrmEntry& entry : vrm["humanoid"]["humanBones"].items()) {
      add_role(renamed(renamed_roles, entry["bone"].text()), entry["node"]);
    }
    for (const VrmEntry& group : vrm["blendShapeMaster"]["blendShapeGroups"].items()) {
      const std::string preset = group["presetName"].text();
      const bool is_custom = preset.empty() || preset == "unknown";
      Expression& expression =
          source_.expressions[is_custom ? group["name"].text() : renamed(renamed_presets, preset)];
      expression.is_binary = group["isBinary"].is_true();
      for (const VrmEntry& bind : group["binds"].items()) {
        bind_mesh(bind, expression);
      }
    }
  }

  void read_version_1(const VrmEntry& vrm) {
    read_roles(vrm);
    for (const auto& [name, entry] : expressions_of(vrm)) {
      Expression& expression = source_.expressions[name];
      expression.is_binary = entry["isBinary"].is_true();
      expression.override_blink = override_in(entry["overrideBlink"]);
      expression.override_look_at = override_in(entry["overrideLookAt"]);
      expression.override_mouth = override_in(entry["overrideMouth"]);
      for (const VrmEntry& bind : entry["morphTargetBinds"].items()) {
        if (const Index node = bind["node"].index(nodes_.size(), "node", unbound);
            node != no_index) {
          bind_morph(nodes_[node], bind["index"], bind["weight"].number(1.0F), expression);
        }
      }
    }
  }

  void read_animation(const VrmEntry& animation) {
    source_.format = "VRM animation";
    read_roles(animation);
    for (const auto& [name, entry] : expressions_of(animation)) {
      if (const Index bone = entry["node"].bone(nodes_, unbound); bone != no_index) {
        source_.expression_bones[name] = bone;
      }
    }
    if (const VrmEntry gaze = animation["lookAt"]["node"]; gaze.exists()) {
      source_.gaze_bone = gaze.bone(nodes_, "the gaze is skipped");
    }
  }

 private:
  static constexpr const char* unbound = "the expression goes without it";

  static std::vector<std::pair<std::string, VrmEntry>> expressions_of(const VrmEntry& extension) {
    std::vector<std::pair<std::string, VrmEntry>> expressions;
    for (const char* kind : {"preset", "custom"}) {
      const VrmEntry named = extension["expressions"][kind];
      for (const std::string& name : named.keys()) {
        expressions.emplace_back(name, named[name]);
      }
    }
    return expressions;
  }

  void read_roles(const VrmEntry& extension) {
    const VrmEntry roles = extension["humanoid"]["humanBones"];
    for (const std::string& role : roles.keys()) {
      add_role(role, roles[role]["node"]);
    }
  }

  void add_role(const std::string& role, const VrmEntry& node) {
    if (!role.empty() && !node.is_unset()) {
      if (const Index bone = node.bone(nodes_, "no bone plays that role"); bone != no_index) {
        source_.humanoid.emplace(role, bone);
      }
    }
  }

  /// VRM 0.x names a mesh, which any number of nodes may hold, and weighs in hundredths.
  void bind_mesh(const VrmEntry& bind, Expression& expression) const {
    const Index mesh = bind["mesh"].index(list_in(root_, "meshes").size(), "mesh", unbound);
    const GltfJson& holders = list_in(root_, "nodes");
    for (std::size_t node = 0; mesh != no_index && node < nodes_.size(); ++node) {
      if (holders[node].value("mesh", GltfJson()) == mesh) {
        bind_morph(nodes_[node], bind["index"], bind["weight"].number(100.0F) / 100.0F, expression);
      }
    }
  }

  static void bind_morph(const GltfNode& node, const VrmEntry& slot, float weight,
                         Expression& expression) {
    const Index place = node.in_scene ? slot.index(node.morph_count, "morph", unbound) : no_index;
    if (place != no_index) {
      expression.morph_weights[node.first_morph + place] += weight;
    }
  }

  const GltfJson& root_;
  std::span<const GltfNode> nodes_;
  SourceModel& source_;
};

}  // namespace

void read_vrm_humanoid(const GltfJson& root, std::span<const GltfNode> nodes, SourceModel& source,
                       Diagnostics& warnings) {
  const VrmEntry extensions = VrmEntry(root, "", warnings)["extensions"];
  HumanoidReader reader(root, nodes, source);
  if (const VrmEntry current = extensions["VRMC_vrm"]; current.exists()) {
    reader.read_version_1(current);
  } else if (const VrmEntry old = extensions["VRM"]; old.exists()) {
    source.faces_backward = true;
    reader.read_version_0(old);
  } else if (const VrmEntry animation = extensions["VRMC_vrm_animation"]; animation.exists()) {
    reader.read_animation(animation);
  }
}

}  // namespace flounce
