#include <gtest/gtest.h>

#include <random>

#include "base/math.hpp"
#include "flounce/environment.hpp"

namespace flounce::testing {
namespace {

glm::dvec3 wind_at(const Wind& wind, const glm::dvec3& place, double time = 0.0) {
  return sample_flow(wind, Medium::air, place, time).velocity;
}

std::vector<glm::dvec3> scattered_places(std::size_t count) {
  std::mt19937 engine(1);
  std::uniform_real_distribution<double> along(-50.0, 50.0);
  std::vector<glm::dvec3> places(count);
  for (glm::dvec3& place : places) {
    place = {along(engine), along(engine), along(engine)};
  }
  return places;
}

TEST(WindLayers, HoldAtTheirHeightsAndBlendBetween) {
  const Wind wind{.layers = {{10.0, {0, 0, 8}}, {2.0, {4, 0, 0}}, {12.0, {0, 1, 0}}}};
  const std::vector<std::pair<double, glm::dvec3>> expected{
      {-500, {4, 0, 0}}, {2, {4, 0, 0}},  {4, {3, 0, 2}},  {10, {0, 0, 8}},
      {11, {0, 0.5, 4}}, {12, {0, 1, 0}}, {900, {0, 1, 0}}};
  for (const auto& [height, velocity] : expected) {
    EXPECT_LT(glm::distance(wind_at(wind, {7.0, height, -3.0}), velocity), 1e-5) << height;
  }
}

TEST(Turbulence, HasCurlButNoDivergence) {
  const Wind wind{.turbulence = {.strength = 2.0F, .size = 3.0F, .seed = 4}};
  constexpr double stride = 1e-3;
  double divergence = 0.0;
  double curl = 0.0;
  for (const glm::dvec3& place : scattered_places(300)) {
    glm::dmat3 slope(0.0);
    for (int axis = 0; axis < 3; ++axis) {
      const glm::dvec3 offset = glm::dmat3(stride)[axis];
      slope[axis] = (wind_at(wind, place + offset) - wind_at(wind, place - offset)) / (2 * stride);
    }
    divergence += std::abs(slope[0].x + slope[1].y + slope[2].z);
    curl += std::hypot(slope[1].z - slope[2].y, slope[2].x - slope[0].z, slope[0].y - slope[1].x);
  }
  EXPECT_GT(curl / 300.0, 2.0 / 3.0);  // Strength over size.
  EXPECT_LT(divergence, 1e-3 * curl);
}

TEST(Turbulence, HasItsStrengthAndNoMean) {
  const Wind wind{.turbulence = {.strength = 2.0F, .seed = 9}};
  glm::dvec3 mean(0.0);
  double mean_square = 0.0;
  for (const glm::dvec3& place : scattered_places(4000)) {
    const glm::dvec3 velocity = wind_at(wind, place, 3.0);
    mean += velocity / 4000.0;
    mean_square += glm::dot(velocity, velocity) / 4000.0;
  }
  EXPECT_NEAR(std::sqrt(mean_square), 2.0, 0.06);
  EXPECT_LT(glm::length(mean), 0.1);
}

TEST(Turbulence, IsTheSameForASeedAndChangesWithTime) {
  const Wind wind{.turbulence = {.strength = 1.0F, .seed = 1}};
  const Wind other{.turbulence = {.strength = 1.0F, .seed = 2}};
  const glm::dvec3 place(1.0, 2.0, 3.0);
  EXPECT_EQ(wind_at(wind, place, 5.0), wind_at(wind, place, 5.0));
  EXPECT_GT(glm::distance(wind_at(wind, place, 5.0), wind_at(other, place, 5.0)), 0.1);
  EXPECT_GT(glm::distance(wind_at(wind, place, 5.0), wind_at(wind, place, 7.0)), 0.1);
}

TEST(Medium, HasAirAndWindAboveItsSurface) {
  const Wind wind{.layers = {{0.0, {5, 0, 0}}}};
  const Medium oil{.density = 900.0F, .viscosity = 0.1F, .surface = 2.0};
  const FlowSample above = sample_flow(wind, oil, {0.0, 2.5, 0.0}, 0.0);
  const FlowSample below = sample_flow(wind, oil, {0.0, 0.5, 0.0}, 0.0);
  EXPECT_EQ(above.density, Medium::air.density);
  EXPECT_NEAR(above.velocity.x, 5.0, 1e-5);
  EXPECT_EQ(below.density, 900.0F);
  EXPECT_EQ(below.viscosity, 0.1F);
  EXPECT_EQ(below.velocity, glm::vec3(0.0F));
  EXPECT_FLOAT_EQ(below.depth, 1.5F);
}

// Deep-water waves have k = ω²/g, and move the water at A·ω·e^(−k·depth).
TEST(Waves, FadeWithDepthAndRaiseTheSurface) {
  const Medium sea{.surface = 1.0, .waves = {.amplitude = 0.1F, .frequency = 0.5F}};
  const double number = pi * pi / 10.0;
  for (const double depth : {0.2, 1.0, 4.0}) {
    const FlowSample sample = sample_flow({}, sea, {3.0, 1.0 - depth, 0.0}, 0.7);
    EXPECT_NEAR(glm::length(sample.velocity) / (0.1 * pi * std::exp(-number * depth)), 1.0, 1e-4);
    EXPECT_NEAR(sample.depth, depth + 0.1 * std::cos(number * 3.0 - pi * 0.7), 1e-5);
  }
}

}  // namespace
}  // namespace flounce::testing
