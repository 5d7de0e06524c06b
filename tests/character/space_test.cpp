#include <gtest/gtest.h>

#include "each_chain.hpp"

namespace flounce::testing {
namespace {

/// The zigzag, turning as it goes, at some scale and from some place.
Player dancing_chain(const glm::vec3& scale, const WorldTransform& origin, const Rig& rig) {
  Player player(chain_model(), rig);
  player.character.set_scale(scale);
  player.animate = [=](Player& self) {
    const glm::quat turn = from_euler_degrees({0.0, 40.0 * std::sin(2.0 * self.time), 0.0});
    self.root = {origin.position +
                     glm::dquat(origin.rotation) * (zigzag(self.time).position * glm::dvec3(scale)),
                 origin.rotation * mirrored(turn, signs_of(scale))};
  };
  return player;
}

/// The widest difference in any bone's angle as both play on; degrees.
double play_apart(Player& first, Player& second, double seconds) {
  double widest = 0.0;
  second.play(0.0);
  first.play(seconds, 60.0, [&] {
    second.update(1.0 / 60.0);
    widest = std::max(widest, pose_difference(first, second));
  });
  return widest;
}

TEST_P(EachChain, HasTheSameAnglesAtAnySize) {
  for (const float scale : {0.1F, 0.3F, 10.0F}) {
    Player plain = dancing_chain(glm::vec3(1.0F), {}, layer_rig());
    Player scaled = dancing_chain(glm::vec3(scale), {}, layer_rig());
    EXPECT_LT(play_apart(plain, scaled, 5.0), 0.05) << scale;
  }
}

TEST(Scale, PhysicalPeriodGoesAsItsRoot) {
  for (const float scale : {0.1F, 0.3F, 10.0F}) {
    Rig rig = pendulum_rig(sphere(0.05F));
    rig.settings.scaling = Scaling::physical;
    Player player(arm_model({0.0F, -0.2F, 0.0F}), rig);
    player.character.set_scale(glm::vec3(scale));
    player.pose[0].rotation = from_euler_degrees({0.0F, 0.0F, 5.0F});
    Oscillation swing;
    player.play(10.0, 60.0, [&] { swing.add(player.time, player.position("Tip").x); });
    EXPECT_NEAR(swing.period() / (2.0 * pi * std::sqrt(scale * 0.041 / 2.0)), 1.0, 0.02);
  }
}

TEST(Scale, ABoneTakesAllBelowItAndNothingElse) {
  Model model = chain_model();
  add_chain(model, "Tail", 0, {0.0F, 0.8F, -0.1F}, {0.0F, 0.0F, -0.05F}, 4);
  Rig rig = chain_rig();
  rig.settings.gravity.z = 3.0F;
  rig.body_chains[0].roots.emplace_back("Tail0");
  rig.body_chains[0].constraint.linear = within(0.004F);
  rig.body_chains[0].constraint.linear.stiffness = glm::vec3(500.0F);
  rig.bodies = {{.name = "back",
                 .bone = "Head",
                 .offset = {{0, -0.25F, 0.03F}},
                 .shape = sphere(0.1F),
                 .mass = 0},
                {.name = "bead",
                 .offset = {{0.0F, 1.0F, -0.1F}},
                 .mass = 0.02F,
                 .external_force = {0.1F, 0, 0}}};
  rig.constraints = {{.a = "hair.Hair7", .b = "bead", .angular = within(30.0F)}};
  Player plain(model, rig);
  Player scaled(model, rig);
  scaled.character.set_bone_scale(scaled.bone("Head"), glm::vec3(0.5F));
  EXPECT_LT(play_apart(plain, scaled, 3.0), 0.05);
  const glm::dvec3 head(0.0, 1.5, 0.0);
  for (const char* body : {"back", "bead", "hair.Hair7"}) {
    EXPECT_LT(glm::distance(scaled.state(body).transform.position - head,
                            (plain.state(body).transform.position - head) / 2.0),
              1e-4);
  }
  EXPECT_LT(glm::distance(scaled.position("Tail4"), plain.position("Tail4")), 1e-6);
  EXPECT_EQ(scaled.local("Head").scale, glm::vec3(0.5F));
}

TEST_P(EachChain, ScaleChangesWhileRunningGiveNoKick) {
  const std::vector<std::function<void(Player&)>> changes{
      [](Player& player) { player.character.set_scale(glm::vec3(3.0F)); },
      [](Player& player) { player.character.set_scale({-1.0F, 1.0F, 1.0F}); },
      [](Player& player) { player.character.set_bone_scale(0, glm::vec3(0.3F)); },
      [](Player& player) { player.pose[1].scale = glm::vec3(2.0F); }};
  for (const auto& change : changes) {
    Player plain = zigzag_chain(layer_rig());
    Player scaled = zigzag_chain(layer_rig());
    play_apart(plain, scaled, 0.5);
    plain.animate = scaled.animate = {};
    play_apart(plain, scaled, 0.3);
    change(scaled);
    EXPECT_LT(play_apart(plain, scaled, 2.0), 0.1);
  }
}

TEST(Scale, UnevenScaleKeepsShapesOnTheirBones) {
  Rig rig = chain_rig();
  rig.bodies = {{.name = "nose",
                 .bone = "Head",
                 .offset = {{0, 0, 0.1F}},
                 .shape = sphere(0.02F),
                 .mass = 0}};
  Player player(chain_model(), rig);
  player.play(1.0);
  player.character.set_scale({0.7F, 2.0F, 1.2F});
  player.play(0.5, 60.0,
              [&] { ASSERT_LT(glm::length(player.state("hair.Hair7").linear_velocity), 1e-3F); });
  EXPECT_LT(glm::distance(player.position("Hair8"), {0.0, 2.2, -0.12}), 1e-4);

  player.animate = [](Player& self) {
    self.pose[1].rotation = from_euler_degrees({30.0 * std::min(self.time - 1.5, 1.0), 0.0, 0.0});
  };
  player.play(10.0);
  EXPECT_LT(glm::distance(player.state("nose").transform.position,
                          glm::dvec3(player.matrix("Head") * glm::dvec4(0.0, 0.0, 0.1, 1.0))),
            1e-5);
  EXPECT_LT(glm::distance(player.state("hair.Hair6").transform.position,
                          (player.position("Hair6") + player.position("Hair7")) / 2.0),
            1e-4);
}

TEST_P(EachChain, ANegativeAxisGivesTheMirrorImage) {
  Rig rig = layer_rig();
  if (!is_strand()) {
    rig.body_chains[0].constraint.angular.lower = {-5.0F, -2.0F, -10.0F};
  }
  const glm::dvec3 flip(-1.0, 1.0, 1.0);
  Player plain = dancing_chain(glm::vec3(1.0F), {}, rig);
  Player whole = dancing_chain(flip, {}, rig);
  Player by_bone = dancing_chain(flip, {}, rig);
  by_bone.character.set_scale(glm::vec3(1.0F));
  by_bone.character.set_bone_scale(0, flip);
  plain.play(3.0);
  for (Player* image : {&whole, &by_bone}) {
    image->play(3.0);
    EXPECT_LT(glm::distance(image->position("Hair8"), plain.position("Hair8") * flip), 1e-3);
    if (!is_strand()) {
      EXPECT_LT(glm::distance(image->state("hair.Hair7").linear_velocity,
                              plain.state("hair.Hair7").linear_velocity * glm::vec3(flip)),
                1e-2F);
    }
  }
}

TEST_P(EachChain, IsTheSameFarFromTheOrigin) {
  Player near = dancing_chain(glm::vec3(0.1F), {}, layer_rig());
  Player far = dancing_chain(glm::vec3(0.1F), {{1e5, -1e5, 1e5}, from_euler_degrees({0, 77, 0})},
                             layer_rig());
  EXPECT_LT(play_apart(near, far, 5.0), 0.1);
}

TEST_P(EachChain, NothingMovesWhereverItIsSpawned) {
  Rig rig = layer_rig();
  rig.settings.gravity = {};
  Player player(chain_model(), rig);
  player.root = {{3e4, -12.0, 777.0}, from_euler_degrees({130.0F, -40.0F, 200.0F})};
  player.play(5.0, 60.0, [&] {
    ASSERT_LT(glm::distance(player.position_in_root("Hair8"), {0.0, 1.1, -0.1}), 1e-5);
  });
}

TEST_P(EachChain, RootInertiaIsTheShareOfMotionFelt) {
  Rig half = layer_rig();
  half.settings.root_inertia.linear = 0.5F;
  Player damped = zigzag_chain(half);
  Player slower(chain_model(), layer_rig());
  slower.animate = [](Player& self) { self.root.position = zigzag(self.time).position / 2.0; };
  EXPECT_LT(play_apart(damped, slower, 3.0), 0.01);

  Rig none = layer_rig();
  none.settings.root_inertia = {0.0F, 0.0F};
  Player numb = dancing_chain(glm::vec3(1.0F), {}, none);
  Player still(chain_model(), none);
  EXPECT_LT(play_apart(numb, still, 3.0), 0.01);
}

/// From 0.5 s on, adds `jump` to the root.
Player jumping_chain(const WorldTransform& jump, const Rig& rig) {
  Player player(chain_model(), rig);
  player.animate = [=](Player& self) {
    const glm::dvec3 place = zigzag(self.time).position;
    self.root = self.time > 0.51 ? WorldTransform{jump.position + glm::dquat(jump.rotation) * place,
                                                  jump.rotation}
                                 : WorldTransform{place};
  };
  player.play(0.5);
  return player;
}

TEST_P(EachChain, ATeleportThatKeepsMatchesTheUnjumpedRun) {
  const WorldTransform far{{40.0, 3.0, 0.0}};
  const WorldTransform turned{{}, from_euler_degrees({0.0F, 90.0F, 0.0F})};
  const WorldTransform short_hop{{0.3, 0.0, 0.0}};
  for (const WorldTransform& jump : {far, turned, short_hop}) {
    Player plain = jumping_chain({}, layer_rig());
    Player jumped = jumping_chain(jump, layer_rig());
    if (jump == short_hop) {
      jumped.character.teleport();
    }
    plain.play(2.0, 60.0, [&] {
      jumped.update(1.0 / 60.0);
      ASSERT_LT(glm::distance(plain.position_in_root("Hair8"), jumped.position_in_root("Hair8")),
                1e-3);
    });
    EXPECT_EQ(jumped.character.counters().teleports, 1U);
    EXPECT_EQ(plain.character.counters().teleports, 0U);
  }
}

TEST_P(EachChain, ATeleportThatResetsStartsAgainAtRest) {
  Player player = jumping_chain({{40.0, 0.0, 0.0}}, layer_rig());
  player.character.teleport(Teleport::reset);
  player.update(1.0 / 60.0);
  EXPECT_LT(glm::distance(player.position_in_root("Hair8"), {0.0, 1.1, -0.1}), 1e-6);
  player.animate = {};
  player.play(0.1);
  EXPECT_LT(glm::distance(player.position_in_root("Hair8"), {0.0, 1.1, -0.1}), 1e-5);
}

TEST_P(EachChain, AClipThatLoopsBackIsATeleport) {
  Player plain(chain_model(), layer_rig());
  Player looped(chain_model(), layer_rig());
  plain.update(0.0);
  looped.update(0.0);
  looped.pose[0].position.z = -4.0F;
  EXPECT_LT(play_apart(plain, looped, 1.0), 0.01);
}

}  // namespace
}  // namespace flounce::testing
