#include <gmock/gmock.h>

#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;
using ::testing::UnorderedElementsAre;

std::vector<std::string> messages(const Rig& rig, const Model& model) {
  const Result<Blueprint> result = compile(rig, std::make_shared<Model>(model));
  EXPECT_EQ(result.value.has_value(), !result.diagnostics.has_errors());
  std::vector<std::string> lines;
  lines.reserve(result.diagnostics.size());
  for (const Diagnostic& diagnostic : result.diagnostics) {
    lines.push_back(to_string(diagnostic));
  }
  return lines;
}

class Compile : public ::testing::Test {
 protected:
  Model model = arm_model({0.0F, -0.2F, 0.0F});
  Rig rig = pendulum_rig(sphere(0.05F));

  [[nodiscard]] std::vector<std::string> said() const { return messages(rig, model); }
};

TEST_F(Compile, SaysNothingOfAGoodRig) {
  EXPECT_THAT(said(), ElementsAre());
  EXPECT_THAT(messages(chain_rig(), chain_model()), ElementsAre());
  EXPECT_THAT(messages({}, {}), ElementsAre());
}

TEST_F(Compile, ReportsEveryMistakeAtOnce) {
  rig.bodies[1].bone = "Tpi";
  rig.bodies[1].friction = -1.0F;
  rig.constraints[0].a = "bas";
  rig.constraints.push_back({.a = "tip", .b = "tip"});
  rig.body_chains = {{.name = "chain", .roots = {"Nowhere"}}};
  EXPECT_THAT(said(), UnorderedElementsAre(
                          R"(bodies[1].bone: no bone "Tpi"; did you mean "Tip"?)",
                          R"(constraints[0].a: no body "bas"; did you mean "base"?)",
                          R"(bodyChains[0].roots[0]: no bone "Nowhere")",
                          StartsWith("bodies[1].friction: "), StartsWith("constraints[1]")));
}

TEST_F(Compile, ListsThePathsOfAnAmbiguousName) {
  add_bone(model, "Tip", add_bone(model, "Other", no_index, {}), {});
  EXPECT_THAT(said(), ElementsAre(R"(bodies[1].bone: bone "Tip" is ambiguous; )"
                                  R"(write one of "Base/Tip", "Other/Tip")"));
  rig.bodies[1].bone = "Base/Tip";
  EXPECT_THAT(said(), ElementsAre());
}

TEST_F(Compile, RefusesTwoDriversOfOneBone) {
  rig.bodies.push_back({.name = "twin", .bone = "Tip"});
  rig.constraints.push_back({.a = "tip", .b = "twin"});
  EXPECT_THAT(said(), ElementsAre(AllOf(StartsWith("bodies[2].bone: "), HasSubstr("two dynamic"))));
  rig.bodies[2].apply_linear = rig.bodies[2].apply_angular = false;
  EXPECT_THAT(said(), ElementsAre());
}

TEST_F(Compile, RefusesAFlatHullAndWarnsOfALargeOne) {
  Shape& hull = rig.bodies[1].shape = {.type = ShapeType::mesh};
  for (int corner = 0; corner < 41; ++corner) {
    hull.points.push_back(from_euler_degrees({20, 8 * corner, 0}) * glm::vec3(0.05F, 0.0F, 0.0F));
  }
  EXPECT_THAT(said(), ElementsAre(StartsWith("bodies[1].shape: the hull is flat")));
  hull.points.emplace_back(0.0F, 0.05F, 0.0F);
  EXPECT_THAT(said(), ElementsAre(StartsWith("bodies[1].shape: warning: the hull has 42")));
}

TEST_F(Compile, RefusesWhatNeedsABoneAndHasNone) {
  rig.bodies[1].bone.clear();
  rig.bodies[1].shape = {.type = ShapeType::capsule, .to = "Tip"};
  rig.constraints[0].pivot = Pivot::bone;
  EXPECT_THAT(said(), UnorderedElementsAre(StartsWith("bodies[1].shape.to: "),
                                           StartsWith("constraints[0].pivot: ")));
}

TEST_F(Compile, RefusesChainsThatCannotSwing) {
  rig = {.body_chains = {{.name = "leaf", .roots = {"Tip"}},
                         {.name = "upward", .chains = {{"Tip", "Base"}}}}};
  EXPECT_THAT(said(), ElementsAre(StartsWith("bodyChains[0].roots[0]: nothing swings"),
                                  StartsWith("bodyChains[1].chains[0][1]: bone \"Base\" is not")));
}

TEST_F(Compile, RefusesChainsThatWriteOutPastTheLimit) {
  add_chain(model, "Link", 0, {}, {0.0F, 1e-3F, 0.0F}, 9000);
  rig.body_chains = {{.name = "long", .roots = std::vector<std::string>(1000, "Link0")}};
  EXPECT_THAT(said(), ElementsAre(HasSubstr("more than 8192 bodies")));
}

TEST_F(Compile, RefusesAModelThatIsNotSound) {
  model.bones[0].parent = 1;
  EXPECT_THAT(said(), ElementsAre(R"(bone "Base" must come after its parent)"));
}

TEST_F(Compile, WarnsOfABodyThatNothingHolds) {
  rig.constraints.clear();
  EXPECT_THAT(said(), ElementsAre(AllOf(StartsWith("bodies[1]: warning: "), HasSubstr("no path"))));
}

TEST_F(Compile, WarnsOfAnAnchorOnItsOwnChainAndKeepsItFromRunningAway) {
  rig.bodies[0].bone = "Tip";
  rig.bodies[0].offset.position.y = 0.2F;
  rig.bodies[1].linear_damping = 0.99F;
  rig.settings.gravity = {10.0F, 0.0F, 0.0F};
  EXPECT_THAT(said(), ElementsAre(AllOf(StartsWith("bodies[0].bone: warning: "),
                                        HasSubstr("its own chain drives"))));
  Player player(model, rig);
  player.play(8.0);
  EXPECT_LT(glm::distance(player.position("Tip"), {0.2, 0.0, 0.0}), 1e-4);
}

TEST_F(Compile, WarnsOfTwoChainsThatHangFromEachOther) {
  add_bone(model, "Other", 0, {1.0F, 0.0F, 0.0F});
  rig.bodies[0].bone = "Other";
  rig.bodies.push_back({.name = "hook", .bone = "Tip", .mass = 0.0F});
  rig.bodies.push_back({.name = "other", .bone = "Other"});
  rig.constraints.push_back({.a = "hook", .b = "other"});
  EXPECT_THAT(said(), ElementsAre(HasSubstr("its own chain drives")));
}

TEST_F(Compile, WarnsOfTwoChainsThatAreTiedToEachOthersRiders) {
  add_bone(model, "Other", 0, {1.0F, 0.0F, 0.0F});
  rig.bodies.push_back({.name = "other", .bone = "Other"});
  rig.bodies.push_back({.name = "xOnOther", .bone = "Other", .mass = 0.0F});
  rig.bodies.push_back({.name = "xOnTip", .bone = "Tip", .mass = 0.0F});
  rig.constraints.push_back({.a = "base", .b = "other"});
  rig.constraints.push_back({.a = "xOnOther", .b = "tip"});
  EXPECT_THAT(said(), ElementsAre());
  rig.constraints.push_back({.a = "xOnTip", .b = "other"});
  EXPECT_THAT(said(), ElementsAre(HasSubstr("its own chain drives")));
}

TEST_F(Compile, WarnsOfASpringOnALockedAxis) {
  rig.constraints[0].linear.stiffness.y = 100.0F;
  EXPECT_THAT(said(),
              ElementsAre(AllOf(StartsWith("constraints[0].linear"), HasSubstr("warning"))));
}

TEST_F(Compile, WarnsOfAnOverlapOnlyIfTheBodiesCollide) {
  rig.bodies[0].shape = sphere(0.17F);
  EXPECT_THAT(said(), ElementsAre());
  rig.constraints[0].collide_connected = true;
  EXPECT_THAT(said(),
              ElementsAre(AllOf(StartsWith("bodies[1].shape: warning"), HasSubstr("20 mm"))));
}

TEST_F(Compile, WarnsOfMassRatiosOverAHundred) {
  rig.bodies.push_back({.name = "weight", .mass = 100.0F});
  rig.constraints.push_back({.a = "tip", .b = "weight"});
  EXPECT_THAT(said(), ElementsAre());
  rig.bodies[2].mass = 150.0F;
  EXPECT_THAT(said(), ElementsAre(AllOf(StartsWith("constraints[1]: warning"), HasSubstr("150"))));
}

TEST_F(Compile, WarnsOfAGroupThatNoBodyIsIn) {
  rig.bodies[1].collides_with = {{"defualt"}};
  EXPECT_THAT(said(), ElementsAre(AllOf(StartsWith("bodies[1].collidesWith[0]: warning"),
                                        HasSubstr(R"(did you mean "default"?)"))));
}

TEST_F(Compile, WarnsOfAModelInCentimetres) {
  model.bones[1].rest.position.y = 170.0F;
  EXPECT_THAT(said(), ElementsAre(AllOf(HasSubstr("warning"), HasSubstr("centimetres"))));
}

TEST(ChainSelection, TipsListsAndCurvesChooseTheCapsules) {
  Rig rig = chain_rig();
  BodyChain& chain = rig.body_chains[0];
  chain.roots.clear();
  chain.chains = {{"Hair0", "Hair4", "Hair8"}};
  chain.tip_length = 0.1F;
  chain.along = {{"body.radius", {glm::vec3(0.03F), glm::vec3(0.01F)}}};
  Player player(chain_model(), rig);
  player.update(0.0);
  EXPECT_EQ(player.character.blueprint().bodies().size(), 4U);
  EXPECT_NEAR(player.character.body(player.body("hair.Hair4")).shape.radius, 0.02F, 1e-7F);
  EXPECT_NEAR(player.state("hair.Hair4").transform.position.y, 1.2, 1e-6);
  EXPECT_NEAR(player.state("hair.Hair8").transform.position.y, 1.05, 1e-6);
  EXPECT_TRUE(player.character.blueprint().find(PartKind::constraint, "hair.Hair4-hair.Hair8"));
}

}  // namespace
}  // namespace flounce::testing
