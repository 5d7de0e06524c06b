#include "flounce/particles.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "support/allocations.hpp"
#include "support/player.hpp"

namespace flounce::testing {
namespace {

using Frame = std::vector<Particle>;

constexpr Medium sea_water{.density = 1030.0F};

Frame frame_of(const ParticleSystem& system) {
  Frame frame;
  system.read(frame);
  return frame;
}

Frame played(ParticleSystem& system, double from, double to, double fps = 60.0) {
  for (long frame = std::lround(from * fps) + 1; frame <= std::lround(to * fps); ++frame) {
    system.advance_to(static_cast<double>(frame) / fps);
  }
  return frame_of(system);
}

/// Where ½·ρ·C_d·A·v² with C_d = 24/Re + 0.44 is its weight less its buoyancy; upward.
double terminal_velocity(const Particle& particle, const Medium& medium) {
  const double r = particle.radius;
  const double lift = (medium.density - particle.density) * 4.0 / 3.0 * pi * r * r * r * 10.0;
  double low = 0.0;
  double high = 100.0;
  for (int pass = 0; pass < 60; ++pass) {
    const double speed = (low + high) / 2.0;
    const double coefficient = 24.0 * medium.viscosity / (2.0 * r * medium.density * speed) + 0.44;
    const double drag = 0.5 * medium.density * coefficient * pi * r * r * speed * speed;
    (drag > std::abs(lift) ? high : low) = speed;
  }
  return std::copysign(low, lift);
}

/// The way from one place to another, where the box repeats.
glm::dvec3 travel(const Particle& from, const Particle& to, const ParticleBox& box) {
  const glm::dvec3 size = box.max - box.min;
  const glm::dvec3 apart = to.position - from.position;
  return apart - glm::round(apart / size) * size;
}

/// From positions alone, over a tenth of a second.
std::vector<glm::dvec3> velocities_after(ParticleSystem& system, double time) {
  const Frame before = played(system, 0.0, time);
  const Frame after = played(system, time, time + 0.1);
  std::vector<glm::dvec3> velocities;
  velocities.reserve(before.size());
  for (std::size_t i = 0; i < before.size(); ++i) {
    velocities.push_back(travel(before[i], after[i], system.settings().box) / 0.1);
  }
  return velocities;
}

std::vector<double> nearest_distances(const Frame& frame) {
  std::vector<double> distances(frame.size(), 1e9);
  for (std::size_t i = 0; i < frame.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const double distance = glm::distance(frame[i].position, frame[j].position);
      distances[i] = std::min(distances[i], distance);
      distances[j] = std::min(distances[j], distance);
    }
  }
  std::ranges::sort(distances);
  return distances;
}

TEST(Particles, RainAndSnowReachTheirTerminalSpeedsAndSnowDriftsFurther) {
  std::vector<double> drifts;
  for (const ParticlePreset preset : {ParticlePreset::rain, ParticlePreset::snow}) {
    ParticleSystem system({.preset = preset, .count = 101}, {}, Medium::none);  // So, at rest.
    system.set_flow({.layers = {{0.0, {2, 0, 0}}}}, Medium::air);
    const std::vector<glm::dvec3> velocities = velocities_after(system, 8.0);
    const Frame frame = frame_of(system);
    ASSERT_EQ(frame.size(), 101);
    double drift = 0.0;
    for (std::size_t i = 0; i < frame.size(); ++i) {
      EXPECT_NEAR(velocities[i].y / terminal_velocity(frame[i], Medium::air), 1.0, 0.001);
      EXPECT_NEAR(velocities[i].x, 2.0, 0.002);
      EXPECT_NEAR(frame[i].speed, glm::length(velocities[i]), 0.001);
      const double weight =
          (frame[i].density - 1.2) * 4.0 / 3.0 * pi * std::pow(frame[i].radius, 3) * 10;
      EXPECT_NEAR(frame[i].force / weight, 1.0, 0.002);
      drift += velocities[i].x / -velocities[i].y;
    }
    drifts.push_back(drift);
  }
  EXPECT_GT(drifts[1], 4.0 * drifts[0]);
}

TEST(Particles, FineMarineSnowSinksAtStokesSpeedAnywhereInALargeFarBox) {
  const glm::dvec3 corner(1e5, -3000.0, 1e5);
  ParticleSystem system({.preset = ParticlePreset::marine_snow,
                         .count = 50,
                         .box = {corner, corner + 100.0},
                         .radius = 1e-4F,
                         .radius_variation = 0.0F,
                         .density = 1050.0F,
                         .density_variation = 0.0F},
                        {}, sea_water);
  for (const glm::dvec3& velocity : velocities_after(system, 1.0)) {
    EXPECT_NEAR(velocity.y / (-2.0 * 1e-8 * 20.0 * 10.0 / (9.0 * 0.001)), 1.0, 0.02);
  }
}

TEST(Particles, MarineSnowOfEachSizeAndDensitySinksOrRisesAtItsOwnSpeed) {
  for (const float radius : {3e-4F, 2e-3F, 0.02F}) {
    ParticleSystem system({.preset = ParticlePreset::marine_snow,
                           .count = 200,
                           .radius = radius,
                           .radius_variation = 0.5F,
                           .density = 1030.0F,
                           .density_variation = 0.05F},
                          {}, sea_water);
    const std::vector<glm::dvec3> velocities = velocities_after(system, 1.0);
    const Frame frame = frame_of(system);
    for (std::size_t i = 0; i < frame.size(); ++i) {
      const double expected = terminal_velocity(frame[i], sea_water);
      EXPECT_NEAR(velocities[i].y, expected, 0.002 * std::abs(expected) + 1e-7);
    }
    const auto [smallest, largest] = std::ranges::minmax(frame, {}, &Particle::radius);
    EXPECT_NEAR(smallest.radius / radius, 0.525, 0.025);
    EXPECT_NEAR(largest.radius / radius, 1.475, 0.025);
    const auto rising =
        std::ranges::count_if(velocities, [](const glm::dvec3& v) { return v.y > 0; });
    EXPECT_NEAR(static_cast<double>(rising), 100.0, 25.0);
  }
}

TEST(Particles, EachFlakeTumblesAtItsOwnRate) {
  ParticleSystem system({.preset = ParticlePreset::marine_snow, .count = 20}, {}, sea_water);
  const Frame before = frame_of(system);
  const Frame after = played(system, 0.0, 1.0);
  std::set<long> rates;
  for (std::size_t i = 0; i < before.size(); ++i) {
    rates.insert(std::lround(100.0 * angle_between(before[i].rotation, after[i].rotation)));
  }
  EXPECT_EQ(rates.size(), 20);
  EXPECT_GT(*rates.begin(), 100);
}

TEST(Particles, AreRecycledWithinTheirBoxAndAgeFromThen) {
  const ParticleBox box{{10, 20, 30}, {11, 22, 33}};
  ParticleSystem system({.count = 500, .box = box}, {}, Medium::air);
  std::vector<glm::vec4> points;
  const Frame frame = played(system, 0.0, 5.0 + 1.0 / 144, 144.0);
  system.read_points(box.min, points);
  ASSERT_EQ(points.size(), 500);
  for (std::size_t i = 0; i < frame.size(); ++i) {
    const Particle& flake = frame[i];
    EXPECT_EQ(glm::clamp(flake.position, box.min, box.max), flake.position);
    EXPECT_NEAR(flake.age, (box.max.y - flake.position.y) / flake.speed, 1.0 / 59) << i;
    EXPECT_LT(glm::distance(box.min + glm::dvec3(points[i]), flake.position), 1e-5);
    EXPECT_EQ(points[i].w, flake.radius);
  }
}

TEST(Particles, KeepToTheirOwnSideOfASurface) {
  const Medium lake{.surface = 1.0, .waves = {.amplitude = 0.1F}};
  ParticleSystem rain({.preset = ParticlePreset::rain, .count = 200}, {}, lake);
  ParticleSystem motes({.preset = ParticlePreset::marine_snow, .count = 200, .density = 900.0F}, {},
                       lake);
  const auto height = [](const Particle& each) { return each.position.y; };
  const Frame drops = played(rain, 0.0, 20.0);
  EXPECT_GT(std::ranges::min(drops, {}, height).position.y, 1.0);
  EXPECT_GT(std::ranges::count_if(drops, [](const Particle& each) { return each.speed > 4; }), 100);
  const Frame rising = played(motes, 0.0, 20.0);
  EXPECT_LT(std::ranges::max(rising, {}, height).position.y, 1.0);
  EXPECT_LT(std::ranges::min(rising, {}, height).position.y, 0.1);
}

TEST(Particles, AreTheSameForASeedAtAnyFrameRate) {
  const Wind wind{.layers = {{0.0, {1, 0, 0}}, {4.0, {3, 0, 1}}}, .turbulence = {.strength = 1.0F}};
  const auto after_two_seconds = [&](int seed, double fps) {
    ParticleSystem system({.count = 100, .cohesion = 1.0F, .seed = seed}, wind, Medium::air);
    return played(system, 0.0, 2.0, fps);
  };
  for (const double fps : {2.0, 30.0, 144.0}) {
    EXPECT_TRUE(after_two_seconds(1, fps) == after_two_seconds(1, 60.0)) << fps;
  }
  EXPECT_NE(after_two_seconds(1, 60.0)[0].position, after_two_seconds(2, 60.0)[0].position);
}

TEST(Particles, MoveEvenlyBetweenStepsAndThroughAHitch) {
  ParticleSystem system({.preset = ParticlePreset::marine_snow, .count = 20}, {}, sea_water);
  const Frame start = frame_of(system);
  const std::size_t allocations = allocation_count();
  system.advance_to(0.003);
  EXPECT_EQ(allocation_count(), allocations);
  for (const double time : {0.004, 0.011, 0.021, 7.3}) {
    system.advance_to(time);
    system.advance_to(0.0);
    system.advance_to(std::nan(""));
    const Frame frame = frame_of(system);
    for (std::size_t i = 0; i < frame.size(); ++i) {
      EXPECT_NEAR(
          travel(start[i], frame[i], {}).y / (terminal_velocity(start[i], sea_water) * time), 1.0,
          1e-3);
    }
  }
}

// Scattered at random, the median distance to the nearest is 0.55 of the mean spacing.
TEST(Cohesion, FormsClumpsThatKeepTheirSpacing) {
  for (const auto& [side, cohesion] : {std::pair(2.0, 1.0F), {0.2, 1.0F}, {2.0, 1000.0F}}) {
    const double spacing = side / 10.0;
    Particles flakes{.preset = ParticlePreset::marine_snow,
                     .count = 1000,
                     .box = {glm::dvec3(0.0), glm::dvec3(side)}};
    ParticleSystem loose(flakes, {}, sea_water);
    flakes.cohesion = cohesion;
    ParticleSystem clumped(flakes, {}, sea_water);
    EXPECT_NEAR(nearest_distances(played(loose, 0.0, 10.0))[500] / spacing, 0.57, 0.05);
    const std::vector<double> distances = nearest_distances(played(clumped, 0.0, 10.0));
    EXPECT_NEAR(distances[500] / spacing, 1.0 / 8, 0.03) << side;
    EXPECT_GT(distances[10] / spacing, 0.5 / 8) << side;  // So the neighbours in reach are bounded.
  }
}

TEST(Cohesion, AttractsAndRepelsToTheRestDistance) {
  int drawn = 0;
  int parted = 0;
  for (int seed = 0; seed < 40; ++seed) {
    ParticleSystem pair({.count = 2,
                         .box = {glm::dvec3(0.0), glm::dvec3(1.0)},
                         .radius = 0.15F,
                         .radius_variation = 0.0F,
                         .density = 1000.0F,
                         .density_variation = 0.0F,
                         .cohesion = 1.0F,
                         .seed = seed},
                        {}, Medium::water);
    const Frame start = frame_of(pair);
    const double before = nearest_distances(start)[0];
    const Frame end = played(pair, 0.0, 2.0);
    if (end[0].age > 1.99F && end[1].age > 1.99F) {  // Neither was pushed out of the box.
      EXPECT_NEAR(nearest_distances(end)[0], before < std::cbrt(0.5) ? 0.3 : before, 1e-4);
      EXPECT_LT(
          glm::distance(start[0].position + start[1].position, end[0].position + end[1].position),
          1e-5);
      drawn += before > 0.3 ? 1 : 0;
      parted += before < 0.3 ? 1 : 0;
    }
  }
  EXPECT_GT(drawn, 0);
  EXPECT_GT(parted, 0);
}

}  // namespace
}  // namespace flounce::testing
