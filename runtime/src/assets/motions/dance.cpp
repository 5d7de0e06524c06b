// A routine that visits the poses which try a garment hardest, each to the left and to the right.
#include "assets/motions/motions.hpp"

namespace flounce::motions {
namespace {

constexpr float beat = 0.5F;  // s.

/// Adds stances to a timeline for one side, at the place where the dancer has got to.
class Dancer {
 public:
  Dancer(Timeline& timeline, bool is_mirrored) : timeline_(timeline), is_mirrored_(is_mirrored) {}

  /// Hips to one side, with the far arm over the head; then the arms across the body.
  void sway() {
    const Stance reach{.shift = {0.1F, -0.06F, 0},
                       .hips = {0, 10, 10},
                       .chest = {0, -10, -38},
                       .head = {0, 15, -14},
                       .left = {{0.1F, 0, 0}, {0, 20, 0}, {38, -25, 35}},
                       .right = {{0.12F, 0, 0}, {25, 20, 0}, {160, 10, 40}}};
    const Stance twist{.shift = {-0.08F, -0.12F, 0},
                       .hips = {8, -22, -6},
                       .chest = {8, -42, 6},
                       .head = {0, -35, 0},
                       .left = {{0.1F, 0, 0}, {25, 0, 0}, {80, 95, 65}},
                       .right = {{0.12F, 0, 0}, {0, 30, 0}, {65, -55, 20}}};
    to(1, reach);
    to(1, twist);
  }

  /// A deep, wide plié, and up into a raised knee.
  void plie() {
    const Side wide{{0.16F, 0, 0}, {0, 48, 0}, {85, 20, 85}};
    to(1, {.shift = {0, -0.36F, -0.05F}, .hips = {12, 0, 0}, .left = wide, .right = wide});
    to(1, {.shift = {-0.16F, -0.03F, 0},
           .hips = {-6, 0, 8},
           .chest = {6, 15, -14},
           .head = {0, 25, 0},
           .left = {{-0.1F, 0.55F, 0.2F}, {45, 45, 0}, {120, -10, 70}},
           .right = {{0.16F, 0, 0}, {0, 30, 0}, {35, 40, 135}}});
  }

  /// A lunge forward, and on into an arabesque.
  void lunge() {
    to(1, {.shift = {0.02F, -0.27F, 0.25F},
           .hips = {14, -12, 0},
           .chest = {-26, 10, 0},
           .head = {-22, 0, 0},
           .left = {{0, 0, 0.55F}, {0, 10, 0}, {60, -60, 15}},
           .right = {{0.1F, 0, -0.2F}, {40, 15, 0}, {150, 75, 15}}});
    to(1.2F, {.shift = {0.07F, -0.04F, 0.48F},
              .hips = {48, -12, -8},
              .chest = {-30, 10, 6},
              .head = {-16, 0, 0},
              .left = {{0, 0, 0.55F}, {0, 20, 0}, {95, -10, 10}},
              .right = {{0.02F, 0.72F, -0.32F}, {120, 15, 0}, {125, 75, 10}}});
    to(1, {.shift = {0, -0.1F, 0.1F},
           .hips = {12, 0, 0},
           .left = {{0, 0.04F, 0.3F}, {25, 10, 0}, {30, 40, 45}},
           .right = {.arm = {30, 40, 45}}});
  }

  /// A leap to the side with a whole turn, one leg crossed behind to land.
  void leap() {
    const Side low{.arm = {30, 30, 30}};
    to(0.6F, {.shift = {0, -0.17F, 0}, .hips = {14, -15, 0}, .left = low, .right = low});
    place_ = {0.35F, 150, 0};
    to(0.7F, {.shift = {0, 0.22F, 0},
              .chest = {-8, 10, 0},
              .left = {{0.1F, 0.42F, 0.42F}, {30, 20, 0}, {130, 20, 35}},
              .right = {{0.05F, 0.55F, -0.42F}, {95, 20, 0}, {95, 0, 15}}});
    place_ = {0.7F, 360, 0};
    to(0.9F, {.shift = {0.03F, -0.2F, 0},
              .hips = {18, 0, 0},
              .chest = {10, 0, -12},
              .left = {{}, {0, 25, 0}, {75, -5, 15}},
              .right = {{-0.3F, 0, -0.32F}, {50, 10, 0}, {60, 60, 50}}});
  }

  /// Down into a squat with the head dropped, and back up with the arms thrown high.
  void drop() {
    const Side folded{{}, {22, 12, 0}, {45, 55, 60}};
    to(1.1F, {.shift = {0, -0.48F, -0.12F},
              .hips = {22, 10, 0},
              .chest = {30, 0, 0},
              .head = {30, 0, 0},
              .left = folded,
              .right = folded});
    const Side thrown{.arm = {165, 25, 15}};
    to(1.1F, {.shift = {0, -0.02F, 0.06F},
              .hips = {-8, 0, 0},
              .chest = {-24, 0, 0},
              .head = {-28, 0, 0},
              .left = thrown,
              .right = thrown});
    to(0.9F, {});
  }

 private:
  /// The second side starts where the first ended, and so comes back.
  void to(float beats, Stance stance) {
    stance = is_mirrored_ ? stance.mirrored() : stance;
    stance.place = is_mirrored_ ? glm::vec3(0.7F, 360, 0) - place_ : place_;
    timeline_.then(beats * beat, stance);
  }

  Timeline& timeline_;
  bool is_mirrored_;
  glm::vec3 place_{0.0F};
};

}  // namespace

Loop dance() {
  Timeline timeline;
  for (const bool is_mirrored : {false, true}) {
    Dancer dancer(timeline, is_mirrored);
    dancer.sway();
    dancer.plie();
    dancer.lunge();
    dancer.leap();
    dancer.drop();
  }
  return timeline.loop();
}

}  // namespace flounce::motions
