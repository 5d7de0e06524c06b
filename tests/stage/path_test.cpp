#include "flounce/path.hpp"

#include <gtest/gtest.h>

#include "support/player.hpp"

namespace flounce::testing {
namespace {

glm::dvec3 ahead_of(const WorldTransform& place) { return place.rotation * glm::vec3(0, 0, 1); }
glm::dvec3 top_of(const WorldTransform& place) { return place.rotation * glm::vec3(0, 1, 0); }

Path through(const std::vector<glm::dvec3>& positions, bool loop = false,
             std::optional<double> speed = {}) {
  Path path{.loop = loop, .speed = speed};
  for (const glm::dvec3& position : positions) {
    path.points.push_back({position});
  }
  return path;
}

Path hilly_loop() {
  return through({{0, 0, 0}, {4, 2, 1}, {4.3, 2.1, 1.6}, {3, -1, 6}, {-2, 3, 4}, {-3, 0, -1}}, true,
                 3.0);
}

/// The most that the frame turns, beyond what its direction does, between places 1 mm apart and to
/// a little past the end; degrees.
double widest_twist(const Route& route) {
  double widest = 0.0;
  for (int step = 0; step < 1050 * route.length(); ++step) {
    const WorldTransform from = route.at_distance(step * 1e-3);
    const WorldTransform to = route.at_distance((step + 1) * 1e-3);
    widest = std::max(widest, angle_between(from.rotation, to.rotation) -
                                  angle_between(ahead_of(from), ahead_of(to)));
  }
  return widest;
}

TEST(Path, IsAHermiteSplineWithASecondForEachSegment) {
  const glm::dvec3 from(1, 2, 3);
  const glm::dvec3 to(4, 0, 5);
  const glm::dvec3 leaving(0, 3, 1);
  const glm::dvec3 arriving(5, 0, -2);
  const Route route({.points = {{{0, 0, 0}}, {from, leaving}, {to, arriving}}});
  EXPECT_EQ(route.duration(), 2.0);
  for (const double u : {0.0, 0.3, 0.75, 1.0}) {
    const double blend = u * u * (3 - 2 * u);
    const glm::dvec3 position =
        glm::mix(from, to, blend) + u * (1 - u) * ((1 - u) * leaving - u * arriving);
    const glm::dvec3 velocity = 6 * u * (1 - u) * (to - from) + (1 - u) * (1 - 3 * u) * leaving +
                                u * (3 * u - 2) * arriving;
    EXPECT_LT(glm::distance(route.at_time(1.0 + u).position, position), 1e-12);
    EXPECT_LT(angle_between(ahead_of(route.at_time(1.0 + u)), velocity), 1e-3);
  }
  EXPECT_EQ(route.at_time(50.0), route.at_time(2.0));
  EXPECT_EQ(route.at_time(-1.0), route.at_time(0.0));
}

TEST(Path, TakesAMissingVelocityFromTheNeighbours) {
  const std::vector<glm::dvec3> positions{{0, 0, 0}, {2, 0, 0}, {2, 0, 4}};
  EXPECT_EQ(Route(through(positions)).point_velocity(0), glm::dvec3(2, 0, 0));
  EXPECT_EQ(Route(through(positions)).point_velocity(1), glm::dvec3(1, 0, 2));
  EXPECT_EQ(Route(through(positions)).point_velocity(2), glm::dvec3(0, 0, 4));
  EXPECT_EQ(Route(through(positions, true)).point_velocity(0), glm::dvec3(0, 0, -2));
}

TEST(Path, KeepsItsSpeedByArcLengthWhateverAStepSpans) {
  const Route route(hilly_loop());
  constexpr int pieces = 600'000;
  double length = 0.0;
  double time = 0.0;
  for (int piece = 1; piece <= pieces; ++piece) {
    const glm::dvec3 reached = route.at_progress(6.0 * piece / pieces).position;
    length += glm::distance(route.at_progress(6.0 * (piece - 1) / pieces).position, reached);
    if (piece % 170'001 == 0) {  // More than a segment on, and two laps later.
      EXPECT_LT(
          glm::distance(route.at_time(length / 3.0 + 2.0 * route.duration()).position, reached),
          1e-5);
    }
  }
  EXPECT_NEAR(route.length(), length, 1e-5);
  for (int step = 0; time < 1.2 * route.duration(); time = ++step * 0.01) {
    EXPECT_NEAR(glm::distance(route.at_time(time).position, route.at_time(time + 1e-4).position),
                3e-4, 3e-4 * 0.005);
  }
}

TEST(Path, StaysUprightOnTheLevelThroughInflectionsAndReversals) {
  const std::vector<Path> paths{
      through({{0, 1, 0}, {3, 1, 3}, {6, 1, 0}, {3, 1, -3}}, true),
      through({{0, 0, 0},
               {2, 0, 2},
               {4, 0, 0},
               {2, 0, -2},
               {0, 0, 0},
               {-2, 0, 2},
               {-4, 0, 0},
               {-2, 0, -2}},
              true, 2.0),
      through({{0, 0, 0}, {0, 0, -5}}, true, 1.0),
      {.points = {{{0, 0, 0}, glm::dvec3(9, 0, 0)}, {{1, 0, 0}, glm::dvec3(9, 0, 0)}}}};
  for (const Path& path : paths) {
    const Route route(path);
    for (int step = 0; step < 2000; ++step) {
      ASSERT_LT(angle_between(top_of(route.at_time(step * 0.01)), {0, 1, 0}), 1e-3) << step;
    }
  }
}

TEST(Path, DoesNotFlipAtAnInflectionOrJumpWhereALoopCloses) {
  EXPECT_LT(widest_twist(Route(through({{0, 0, 0}, {0, 1, 2}, {0, -1, 4}, {0, 1, 6}, {0, 0, 8}}))),
            0.02);
  const Route loop(hilly_loop());
  EXPECT_LT(widest_twist(loop), 0.02);
  EXPECT_NEAR((loop.at_time(0.0).rotation * glm::vec3(1, 0, 0)).y, 0.0, 1e-6);
  EXPECT_GT(top_of(loop.at_time(0.0)).y, 0.0);
}

// On a helix that climbs at the angle α, a frame with no twist falls behind the one that faces the
// axis by sin α for each radian of the way round.
TEST(Path, MinimisesRotation) {
  Path helix;
  constexpr double stride = pi / 16.0;
  for (int point = 0; point <= 16; ++point) {
    const double angle = point * stride;
    helix.points.push_back({{std::cos(angle), 0.5 * angle, std::sin(angle)},
                            glm::dvec3(-std::sin(angle), 0.5, std::cos(angle)) * stride});
  }
  const WorldTransform end = Route(helix).at_time(16.0);
  const glm::dvec3 upright = glm::dvec3(0, 1, 0) - ahead_of(end) * ahead_of(end).y;
  EXPECT_NEAR(angle_between(top_of(end), upright), 180.0 * std::sin(std::atan(0.5)), 0.02);
}

TEST(Path, RollsAboutItsDirection) {
  Path path = through({{0, 0, 0}, {0, 0, 5}});
  path.roll = 90.0F;
  EXPECT_LT(angle_between(top_of(Route(path).at_time(0.5)), {-1, 0, 0}), 1e-3);
}

TEST(Path, ThatStartsStraightUpLevelsOutUpright) {
  const Route route(
      {.points = {{{0, 0, 0}, glm::dvec3(0, 3, 0)}, {{3, 3, 0}, glm::dvec3(3, 0, 0)}}});
  EXPECT_LT(angle_between(ahead_of(route.at_time(0.0)), {0, 1, 0}), 1e-3);
  EXPECT_LT(angle_between(top_of(route.at_time(1.0)), {0, 1, 0}), 1e-2);
}

TEST(Path, FacesItsWayThroughStopsAndWaits) {
  const glm::dvec3 rest(0.0);
  Path path{.points = {{{0, 0, 0}, rest},
                       {{0, 0, 0}, rest},
                       {{2, 0, 0}, rest},
                       {{2, 0, 0}, rest},
                       {{5, 0, 0}, rest}}};
  for (int step = 0; step <= 40; ++step) {
    EXPECT_LT(angle_between(ahead_of(Route(path).at_time(step / 8.0)), {1, 0, 0}), 1e-3) << step;
  }
  path.speed = 1.0;
  for (int step = 0; step <= 40; ++step) {
    EXPECT_NEAR(Route(path).at_time(step / 8.0).position.x, step / 8.0, 1e-9);
  }
}

TEST(Path, StaysFiniteWithNowhereToGo) {
  for (const Path& path : {Path{}, through({{1, 2, 3}}), through({{1, 2, 3}, {1, 2, 3}}, true, 2.0),
                           through({{1, 2, 3}, {1, 9, 3}}, true, 0.0)}) {
    const WorldTransform place = Route(path).at_time(1.5);
    EXPECT_EQ(place.position, path.points.empty() ? glm::dvec3(0.0) : glm::dvec3(1, 2, 3));
    EXPECT_NEAR(glm::length(place.rotation), 1.0, 1e-6);
  }
}

TEST(Path, FindsTheNearestPlaceOnThePassThatIsMeant) {
  const Route loop(hilly_loop());
  EXPECT_NEAR(loop.progress_near(loop.at_progress(3.37).position), 3.37, 1e-6);
  const Route shuttle(through({{0, 0, 0}, {0, 0, 4}}, true));
  EXPECT_NEAR(shuttle.progress_near({1, 0, 2}, {0, 0, 1}), 0.5, 1e-6);
  EXPECT_NEAR(shuttle.progress_near({1, 0, 2}, {0, 0, -1}), 1.5, 1e-6);
}

}  // namespace
}  // namespace flounce::testing
