#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "compile/blueprint_data.hpp"

namespace flounce {

/// The kinds of part that are simulated, in the order of their layers.
inline constexpr std::array layer_kinds{PartKind::body, PartKind::strand, PartKind::tissue,
                                        PartKind::cloth};

/// The place of a kind among those, or their count.
[[nodiscard]] constexpr std::size_t layer_of(PartKind kind) {
  return std::ranges::find(layer_kinds, kind) - layer_kinds.begin();
}

/// How much of each part's physics is shown, from 0 to 1.
class Weights {
 public:
  /// The blueprint must outlive it.
  explicit Weights(const BlueprintData& blueprint);

  /// Whether it exists, and is of a kind that is simulated.
  [[nodiscard]] bool has(Part part) const;

  [[nodiscard]] float whole() const { return whole_; }
  [[nodiscard]] float own(Part part) const { return own_[layer_of(part.kind)][part.index]; }
  void set_whole(float weight);
  void set_own(Part part, float weight);
  /// Of a whole layer, as it fades in or out.
  void set_fade_weight(PartKind kind, float fade_weight);
  [[nodiscard]] bool has_changed() const { return changed_; }

  /// Multiplies them out, if any has changed.
  void refresh();
  [[nodiscard]] std::span<const float> shown(PartKind kind) const { return shown_[layer_of(kind)]; }

 private:
  void set(float& entry, float weight);

  const BodyTopology& topology_;
  float whole_ = 1.0F;
  std::array<float, layer_kinds.size()> fade_weights_{1.0F, 1.0F, 1.0F, 1.0F};
  std::array<std::vector<float>, layer_kinds.size()> own_;
  std::array<std::vector<float>, layer_kinds.size()> shown_;
  bool changed_ = true;
};

}  // namespace flounce
