#include "character/lod_state.hpp"

#include <cmath>

namespace flounce {
namespace {

constexpr double fade_time = 0.4;  // s.

/// The output trails by a step, so a sudden change of its length would be a jump in time; s.
constexpr double rate_doubling_time = 0.2;

}  // namespace

std::array<float, layer_kinds.size()> LodState::goals() const {
  const auto goal = [&](bool on) { return on && !wanted_.suspended ? 1.0F : 0.0F; };
  return {goal(wanted_.bodies), goal(wanted_.strands), goal(wanted_.tissue), goal(wanted_.cloth)};
}

void LodState::approach(double seconds) {
  const auto stride = static_cast<float>(seconds / fade_time);
  for (std::size_t layer = 0; layer < progress_.size(); ++layer) {
    float& progress = progress_[layer];
    progress = std::clamp(goals()[layer], progress - stride, progress + stride);
  }
  const auto growth = static_cast<float>(std::exp2(std::min(seconds / rate_doubling_time, 3.0)));
  rate_ = std::clamp(wanted_.rate, rate_ / growth, rate_ * growth);
}

void LodState::arrive() {
  progress_ = goals();
  rate_ = wanted_.rate;
}

bool LodState::has_arrived() const { return rate_ == wanted_.rate && progress_ == goals(); }

float LodState::fade_weight(PartKind kind) const {
  return glm::smoothstep(0.0F, 1.0F, progress_[layer_of(kind)]);
}

bool LodState::runs_any() const {
  return std::ranges::any_of(layer_kinds, [&](PartKind kind) { return runs(kind); });
}

void LodState::transfer(Archive& archive) {
  archive(rate_, progress_);
  archive.require(rate_ >= min_rate && rate_ <= 1.0F);
  for (const float progress : progress_) {
    archive.require(progress >= 0.0F && progress <= 1.0F);
  }
}

}  // namespace flounce
