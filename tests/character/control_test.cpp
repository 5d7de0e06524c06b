#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "each_chain.hpp"

namespace flounce::testing {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();

/// The chain and a tail, on the zigzag, half a second in.
Player two_chains(const Rig& rig) {
  Model model = chain_model();
  add_chain(model, "Tail", 0, {0.0F, 0.8F, -0.1F}, {0.0F, -0.05F, 0.0F}, 4);
  Player player(model, rig);
  player.animate = zigzag_chain().animate;
  player.play(0.5);
  return player;
}

TEST_P(EachChain, WeightBlendsOnlyTheOutput) {
  Player full = two_chains(rig_with_tail());
  Player blended = two_chains(rig_with_tail());
  blended.character.set_weight(0.0F);
  full.play(0.3);
  blended.play(0.3);
  EXPECT_TRUE(std::ranges::equal(blended.character.pose(), blended.pose));

  blended.character.set_weight(0.25F);
  blended.update(0.0);
  const double whole = angle_between(full.local("Hair0").rotation, no_rotation);
  EXPECT_GT(whole, 3.0);
  EXPECT_NEAR(angle_between(blended.local("Hair0").rotation, no_rotation), whole / 4.0, 0.01);

  blended.character.set_weight(1.0F);
  blended.update(0.0);
  EXPECT_TRUE(identical(full, blended));
}

TEST(LiveParameters, ThePresentValueChangesNothing) {
  Player plain = two_chains(chain_rig());
  Player edited = two_chains(chain_rig());
  Character& character = edited.character;
  const Index body = edited.body("hair.Hair3");
  EXPECT_TRUE(character.set_body(body, character.body(body)).empty());
  EXPECT_TRUE(character.set_constraint(2, character.constraint(2)).empty());
  EXPECT_TRUE(character.set_settings(character.settings()).empty());
  character.set_scale(character.scale());
  plain.play(1.0);
  edited.play(1.0);
  EXPECT_TRUE(identical(plain, edited));
}

TEST(LiveParameters, ANewValueActsAndTheMotionCarriesOn) {
  Player plain = two_chains(chain_rig());
  Player edited = two_chains(chain_rig());
  const Index index = edited.body("hair.Hair7");
  Body body = edited.character.body(index);
  body.external_force.x = 0.2F;
  ASSERT_TRUE(edited.character.set_body(index, body).empty());
  EXPECT_EQ(plain.character.blueprint().bodies()[index].external_force.x, 0.0F);
  plain.update(1.0 / 60.0);
  edited.update(1.0 / 60.0);
  EXPECT_LT(glm::distance(plain.position("Hair8"), edited.position("Hair8")), 1e-3);
  plain.play(0.5);
  edited.play(0.5);
  EXPECT_GT(edited.position("Hair8").x - plain.position("Hair8").x, 0.01);
}

TEST(LiveParameters, BadValuesAndNewStructureAreRefused) {
  Player player = two_chains(chain_rig());
  const Index index = player.body("hair.Hair7");
  const Body before = player.character.body(index);
  Body body = before;
  body.friction = -1.0F;
  body.mass = 0.0F;
  const Diagnostics refusal = player.character.set_body(index, body);
  ASSERT_EQ(refusal.size(), 2U);
  EXPECT_EQ(refusal[0].path, "friction");
  EXPECT_EQ(refusal[1].path, "mass");
  EXPECT_EQ(player.character.body(index), before);
}

TEST_P(EachChain, MotionCarriesOverARecompile) {
  Player plain = zigzag_chain(layer_rig());
  Player edited = zigzag_chain(layer_rig());
  plain.play(0.5, 144.0);
  edited.play(0.5, 144.0);
  Rig rig = layer_rig();
  rig.bodies = {{.name = "aardvark", .bone = "Root", .shape = sphere(0.1F), .mass = 0.0F}};
  edited.character.set_blueprint(must_compile(rig, chain_model()));
  EXPECT_LT(pose_difference(plain, edited), 1e-3);
  plain.play(0.5, 144.0);
  edited.play(0.5, 144.0);
  EXPECT_LT(glm::distance(plain.position("Hair8"), edited.position("Hair8")), 1e-4);

  edited.character.set_blueprint(must_compile(pendulum_rig({}), arm_model({0.0F, -0.2F, 0.0F})));
  EXPECT_EQ(edited.character.pose().size(), 2U);
}

TEST_P(EachChain, NanInOneBoneResetsThatPartAlone) {
  Player plain = two_chains(rig_with_tail());
  Player faulty = two_chains(rig_with_tail());
  faulty.pose[1].rotation.x = nan;
  plain.update(1.0 / 60.0);
  faulty.update(1.0 / 60.0);
  EXPECT_TRUE(has_finite_pose(faulty));
  EXPECT_LT(glm::distance(faulty.position_in_root("Hair8"), {0.0, 1.1, -0.1}), 1e-6);
  const Counters& counters = faulty.character.counters();
  EXPECT_EQ(counters.bad_inputs, 1U);
  EXPECT_EQ(counters.recoveries, 1U);
  EXPECT_EQ(faulty.character.name_of(counters.last_recovered), is_strand() ? "hair" : "hair.Hair0");

  faulty.pose = plain.pose;
  plain.play(1.0);
  faulty.play(1.0);
  EXPECT_EQ(faulty.position("Tail4"), plain.position("Tail4"));
}

TEST_P(EachChain, NanAnywhereLeavesTheOutputFinite) {
  Player player = two_chains(rig_with_tail());
  player.character.update({.root = {{nan, 0.0, 0.0}}}, 1.0 / 60.0);
  player.character.update({.root = {{}, {0.0F, 0.0F, 0.0F, 0.0F}}}, 1.0 / 60.0);
  player.character.update({.root = player.root}, nan);
  player.character.set_scale(glm::vec3(nan));
  player.character.set_weight(nan);
  player.character.warm_up(nan);
  player.character.update({.root = player.root}, -1.0);
  EXPECT_TRUE(has_finite_pose(player));
  EXPECT_EQ(player.character.counters().bad_inputs, 3U);
  player.play(1.0);
  EXPECT_TRUE(has_finite_pose(player));
}

TEST(Recovery, APartThatDivergesIsPutBack) {
  Rig rig = chain_rig();
  rig.bodies = {{.name = "rocket",
                 .bone = "Root",
                 .mass = 1e-3F,
                 .external_force = {1e5F, 0, 0},
                 .apply_linear = false,
                 .apply_angular = false}};
  Player plain = zigzag_chain();
  Player faulty = zigzag_chain(rig);
  plain.play(1.0);
  faulty.play(1.0);
  EXPECT_GT(faulty.character.counters().recoveries, 0U);
  EXPECT_EQ(faulty.character.name_of(faulty.character.counters().last_recovered), "rocket");
  EXPECT_TRUE(identical(plain, faulty));
}

TEST_P(EachChain, BonesOfNoLengthOrScaleHarmNothing) {
  Model short_link = chain_model();
  short_link.bones[6].rest.position = {};
  Player stubby(short_link, layer_rig());
  stubby.animate = zigzag_chain().animate;
  stubby.play(2.0);
  stubby.animate = {};
  stubby.play(10.0);
  EXPECT_LT(glm::distance(stubby.position_in_root("Hair8"), {0.0, 1.15, -0.1}), 1e-3);

  Player plain = zigzag_chain(layer_rig());
  Player hidden = zigzag_chain(layer_rig());
  hidden.pose[hidden.bone("Hair4")].scale = {};
  plain.play(1.0);
  hidden.play(1.0);
  EXPECT_TRUE(has_finite_pose(hidden));
  EXPECT_LT(glm::distance(hidden.position("Hair8"), plain.position("Hair4")), 1e-4);
  hidden.pose = plain.pose;
  plain.play(1.0);
  hidden.play(1.0);
  EXPECT_LT(glm::distance(hidden.position("Hair8"), plain.position("Hair8")), 1e-3);

  hidden.pose[hidden.bone("Hair4")].scale = glm::vec3(0.001F);
  hidden.play(0.5);
  EXPECT_LT(glm::distance(hidden.position("Hair8"), hidden.position("Hair4")), 0.2 * 0.001 + 1e-6);

  Model flat = chain_model();
  flat.bones[6].rest.scale = {};
  Player born_flat(flat, layer_rig());
  born_flat.animate = plain.animate;
  born_flat.play(2.0);
  born_flat.character.set_scale({});
  born_flat.play(0.5);
  EXPECT_TRUE(has_finite_pose(born_flat));
  EXPECT_EQ(stubby.character.counters().recoveries + hidden.character.counters().recoveries, 0U);
}

TEST(Grab, DrawsABodyToThePointerAndLetsGo) {
  Player player(chain_model(), chain_rig());
  player.root.position.x = 100.0;
  player.play(0.5);
  EXPECT_FALSE(player.character.grab({PartKind::body, player.body("hair.Hair0.anchor")}, {}));
  ASSERT_TRUE(
      player.character.grab({PartKind::body, player.body("hair.Hair7")}, player.position("Hair8")));
  const glm::dvec3 target(100.25, 1.3, -0.1);
  player.character.drag(target);
  player.play(3.0);
  // The spring holds the chain's weight at g/ω² = 16 mm.
  EXPECT_LT(glm::distance(player.position("Hair8"), target), 0.016);

  player.character.drag({200.0, 1.5, -0.1});
  player.play(3.0);
  EXPECT_NEAR(player.position("Hair8").x, 100.39, 0.02);
  player.character.release();
  player.play(15.0);
  EXPECT_LT(glm::distance(player.position_in_root("Hair8"), {0.0, 1.1, -0.1}), 1e-3);
}

TEST(DebugTriangles, EncloseEachShapesVolume) {
  const Shape wedge{.type = ShapeType::mesh,
                    .points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  const std::vector<std::pair<Shape, double>> volumes{
      {sphere(1.0F), 4.0 * pi / 3.0},
      {box({1.0F, 2.0F, 3.0F}), 6.0},
      {{.type = ShapeType::capsule, .radius = 1.0F, .height = 2.0F}, 10.0 * pi / 3.0},
      {{.type = ShapeType::cylinder, .radius = 1.0F, .height = 2.0F}, 2.0 * pi},
      {wedge, 1.0 / 6.0}};
  for (const auto& [shape, expected] : volumes) {
    const Player player(arm_model({0.0F, -0.2F, 0.0F}), pendulum_rig(shape));
    std::vector<DebugTriangle> triangles;
    player.character.debug_triangles(triangles);
    double volume = 0.0;
    for (const DebugTriangle& triangle : triangles) {
      const auto& [a, b, c] = triangle.corners;
      volume += glm::dot(a, glm::cross(b, c)) / 6.0;
    }
    EXPECT_NEAR(volume / expected, 1.0, 0.03);  // Facets cut a round shape's corners.
  }
}

TEST(DebugLines, LieOnTheShapesAndLimitsInTheWorld) {
  Rig rig = pendulum_rig(sphere(0.05F));
  rig.constraints[0].type = ConstraintType::cone_twist;
  Player player(arm_model({0.0F, -0.2F, 0.0F}), rig);
  player.root.position = {5.0, 6.0, 7.0};
  player.character.set_scale(glm::vec3(2.0F));
  player.play(0.1);
  std::vector<DebugLine> lines;
  player.character.debug_lines(lines);
  for (const DebugLine& line : lines) {
    if (line.kind == LineKind::dynamic_body) {
      EXPECT_NEAR(glm::distance(line.to, player.position("Tip")), 0.1, 1e-5);
    } else if (line.kind == LineKind::limit) {
      EXPECT_NEAR(angle_between(line.to - player.root.position, {0.0, -1.0, 0.0}), 45.0, 1e-2);
    }
  }
  for (const LineKind kind : {LineKind::bone, LineKind::dynamic_body, LineKind::kinematic_body,
                              LineKind::constraint, LineKind::axis_x, LineKind::limit}) {
    EXPECT_GT(std::ranges::count(lines, kind, &DebugLine::kind), 0);
  }
}

}  // namespace
}  // namespace flounce::testing
