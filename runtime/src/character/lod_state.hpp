#pragma once

#include "base/archive.hpp"
#include "character/weights.hpp"
#include "flounce/controls.hpp"

namespace flounce {

/// How far a character has come toward the detail that the host has asked for.
class LodState {
 public:
  static constexpr float min_rate = 0.125F;

  [[nodiscard]] const Detail& wanted() const { return wanted_; }
  void want(const Detail& detail) { wanted_ = detail; }

  /// Goes toward it for so many seconds.
  void approach(double seconds);
  void arrive();
  [[nodiscard]] bool has_arrived() const;

  [[nodiscard]] float rate() const { return rate_; }
  /// The fraction of a layer's physics that is shown. It is simulated unless that is 0.
  [[nodiscard]] float fade_weight(PartKind kind) const;
  [[nodiscard]] bool runs(PartKind kind) const { return progress_[layer_of(kind)] > 0.0F; }
  [[nodiscard]] bool runs_any() const;

  void transfer(Archive& archive);

 private:
  [[nodiscard]] std::array<float, layer_kinds.size()> goals() const;

  Detail wanted_;
  float rate_ = 1.0F;
  std::array<float, layer_kinds.size()> progress_{1.0F, 1.0F, 1.0F, 1.0F};
};

}  // namespace flounce
