#include <gtest/gtest.h>

#include "support/player.hpp"
#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

constexpr int panel_count = 6;

/// Stiff panels round half a collar, as MMD's authors tie them: each may only slide up and down
/// beside the next. Each hangs from its own bone `peg`, and has a bone `hem`.
Player cape() {
  Model model;
  Rig rig;
  for (int panel = 0; panel < panel_count; ++panel) {
    const std::string number = std::to_string(panel);
    const glm::vec3 facing(-25.0F, 30.0F * static_cast<float>(panel), 0.0F);
    const glm::quat turn = from_euler_degrees(facing);
    const Index peg = add_bone(model, "peg" + number, no_index, turn * glm::vec3(0, 0, 0.1F));
    model.bones[peg].rest.rotation = turn;
    add_bone(model, "hem" + number, add_bone(model, "panel" + number, peg, {}), {0, -0.16F, 0});
    rig.bodies.push_back({.name = "peg" + number, .bone = "peg" + number, .mass = 0.0F});
    rig.bodies.push_back({.name = "panel" + number,
                          .bone = "panel" + number,
                          .offset = {{0.0F, -0.08F, 0.0F}},
                          .shape = box({0.08F, 0.16F, 0.02F}),
                          .linear_damping = 0.99F,
                          .angular_damping = 0.99F,
                          .collides_with = std::vector<std::string>{}});
    rig.constraints.push_back(
        {.a = "peg" + number, .b = "panel" + number, .angular = {{-30, -10, -10}, {3, 10, 10}}});
    if (panel > 0) {
      rig.constraints.push_back({.a = "panel" + std::to_string(panel - 1),
                                 .b = "panel" + number,
                                 .frame_a = Placement{{0.035F, 0.0F, 0.0F}},
                                 .linear = {{0, 1, 0}, {0, -1, 0}},
                                 .angular = free_axes()});
    }
  }
  return {model, rig};
}

TEST(Loops, TiesThatCannotAllHoldComeToRest) {
  for (const float pull : {0.04F, 0.08F, 0.12F}) {
    Player player = cape();
    const std::vector<Transform> rest = player.pose;
    player.animate = [&](Player& self) {
      const auto share = static_cast<float>(std::min(self.time, 1.0));
      for (const char* peg : {"peg1", "peg4"}) {
        const Index bone = self.bone(peg);
        self.pose[bone].position = rest[bone].position + glm::vec3(0, 0, pull * share);
      }
    };
    player.play(8.0);
    std::vector<glm::dvec3> hems(panel_count);
    for (int panel = 0; panel < panel_count; ++panel) {
      hems[panel] = player.position("hem" + std::to_string(panel));
    }
    double furthest = 0.0;
    player.play(3.0, 47.0, [&] {
      for (int panel = 0; panel < panel_count; ++panel) {
        furthest = std::max(
            furthest, glm::distance(player.position("hem" + std::to_string(panel)), hems[panel]));
      }
    });
    EXPECT_LT(furthest, 1e-4) << pull;
  }
}

TEST(Loops, TiesCloseAgainWhenAJamEnds) {
  for (const double seconds : {0.2, 2.0, 20.0}) {
    Player player = cape();
    const Index peg = player.bone("peg2");
    const glm::vec3 rest = player.pose[peg].position;
    player.animate = [&](Player& self) {
      const double share =
          std::clamp(std::min(self.time, 1.0 - (self.time - 5.0) / seconds), 0.0, 1.0);
      self.pose[peg].position = rest + glm::vec3(0.0, 0.0, 0.15 * share);
    };
    const auto widest_gap = [&] {
      double widest = 0.0;
      for (Index joint = 0; joint < player.character.blueprint().constraints().size(); ++joint) {
        const auto [a, b] = player.character.constraint_state(joint);
        const glm::dvec3 gap = glm::conjugate(a.rotation) * glm::vec3(b.position - a.position);
        widest = std::max(widest, std::hypot(gap.x, gap.z));
      }
      return widest;
    };
    player.play(5.0);
    EXPECT_GT(widest_gap(), 0.02);
    player.play(seconds + 3.0);
    EXPECT_LT(widest_gap(), 0.002) << seconds;
  }
}

TEST(Loops, ASlackTieLeavesASwingAloneWhereverItsPivotIs) {
  const auto swung = [](bool tied) {
    Model model;
    add_bone(model, "Tip", add_bone(model, "Top", no_index, {}), {0.1F, 0.0F, 0.0F});
    Rig rig{
        .bodies = {{.name = "top", .bone = "Top", .mass = 0.0F}, {.name = "tip", .bone = "Tip"}},
        .constraints = {{.a = "top", .b = "tip", .angular = within(120.0F)}}};
    if (tied) {
      rig.constraints.push_back({.name = "tie",
                                 .a = "top",
                                 .b = "tip",
                                 .frame_a = Placement{{0.0F, -5.0F, 0.0F}},
                                 .linear = within(20.0F),
                                 .angular = free_axes()});
    }
    Player player(model, rig);
    player.play(0.15);
    return player.position("Tip");
  };
  EXPECT_LT(swung(false).y, -0.05);
  EXPECT_LT(glm::distance(swung(true), swung(false)), 1e-4);
}

}  // namespace
}  // namespace flounce::testing
