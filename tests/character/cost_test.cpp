// Lower rates, layers that are off, sleep, and the choice of solver.
#include <gtest/gtest.h>

#include "each_chain.hpp"

namespace flounce::testing {
namespace {

/// Walks at 1.5 m/s from the first second on, and sways by 10 cm.
Player walker(const Rig& rig) {
  Player player(chain_model(), rig);
  player.animate = [](Player& self) {
    const double time = self.time;
    self.root.position = {0.05 - 0.05 * std::cos(3.0 * time), 0.0,
                          time < 1.0 ? 0.75 * time * time : 1.5 * time - 0.75};
  };
  return player;
}

/// Steady travel then moves nothing.
Rig without_drag(Rig rig) {
  if (rig.strands.empty()) {
    rig.body_chains[0].body.linear_damping = 0.0F;
  } else {
    rig.strands[0].drag = {0.0F};
  }
  return rig;
}

/// The tip's greatest change of velocity from one frame to the next, in the model; m/s.
double worst_jolt(Player& player, double seconds, const Detail& detail) {
  glm::dvec3 tip = player.position_in_root("Hair8");
  player.play(1.0 / 60.0);
  glm::dvec3 move = player.position_in_root("Hair8") - tip;
  tip += move;
  EXPECT_TRUE(player.character.set_detail(detail).empty());
  double worst = 0.0;
  player.play(seconds, 60.0, [&] {
    const glm::dvec3 next = player.position_in_root("Hair8") - tip;
    worst = std::max(worst, glm::distance(next, move) * 60.0);
    tip += move = next;
  });
  return worst;
}

TEST_P(EachChain, LosesAndRegainsDetailWithoutAPop) {
  for (const Detail& less : {Detail{.rate = 0.25F}, Detail{.bodies = false, .strands = false},
                             Detail{.suspended = true}}) {
    Player full = walker(layer_rig());
    Player player = walker(layer_rig());
    player.play(3.0);
    // Snapping to the animation would be a jolt of the whole distance in one frame.
    const double pop = glm::distance(player.position_in_root("Hair8"), {0.0, 1.1, -0.1}) * 60.0;
    ASSERT_GT(pop, 2.0);
    EXPECT_LT(worst_jolt(player, 1.0, less), 0.05 * pop);

    const std::uint64_t steps = player.character.counters().steps;
    player.play(1.0);
    const std::uint64_t taken = player.character.counters().steps - steps;
    if (less.rate < 1.0F) {
      EXPECT_EQ(taken, 30U);
    } else {
      EXPECT_TRUE(std::ranges::equal(player.character.pose(), player.pose));
      EXPECT_TRUE(!less.suspended || taken == 0);
    }
    EXPECT_LT(worst_jolt(player, 6.0, {}), 0.05 * pop);
    full.play(player.time);
    EXPECT_LT(glm::distance(player.position("Hair8"), full.position("Hair8")), 1e-3);
  }
}

TEST_P(EachChain, ComesBackAtTheSpeedThatItsRootHasGained) {
  Player player(chain_model(), without_drag(layer_rig()));
  ASSERT_TRUE(player.character.set_detail({.suspended = true}).empty());
  player.animate = [](Player& self) { self.root.position.z = 3.0 * self.time; };
  player.play(1.0);
  ASSERT_TRUE(player.character.set_detail({}).empty());
  player.play(1.0, 60.0, [&] {
    ASSERT_LT(glm::distance(player.position_in_root("Hair8"), {0.0, 1.1, -0.1}), 1e-3);
  });
}

TEST_P(EachChain, IsNotWhippedByWhatItsRootDidWhileItWasOff) {
  const auto widest_swing = [](Player& player) {
    double widest = 0.0;
    player.play(1.0, 60.0, [&] {
      widest = std::max(widest, glm::distance(player.position_in_root("Hair8"), {0.0, 1.1, -0.1}));
    });
    return widest;
  };
  Player forgotten(chain_model(), layer_rig());
  forgotten.character.set_detail({.suspended = true});
  forgotten.play(1.0);
  forgotten.root.position.x = 0.4;
  forgotten.character.set_detail({});
  EXPECT_LT(widest_swing(forgotten), 1e-5);

  Player turned(chain_model(), without_drag(layer_rig()));
  turned.character.set_detail({.bodies = is_strand(), .strands = !is_strand()});
  turned.animate = [](Player& self) {
    self.root = {{0.0, 0.0, 1.5 * std::min(self.time, 2.0 - self.time)},
                 from_euler_degrees({0.0, 180.0 * std::clamp(self.time - 0.5, 0.0, 1.0), 0.0})};
  };
  turned.play(2.0);
  turned.character.set_detail({});
  EXPECT_LT(widest_swing(turned), 1e-3);
}

TEST_P(EachChain, ChangesDetailWhilePausedOrWarmingUp) {
  Rig rig = layer_rig();
  rig.settings.gravity.x = 5.0F;
  Player player(chain_model(), rig);
  ASSERT_TRUE(player.character.set_props({{{"ball", sphere(0.1F)}}}).empty());
  player.props = {{{0.17, 1.2, -0.1}}};
  player.character.set_detail({.suspended = true});
  player.play(0.1);
  player.character.set_detail({});
  player.character.warm_up(3.0);
  player.update(0.0);
  std::vector<Contact> contacts;
  player.character.contacts(contacts);
  EXPECT_FALSE(contacts.empty());

  player.character.set_paused(true);
  player.character.set_detail({.suspended = true});
  player.play(0.5);
  EXPECT_TRUE(std::ranges::equal(player.character.pose(), player.pose));
  player.character.contacts(contacts);
  EXPECT_TRUE(contacts.empty());
}

TEST(Sleep, EndsWhenASnapshotIsRestoredInAWind) {
  Player player(chain_model(), strand_rig());
  player.play(2.0);
  ASSERT_TRUE(player.character.asleep());
  std::vector<std::byte> bytes;
  player.character.snapshot(bytes);
  ASSERT_TRUE(player.character.set_wind({.layers = {{0.0, {8.0F, 0.0F, 0.0F}}}}).empty());
  ASSERT_TRUE(player.character.restore(bytes).empty());
  player.play(1.0);
  EXPECT_GT(player.position("Hair8").x, 0.1);
}

TEST(Detail, ARateOutOfRangeIsRefused) {
  Player player = zigzag_chain();
  for (const float rate : {0.0F, 2.0F, std::nanf("")}) {
    EXPECT_TRUE(player.character.set_detail({.rate = rate}).has_errors());
  }
  EXPECT_EQ(player.character.detail(), Detail{});
}

TEST_P(EachChain, SleepsAtRestAndWakesInTheUpdateOfAnyChange) {
  const Part part{GetParam(), is_strand() ? 0U : 8U};
  const std::vector<std::function<void(Player&)>> changes{
      [](Player& self) { self.root.position.x += 0.01; },
      [](Player& self) { self.pose[1].rotation = from_euler_degrees({2.0F, 0.0F, 0.0F}); },
      [](Player& self) { self.wind.x = 5.0F; },
      [](Player& self) { self.props[0].position = {0.0, 1.2, -0.2}; },
      [](Player& self) { self.character.set_wind({.layers = {{0.0, {5.0F, 0.0F, 0.0F}}}}); },
      [](Player& self) { self.character.set_medium(Medium::water); },
      [](Player& self) { self.character.set_settings({.gravity = {5.0F, -5.0F, 0.0F}}); },
      [](Player& self) { self.character.set_scale({1.0F, 2.0F, 1.0F}); },
      [](Player& self) { self.character.set_bone_scale(1, glm::vec3(2.0F)); },
      [](Player& self) { self.character.set_weight(0.5F); },
      [](Player& self) { self.character.add_kick({.velocity = {0.3F, 0.0F, 0.0F}}); },
      [&](Player& self) {
        self.character.grab(part, {0.0, 1.1, -0.1});
        self.character.drag({0.1, 1.2, -0.1});
      }};
  for (std::size_t index = 0; index < changes.size(); ++index) {
    Player sleeper(chain_model(), layer_rig());
    Player awake(chain_model(), layer_rig());
    ASSERT_TRUE(awake.character.set_detail({.may_sleep = false}).empty());
    for (Player* player : {&sleeper, &awake}) {
      ASSERT_TRUE(player->character.set_props({{{"ball", sphere(0.1F)}}}).empty());
      player->props = {{{0.0, 1.2, -0.22}}};
      player->play(3.0, 47.0);
      EXPECT_EQ(player->character.asleep(), player == &sleeper);
      changes[index](*player);
      player->update(1.0 / 47.0);
      EXPECT_FALSE(player->character.asleep()) << index;
      player->play(0.3, 47.0);
    }
    EXPECT_LT(sleeper.character.counters().steps, awake.character.counters().steps - 200);
    EXPECT_LT(glm::distance(sleeper.position("Hair8"), awake.position("Hair8")), 1e-5) << index;
  }
}

TEST(Sleep, NeverComesToASwingOrInTurbulence) {
  Player swing(arm_model({0.0F, -0.2F, 0.0F}), pendulum_rig(sphere(0.05F)));
  swing.pose[0].rotation = from_euler_degrees({0.0F, 0.0F, 0.1F});
  Player hair(chain_model(), strand_rig());
  ASSERT_TRUE(hair.character.set_wind({.turbulence = {.strength = 1e-4F}}).empty());
  for (Player* player : {&swing, &hair}) {
    player->play(5.0, 60.0, [&] { ASSERT_FALSE(player->character.asleep()); });
  }
}

/// Plays a rig on each solver, and on one and the other in turn. Says whether all end the same to
/// the bit.
bool expect_agreement(const Model& model, const Rig& rig, int frames) {
  Player bullet(model, rig);
  Player wide(model, rig);
  Player swapping(model, rig);
  bullet.character.set_solver(Solver::bullet);
  wide.character.set_solver(Solver::wide);
  for (int frame = 0; frame < frames && !::testing::Test::HasFailure(); ++frame) {
    swapping.character.set_solver(frame % 40 < 20 ? Solver::wide : Solver::bullet);
    for (Player* player : {&bullet, &wide, &swapping}) {
      player->root = zigzag(frame / 60.0);
      player->update(1.0 / 60.0);
    }
    EXPECT_LT(pose_difference(bullet, wide), 2.0) << frame;
    EXPECT_LT(pose_difference(bullet, swapping), 2.0) << frame;
  }
  return identical(bullet, wide) && identical(bullet, swapping);
}

TEST(Solvers, AreOneWhereNothingTouches) {
  EXPECT_TRUE(expect_agreement(chain_model(), chain_rig(), 600));
}

/// Hits make the motion chaotic, so that in the end rounding alone parts any two runs.
TEST(Solvers, AgreeOnAChainThatHitsABall) {
  Rig rig = chain_rig();
  rig.bodies = {{.name = "back",
                 .bone = "Head",
                 .offset = {{0.01F, -0.25F, 0.02F}},
                 .shape = sphere(0.1F),
                 .mass = 0.0F}};
  EXPECT_FALSE(expect_agreement(chain_model(), rig, 120));
}

/// Each fork is a lane of a later row, and 20 twigs need two rows.
TEST(Solvers, AgreeOnATreeThatBranches) {
  Model model = chain_model();
  for (int twig = 0; twig < 20; ++twig) {
    const glm::vec3 step = from_euler_degrees({30, 53 * twig, 0}) * glm::vec3(0.0F, -0.04F, 0.0F);
    const auto parent = static_cast<Index>(twig % 3 == 2 ? model.bones.size() - 2 : 3 + twig % 5);
    add_chain(model, "Twig" + std::to_string(twig) + '.', parent, step, step, 2 + twig % 2);
  }
  Rig rig = chain_rig();
  rig.body_chains[0].constraint.angular.stiffness = glm::vec3(0.5F);
  EXPECT_TRUE(expect_agreement(model, rig, 300));
}

}  // namespace
}  // namespace flounce::testing
