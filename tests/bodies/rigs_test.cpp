#include "support/rigs.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace flounce::testing {
namespace {

double widest_gap(const Player& player) {
  double widest = 0.0;
  for (Index joint = 0; joint < player.character.blueprint().constraints().size(); ++joint) {
    const auto [a, b] = player.character.constraint_state(joint);
    widest = std::max(widest, glm::distance(a.position, b.position));
  }
  return widest;
}

TEST(Goatee, HangsStraightFromAChinThatStaysPut) {
  Model model;
  add_bone(model, "Chin", add_bone(model, "Jaw", no_index, {0, 1.5F, 0}), {0.0F, -0.05F, 0.1F});
  Rig rig;
  rig.bodies = {
      {.name = "jaw", .bone = "Jaw", .mass = 0.0F},
      {.name = "chin", .bone = "Chin", .apply_linear = false},
      {.name = "weight", .offset = {{0.0F, 1.3F, 0.1F}}, .shape = sphere(0.03F), .mass = 2}};
  rig.constraints = {
      {.a = "jaw", .b = "chin", .pivot = Pivot::b, .angular = free_axes()},
      {.type = ConstraintType::cone_twist, .a = "chin", .b = "weight", .swing_span = glm::vec2(0)}};
  Player player(model, rig);
  player.animate = [](Player& self) {
    self.pose[0].rotation = from_euler_degrees({30.0 * std::min(self.time, 1.0), 0.0, 0.0});
  };
  player.play(30.0, 60.0,
              [&] { ASSERT_EQ(player.local("Chin").position, model.bones[1].rest.position); });
  EXPECT_LT(angle_between(glm::dvec3(player.matrix("Chin")[1]), {0.0, 1.0, 0.0}), 0.5);
}

Player balloon(float step_rate) {
  Model model = arm_model({0.0F, 0.22F, 0.0F});
  add_bone(model, "Top", 1, {0.0F, 0.24F, 0.0F});
  Rig rig{.settings = {.step_rate = step_rate}};
  const glm::vec3 lift(0.0F, 20.0F, 0.0F);
  rig.bodies = {{.name = "base", .bone = "Base", .mass = 0.0F},
                {.name = "knot", .bone = "Tip", .shape = sphere(0.02F), .external_force = lift},
                {.name = "top", .bone = "Top", .shape = sphere(0.1F), .external_force = lift}};
  rig.constraints = {{.a = "base", .b = "knot", .linear = within(0.3F), .angular = within(30)},
                     {.a = "knot", .b = "top", .linear = within(0.01F), .angular = within(15)}};
  rig.constraints[1].linear.lower.y = -0.05F;
  rig.constraints[1].linear.upper.y = 0.05F;
  rig.constraints[0].linear.stiffness = rig.constraints[1].linear.stiffness = glm::vec3(300.0F);
  return {model, rig};
}

TEST(Balloon, RestsWhereItsSpringsBalanceItsLift) {
  for (const float step_rate : {60.0F, 120.0F, 240.0F}) {
    Player player = balloon(step_rate);
    player.play(10.0);
    EXPECT_NEAR(player.position("Tip").y, 0.22 + 20.0 / 300.0, 1e-3);
    EXPECT_NEAR(player.position("Top").y, 0.46 + 30.0 / 300.0, 1e-3);
  }
}

TEST(Balloon, TrailsAPulledBaseAndRightsItself) {
  Player player = balloon(120.0F);
  player.animate = [](Player& self) { self.root.position.x = std::min(self.time, 1.0); };
  player.play(0.25);
  EXPECT_LT(player.position_in_root("Top").x, -0.1);
  player.play(40.0);
  EXPECT_LT(glm::distance(player.position_in_root("Top"), {0.0, 0.56, 0.0}), 2e-3);
}

Rig written_out_chain() {
  const BodyChain chain = chain_rig().body_chains[0];
  Rig rig{.bodies = {{.name = "anchor", .bone = "Head", .mass = 0.0F}}};
  for (int link = 0; link < 8; ++link) {
    Body body = chain.body;
    body.name = body.bone = "Hair" + std::to_string(link);
    body.shape = {
        .type = ShapeType::capsule, .radius = 0.01F, .to = "Hair" + std::to_string(link + 1)};
    body.collides_with.emplace();
    Constraint joint = chain.constraint;
    joint.a = rig.bodies.back().name;
    joint.b = body.name;
    rig.bodies.push_back(body);
    rig.constraints.push_back(joint);
  }
  return rig;
}

TEST(BodyChain, MovesAsItsBodiesWrittenOut) {
  Player shorthand = zigzag_chain();
  Player longhand = zigzag_chain(written_out_chain());
  longhand.update(0.0);
  double furthest = 0.0;
  shorthand.play(3.0, 60.0, [&] {
    longhand.update(1.0 / 60.0);
    EXPECT_LT(glm::distance(shorthand.position("Hair8"), longhand.position("Hair8")), 1e-4);
    furthest = std::max(furthest, std::abs(shorthand.position_in_root("Hair8").x));
  });
  EXPECT_GT(furthest, 0.1);
}

TEST(BodyChain, EachBonePointsAtTheNextAndKeepsItsLength) {
  Player player = zigzag_chain();
  player.play(3.0, 144.0, [&] {
    for (int link = 1; link <= 8; ++link) {
      const glm::vec3 position = player.local("Hair" + std::to_string(link)).position;
      ASSERT_LT(glm::distance(position, {0.0F, -0.05F, 0.0F}), 1e-6F);
    }
  });
}

TEST(BodyChain, IsTheSameInAnyOrderOfTheFile) {
  Rig reversed = written_out_chain();
  std::ranges::reverse(reversed.bodies);
  std::ranges::reverse(reversed.constraints);
  Player first = zigzag_chain(written_out_chain());
  Player second = zigzag_chain(reversed);
  first.play(2.0);
  second.play(2.0);
  EXPECT_TRUE(identical(first, second));
}

TEST(BodyChain, CarriesATipAHundredTimesItsMass) {
  Rig rig = chain_rig();
  rig.body_chains[0].constraint.angular = free_axes();
  rig.body_chains[0].along = {{"body.mass", std::vector(8, glm::vec3(0.05F))}};
  rig.body_chains[0].along[0].values.back() = glm::vec3(5.0F);
  Player player = zigzag_chain(rig);
  player.play(4.0, 60.0, [&] { ASSERT_LT(widest_gap(player), 0.005); });
  player.animate = {};
  player.play(15.0);
  EXPECT_LT(glm::distance(player.position_in_root("Hair8"), {0.0, 1.1, -0.1}), 1e-3);
}

TEST(BodyChain, ComesToRestPressedIntoNarrowCones) {
  Rig rig = chain_rig();
  rig.settings.gravity = {6.0F, -7.0F, 3.0F};
  rig.body_chains[0].constraint = {.type = ConstraintType::cone_twist,
                                   .swing_span = {12.0F, 16.0F}};
  Player player = zigzag_chain(rig);
  player.play(2.0);
  player.animate = {};
  player.play(15.0);
  const glm::dvec3 tip = player.position("Hair8");
  player.play(1.0, 120.0, [&] { ASSERT_LT(glm::distance(player.position("Hair8"), tip), 1e-4); });
}

TEST(BodyChain, OfAHundredLinksHangsWithoutStretching) {
  Model model;
  add_chain(model, "Hair", no_index, {}, {0.02F, 0.0F, 0.0F}, 100);
  Rig rig = chain_rig();
  rig.body_chains[0].constraint.angular.stiffness = {};
  rig.body_chains[0].constraint.angular.lower = glm::vec3(1.0F);
  rig.body_chains[0].constraint.angular.upper = glm::vec3(-1.0F);
  Player player(model, rig);
  player.play(15.0);
  EXPECT_LT(glm::distance(player.state("hair.Hair99").transform.position, {0.0, -1.99, 0.0}), 2e-3);
  EXPECT_EQ(player.character.counters().recoveries, 0U);
}

/// Twelve chains of four links, `a` to `l`, round `Hips`; `a` is in front, and `Thigh` inside.
Player skirt(Links links, const Constraint& joint = chain_rig().body_chains[0].constraint) {
  Model model;
  add_bone(model, "Hips", no_index, {0.0F, 1.0F, 0.0F});
  add_bone(model, "Knee", add_bone(model, "Thigh", 0, {0.0F, -0.1F, 0.0F}), {0.0F, -0.45F, 0.0F});
  Rig rig = chain_rig();
  rig.bodies = {{.name = "leg",
                 .bone = "Thigh",
                 .shape = {.type = ShapeType::capsule, .radius = 0.06F, .to = "Knee"},
                 .mass = 0.0F}};
  BodyChain& cloth = rig.body_chains[0];
  cloth.roots.clear();
  cloth.links = links;
  cloth.radius = 0.02F;
  cloth.constraint = joint;
  for (int chain = 0; chain < 12; ++chain) {
    const glm::vec3 out = from_euler_degrees({0, 30 * chain, 0}) * glm::vec3(0.0F, 0.0F, 1.0F);
    const std::string name(1, static_cast<char>('a' + chain));
    add_chain(model, name, 0, out * 0.15F, out * 0.02F - glm::vec3(0.0F, 0.1F, 0.0F), 4);
    cloth.roots.push_back(name + '0');
  }
  return {model, rig};
}

/// How far any body strays in the next two seconds; m.
double restlessness(Player& player) {
  std::vector<glm::dvec3> places(player.character.blueprint().bodies().size());
  for (Index body = 0; body < places.size(); ++body) {
    places[body] = player.character.body_state(body).transform.position;
  }
  double furthest = 0.0;
  player.play(2.0, 47.0, [&] {
    for (Index body = 0; body < places.size(); ++body) {
      furthest = std::max(
          furthest,
          glm::distance(player.character.body_state(body).transform.position, places[body]));
    }
  });
  return furthest;
}

TEST(BodyChain, ALinkedSkirtComesToRestOnALiftedLeg) {
  for (const double lift : {60.0, 90.0}) {
    for (const float span : {90.0F, 240.0F}) {
      Player player =
          skirt(Links::loop, {.type = ConstraintType::cone_twist, .swing_span = glm::vec2(span)});
      player.animate = [lift](Player& self) {
        self.pose[1].rotation = from_euler_degrees({-lift * std::min(self.time, 1.0), 15.0, 0.0});
      };
      player.play(15.0);
      EXPECT_GT(player.position("a4").z, 0.3);  // From 0.23 m at rest.
      EXPECT_LT(restlessness(player), 1e-4) << lift << ' ' << span;
    }
  }
}

TEST(BodyChain, ComesToRestDrapedOnATiltedShape) {
  const Shape cylinder{.type = ShapeType::cylinder, .radius = 0.1F, .height = 0.15F};
  for (const Shape& shape : {cylinder, box({0.3F, 0.1F, 0.15F})}) {
    Model model;
    add_chain(model, "Hair", no_index, {}, {0.0F, 0.0F, 0.05F}, 8);
    Rig rig = chain_rig();
    rig.body_chains[0].constraint.angular = within(40.0F);
    rig.bodies = {{.name = "shape",
                   .offset = {{0.01F, -0.15F, 0.2F}, glm::vec3(10, 20, 5)},
                   .shape = shape,
                   .mass = 0.0F}};
    Player player(model, rig);
    player.play(12.0);
    EXPECT_GT(player.position("Hair8").z, 0.15);
    EXPECT_LT(restlessness(player), 1e-4);
  }
}

TEST(BodyChain, LinksHoldASpinningSkirtTogether) {
  const auto spread = [&](Links links, const char* first, const char* second) {
    Player player = skirt(links);
    player.animate = [](Player& self) {
      self.root.rotation = from_euler_degrees({0.0, 50.0 * self.time * self.time, 0.0});
    };
    player.update(0.0);
    const double rest = glm::distance(player.position(first), player.position(second));
    player.play(5.0);
    return glm::distance(player.position(first), player.position(second)) / rest;
  };
  EXPECT_GT(spread(Links::none, "a4", "b4"), 2.0);
  EXPECT_NEAR(spread(Links::loop, "a4", "b4"), 1.1, 0.02);
  EXPECT_NEAR(spread(Links::loop, "a4", "l4"), 1.1, 0.02);
  EXPECT_GT(spread(Links::open, "a4", "l4"), 2.0);
}

TEST(Bodies, KinematicOnesFollowTheirBoneOrStayInTheWorld) {
  Rig rig = pendulum_rig(sphere(0.02F));
  rig.bodies.push_back({.name = "post", .offset = {{1.0F, 0.0F, 0.0F}}, .mass = 0.0F});
  rig.bodies.push_back({.name = "rider", .bone = "Tip", .offset = {{0, -0.1F, 0}}, .mass = 0.0F});
  rig.bodies[1].linear_damping = 0.99F;
  rig.settings.gravity = {10.0F, 0.0F, 0.0F};
  Player player(arm_model({0.0F, -0.2F, 0.0F}), rig);
  player.animate = [](Player& self) { self.root.position.z = 5.0 * std::min(self.time, 1.0); };
  player.play(8.0);
  EXPECT_LT(glm::distance(player.state("base").transform.position, {0.0, 0.0, 5.0}), 1e-5);
  EXPECT_LT(glm::distance(player.state("post").transform.position, {1.0, 0.0, 0.0}), 1e-5);
  EXPECT_LT(glm::distance(player.state("rider").transform.position, {0.3, 0.0, 5.0}), 1e-4);

  player.animate = {};
  player.character.set_scale({-2.0F, 3.0F, 2.0F});
  player.play(0.1);
  EXPECT_LT(glm::distance(player.state("post").transform.position, {1.0, 0.0, 0.0}), 1e-5);
  player.root.position.y = 50.0;
  player.play(0.1);
  EXPECT_LT(glm::distance(player.state("post").transform.position, {1.0, 50.0, 0.0}), 1e-5);
}

TEST(Bodies, LengthsAreMetresWhateverScaleTheNodesCarry) {
  Model model = chain_model();
  model.bones[0].rest.scale = glm::vec3(0.01F);
  for (Bone& bone : model.bones) {
    bone.rest.position *= 100.0F;
  }
  Rig rig = chain_rig();
  rig.bodies = {{.name = "ball",
                 .bone = "Head",
                 .offset = {{0.0F, -0.3F, 0.0F}},
                 .shape = sphere(0.08F),
                 .mass = 0.0F}};
  Player plain = zigzag_chain(rig);
  Player scaled(model, rig);
  scaled.animate = plain.animate;
  plain.play(1.5);
  scaled.play(1.5);
  EXPECT_LT(glm::distance(plain.position("Hair8"), scaled.position("Hair8")), 1e-4);
}

TEST(Bodies, DampingIsTheShareLostEachSecond) {
  Rig rig{
      .bodies = {{.name = "ball", .bone = "Tip", .shape = sphere(0.05F), .linear_damping = 0.6F}}};
  Player player(arm_model({}), rig);
  player.play(0.5);
  ASSERT_TRUE(player.character.set_settings({.gravity = {}}).empty());
  const float before = player.state("ball").linear_velocity.y;
  player.play(1.0);
  EXPECT_NEAR(player.state("ball").linear_velocity.y / before, 0.4, 1e-4);
}

}  // namespace
}  // namespace flounce::testing
