// Cloth in wind and in water.
#include "cloth/sheet.hpp"

namespace flounce::testing {
namespace {

/// Of a free sheet that faces +Z, with no gravity, as the wind first meets it.
glm::dvec3 acceleration_in(const glm::vec3& wind, float drag = 1.0F, float lift = 1.0F) {
  Cloth cloth = square(5, {});
  cloth.density = 30.0F;  // It must hardly move, or it would feel less wind.
  cloth.damping = 0.0F;
  cloth.air_drag = drag;
  cloth.air_lift = lift;
  Sheet sheet(cloth, {}, {.gravity = glm::vec3(0.0F)});
  sheet.wind = wind;
  sheet.update(0.0);
  const glm::dvec3 start = sheet.middle();
  sheet.play(0.2);
  return (sheet.middle() - start) * (2.0 / (0.2 * 0.2));
}

constexpr double face_on_at_five = 0.5 * 1.2 * 25.0 / 30.0;  // ½·ρ·v² for each kg.

TEST(Wind, PushesWithTheSquareOfItsSpeed) {
  EXPECT_NEAR(acceleration_in({0.0F, 0.0F, 5.0F}).z, face_on_at_five, 0.03 * face_on_at_five);
  EXPECT_NEAR(acceleration_in({0.0F, 0.0F, -10.0F}).z, -4.0 * face_on_at_five,
              0.12 * face_on_at_five);
}

TEST(Wind, PushesAlongTheNormalAndHardlyEdgeOn) {
  const glm::dvec3 slanted = acceleration_in({4.0F, 0.0F, 3.0F});
  EXPECT_NEAR(slanted.z, 0.6 * face_on_at_five, 0.03 * face_on_at_five);
  EXPECT_LT(slanted.x, 0.05 * slanted.z);
  EXPECT_LT(glm::length(acceleration_in({5.0F, 0.0F, 0.0F})), 0.1 * face_on_at_five);
}

TEST(Wind, DragActsAlongItAndLiftAcrossIt) {
  const glm::dvec3 along(0.8, 0.0, 0.6);
  const glm::dvec3 across(-0.6, 0.0, 0.8);
  EXPECT_LT(
      glm::distance(acceleration_in(along * 5.0, 1.0F, 0.0F), along * (0.36 * face_on_at_five)),
      0.03 * face_on_at_five);
  EXPECT_LT(
      glm::distance(acceleration_in(along * 5.0, 0.0F, 1.0F), across * (0.48 * face_on_at_five)),
      0.03 * face_on_at_five);
}

TEST(Wind, EachLayerBlowsItsOwnPartOfTheCloth) {
  Sheet sheet(square(11, {GridSide::left}), {}, {.gravity = glm::vec3(0.0F)});
  sheet.character.set_wind({.layers = {{0.5, {0.0F, 0.0F, -3.0F}}, {1.5, {0.0F, 0.0F, 3.0F}}}});
  sheet.play(0.5);
  EXPECT_GT(sheet.in_world()[10].z, 0.05);
  EXPECT_LT(sheet.in_world()[120].z, -0.05);
}

// It falls until ½·ρ·v² bears its weight, less what it displaces.
TEST(Medium, ALevelSheetFallsAtItsTerminalSpeed) {
  for (const Medium& medium : {Medium::air, Medium::water}) {
    Cloth cloth = level_square(4, glm::vec3(0.0F));
    cloth.damping = 0.0F;
    Sheet sheet(cloth);
    sheet.character.set_medium(medium);
    sheet.play(1.0);
    const double height = sheet.middle().y;
    sheet.play(0.5);
    const double expected =
        std::sqrt(2.0 * cloth.density * 10.0 * (1.0 - medium.density / 1300.0) / medium.density);
    EXPECT_NEAR((height - sheet.middle().y) / 0.5, expected, 0.03 * expected) << medium.density;
  }
}

TEST(Medium, ACapeStaysBoundedInWaterAndHoneyAndDriftsWithWaves) {
  for (const float viscosity : {0.001F, 10.0F}) {
    Cloth cloth = square(12, {GridSide::top});
    cloth.air_lift = 2.0F;
    Sheet sheet(cloth);
    sheet.character.set_medium(
        {.density = 1100.0F, .viscosity = viscosity, .surface = 2.0, .waves = {0.2F, 0.4F}});
    sheet.root.rotation = from_euler_degrees({0.0F, 90.0F, 0.0F});
    sheet.play(5.0);
    EXPECT_GT(sheet.stirring(2.5), 0.1);
    EXPECT_LT(sheet.worst_stretch(), 0.11);
    EXPECT_EQ(sheet.character.counters().recoveries, 0U);
  }
}

// Its flutter is chaotic, so its extremes turn on rounding. Each frame is held only to wide bounds,
// and its shape is judged by means over a minute.
TEST(Banner, TrailsAndFluttersRoundATightLoop) {
  constexpr std::size_t columns = 30;
  constexpr std::size_t rows = 8;
  const Placement behind{{0.0F, 0.4F, -1.5F}, glm::vec3(0.0F, 90.0F, 0.0F)};
  const Cloth cloth{.name = "banner",
                    .grid = ClothGrid{"", behind, {3.0F, 0.8F}, {columns, rows}},
                    .pins = {{.side = GridSide::top_left}, {.side = GridSide::bottom_left}},
                    .rods = {"left"}};
  for (const glm::vec3& axis : {glm::vec3(0.0F, 1.0F, 0.0F), glm::vec3(1.0F, 0.0F, 0.0F)}) {
    Sheet sheet(cloth);
    sheet.animate = [axis](Player& self) {
      constexpr double radius = 4.0;
      self.root.rotation =
          glm::angleAxis(static_cast<float>(std::fmod(10.0 * self.time / radius, 2.0 * pi)), axis);
      self.root.position =
          glm::dvec3(self.root.rotation * glm::cross(glm::vec3(0.0F, 0.0F, 1.0F), axis)) * radius;
    };
    sheet.play(2.0);
    constexpr double seconds = 58.0;
    constexpr double frames = 60.0 * seconds;
    glm::dvec3 mean_tail(0.0);
    double height = 0.0;
    double travel = 0.0;
    glm::dvec3 last = sheet.in_model()[columns - 1];
    sheet.play(seconds, 60.0, [&] {
      const Points points = sheet.in_model();
      const glm::dvec3 tail = (points[columns - 1] + points.back()) / 2.0;
      ASSERT_LT(tail.z, -1.8) << sheet.time;
      ASSERT_LT(glm::length(tail), 3.0 * (1.0 + cloth.max_stretch)) << sheet.time;
      ASSERT_LT(
          glm::length(points[3 * columns] - glm::dvec3(sheet.mesh().rest_positions[3 * columns])),
          1e-3);
      mean_tail += tail / frames;
      for (std::size_t column = 0; column < columns; ++column) {
        height += glm::distance(points[column], points[(rows - 1) * columns + column]) /
                  (columns * frames);
      }
      travel += glm::distance(std::exchange(last, points[columns - 1]), points[columns - 1]);
    });
    // Air resists a sheet far more across than along, so it keeps near the path. An arc of length L
    // on a circle of radius R ends R·sin(L/R) behind; a sheet that swings wide ends further back.
    EXPECT_LT(mean_tail.z, -4.0 * std::sin(3.0 / 4.0));
    // Nothing but the rod keeps it open. Its edges are 2/π of its height apart when it has curled
    // into a half pipe, and nearer only if it furls.
    EXPECT_GT(height, 2.0 / pi * 0.8) << "its mean height";
    EXPECT_GT(travel / seconds, 0.5) << "the mean speed of its corner";
    EXPECT_EQ(sheet.character.counters().recoveries, 0U);
  }
}

}  // namespace
}  // namespace flounce::testing
