#include <gmock/gmock.h>

#include <algorithm>

#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

using ::testing::HasSubstr;

Player zigzagged(const Model& model, const Rig& rig) {
  Player player(model, rig);
  player.animate = zigzag_chain().animate;
  player.play(1.5);
  return player;
}

std::string mistakes_of(const Rig& rig) {
  return to_string(compile(rig, std::make_shared<Model>(chain_model())).diagnostics);
}

TEST(StrandLayout, ChainsMoveAsTheyWouldAlone) {
  Model model = chain_model();
  Rig crowd;
  for (int chain = 0; chain < 37; ++chain) {
    const std::string name = "Lock" + std::to_string(chain) + "_";
    const auto place = static_cast<float>(chain);
    add_chain(model, name, chain % 2, {0.01F * place, 0.0F, 0.1F}, {0.01F, -0.04F, 0.0F},
              1 + chain % 5);
    crowd.strands.push_back({.name = name,
                             .roots = {name + "0"},
                             .stiffness = {0.05F * place, 0.2F},
                             .max_angle = {chain % 3 == 0 ? 15.0F : 180.0F},
                             .stretch = {chain % 4 == 0 ? 0.1F : 0.0F},
                             .inertia_bone = chain % 7 == 0 ? "Head" : "",
                             .collide_segments = chain % 6 != 0});
    if (chain % 5 == 0) {
      crowd.strands.back().colliders.emplace();
    }
  }
  crowd.bodies = {{.name = "wall",
                   .bone = "Head",
                   .offset = {{0.2F, -0.1F, 0.2F}},
                   .shape = sphere(0.1F),
                   .mass = 0.0F}};
  const Player together = zigzagged(model, crowd);
  for (const Strand& strand : crowd.strands) {
    const Player alone = zigzagged(model, {.bodies = crowd.bodies, .strands = {strand}});
    const std::string bone = strand.name + "1";
    EXPECT_LT(glm::distance(alone.position(bone), together.position(bone)), 1e-5) << bone;
  }
}

TEST(StrandLayout, AChainMayHangFromAnotherOrSkipBones) {
  const Player whole = zigzagged(chain_model(), strand_rig());
  const Player split =
      zigzagged(chain_model(),
                {.strands = {{.name = "lower", .roots = {"Hair3"}},
                             {.name = "upper", .chains = {{"Hair0", "Hair1", "Hair2", "Hair3"}}}}});
  EXPECT_LT(glm::distance(split.position("Hair8"), whole.position("Hair8")), 1e-6);

  Model coarse = chain_model();
  add_chain(coarse, "Long", 1, {0.0F, 0.0F, -0.1F}, {0.0F, -0.2F, 0.0F}, 2);
  const Player skipping =
      zigzagged(coarse, {.strands = {{.name = "hair", .roots = {"Long0"}},
                                     {.name = "skips", .chains = {{"Hair0", "Hair4", "Hair8"}}}}});
  EXPECT_LT(glm::distance(skipping.position("Hair8"), skipping.position("Long2")), 1e-5);
  EXPECT_EQ(skipping.local("Hair2").rotation, no_rotation);
}

TEST(StrandLayout, BranchesAndAddedTipsSwing) {
  Model model = chain_model();
  add_chain(model, "Twig", 5, {0.0F, -0.05F, 0.0F}, {0.0F, -0.05F, 0.0F}, 3);
  Rig rig = strand_rig();
  rig.strands[0].tip_length = 0.05F;
  const Player player = zigzagged(model, rig);
  EXPECT_LT(glm::distance(player.position("Twig3"), player.position("Hair7")), 1e-6);
  std::vector<StrandJointState> joints;
  player.character.strand_joints(0, joints);
  ASSERT_EQ(joints.size(), 13U);
  EXPECT_LT(glm::distance(joints.back().head, player.position("Twig3")), 1e-6);
  EXPECT_LT(glm::distance(joints.back().tip, player.position("Hair8")), 1e-5);
}

TEST(StrandLayout, StrandsAndBodiesRideOneAnother) {
  Rig rig = chain_rig();
  rig.body_chains[0].roots.clear();
  rig.body_chains[0].chains = {{"Hair0", "Hair1", "Hair2", "Hair3"}};
  rig.strands = {{.name = "end", .roots = {"Hair3"}}};
  rig.bodies = {{.name = "bead",
                 .bone = "Hair8",
                 .shape = sphere(0.03F),
                 .mass = 0.0F,
                 .collides_with = std::vector<std::string>{}}};
  rig.settings.gravity = {7.0F, -7.0F, 0.0F};
  rig.strands[0].stiffness = {0.0F};
  Player player(chain_model(), rig);
  player.play(10.0);
  EXPECT_LT(angle_between(player.position("Hair8") - player.position("Hair4"), {1.0, -1.0, 0.0}),
            0.1);
  EXPECT_LT(glm::distance(player.state("bead").transform.position, player.position("Hair8")), 1e-4);
}

TEST(StrandLayout, AnInertiaBoneThatItSwingsGivesWayToTheOneAbove) {
  Rig rig = strand_rig();
  rig.strands[0].inertia_bone = "Head";
  rig.settings.gravity.x = 3.0F;
  const Player steady = zigzagged(chain_model(), rig);
  rig.strands[0].inertia_bone = "Hair3";
  EXPECT_THAT(mistakes_of(rig),
              HasSubstr("warning: bone \"Hair3\" is swung by a strand; \"Head\""));
  EXPECT_TRUE(identical(zigzagged(chain_model(), rig), steady));
}

TEST(StrandLayout, WhatCanHaveNoEffectIsPointedOut) {
  Rig rig = strand_rig();
  rig.bodies = {{.name = "head", .bone = "Head", .mass = 0.0F}};
  rig.strands[0].links = Links::loop;
  rig.strands[0].colliders = {{"head"}};
  EXPECT_THAT(mistakes_of(rig), HasSubstr("links: warning: has no effect"));
  EXPECT_THAT(mistakes_of(rig), HasSubstr("colliders[0]: warning: body \"head\" has no shape"));
  rig.strands[0].roots.clear();
  rig.strands[0].chains.emplace_back();
  EXPECT_THAT(mistakes_of(rig), HasSubstr("chains[0]: is empty"));
}

TEST(StrandLayout, MistakesAreNamed) {
  Rig rig = strand_rig();
  rig.strands.push_back(
      {.name = "more", .roots = {"Hair5"}, .colliders = {{"hed"}}, .inertia_bone = "Rot"});
  rig.bodies = {{.name = "head", .bone = "Head", .mass = 0.0F}};
  const std::string mistakes = mistakes_of(rig);
  EXPECT_THAT(mistakes,
              HasSubstr("strands[1].roots[0]: bone \"Hair5\" is already moved by strand \"hair\""));
  EXPECT_THAT(mistakes,
              HasSubstr("strands[1].colliders[0]: no body or group \"hed\"; did you mean"));
  EXPECT_THAT(mistakes, HasSubstr("strands[1].inertiaBone: no bone \"Rot\""));

  rig = chain_rig();
  rig.strands = {{.name = "end", .roots = {"Hair7"}}};
  EXPECT_THAT(mistakes_of(rig), HasSubstr("already moved by body \"hair.Hair7\""));
}

}  // namespace
}  // namespace flounce::testing
