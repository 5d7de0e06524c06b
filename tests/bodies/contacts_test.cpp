#include <gtest/gtest.h>

#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

struct Dropped {
  const char* name;
  Shape shape;
  glm::vec3 rotation{0.0F};
};

std::ostream& operator<<(std::ostream& stream, const Dropped& dropped) {
  return stream << dropped.name;
}

/// Each reaches 1 cm below its centre.
std::vector<Dropped> small_shapes() {
  Shape hull{.type = ShapeType::mesh};
  for (int corner = 0; corner < 12; ++corner) {
    hull.points.push_back(from_euler_degrees({0, 60 * corner, 0}) *
                          glm::vec3(0.01F, corner < 6 ? -0.01F : 0.01F, 0.0F));
  }
  const Shape capsule{.type = ShapeType::capsule, .radius = 0.01F, .height = 0.02F};
  const Shape cylinder{.type = ShapeType::cylinder, .radius = 0.01F, .height = 0.02F};
  return {{"sphere", sphere(0.01F)},
          {"box", box(glm::vec3(0.02F))},
          {"capsule", capsule, {0, 0, 90}},
          {"cylinder", cylinder},
          {"roller", cylinder, {90.0F, 0, 0}},
          {"hull", hull},
          {"tapered",
           tapered_capsule(0.012F, 0.008F, 0.02F),
           {0, 0, -90.0F - glm::degrees(std::asin(0.2F))}}};
}

/// A body `thing`, `height` above touching a floor whose top is at 0.
Rig drop_rig(const Dropped& dropped, float height, const Shape& floor = box({2.0F, 0.2F, 2.0F})) {
  const float floor_centre = floor.type == ShapeType::plane ? 0.0F : -0.1F;
  return {.bodies = {
              {.name = "floor", .offset = {{0.1F, floor_centre, 0.2F}}, .shape = floor, .mass = 0},
              {.name = "thing",
               .offset = {{0.0F, height + 0.01F, 0.0F}, dropped.rotation},
               .shape = dropped.shape,
               .linear_damping = 0.0F}}};
}

double height_of(const Player& player) { return player.state("thing").transform.position.y - 0.01; }

class EachShape : public ::testing::TestWithParam<Dropped> {};

TEST_P(EachShape, RestsTouchingEachKindOfFloor) {
  const Shape disc{.type = ShapeType::cylinder, .radius = 1.0F, .height = 0.2F};
  for (const Shape& floor : {box({2.0F, 0.2F, 2.0F}), Shape{.type = ShapeType::plane}, disc}) {
    Player player(arm_model({}), drop_rig(GetParam(), 1.0F, floor));
    player.play(3.0, 120.0, [&] { ASSERT_GT(height_of(player), -1e-3); });
    EXPECT_NEAR(height_of(player), 0.0, 1e-4);
    EXPECT_NEAR(player.state("thing").linear_velocity.y, 0.0, 1e-4);
  }
}

TEST_P(EachShape, SettlesFromATiltedFall) {
  Dropped dropped = GetParam();
  dropped.rotation += glm::vec3(17.0F, 31.0F, 23.0F);
  Rig rig = drop_rig(dropped, 0.1F);
  rig.bodies[1].angular_damping = 0.95F;
  Player player(arm_model({}), rig);
  player.play(8.0);
  EXPECT_NEAR(height_of(player), 0.0, 1e-3);
  EXPECT_LT(glm::length(player.state("thing").linear_velocity), 1e-3F);
}

TEST_P(EachShape, ReboundsToTheSquareOfRestitution) {
  for (const float height : {0.1F, 0.5F}) {
    for (const float floor : {0.5F, 1.0F}) {
      Rig rig = drop_rig(GetParam(), height);
      rig.bodies[0].restitution = floor;
      rig.bodies[1].restitution = 0.8F;
      Player player(arm_model({}), rig);
      player.play(std::sqrt(height / 5.0) + 0.02, 120.0);
      double highest = 0.0;
      player.play(0.5, 120.0, [&] { highest = std::max(highest, height_of(player)); });
      EXPECT_NEAR(highest / (height * std::pow(0.8 * floor, 2)), 1.0, 0.15) << height << floor;
    }
  }
}

TEST_P(EachShape, NeverBouncesAboveItsDrop) {
  for (const float tilt : {0.0F, 20.0F}) {
    Dropped dropped = GetParam();
    dropped.rotation += tilt;
    Rig rig = drop_rig(dropped, 0.05F, {.type = ShapeType::plane});
    rig.bodies[0].restitution = rig.bodies[1].restitution = 1.0F;
    Player player(arm_model({}), rig);
    double highest = 0.0;
    player.play(15.0, 120.0, [&] { highest = std::max(highest, height_of(player)); });
    EXPECT_LT(highest, 0.05 * 1.15) << tilt;
  }
}

INSTANTIATE_TEST_SUITE_P(Contacts, EachShape, ::testing::ValuesIn(small_shapes()),
                         ::testing::PrintToStringParamName());

TEST(Contacts, FrictionHoldsUpToItsAngleAndThenSlows) {
  for (const float slope : {12.0F, 25.0F}) {  // Friction of 0.25 gives way at 14°.
    Rig rig = drop_rig({"slab", box({0.1F, 0.02F, 0.1F})}, 0.0F);
    rig.settings.gravity = from_euler_degrees({0.0F, 0.0F, slope}) * glm::vec3(0, -10.0F, 0);
    rig.settings.gravity = from_euler_degrees({0.0F, 20.0F, 0.0F}) * rig.settings.gravity;
    Player player(arm_model({}), rig);
    player.play(0.5);
    const double angle = glm::radians(slope);
    const double expected = std::max(0.0, 5.0 * (std::sin(angle) - 0.25 * std::cos(angle)));
    EXPECT_NEAR(glm::length(player.state("thing").linear_velocity), expected,
                0.02 * expected + 1e-4);
  }
}

TEST(Contacts, FrictionThatHoldsNeverCreeps) {
  for (const float heading : {0.0F, 20.0F, 45.0F, 110.0F}) {
    Rig rig = drop_rig({"slab", box({0.1F, 0.02F, 0.1F})}, 0.0F);
    rig.settings.gravity = from_euler_degrees({0.0F, heading, 0.0F}) *
                           (from_euler_degrees({0.0F, 0.0F, 12.0F}) * glm::vec3(0, -10.0F, 0));
    Player player(arm_model({}), rig);
    player.play(0.1);
    player.play(2.0, 120.0, [&] {
      ASSERT_LT(glm::length(player.state("thing").linear_velocity), 1e-4F) << heading;
    });
  }
}

TEST(Contacts, AnOverlapOpensWithoutALaunch) {
  Player player(arm_model({}), drop_rig({"ball", sphere(0.03F)}, 0.0F));
  player.play(1.0, 120.0, [&] { ASSERT_LT(height_of(player), 0.021); });
  EXPECT_NEAR(height_of(player), 0.02, 1e-4);
}

TEST(Contacts, EveryOverlapInALongRowIsFoundButThoseThatGroupsForbid) {
  constexpr std::size_t count = 50;
  Rig rig{.settings = {.gravity = glm::vec3(0.0F)}};
  for (std::size_t ball = 0; ball < count; ++ball) {
    const float place = 0.099F * static_cast<float>(ball * 7 % count);
    rig.bodies.push_back({.name = std::to_string(ball),
                          .offset = {glm::vec3(0.6F, 0.0F, 0.8F) * place},
                          .shape = sphere(0.05F)});
  }
  rig.bodies[1].collides_with.emplace();
  Player player(arm_model({}), rig);
  player.play(1.0 / 120.0, 120.0);
  std::vector<Contact> contacts;
  player.character.contacts(contacts);
  EXPECT_EQ(contacts.size(), count - 1 - 2);
}

TEST(Contacts, DynamicBodiesStackAndReportTheirLoads) {
  Rig rig = drop_rig({"slab", box({0.1F, 0.02F, 0.1F})}, 0.0F);
  rig.bodies.push_back(
      {.name = "top", .offset = {{0, 0.1F, 0}}, .shape = sphere(0.02F), .mass = 2});
  Player player(arm_model({}), rig);
  player.play(2.0);
  EXPECT_NEAR(player.state("top").transform.position.y, 0.04, 1e-4);
  std::vector<Contact> contacts;
  player.character.contacts(contacts);
  double on_floor = 0.0;
  for (const Contact& contact : contacts) {
    if (player.character.name_of(contact.other) == "floor") {
      on_floor += contact.impulse * contact.normal.y;
      EXPECT_NEAR(contact.position.y, 0.0, 1e-4);
    }
  }
  EXPECT_NEAR(on_floor * 120.0, 30.0, 0.1);
}

TEST(Contacts, BothBodiesMustAgreeOnGroups) {
  using Groups = std::optional<std::vector<std::string>>;
  const auto lands = [](const Groups& floor_hits, const Groups& thing_hits) {
    Rig rig = drop_rig({"ball", sphere(0.01F)}, 0.1F);
    rig.bodies[0].group = "ground";
    rig.bodies[0].collides_with = floor_hits;
    rig.bodies[1].collides_with = thing_hits;
    Player player(arm_model({}), rig);
    player.play(1.0);
    return height_of(player) > -0.01;
  };
  EXPECT_TRUE(lands({}, {}));
  EXPECT_TRUE(lands({{"default"}}, {{"ground"}}));
  EXPECT_FALSE(lands({{"ground"}}, {}));
  EXPECT_FALSE(lands({}, {{"default"}}));
}

TEST(Contacts, AFastPropPushesRatherThanPassesThrough) {
  for (const float scale : {1.0F, -0.5F}) {
    Rig rig{.settings = {.gravity = {}}, .bodies = {{.name = "thing", .shape = sphere(0.01F)}}};
    Player player(arm_model({}), rig);
    player.character.set_scale(glm::vec3(scale));
    ASSERT_TRUE(player.character.set_props({{{"bat", box({0.01F, 1.0F, 1.0F})}}}).empty());
    player.animate = [](Player& self) { self.props = {{{20.0 * self.time - 1.03, 0.0, 0.0}}}; };
    player.play(0.1);
    EXPECT_NEAR(player.state("thing").linear_velocity.x, 20.0, 0.05);
  }
}

TEST(Contacts, APropThatJumpsDoesNotSweepThrough) {
  Rig rig{.settings = {.gravity = {}}, .bodies = {{.name = "thing", .shape = sphere(0.01F)}}};
  Player player(arm_model({}), rig);
  ASSERT_TRUE(player.character.set_props({{{"ball", sphere(0.1F)}}}).empty());
  player.animate = [](Player& self) { self.props = {{{self.time < 0.1 ? -50.0 : 0.2, 0.0, 0.0}}}; };
  player.play(0.5);
  EXPECT_EQ(player.state("thing").linear_velocity, glm::vec3(0.0F));
}

TEST(Contacts, TheGroundHoldsFarFromItsOriginAndUnderAMirror) {
  Rig rig{.bodies = {{.name = "thing", .offset = {{0, -0.5F, 0}}, .shape = sphere(0.01F)}}};
  Player player(arm_model({}), rig);
  player.character.set_scale({1.0F, -1.0F, 1.0F});
  ASSERT_TRUE(player.character.set_props({{{"ground", {.type = ShapeType::plane}}}}).empty());
  player.animate = [](Player& self) { self.root.position = {1e5 + 10.0 * self.time, 0.0, 0.0}; };
  player.play(8.0);
  EXPECT_LT(glm::distance(player.state("thing").transform.position, {1e5, 0.01, 0.0}), 1e-3);
}

}  // namespace
}  // namespace flounce::testing
