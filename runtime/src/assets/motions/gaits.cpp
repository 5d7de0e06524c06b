// The motions that are periodic: standing, walking and running.
#include <algorithm>

#include "assets/motions/motions.hpp"
#include "base/math.hpp"

namespace flounce::motions {
namespace {

float wave(float cycles) { return portable::sin(2.0F * pi * cycles); }

/// Rises smoothly from 0 to 1 and back, as `x` goes from `start` to `end`.
float bump(float start, float end, float x) {
  const float rise = portable::sin(pi * std::clamp((x - start) / (end - start), 0.0F, 1.0F));
  return rise * rise;
}

struct Gait {
  float seconds;    ///< For two steps.
  float duty;       ///< The fraction of that for which a foot is planted.
  float strike;     ///< How far in front of the hips it lands; m.
  float toe_off;    ///< How far behind them it leaves the floor; m.
  float clearance;  ///< How high the ankle swings; m.
  float crouch;     ///< m.
  float bounce;     ///< The hips' rise in mid-stance: a walk vaults, and a run sinks; m.
  float lean;       ///< Degrees, as are the rest.
  float arm_swing;
  float elbow;
};

/// `phase` is 0 as the foot lands.
Side stride(const Gait& gait, float phase) {
  phase -= std::floor(phase);
  const float length = gait.strike + gait.toe_off;
  Side side;
  side.foot.x = -0.015F;
  if (phase < gait.duty) {
    side.foot.z = gait.strike - length * phase / gait.duty;
  } else {
    // A Hermite curve that leaves and meets the floor at the floor's own speed.
    const float t = (phase - gait.duty) / (1.0F - gait.duty);
    const float slope = -length * (1.0F - gait.duty) / gait.duty;
    side.foot.z = -gait.toe_off + length * t * t * (3.0F - 2.0F * t) +
                  slope * t * (1.0F - t) * (1.0F - 2.0F * t);
    side.foot.y = gait.clearance * bump(0.0F, 1.0F, portable::pow(t, 0.7F));
  }
  side.ankle.x = (45.0F + 80.0F * gait.clearance) * bump(0.55F * gait.duty, 0.92F, phase) -
                 12.0F * bump(-0.15F, 0.1F, phase - std::round(phase));
  const float forward = -gait.arm_swing * wave(phase + 0.25F);
  constexpr float outward = 20.0F;
  side.arm = {portable::hypot(forward, outward), glm::degrees(portable::atan2(forward, outward)),
              gait.elbow + 0.35F * forward};
  return side;
}

Loop loop_of(const Gait& gait) {
  return {gait.seconds, [gait](float time) {
            const float phase = time / gait.seconds;
            const float over_left = wave(phase - gait.duty / 2.0F + 0.25F);
            const float rise = wave(2.0F * phase - gait.duty + 0.25F);
            const float twist = wave(phase + 0.25F);
            return Stance{.shift = {0.018F * over_left, gait.bounce * rise - gait.crouch, 0.0F},
                          .hips = {gait.lean * 0.6F, -7.0F * twist, 3.5F * over_left},
                          .chest = {gait.lean * 0.4F - rise, 15.0F * twist, -5.0F * over_left},
                          .head = {rise - gait.lean * 0.7F, -8.0F * twist, 1.5F * over_left},
                          .left = stride(gait, phase),
                          .right = stride(gait, phase + 0.5F)};
          }};
}

}  // namespace

Loop idle() {
  constexpr float seconds = 4.0F;
  return {seconds, [](float time) {
            const float phase = time / seconds;
            const float sway = wave(phase);
            const float breath = wave(2.0F * phase);
            const float look = bump(0.1F, 0.5F, phase) - bump(0.55F, 0.95F, phase);
            const Side side{.arm = {19.0F + breath, 10.0F, 15.0F + 2.0F * breath}};
            return Stance{.shift = {0.025F * sway, -0.012F, 0.0F},
                          .hips = {0.0F, 2.0F * look, 2.5F * sway},
                          .chest = {-1.5F * breath, 4.0F * look, -4.0F * sway},
                          .head = {1.5F * breath, 22.0F * look, 2.0F * sway},
                          .left = side,
                          .right = side};
          }};
}

Loop walk() {
  return loop_of({1.1F, 0.6F, 0.29F, 0.38F, 0.11F, 0.035F, 0.02F, 3.0F, 20.0F, 22.0F});
}

Loop run() {
  return loop_of({0.7F, 0.33F, 0.24F, 0.42F, 0.36F, 0.05F, -0.035F, 11.0F, 38.0F, 85.0F});
}

}  // namespace flounce::motions
