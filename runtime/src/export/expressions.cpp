#include <ranges>
#include <set>

#include "assets/mmd/mmd.hpp"
#include "export/new_vrm.hpp"

namespace flounce::exporting {
namespace {

/// The morphs that make a preset, in lower case and with `+` between. They are VRoid's, VRChat's,
/// Oculus's and ARKit's, and MMD's for feelings. The first that the model has is taken.
struct PresetNames {
  const char* preset;
  std::vector<std::string> choices;
};

std::vector<PresetNames> preset_names() {
  return {
      {"aa", {"fcl_mth_a", "vrc.v_aa", "viseme_aa", "a", "jawopen"}},
      {"ih", {"fcl_mth_i", "vrc.v_ih", "viseme_i", "i"}},
      {"ou", {"fcl_mth_u", "vrc.v_ou", "viseme_u", "u", "mouthpucker"}},
      {"ee", {"fcl_mth_e", "vrc.v_e", "vrc.v_ee", "viseme_e", "e"}},
      {"oh", {"fcl_mth_o", "vrc.v_oh", "viseme_o", "o", "mouthfunnel"}},
      {"blink", {"fcl_eye_close", "eyesclosed", "eyeblinkleft+eyeblinkright", "blink_l+blink_r"}},
      {"blinkLeft", {"fcl_eye_close_l", "eyeblinkleft", "blink_l"}},
      {"blinkRight", {"fcl_eye_close_r", "eyeblinkright", "blink_r"}},
      {"happy", {"fcl_all_joy", "joy", "笑い", "smile", "mouthsmileleft+mouthsmileright"}},
      {"angry", {"fcl_all_angry", "怒り"}},
      {"sad", {"fcl_all_sorrow", "sorrow", "悲しい", "困る"}},
      {"relaxed", {"fcl_all_fun", "fun", "なごみ", "にこり"}},
      {"surprised", {"fcl_all_surprised", "びっくり"}},
      {"neutral", {"fcl_all_neutral"}},
      {"lookUp"},
      {"lookDown"},
      {"lookLeft"},
      {"lookRight"}};
}

/// Exporters put the mesh's or the deformer's name in front, as in `blendShape1.Blink`.
bool is_named(const std::string& morph, const std::string& wanted) {
  const std::string name = lower_case(morph);
  return name == wanted || name.ends_with('.' + wanted) ||
         (wanted.starts_with("fcl_") && name.ends_with('_' + wanted));
}

/// By each morph's name, its targets in every mesh.
using Binds = std::map<std::string, GltfJson>;

/// Empty unless the model has all of the morphs.
GltfJson binds_of(const std::string& choice, const Binds& binds) {
  GltfJson all = GltfJson::array();
  for (const auto part : std::views::split(choice, '+')) {
    const std::string wanted(part.begin(), part.end());
    const std::size_t before = all.size();
    for (const auto& [name, own] : binds) {
      if (is_named(name, wanted)) {
        all.insert(all.end(), own.begin(), own.end());
      }
    }
    if (all.size() == before) {
      return {};
    }
  }
  return all;
}

}  // namespace

GltfJson vrm_expressions(const Model& model, const FigureFile& file) {
  Binds binds;
  for (const auto& [node, morphs] : file.node_morphs) {
    for (std::size_t target = 0; target < morphs.size(); ++target) {
      binds[model.morphs[morphs[target]].name].push_back(
          {{"node", node}, {"index", target}, {"weight", 1}});
    }
  }
  GltfJson expressions;
  std::set<std::string> reserved{""};
  for (auto [preset, choices] : preset_names()) {
    reserved.insert(preset);
    std::vector<std::string> first{lower_case(preset)};
    for (const auto& [morph, expression] : mmd_expressions) {
      if (std::string_view(expression) == preset) {
        first.emplace_back(morph);
      }
    }
    choices.insert(choices.begin(), first.begin(), first.end());
    for (const std::string& choice : choices) {
      if (GltfJson found = binds_of(choice, binds); !found.empty()) {
        expressions["preset"][preset]["morphTargetBinds"] = std::move(found);
        break;
      }
    }
  }
  for (const auto& [name, own] : binds) {  // Face tracking asks for ARKit's morphs by name.
    if (!reserved.contains(name)) {
      expressions["custom"][name]["morphTargetBinds"] = own;
    }
  }
  return expressions;
}

}  // namespace flounce::exporting
