#pragma once

#include <array>
#include <optional>
#include <span>

#include "flounce/model_file.hpp"

namespace flounce {

inline constexpr std::array preset_expressions{
    "aa",        "ih",         "ou",     "ee",       "oh",       "blink",
    "blinkLeft", "blinkRight", "happy",  "angry",    "sad",      "relaxed",
    "surprised", "neutral",    "lookUp", "lookDown", "lookLeft", "lookRight"};

/// Each morph as an expression, with any of the same name. One named `Face.jawOpen` is also there
/// as `jawOpen`.
[[nodiscard]] std::map<std::string, Expression> morphs_by_name(const Model& model);

/// Those that its file declares, and those of VRM's presets that it has morphs for, under their own
/// names or those that MMD, VRoid, VRChat, Oculus or ARKit give them.
[[nodiscard]] std::map<std::string, Expression> expressions_in(const ModelFile& file);

/// Shows several expressions at once, by VRM 1.0's rules for those that are binary or override.
class ExpressionMixer {
 public:
  void add(std::string_view name, Expression expression);

  /// Takes a weight or none for each expression, in the order that they were added. It writes only
  /// the morphs of those that have one, and does not allocate.
  void mix(std::span<const std::optional<float>> weights, std::span<float> morph_weights) const;

 private:
  /// Blinking, looking or speaking, which other expressions may override; or else `other`.
  enum class Kind : std::uint8_t { blink, look_at, mouth, other };

  struct Entry {
    Expression expression;
    Kind kind = Kind::other;
  };

  std::vector<Entry> entries_;
};

}  // namespace flounce
