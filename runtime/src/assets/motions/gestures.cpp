// The short motions that are keyframed. Each starts and ends standing.
#include "assets/motions/motions.hpp"

namespace flounce::motions {
namespace {

/// The same on both sides.
Stance even(Stance stance) {
  stance.right = stance.left;
  return stance;
}

}  // namespace

Loop jump() {
  const Stance crouch = even({.shift = {0, -0.27F, -0.1F},
                              .hips = {28, 0, 0},
                              .chest = {14, 0, 0},
                              .head = {-25, 0, 0},
                              .left = {.arm = {48, -62, 15}}});
  const Stance launch = even({.shift = {0, 0.06F, 0},
                              .hips = {4, 0, 0},
                              .left = {.ankle = {40, 8, 0}, .arm = {95, 55, 25}}});
  const Stance apex = even({.shift = {0, 0.37F, 0},
                            .chest = {-8, 0, 0},
                            .head = {-8, 0, 0},
                            .left = {{0, 0.6F, -0.2F}, {55, 8, 0}, {150, 35, 20}}});
  const Stance touch = even({.shift = {0, 0.04F, 0},
                             .hips = {6, 0, 0},
                             .left = {.ankle = {30, 8, 0}, .arm = {85, 25, 25}}});
  Stance land = crouch;
  land.left.arm = land.right.arm = {45, 45, 35};
  // A flight of 0.5 s rises 0.31 m.
  return Timeline()
      .hold(0.2F)
      .then(0.4F, crouch)
      .then(0.22F, launch)
      .then(0.25F, apex)
      .then(0.25F, touch)
      .then(0.18F, land)
      .then(0.45F, {})
      .hold(0.35F)
      .loop();
}

Loop kick() {
  const Stance chamber{.shift = {-0.07F, -0.04F, 0},
                       .hips = {-6, 0, 0},
                       .chest = {8, 8, 0},
                       .left = {{0, 0.42F, 0.2F}, {40, 5, 0}, {45, -20, 45}},
                       .right = {.arm = {50, 45, 70}}};
  const Stance front{.shift = {-0.07F, -0.02F, 0.02F},
                     .hips = {-20, -10, 0},
                     .chest = {16, 18, 0},
                     .left = {{0.03F, 0.92F, 0.84F}, {-30, 5, 0}, {70, -25, 25}},
                     .right = {.arm = {70, 30, 45}}};
  const Stance side{.shift = {-0.09F, -0.03F, 0},
                    .hips = {0, 10, 22},
                    .chest = {0, -5, -10},
                    .head = {0, 35, -8},
                    .left = {{0.68F, 0.62F, 0.15F}, {10, 55, 40}, {100, 10, 25}},
                    .right = {.arm = {65, 15, 40}}};
  return Timeline()
      .hold(0.2F)
      .then(0.28F, chamber)
      .then(0.2F, front)
      .then(0.24F, chamber)
      .then(0.3F, {})
      .hold(0.3F)
      .then(0.28F, chamber.mirrored())
      .then(0.24F, side.mirrored())
      .then(0.28F, chamber.mirrored())
      .then(0.3F, {})
      .hold(0.5F)
      .loop();
}

Loop spin() {
  const Stance wind_up{.place = {0, -15, 0},
                       .shift = {0, -0.1F, 0},
                       .hips = {6, -10, 0},
                       .chest = {0, -25, 0},
                       .head = {0, 30, 0},
                       .left = {.arm = {70, 60, 50}},
                       .right = {.arm = {70, -10, 15}}};
  const auto turning = [](float degrees, float arms) {
    return Stance{.place = {0, degrees, 0},
                  .shift = {0.06F, 0.04F, 0},
                  .chest = {-4, 6, 0},
                  .head = {-4, 15, 0},
                  .left = {{}, {35, 15, 0}, {arms, 15, 25}},
                  .right = {{-0.04F, 0.2F, -0.1F}, {55, 25, 0}, {arms, 15, 25}}};
  };
  return Timeline()
      .hold(0.2F)
      .then(0.4F, wind_up)
      .then(0.4F, turning(110, 80))
      .then(0.5F, turning(370, 70))
      .then(0.5F, turning(620, 80))
      .then(0.5F, {.place = {0, 720, 0}})
      .hold(1.0F)
      .loop();
}

Loop bow() {
  const Stance bowed = even({.shift = {0, -0.025F, -0.11F},
                             .hips = {48, 0, 0},
                             .chest = {24, 0, 0},
                             .head = {14, 0, 0},
                             .left = {.arm = {34, 48, 25}}});
  return Timeline().hold(0.2F).then(0.9F, bowed).hold(0.7F).then(0.8F, {}).hold(0.6F).loop();
}

Loop sit() {
  const Stance lowering = even({.shift = {0, -0.26F, -0.26F},
                                .hips = {26, 0, 0},
                                .chest = {14, 0, 0},
                                .head = {-22, 0, 0},
                                .left = {.arm = {48, 50, 35}}});
  const Stance seated = even({.shift = {0, -0.41F, -0.42F},
                              .hips = {-4, 0, 0},
                              .chest = {8, 0, 0},
                              .left = {.arm = {30, 35, 62}}});
  return Timeline()
      .hold(0.2F)
      .then(0.6F, lowering)
      .then(0.5F, seated)
      .hold(1.3F)
      .then(0.5F, lowering)
      .then(0.6F, {})
      .hold(0.5F)
      .loop();
}

Loop head_shake() {
  const Stance aside{.chest = {0, 9, 0}, .head = {0, 55, 4}};
  const Stance tilted{.chest = {0, 0, 8}, .head = {0, 0, 32}};
  Timeline timeline;
  timeline.hold(0.1F);
  for (int shake = 0; shake < 2; ++shake) {
    timeline.then(0.26F, aside).then(0.26F, aside.mirrored());
  }
  return timeline.then(0.35F, {.chest = {14, 0, 0}, .head = {42, 0, 0}})
      .then(0.35F, {.chest = {-10, 0, 0}, .head = {-38, 0, 0}})
      .then(0.35F, tilted)
      .then(0.4F, tilted.mirrored())
      .then(0.3F, {})
      .hold(0.5F)
      .loop();
}

}  // namespace flounce::motions
