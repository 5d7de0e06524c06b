#pragma once

#include <gmock/gmock.h>

#include "support/rigs.hpp"

namespace flounce::testing {

/// A rig's motion on stock Bullet, with a step so short and so many iterations that it has
/// converged, for the solver under test to be compared with.
class StockReference {
 public:
  static constexpr float step_rate = 1920.0F;  ///< Hz.

  /// `animate` sets the input, as Player's does.
  StockReference(Model model, Rig rig, double seconds, std::function<void(Player&)> animate = {});

  /// Expects the solver to stay within the tolerance, at the rig's step rate and at the
  /// reference's.
  void expect_match() const;

  /// Expects it to leave the tolerance once `spoil` has changed its rig, at the reference's rate.
  void expect_mismatch(const std::function<void(Rig&)>& spoil) const;

 private:
  using Frame = std::vector<BodyState>;

  [[nodiscard]] double tolerance(float rate) const;
  [[nodiscard]] double error_of(Rig rig, float rate) const;

  Model model_;
  Rig rig_;
  double seconds_;
  std::function<void(Player&)> animate_;
  std::vector<Frame> frames_;
  double peak_speed_ = 0.0;  ///< Of any dynamic body; m/s.
};

}  // namespace flounce::testing
