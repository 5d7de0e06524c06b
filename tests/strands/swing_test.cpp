#include <gtest/gtest.h>

#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

constexpr glm::dvec3 down(0.0, -1.0, 0.0);

/// One bone of 20 cm, hanging from `Base`.
Player one_bone(Strand strand, const Settings& settings = {}) {
  strand.name = "arm";
  strand.roots = {"Base"};
  return {arm_model({0.0F, -0.2F, 0.0F}), {.settings = settings, .strands = {strand}}};
}

double lean(const Player& player) {
  return angle_between(player.position("Tip") - player.position("Base"), down);
}

// The specification's step, in doubles, for a chain that hangs straight at rest.
TEST(Strand, IsVrmsAlgorithmAtSixtyHertz) {
  Rig rig = strand_rig();
  rig.settings.step_rate = 60.0F;
  rig.strands[0].stiffness = {1.5F, 0.1F};
  rig.strands[0].drag = {0.4F};
  Player player = zigzag_chain(rig);
  std::vector<glm::dvec3> tips;
  for (int link = 1; link <= 8; ++link) {
    tips.emplace_back(0.0, 1.5 - 0.05 * link, -0.1);
  }
  std::vector<glm::dvec3> earlier = tips;
  player.play(3.0, 60.0, [&] {
    glm::dvec3 head = player.root.position + glm::dvec3(0.0, 1.5, -0.1);
    glm::dvec3 rest = down;
    for (std::size_t link = 0; link < tips.size(); ++link) {
      const double stiffness = 1.5 - 0.2 * static_cast<double>(link);
      const glm::dvec3 loose = tips[link] + (tips[link] - earlier[link]) * 0.6 +
                               (rest * stiffness + down * (10.0 / 60.0)) / 60.0;
      rest = glm::normalize(loose - head);
      head += rest * 0.05;
      earlier[link] = std::exchange(tips[link], head);
    }
    ASSERT_LT(glm::distance(player.position("Hair8"), head), 1e-5);
  });
}

// The poles of VRM's step are the roots of z² − g(1 + k)z + gk, with g = L / (L + F).
TEST(Strand, RingsAlikeAtEveryStepRate) {
  const double gain = 0.2 / (0.2 + 1.0 / 60.0 + 10.0 / 3600.0);
  const double size = std::sqrt(gain * 0.97);
  const double angle = std::acos(gain * 1.97 / (2.0 * size));
  for (const float rate : {60.0F, 90.0F, 120.0F, 480.0F}) {
    Player player = one_bone({.drag = {0.03F}}, {.step_rate = rate});
    player.play(0.1, rate);
    player.root.position.x = 0.01;
    Oscillation swing;
    player.play(1.7, rate, [&] { swing.add(player.time, player.position_in_root("Tip").x); });
    EXPECT_NEAR(swing.period() * 60.0 * angle / (2.0 * pi), 1.0, 0.01) << rate;
    EXPECT_NEAR(swing.damping_ratio() / (-std::log(size) / std::hypot(std::log(size), angle)), 1.0,
                0.03)
        << rate;
  }
}

// In each 1/60 s the air takes drag·v/60 from the tip, against stiffness/60 + g/3600.
TEST(Strand, TrailsAndBlowsAtOneAngleAtEveryStepRate) {
  const double expected = glm::degrees(std::atan(0.4 * 2.0 / (1.0 + 10.0 / 60.0)));
  for (const float rate : {60.0F, 120.0F, 240.0F}) {
    Player towed = one_bone({}, {.step_rate = rate});
    towed.animate = [](Player& self) { self.root.position.x = 2.0 * self.time; };
    towed.play(5.0);
    EXPECT_NEAR(lean(towed), expected, 0.05) << rate;
    Player blown = one_bone({.wind_scale = {0.5F}}, {.step_rate = rate});
    blown.wind.z = 4.0F;
    blown.play(5.0);
    EXPECT_NEAR(lean(blown), expected, 0.05) << rate;
    EXPECT_GT(blown.position("Tip").z, 0.0);
  }
}

TEST(Strand, HangsBetweenStiffnessAndItsOwnGravity) {
  Player player = one_bone({.gravity_scale = {6.0F}, .gravity_direction = glm::vec3(5, 0, 0)});
  player.root.rotation = from_euler_degrees({0.0F, 70.0F, 0.0F});
  player.play(5.0);
  EXPECT_LT(glm::distance(player.position("Tip"), glm::dvec3(0.2, -0.2, 0.0) / std::sqrt(2.0)),
            1e-4);
}

TEST(Strand, StopsAtItsAngleFromTheAnimatedDirection) {
  Player player = one_bone({.stiffness = {0.0F}, .max_angle = {25.0F}});
  player.pose[0].rotation = from_euler_degrees({0.0F, 0.0F, 80.0F});
  player.play(3.0);
  EXPECT_NEAR(lean(player), 55.0, 0.01);
}

TEST(Strand, StretchesWithItsLoadUpToItsLimit) {
  for (const auto& [load, gain] : {std::pair(1.5F, 0.1), {3.0F, 0.2}, {9.0F, 0.2}}) {
    Player player = one_bone({.gravity_scale = {load}, .stretch = {0.2F}});
    player.play(3.0);
    EXPECT_NEAR(-player.position("Tip").y, 0.2 * (1.0 + gain), 1e-4) << load;
  }
}

TEST(Strand, DoesNotFeelItsInertiaBone) {
  Rig rig = strand_rig();
  rig.strands[0].inertia_bone = "Root";
  const auto nodding = [&](bool travels) {
    Player player(chain_model(), rig);
    player.animate = [=](Player& self) {
      self.pose[1].position.x = static_cast<float>(zigzag(self.time).position.x);
      if (travels) {
        self.pose[0] = {zigzag(2.0 * self.time).position,
                        from_euler_degrees({0, 200 * self.time, 0})};
      }
    };
    player.play(1.5);
    return player;
  };
  const Player still = nodding(false);
  EXPECT_GT(angle_between(still.local("Hair0").rotation, no_rotation), 3.0);
  const Player travelling = nodding(true);
  for (const char* bone : {"Hair0", "Hair4", "Hair7"}) {
    EXPECT_LT(angle_between(still.local(bone).rotation, travelling.local(bone).rotation), 0.05);
  }
}

TEST(Strand, AnimationOnItsOwnBonesIsTheSameAtAnyFrameRate) {
  const auto wagging = [](double fps) {
    Player player(chain_model(), strand_rig());
    player.animate = [](Player& self) {
      self.pose[4].rotation = from_euler_degrees({0.0, 0.0, 40.0 * self.time});
    };
    player.play(1.5, fps);
    return player.position("Hair8");
  };
  EXPECT_GT(wagging(30.0).x, 0.03);
  EXPECT_LT(glm::distance(wagging(30.0), wagging(240.0)), 1e-3);
}

TEST(Strand, MovesSmoothlyBetweenSteps) {
  Rig rig = strand_rig();
  rig.settings.step_rate = 60.0F;
  Player player(chain_model(), rig);
  player.animate = [](Player& self) {
    self.root.position.x = 0.2 - 0.2 * std::cos(5.0 * self.time);
  };
  player.play(2.0, 144.0);
  std::vector<glm::dvec3> tips;
  player.play(2.0, 144.0, [&] { tips.push_back(player.position_in_root("Hair8")); });
  double longest_move = 0.0;
  double sharpest_change = 0.0;
  for (std::size_t i = 2; i < tips.size(); ++i) {
    longest_move = std::max(longest_move, glm::distance(tips[i], tips[i - 1]));
    sharpest_change =
        std::max(sharpest_change, glm::length(tips[i] - 2.0 * tips[i - 1] + tips[i - 2]));
  }
  // A pose held between steps would change its move by all of it.
  EXPECT_LT(sharpest_change, 0.2 * longest_move);
}

TEST(Strand, PhysicalPeriodGoesAsTheRootOfScale) {
  const auto period = [](float scale) {
    Player player = one_bone({.stiffness = {0.0F}, .drag = {0.0F}}, {.scaling = Scaling::physical});
    player.character.set_scale(glm::vec3(scale));
    player.pose[0].rotation = from_euler_degrees({0.0F, 0.0F, 5.0F});
    Oscillation swing;
    player.play(4.0 * std::sqrt(scale), 240.0,
                [&] { swing.add(player.time, player.position("Tip").x); });
    return swing.period();
  };
  for (const float scale : {0.1F, 1.0F, 10.0F}) {
    EXPECT_NEAR(period(scale) / (2.0 * pi * std::sqrt(0.02 * scale)), 1.0, 0.02) << scale;
  }
}

TEST(Strand, FollowsTheScaleOfItsBones) {
  Rig rig = strand_rig();
  rig.settings.gravity.z = 6.0F;
  rig.bodies = {{.name = "back",
                 .bone = "Head",
                 .offset = {{0.01F, -0.25F, 0.03F}},
                 .shape = sphere(0.1F),
                 .mass = 0}};
  Player plain(chain_model(), rig);
  Player halved(chain_model(), rig);
  halved.character.set_bone_scale(halved.bone("Head"), glm::vec3(0.5F));
  plain.play(0.4);
  halved.play(0.4);
  EXPECT_LT(pose_difference(plain, halved), 0.05);

  Player uneven(chain_model(), strand_rig());
  uneven.play(1.0);
  uneven.character.set_scale({0.7F, 2.0F, 1.2F});
  uneven.play(0.5, 60.0,
              [&] { ASSERT_LT(glm::distance(uneven.position("Hair8"), {0.0, 2.2, -0.12}), 1e-5); });
}

TEST(Strand, TakesLiveValuesAndRefusesNewStructure) {
  Player plain = zigzag_chain(strand_rig());
  Player edited = zigzag_chain(strand_rig());
  plain.play(0.5);
  edited.play(0.5);
  Strand strand = edited.character.strand(0);
  EXPECT_TRUE(edited.character.set_strand(0, strand).empty());
  plain.play(0.1);
  edited.play(0.1);
  EXPECT_TRUE(identical(plain, edited));

  strand.gravity_direction = glm::vec3(1.0F, 0.0F, 0.0F);
  EXPECT_TRUE(edited.character.set_strand(0, strand).empty());
  edited.update(0.0);
  EXPECT_TRUE(identical(plain, edited));
  plain.play(0.5);
  edited.play(0.5);
  EXPECT_GT(edited.position("Hair8").x - plain.position("Hair8").x, 0.05);

  strand.roots = {"Hair1"};
  strand.drag = {0.5F, 2.0F};
  const Diagnostics refusal = edited.character.set_strand(0, strand);
  ASSERT_EQ(refusal.size(), 2U);
  EXPECT_TRUE(refusal[0].path.starts_with("drag"));
  EXPECT_EQ(refusal[1].path, "roots");
}

TEST(Strand, FollowsAHandAndFallsBack) {
  Player player(chain_model(), strand_rig());
  player.play(0.5);
  ASSERT_TRUE(player.character.grab({PartKind::strand, 0}, player.position("Hair8")));
  const glm::dvec3 target(0.3, 1.25, -0.1);
  player.character.drag(target);
  player.play(2.0);
  EXPECT_LT(glm::distance(player.position("Hair8"), target), 0.02);
  player.character.release();
  player.play(5.0);
  EXPECT_LT(glm::distance(player.position("Hair8"), {0.0, 1.1, -0.1}), 1e-4);
}

}  // namespace
}  // namespace flounce::testing
