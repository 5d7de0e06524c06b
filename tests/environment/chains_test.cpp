#include <gtest/gtest.h>

#include "support/allocations.hpp"
#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

/// A strand of one bone, which hangs 20 cm from the origin.
Player hanging_bone(Strand strand, const Medium& medium, float step_rate = 120.0F) {
  strand.name = "bone";
  strand.roots = {"Base"};
  Player player(arm_model({0.0F, -0.2F, 0.0F}),
                {.settings = {.step_rate = step_rate}, .strands = {strand}});
  player.character.set_medium(medium);
  return player;
}

double lean_toward_x(const Player& player) {
  const glm::dvec3 tip = player.position_in_root("Tip");
  return tip.x / -tip.y;
}

// The air's drag is 0.4·60·w, against a stiffness of 60 m/s² and gravity.
TEST(StrandInWind, FeelsTheLayerAtItsTipTimesItsWindScale) {
  for (const auto& [height, speed] : {std::pair(0.5, 1.0), {20.0, -3.0}}) {
    Player player = hanging_bone({.wind_scale = {0.5F}}, Medium::air);
    player.character.set_wind({.layers = {{1.0, {1, 0, 0}}, {10.0, {-3, 0, 0}}}});
    player.root.position.y = height;
    player.play(5.0);
    EXPECT_NEAR(lean_toward_x(player), 24.0 * 0.5 * speed / 70.0, 1e-3);
  }
}

TEST(StrandInWind, FeelsNoneInAVacuumOrUnderASurface) {
  for (const Medium& medium : {Medium::none, Medium{.surface = 1.0}}) {
    Player player = hanging_bone({}, medium);
    player.wind.x = 5.0F;
    player.play(2.0);
    EXPECT_NEAR(lean_toward_x(player), 0.0, 1e-6);
  }
}

TEST(StrandInWater, LosesWeightByTheDensityOfFibre) {
  for (const float density : {1000.0F, 1600.0F}) {
    Player player = hanging_bone({.gravity_direction = glm::vec3(1, 0, 0)}, {.density = density});
    player.play(10.0);
    EXPECT_NEAR(lean_toward_x(player), 10.0 * (1.0 - density / 1300.0) / 60.0, 1e-4);
  }
}

// Wisps of 1 mm add (4·η/R + ρ·w/π)·w / (1300·R) to the air's drag.
TEST(StrandInWater, DriftsInACurrentAsItTrailsWhenTowed) {
  const double drag = 24.0 * 0.3 + (4.0 + 1000.0 * 0.3 / pi) * 0.3 / 1.3;
  const double expected = drag / (60.0 + 10.0 * (1.0 - 1.0 / 1.3));
  for (const float rate : {60.0F, 120.0F, 240.0F}) {
    Player held = hanging_bone({}, Medium::water, rate);
    held.wind.x = 0.3F;
    Player towed = hanging_bone({}, Medium::water, rate);
    towed.animate = [](Player& self) { self.root.position.x = -0.3 * self.time; };
    for (Player* player : {&held, &towed}) {
      player->play(6.0);
      EXPECT_NEAR(lean_toward_x(*player) / expected, 1.0, 0.005) << rate;
    }
  }
}

TEST(StrandInWater, SwaysWithWavesWhateverItsWindScale) {
  const auto sway_at = [](double depth) {
    Player player =
        hanging_bone({.wind_scale = {0.0F}}, {.surface = depth, .waves = {.amplitude = 0.1F}});
    double widest = 0.0;
    player.play(4.0, 60.0, [&] { widest = std::max(widest, player.position("Tip").x); });
    return widest;
  };
  EXPECT_GT(sway_at(0.3), 0.01);
  EXPECT_LT(sway_at(4.0), sway_at(0.3) * 1.1 * std::exp(-pi * pi / 10.0 * 3.7));
}

struct Weather {
  Wind wind;
  Medium medium;
};

/// A gale, and a sea whose surface crosses the chain, about a root at that height and scale. Both
/// are the same along the horizontal, but for the phase of the waves.
std::vector<Weather> weathers(float scale = 1.0F, double height = 0.0) {
  const Wind wind{.layers = {{height + 1.0 * scale, glm::vec3(0, 0, -2) * scale},
                             {height + 1.5 * scale, glm::vec3(0, 0, 1) * scale}}};
  return {{wind, Medium::air}, {wind, {.surface = height + 1.3 * scale}}};
}

Player chain_in(const Weather& weather, const Rig& rig, const glm::vec3& scale = glm::vec3(1.0F),
                const glm::dvec3& origin = glm::dvec3(0.0)) {
  Player player(chain_model(), rig);
  player.character.set_scale(scale);
  EXPECT_TRUE(player.character.set_wind(weather.wind).empty());
  EXPECT_TRUE(player.character.set_medium(weather.medium).empty());
  player.animate = [=](Player& self) {
    self.root.position = origin + zigzag(self.time).position * glm::dvec3(scale);
  };
  return player;
}

/// The widest difference in any bone's angle over three seconds; degrees.
double widest_difference(Player first, Player second) {
  double widest = 0.0;
  second.play(0.0);
  first.play(3.0, 60.0, [&] {
    second.update(1.0 / 60.0);
    widest = std::max(widest, pose_difference(first, second));
  });
  return widest;
}

class ChainInWeather : public ::testing::TestWithParam<PartKind> {
 protected:
  [[nodiscard]] static Rig rig() {
    return GetParam() == PartKind::strand ? strand_rig() : chain_rig();
  }
};

INSTANTIATE_TEST_SUITE_P(, ChainInWeather, ::testing::Values(PartKind::body, PartKind::strand),
                         [](const auto& each) {
                           return each.param == PartKind::body ? "Bodies" : "Strand";
                         });

TEST_P(ChainInWeather, StillAirIsAVacuumToTheBit) {
  EXPECT_EQ(
      widest_difference(chain_in({{}, Medium::air}, rig()), chain_in({{}, Medium::none}, rig())),
      0.0);
  const Weather breath{{.turbulence = {.strength = 1e-5F}}, Medium::air};
  EXPECT_LT(widest_difference(chain_in({{}, Medium::air}, rig()), chain_in(breath, rig())), 0.05);
  for (const Weather& weather : weathers()) {
    EXPECT_GT(widest_difference(chain_in({{}, Medium::air}, rig()), chain_in(weather, rig())), 0.1);
  }
}

TEST_P(ChainInWeather, HasTheSameAnglesAtAnySizeAndInAMirror) {
  for (const glm::vec3 scale : {glm::vec3(0.1F), glm::vec3(10.0F), glm::vec3(-1.0F, 1.0F, 1.0F)}) {
    for (std::size_t i = 0; i < 2; ++i) {
      EXPECT_LT(widest_difference(chain_in(weathers()[i], rig()),
                                  chain_in(weathers(scale.y)[i], rig(), scale)),
                0.05)
          << scale.x << ' ' << i;
    }
  }
}

TEST_P(ChainInWeather, HasTheSameAnglesUnderABoneScale) {
  Player plain = chain_in({{}, Medium::water}, rig());
  Player scaled = chain_in({{}, Medium::water}, rig());
  scaled.character.set_bone_scale(0, glm::vec3(0.5F));
  scaled.animate = [](Player& self) { self.root.position = zigzag(self.time).position / 2.0; };
  EXPECT_LT(widest_difference(std::move(plain), std::move(scaled)), 0.05);
}

TEST_P(ChainInWeather, IsTheSameFarFromTheOrigin) {
  const double wave_length = 2.0 * 10.0 / std::numbers::pi;  // 2π·g/ω².
  const glm::dvec3 far(15708.0 * wave_length, 1e5, -1e5);
  for (std::size_t i = 0; i < 2; ++i) {
    Weather here = weathers()[i];
    Weather there = weathers(1.0F, far.y)[i];
    here.medium.waves.amplitude = there.medium.waves.amplitude = i == 1 ? 0.05F : 0.0F;
    EXPECT_LT(
        widest_difference(chain_in(here, rig()), chain_in(there, rig(), glm::vec3(1.0F), far)),
        0.1);
  }
}

TEST_P(ChainInWeather, IsTheSameAtAnyFrameRateAndAllocatesNothing) {
  Weather storm = weathers()[1];
  storm.wind.turbulence.strength = 1.0F;
  storm.medium.waves.amplitude = 0.05F;
  Player slow = chain_in(storm, rig());
  Player fast = chain_in(storm, rig());
  const std::size_t allocations = allocation_count();
  slow.play(2.5, 30.0);
  fast.play(2.5, 144.0);
  EXPECT_EQ(allocation_count(), allocations);
  EXPECT_LT(glm::distance(slow.position("Hair8"), fast.position("Hair8")), 1e-3);
}

TEST_P(ChainInWeather, StaysSoundInTheHarshestMedia) {
  for (const Medium& medium :
       {Medium{.density = 1400.0F, .viscosity = 10.0F},
        Medium{.density = 13'500.0F, .surface = 1.3}, Medium{.density = 1e5F, .viscosity = 1e6F}}) {
    Player player = chain_in({{}, medium}, rig());
    player.play(5.0);
    EXPECT_TRUE(has_finite_pose(player));
    EXPECT_EQ(player.character.counters().recoveries, 0) << medium.density;
  }
}

}  // namespace
}  // namespace flounce::testing
