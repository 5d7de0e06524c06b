// Cloth that hangs from its pins.
#include <hwy/targets.h>

#include "cloth/sheet.hpp"

namespace flounce::testing {
namespace {

using enum GridSide;

double settled_sag(const Cloth& cloth, const Settings& settings = {}) {
  Sheet sheet(cloth, {}, settings);
  sheet.play(8.0);
  return sheet.sag();
}

Cloth hammock(int resolution) {
  Cloth cloth = level_square(resolution, {0.0F, 1.0F, 0.0F});
  cloth.pins = square(2, {top_left, top_right, bottom_left, bottom_right}).pins;
  return cloth;
}

TEST(Hanging, KeepsItsPinsAndItsLengthAndSettlesAfterAShake) {
  for (const int resolution : {8, 16, 32}) {
    for (Cloth cloth : {square(2, {top_left, top_right}), hammock(2), square(2, {top})}) {
      SCOPED_TRACE(std::to_string(resolution) + " by " + std::to_string(cloth.pins.size()));
      cloth.grid = cloth.grid.value_or(ClothGrid{});
      cloth.grid->resolution = glm::ivec2(resolution);
      Sheet sheet(cloth);
      sheet.animate = [](Player& self) {
        const double time = std::min(self.time, 2.0);
        self.root.position =
            0.2 * glm::dvec3(std::sin(9.0 * time), std::sin(13.0 * time), std::sin(7.0 * time));
      };
      double wildest = 0.0;
      sheet.play(2.0, 144.0, [&] {
        wildest = std::max(wildest,
                           farthest_apart(sheet.in_model(), {sheet.mesh().rest_positions.begin(),
                                                             sheet.mesh().rest_positions.end()}));
        for (const Index pin : sheet.mesh().pinned) {
          ASSERT_LT(glm::distance(sheet.character.cloth_vertices(0).positions[pin],
                                  sheet.mesh().rest_positions[pin]),
                    1e-6F);
        }
      });
      EXPECT_GT(wildest, 0.1);
      sheet.play(10.0);
      EXPECT_LT(sheet.worst_stretch(), cloth.max_stretch + 0.01);
      EXPECT_LT(sheet.stirring(1.0), 1e-3);
    }
  }
}

TEST(Hanging, ARubberSheetStopsAtItsLimit) {
  for (const float limit : {0.02F, 0.1F, 0.3F}) {
    for (const std::vector<GridSide>& pins : {std::vector{top}, {top_left, top_right}}) {
      Cloth cloth = square(limit == 0.1F ? 24 : 16, pins);
      cloth.stretch_stiffness = cloth.shear_stiffness = 0.5F;
      cloth.max_stretch = limit;
      Sheet sheet(cloth);
      sheet.play(10.0);
      EXPECT_NEAR(sheet.worst_stretch(), limit, 0.01) << limit << ' ' << pins.size();
    }
  }
}

// A strip of density ρ and stiffness K that hangs for L gains ρ·g·L²/2K.
TEST(Hanging, StretchesAsHookeSaysAtAnyResolution) {
  for (const int resolution : {8, 16, 48}) {
    for (const float stiffness : {50.0F, 500.0F}) {
      Cloth cloth = square(resolution, {top});
      cloth.stretch_stiffness = stiffness;
      cloth.shear_stiffness = cloth.bend_stiffness = 0.0F;
      Sheet sheet(cloth);
      sheet.play(6.0);
      const double expected = cloth.density * 10.0 / (2.0 * stiffness);
      EXPECT_NEAR(0.5 - sheet.in_model()[resolution * resolution - resolution / 2].y, expected,
                  0.15 * expected)
          << resolution << ' ' << stiffness;
    }
  }
}

TEST(Hanging, SagsLessIfStifferAndMoreIfDenser) {
  for (const int resolution : {11, 32}) {
    const Cloth cloth = square(resolution, {top_left, top_right});
    Cloth stiffer = cloth;
    stiffer.stretch_stiffness *= 4.0F;
    Cloth denser = cloth;
    denser.density *= 4.0F;
    const double sag = settled_sag(cloth);
    EXPECT_LT(settled_sag(stiffer), 0.9 * sag) << resolution;
    EXPECT_GT(settled_sag(denser), 1.1 * sag) << resolution;
  }
}

TEST(Hanging, SettlesSoonerIfMoreDamped) {
  const auto left_after_three_seconds = [](float damping) {
    Cloth cloth = level_square(12, {0.0F, 1.0F, 0.0F});
    cloth.pins = {{.side = top_left}, {.side = top_right}};
    cloth.damping = damping;
    Sheet sheet(cloth);
    sheet.play(3.0);
    return sheet.stirring(2.0);
  };
  EXPECT_LT(left_after_three_seconds(0.95F), 0.5 * left_after_three_seconds(0.2F));
}

void expect_same_sag_at_any_resolution(Cloth (*make)(int), double least) {
  for (const int resolution : {8, 12, 16, 24}) {
    const double sag = settled_sag(make(resolution));
    EXPECT_GT(sag, least) << resolution;
    EXPECT_NEAR(settled_sag(make(2 * resolution)), sag, 0.02) << resolution;
    // Up to 480 Hz the substep is the same.
    for (const float rate : {50.0F, 240.0F, 960.0F}) {
      EXPECT_NEAR(settled_sag(make(resolution), {.step_rate = rate}), sag, 0.02)
          << resolution << ' ' << rate;
    }
  }
}

TEST(Hanging, SagsTheSameAtTwiceTheResolutionOrStepRate) {
  expect_same_sag_at_any_resolution(
      [](int resolution) { return square(resolution, {top_left, top_right}); }, 0.02);
}

// A strip of stiffness K that is held level along both ends, L apart, sags by
// (3·ρ·g·L⁴/64K)^⅓, as an elastic cable does. Held only by its corners, it must sag more.
TEST(Hanging, AHammockSagsTheSameAtTwiceTheResolutionOrStepRate) {
  const Cloth cloth;
  expect_same_sag_at_any_resolution(
      hammock, std::cbrt(3.0 * cloth.density * 10.0 / (64.0 * cloth.stretch_stiffness)));
}

TEST(Hanging, AFlagDroopsFromItsPoleWithinItsLimit) {
  for (const int resolution : {24, 48}) {
    Sheet flag(square(resolution, {left}, 0.8F));
    flag.play(12.0);
    EXPECT_GT(flag.sag(), 0.7);
    EXPECT_LT(flag.worst_stretch(), 0.11) << resolution;
  }
}

// A plate of rigidity D that is held level at one end droops by ρ·g·L⁴/8D, and D is k·(0.1 m)²/3.
TEST(Hanging, AStiffClothDroopsLikeAPlate) {
  Cloth cloth = level_square(2, {0.0F, 1.0F, 0.0F}, 0.24F);
  cloth.grid = cloth.grid.value_or(ClothGrid{});
  cloth.grid->resolution = glm::ivec2(7);
  cloth.pins = {{.side = top}};
  for (int column = 0; column < 7; ++column) {
    cloth.pins.push_back(
        {.position = glm::vec3(-0.12F + 0.04F * static_cast<float>(column), 1.0F, -0.08F),
         .radius = 0.001F});
  }
  cloth.bend_stiffness = 10.0F;
  const double overhang = 0.22;  // From between the two pinned rows.
  const double expected = cloth.density * 10.0 * std::pow(overhang, 4) / (8.0 * 10.0 * 0.01 / 3.0);
  // So stiff a plate needs short steps.
  EXPECT_NEAR(settled_sag(cloth, {.step_rate = 2000.0F}), expected, 0.25 * expected);
}

TEST(Hanging, DampingTakesItsShareEachSecond) {
  Cloth cloth = level_square(4, glm::vec3(0.0F));
  cloth.damping = 0.75F;
  Sheet sheet(cloth);
  sheet.character.set_medium(Medium::none);
  sheet.play(1.0);
  const double rate = -std::log(0.25);
  EXPECT_NEAR(-sheet.middle().y, 10.0 / rate * (1.0 - 0.75 / rate), 0.02);
}

TEST(Hanging, StaysWithinItsMaximumDistanceFromThePinsOutward) {
  Cloth cloth = square(11, {top});
  cloth.max_distance = Profile{0.0F, 0.2F};
  Sheet sheet(cloth);
  sheet.wind = {0.0F, 0.0F, 10.0F};
  sheet.play(3.0);
  for (const std::size_t row : {2, 5, 10}) {
    const std::size_t vertex = row * 11 + 5;
    EXPECT_NEAR(glm::distance(sheet.character.cloth_vertices(0).positions[vertex],
                              sheet.mesh().rest_positions[vertex]),
                0.02 * static_cast<double>(row), 1e-4);
  }
}

TEST(Hanging, ARodKeepsItsEdgeStraight) {
  const auto bow = [](const std::vector<std::string>& rods) {
    Cloth cloth = square(11, {top_left});
    cloth.rods = rods;
    Sheet sheet(cloth);
    sheet.play(4.0);
    const Points points = sheet.in_model();
    EXPECT_LT(points[10].y, 1.3);  // It swings on its one pin.
    return glm::distance(points[5], (points[0] + points[10]) / 2.0) +
           std::abs(glm::distance(points[0], points[10]) - 1.0);
  };
  EXPECT_LT(bow({"top"}), 1e-3);
  EXPECT_GT(bow({}), 1e-2);
}

TEST(Hanging, MovesAlikeOnEveryTarget) {
  Points first;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    Sheet sheet(square(9, {top}), {obstacle(sphere(0.05F), {{0.02F, 1.0F, 0.1F}})});
    sheet.wind = {0.0F, 0.0F, 2.0F};
    sheet.play(1.0, 90.0);
    hwy::SetSupportedTargetsForTest(0);
    first = first.empty() ? sheet.in_model() : first;
    EXPECT_EQ(farthest_apart(first, sheet.in_model()), 0.0) << hwy::TargetName(target);
  }
}

}  // namespace
}  // namespace flounce::testing
