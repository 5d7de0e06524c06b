#pragma once

#include <algorithm>
#include <array>

#include "assets/clips/expressions.hpp"

namespace flounce {

/// Orders names whatever the case of their ASCII letters.
struct AnyCase {
  using is_transparent = void;  // NOLINT(readability-identifier-naming): the standard library's.
  bool operator()(std::string_view a, std::string_view b) const;
};

/// A model's expressions and morphs by name, and the weights that they have been given.
class HumanoidFace {
 public:
  explicit HumanoidFace(const ModelFile& file);

  [[nodiscard]] std::span<const std::string> names() const { return names_; }

  /// False for a name that is neither the model's nor a preset.
  bool set(std::string_view name, float weight);
  void clear() { std::ranges::fill(weights_, std::nullopt); }

  /// Writes the morphs of the expressions that are set.
  void write(std::span<float> morph_weights);

 private:
  void add(const std::string& name, Expression expression);

  std::vector<std::string> names_;
  std::map<std::string, Index, std::less<>> exact_;
  std::map<std::string, Index, AnyCase> loose_;  ///< no_index for a preset that the model lacks.
  ExpressionMixer mixer_;
  std::vector<std::optional<float>> weights_;
  std::vector<std::optional<float>> shown_;
  /// For a model that can blink but not wink: `blink`, and the two that stand for its eyes.
  std::optional<std::array<Index, 3>> blink_alone_;
};

}  // namespace flounce
