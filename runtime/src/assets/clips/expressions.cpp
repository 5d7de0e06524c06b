#include "assets/clips/expressions.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "assets/mmd/mmd.hpp"
#include "assets/vrm/vrm_0_names.hpp"
#include "base/text.hpp"

namespace flounce {
namespace {

struct CustomaryFace {
  const char* expression;
  std::array<const char*, 4> morphs;  ///< The model must have the first.
  bool shuts_eyes = false;            ///< A blink on top of it would go through the cheeks.
};

/// Where several have one expression, the first is the nearest.
constexpr auto customary_faces = std::to_array<CustomaryFace>({
    // MMD's moods are made of a morph each for the eyes, the brows and the mouth.
    {"happy", {"笑い", "にこり", "にっこり"}, true},
    {"angry", {"怒り"}},
    {"sad", {"悲しい"}},
    {"sad", {"困る"}},
    {"relaxed", {"にこり", "にやり"}},
    {"relaxed", {"なごみ"}, true},
    {"surprised", {"びっくり", "上"}},
    // VRoid.
    {"happy", {"Fcl_ALL_Joy"}, true},
    {"angry", {"Fcl_ALL_Angry"}},
    {"sad", {"Fcl_ALL_Sorrow"}},
    {"relaxed", {"Fcl_ALL_Fun"}},
    {"surprised", {"Fcl_ALL_Surprised"}},
    {"aa", {"Fcl_MTH_A"}},
    {"ih", {"Fcl_MTH_I"}},
    {"ou", {"Fcl_MTH_U"}},
    {"ee", {"Fcl_MTH_E"}},
    {"oh", {"Fcl_MTH_O"}},
    {"blink", {"Fcl_EYE_Close"}},
    {"blinkLeft", {"Fcl_EYE_Close_L"}},
    {"blinkRight", {"Fcl_EYE_Close_R"}},
    {"neutral", {"Fcl_ALL_Neutral"}},
    // VRChat's visemes, and Oculus's.
    {"aa", {"vrc.v_aa"}},
    {"ih", {"vrc.v_ih"}},
    {"ou", {"vrc.v_ou"}},
    {"ee", {"vrc.v_e"}},
    {"ee", {"vrc.v_ee"}},
    {"oh", {"vrc.v_oh"}},
    {"aa", {"viseme_aa"}},
    {"ih", {"viseme_I"}},
    {"ou", {"viseme_U"}},
    {"ee", {"viseme_E"}},
    {"oh", {"viseme_O"}},
    {"blink", {"eyesClosed"}},
    {"blink", {"Blink_L", "Blink_R"}},
    {"happy", {"smile"}},
    // ARKit.
    {"happy", {"mouthSmileLeft", "mouthSmileRight"}},
    {"angry", {"browDownLeft", "browDownRight"}},
    {"sad", {"browInnerUp", "mouthFrownLeft", "mouthFrownRight"}},
    {"surprised", {"eyeWideLeft", "eyeWideRight", "browOuterUpLeft", "browOuterUpRight"}},
    {"aa", {"jawOpen"}},
    {"ou", {"mouthPucker"}},
    {"ee", {"mouthStretchLeft", "mouthStretchRight"}},
    {"oh", {"mouthFunnel"}},
    {"blink", {"eyeBlinkLeft", "eyeBlinkRight"}},
    {"blinkLeft", {"eyeBlinkLeft"}},
    {"blinkRight", {"eyeBlinkRight"}},
});

float shown_weight(const Expression& expression, float weight) {
  return expression.is_binary ? static_cast<float>(weight > 0.5F) : std::clamp(weight, 0.0F, 1.0F);
}

}  // namespace

std::map<std::string, Expression> morphs_by_name(const Model& model) {
  std::map<std::string, Expression> named;
  for (Index morph = 0; morph < model.morphs.size(); ++morph) {
    const std::string& name = model.morphs[morph].name;
    named[name].morph_weights[morph] = 1.0F;
    if (const std::size_t dot = name.rfind('.'); dot != std::string::npos) {
      const std::string last = name.substr(dot + 1);
      if (last.find_first_not_of("0123456789") != std::string::npos) {
        named[last].morph_weights[morph] = 1.0F;
      }
    }
  }
  return named;
}

std::map<std::string, Expression> expressions_in(const ModelFile& file) {
  std::map<std::string, std::map<Index, float>> morphs;
  for (auto& [name, alone] : morphs_by_name(*file.model)) {
    const std::string lower = lower_case(name);
    // Older VRoid files put the mesh's name in front.
    const std::size_t vroid = lower.find("_fcl_");
    morphs[vroid == std::string::npos ? lower : lower.substr(vroid + 1)].merge(alone.morph_weights);
  }
  std::map<std::string, Expression> expressions = file.expressions;
  const auto add = [&](const CustomaryFace& face) {
    if (!morphs.contains(lower_case(face.morphs[0])) || expressions.contains(face.expression)) {
      return;
    }
    Expression& expression = expressions[face.expression];
    expression.override_blink =
        face.shuts_eyes ? ExpressionOverride::blend : ExpressionOverride::none;
    for (const char* name : face.morphs) {
      if (const auto found = morphs.find(name != nullptr ? lower_case(name) : "");
          name != nullptr && found != morphs.end()) {
        expression.morph_weights.insert(found->second.begin(), found->second.end());
      }
    }
  };
  for (const auto& [morph, expression] : mmd_expressions) {
    add({expression, {morph}});
  }
  for (const char* preset : preset_expressions) {
    add({preset, {preset}});
  }
  for (const auto& [before, after] : renamed_presets) {
    add({after, {before}});
  }
  std::ranges::for_each(customary_faces, add);
  return expressions;
}

void ExpressionMixer::add(std::string_view name, Expression expression) {
  const auto is_among = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) > 0;
  };
  Kind kind = Kind::other;
  if (is_among({"blink", "blinkLeft", "blinkRight"})) {
    kind = Kind::blink;
  } else if (is_among({"lookUp", "lookDown", "lookLeft", "lookRight"})) {
    kind = Kind::look_at;
  } else if (is_among({"aa", "ih", "ou", "ee", "oh"})) {
    kind = Kind::mouth;
  }
  entries_.push_back({std::move(expression), kind});
}

void ExpressionMixer::mix(std::span<const std::optional<float>> weights,
                          std::span<float> morph_weights) const {
  std::array<float, 4> taken{};  // From each kind, by the overrides of the other kinds.
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const auto& [expression, own_kind] = entries_[i];
    if (!weights[i]) {
      continue;
    }
    const float weight = shown_weight(expression, weights[i].value_or(0.0F));
    const std::array overrides{expression.override_blink, expression.override_look_at,
                               expression.override_mouth};
    for (std::size_t kind = 0; kind < overrides.size(); ++kind) {
      if (overrides[kind] != ExpressionOverride::none && static_cast<Kind>(kind) != own_kind) {
        taken[kind] += overrides[kind] == ExpressionOverride::block ? std::ceil(weight) : weight;
      }
    }
    for (const auto& [morph, whole] : expression.morph_weights) {
      morph_weights[morph] = 0.0F;
    }
  }
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const auto& [expression, kind] = entries_[i];
    const float lost = taken[static_cast<std::size_t>(kind)];
    const float weight = shown_weight(expression, weights[i].value_or(0.0F)) *
                         (1.0F - std::min(expression.is_binary ? std::ceil(lost) : lost, 1.0F));
    if (weight > 0.0F) {
      for (const auto& [morph, whole] : expression.morph_weights) {
        morph_weights[morph] += whole * weight;
      }
    }
  }
}

}  // namespace flounce
