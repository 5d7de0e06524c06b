#include <gtest/gtest.h>

#include <algorithm>

#include "stirring.hpp"
#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

Body obstacle(const Shape& shape, const glm::vec3& position) {
  return {.name = "obstacle", .bone = "Root", .offset = {position}, .shape = shape, .mass = 0.0F};
}

/// The least of `distance` along the chain, in the model's axes.
double least_along_chain(const Player& player, const std::function<double(glm::dvec3)>& distance) {
  double least = 1e9;
  for (int link = 0; link < 8; ++link) {
    const glm::dvec3 head = player.position_in_root("Hair" + std::to_string(link));
    const glm::dvec3 tip = player.position_in_root("Hair" + std::to_string(link + 1));
    for (int part = 0; part <= 100; ++part) {
      least = std::min(least, distance(glm::mix(head, tip, part / 100.0)));
    }
  }
  return least;
}

TEST(StrandCollision, WholeBonesRestOnEveryShapeAsBodyOrProp) {
  const auto to_box = [](glm::dvec3 p) { return glm::length(glm::max(glm::abs(p) - 0.05, 0.0)); };
  Shape cube{.type = ShapeType::mesh};
  for (int corner = 0; corner < 8; ++corner) {
    cube.points.push_back(glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2) * 0.1F - 0.05F);
  }
  const std::vector<std::pair<Shape, std::function<double(glm::dvec3)>>> shapes{
      {sphere(0.05F), [](glm::dvec3 p) { return glm::length(p) - 0.05; }},
      {{.type = ShapeType::capsule, .radius = 0.05F, .height = 0.1F},
       [](glm::dvec3 p) {
         return std::hypot(p.x, std::max(std::abs(p.y) - 0.05, 0.0), p.z) - 0.05;
       }},
      {{.type = ShapeType::cylinder, .radius = 0.05F, .height = 0.1F},
       [&](glm::dvec3 p) { return to_box({std::hypot(p.x, p.z), p.y, 0.0}); }},
      // The chain is shorter than this one's flank, which leans by asin(0.1).
      {tapered_capsule(0.08F, 0.02F, 0.6F),
       [](glm::dvec3 p) { return std::hypot(p.x, p.z) * std::sqrt(0.99) + 0.1 * p.y - 0.05; }},
      {tapered_capsule(0.01F, 0.05F, 0.02F),
       [](glm::dvec3 p) { return std::hypot(p.x, p.y - 0.01, p.z) - 0.05; }},
      {box(glm::vec3(0.1F)), to_box},
      {cube,
       [](glm::dvec3 p) { return std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)}) - 0.05; }},
      {{.type = ShapeType::plane}, [](glm::dvec3 p) { return p.y; }},
      {{.type = ShapeType::sphere, .radius = 0.24F, .inside = true},
       [](glm::dvec3 p) { return 0.24 - glm::length(p); }}};
  for (const auto& [shape, distance] : shapes) {
    const glm::vec3 centre(0.1F, shape.inside ? 1.37F : 1.32F, -0.1F);
    for (const bool as_prop : {false, true}) {
      Rig rig = strand_rig();
      rig.settings.gravity.x = 6.0F;
      rig.strands[0].stiffness = {0.1F};
      rig.strands[0].friction = {0.3F};
      if (!as_prop) {
        rig.bodies = {obstacle(shape, centre)};
        rig.strands[0].colliders = {{"obstacle"}};
      }
      Player player(chain_model(), rig);
      if (as_prop) {
        player.character.set_props({{{"prop", shape}}});
        player.props = {{centre}};
      }
      player.play(6.0);
      SCOPED_TRACE(static_cast<int>(shape.type));
      const auto from_shape = [&, &measure = distance](glm::dvec3 p) {
        return measure(p - glm::dvec3(centre));
      };
      EXPECT_NEAR(least_along_chain(player, from_shape), 0.01, 1e-3);
      EXPECT_LT(stirring(player), 1e-4);
      std::vector<Contact> contacts;
      player.character.contacts(contacts);
      ASSERT_FALSE(contacts.empty());
      EXPECT_EQ(contacts[0].part, (Part{PartKind::strand, 0}));
      EXPECT_EQ(contacts[0].other, (Part{as_prop ? PartKind::prop : PartKind::body, 0}));
    }
  }
}

TEST(StrandCollision, ASmallBallDeflectsALongBoneAtAnyHeightAndSpeed) {
  for (const double speed : {0.5, 6.0}) {
    for (int height = 0; height < 20; ++height) {
      Player player(arm_model({0.0F, -0.2F, 0.0F}),
                    {.strands = {{.name = "arm", .roots = {"Base"}, .radius = {0.0F}}}});
      player.character.set_props({{{"ball", sphere(0.005F)}}});
      player.animate = [=](Player& self) {
        self.props = {{{speed * self.time - 0.113, -0.0075 - 0.01 * height, 0.0}}};
      };
      double furthest = 0.0;
      player.play(0.4, 60.0, [&] { furthest = std::max(furthest, player.position("Tip").x); });
      EXPECT_GT(furthest, 0.01) << speed << " m/s at " << height;
    }
  }
}

/// How high `Hair8` comes to rest over a floor; m.
double height_over_floor(const Rig& rig, double floor) {
  Player player(chain_model(), rig);
  player.character.set_props({{{"floor", {.type = ShapeType::plane}}}});
  player.props = {{{0.0, floor, 0.0}}};
  player.play(3.0);
  return player.position("Hair8").y - floor;
}

TEST(StrandCollision, AStrandFarBelowAnotherStillCollides) {
  const Rig rig{.strands = {{.name = "upper", .chains = {{"Hair0", "Hair1"}}},
                            {.name = "lower", .roots = {"Hair7"}, .radius = {0.01F}}}};
  EXPECT_NEAR(height_over_floor(rig, 1.5 - 7.5 * 0.05), 0.01, 1e-3);
}

TEST(StrandCollision, AStrandCollidesWhereTheStretchOfAnotherHasPutIt) {
  // Under more than 3 g the upper bone gains its whole stretch, and so lowers the other.
  const Rig rig{.settings = {.gravity = {0.0F, -40.0F, 0.0F}},
                .strands = {{.name = "upper", .chains = {{"Hair6", "Hair7"}}, .stretch = {0.5F}},
                            {.name = "lower", .roots = {"Hair7"}, .radius = {0.01F}}}};
  EXPECT_NEAR(height_over_floor(rig, 1.5 - 8.0 * 0.05), 0.01, 1e-3);
}

TEST(StrandCollision, AColliderWinsOverTheAngleLimitAndTheChainSettles) {
  Rig rig = strand_rig();
  rig.strands[0].max_angle = {5.0F};
  Player player(chain_model(), rig);
  player.character.set_props(
      {{{"bar", {.type = ShapeType::capsule, .radius = 0.1F, .height = 1}}}});
  player.animate = [](Player& self) {
    self.props = {
        {{0.3 * std::min(self.time, 1.0) - 0.27, 1.33, -0.1}, from_euler_degrees({90, 0, 0})}};
  };
  player.play(5.0);
  EXPECT_GT(angle_between(player.local("Hair0").rotation, no_rotation) +
                angle_between(player.local("Hair1").rotation, no_rotation),
            30.0);
  EXPECT_NEAR(
      least_along_chain(player, [](glm::dvec3 p) { return std::hypot(p.x - 0.03, p.y - 1.33); }),
      0.11, 1e-3);
  EXPECT_GT(player.position("Hair8").x, 0.1);
  EXPECT_LT(stirring(player), 1e-4);
}

TEST(StrandCollision, AnOverlapAtRestIsAllowedOnlyByDefault) {
  Rig rig = strand_rig();
  rig.bodies = {obstacle(sphere(0.1F), {0.07F, 1.27F, -0.1F})};
  Player lenient(chain_model(), rig);
  lenient.play(2.0);
  EXPECT_LT(glm::distance(lenient.position("Hair8"), {0.0, 1.1, -0.1}), 1e-4);
  lenient.wind.x = 2.0F;
  lenient.play(3.0);
  const auto from_centre = [](glm::dvec3 p) { return glm::distance(p, {0.07, 1.27, -0.1}); };
  EXPECT_GT(least_along_chain(lenient, from_centre), 0.069);

  rig.strands[0].colliders = {{"default"}};
  Player strict(chain_model(), rig);
  strict.play(2.0);
  EXPECT_NEAR(least_along_chain(strict, from_centre), 0.11, 1e-3);
}

// A level bone whose tip lies on the ground slides once the sideways pull is over μ·g.
TEST(StrandCollision, FrictionHoldsUpToItsAngle) {
  for (const auto& [pull, slides] : {std::pair(4.5F, false), {5.5F, true}}) {
    Player player(
        arm_model({0.2F, 0.0F, 0.0F}),
        {.settings = {.gravity = {0.0F, -10.0F, pull}},
         .strands = {{.name = "arm", .roots = {"Base"}, .stiffness = {0.0F}, .friction = {0.5F}}}});
    player.character.set_props({{{"ground", {.type = ShapeType::plane}}}});
    player.props = {{{0.0, -0.02, 0.0}}};
    player.play(2.0);
    EXPECT_EQ(player.position("Tip").z > 2e-3, slides) << player.position("Tip").z;
  }
}

TEST(StrandCollision, AnUprightChainFindsAWayToLieOnTheGround) {
  for (const bool whole : {true, false}) {
    Rig rig = strand_rig();
    rig.strands[0].collide_segments = whole;
    Player player(chain_model(), rig);
    player.character.set_props({{{"ground", {.type = ShapeType::plane}}}});
    player.animate = [](Player& self) {
      self.props = {{{0.0, 1.0 + 0.3 * std::min(self.time, 1.0), 0.0}}};
    };
    player.play(2.0);
    EXPECT_NEAR(least_along_chain(player, [](glm::dvec3 p) { return p.y; }), 1.31, 1e-3);
  }
}

}  // namespace
}  // namespace flounce::testing
