#include "bodies/stock_reference.hpp"

#include <algorithm>
#include <utility>

#include "stock_bullet/player.hpp"

namespace flounce::testing {
namespace {

constexpr int reference_iterations = 300;
constexpr double input_rate = 120.0;  // Hz.
constexpr double marker_arm = 0.05;   // A turn counts by how far it moves a point this far out; m.
constexpr double bullet_erp = 0.2;    // The fraction of a joint's error that a step corrects.

}  // namespace

StockReference::StockReference(Model model, Rig rig, double seconds,
                               std::function<void(Player&)> animate)
    : model_(std::move(model)),
      rig_(std::move(rig)),
      seconds_(seconds),
      animate_(std::move(animate)) {
  Player host(model_, rig_);  // Only its input is used.
  host.animate = animate_;
  const Blueprint& blueprint = host.character.blueprint();
  stock::Player stock(rig_, blueprint,
                      {.iterations = reference_iterations,
                       .step_rate = step_rate,
                       .limit_erp = 1.0F,
                       .springs = stock::Springs::soft_constraints});
  host.update(0.0);
  stock.update({host.pose, {}, host.root}, 0.0);
  host.play(seconds, input_rate, [&] {
    stock.update({host.pose, {}, host.root}, 1.0 / input_rate);
    Frame& frame = frames_.emplace_back();
    for (Index body = 0; body < blueprint.bodies().size(); ++body) {
      const BodyState& state = frame.emplace_back(stock.body_state(body));
      if (blueprint.bodies()[body].mass > 0.0F) {
        peak_speed_ = std::max<double>({peak_speed_, glm::length(state.linear_velocity),
                                        marker_arm * glm::length(state.angular_velocity)});
      }
    }
  });
}

// Both integrate by semi-implicit Euler, which is of the first order: it can put a body early or
// late by about a step. A gap in one of Bullet's joints also takes 1/ERP steps to close. So the
// two may differ by the way that the fastest body goes in that time. That holds while errors do not
// grow, so a rig under test must be damped, or be played briefly.
double StockReference::tolerance(float rate) const {
  return peak_speed_ * (1.0 / rate + 1.0 / (bullet_erp * step_rate));
}

/// The furthest that any body gets from the reference's; m.
double StockReference::error_of(Rig rig, float rate) const {
  rig.settings.step_rate = rate;
  Player player(model_, rig);
  player.animate = animate_;
  auto frame = frames_.begin();
  double worst = 0.0;
  player.play(seconds_, input_rate, [&] {
    for (Index body = 0; body < frame->size(); ++body) {
      const WorldTransform own = player.character.body_state(body).transform;
      const WorldTransform& peer = (*frame)[body].transform;
      const double shift = glm::distance(own.position, peer.position);
      const double turn = marker_arm * glm::radians(angle_between(own.rotation, peer.rotation));
      worst = std::isfinite(shift + turn) ? std::max({worst, shift, turn}) : HUGE_VAL;
    }
    ++frame;
  });
  return worst;
}

void StockReference::expect_match() const {
  for (const float rate : {rig_.settings.step_rate, step_rate}) {
    EXPECT_LT(error_of(rig_, rate), tolerance(rate)) << "m, at " << rate << " Hz";
  }
}

void StockReference::expect_mismatch(const std::function<void(Rig&)>& spoil) const {
  Rig spoiled = rig_;
  spoil(spoiled);
  EXPECT_GT(error_of(spoiled, step_rate), tolerance(step_rate)) << "m, with a wrong rig";
}

}  // namespace flounce::testing
