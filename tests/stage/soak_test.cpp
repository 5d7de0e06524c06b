// The mascot with everything on, for FLOUNCE_SOAK_SECONDS of simulated time: try 3600.
#include <malloc.h>

#include <cstdlib>

#include "stage/swing_folder.hpp"
#include "support/allocations.hpp"
#include "support/player.hpp"

namespace flounce::testing {
namespace {

/// It dances round a ring in gusts, rain and snow, wears a hat, and meets a ball on each lap.
Stage busy_stage() {
  const auto sample = [](std::string_view name) {
    return source_file("samples/" + std::string(name)).generic_string();
  };
  ScratchFolder folder;
  Result<LoadedScene> loaded = load_input(folder.write("soak.scene.json", R"({"version": 1,
    "characters": [
      {"rig": ")" + sample("mascot/mascot.rig.json") + R"(", "clip": "dance",
       "motion": {"path": {"loop": true, "speed": 1, "points": [
         {"position": [0, 0, 0]}, {"position": [1, 0, 1]}, {"position": [2, 0, 0]}]}}},
      {"rig": ")" + sample("pendulum/pendulum.rig.json") + R"(", "scale": 0.5,
       "attach": {"character": 0, "bone": "Head"}}],
    "props": [{"name": "ball", "shape": {"type": "sphere", "radius": 0.1},
               "motion": {"keys": [{"time": 0, "position": [1, 0.3, 1.25]}]}}],
    "environment": {"ground": 0, "medium": {"surface": 0.15, "waves": {"amplitude": 0.05}},
      "wind": {"layers": [{"height": 0, "velocity": [2, 0, 0]}], "turbulence": {"strength": 2}},
      "particles": [{"preset": "rain", "count": 100},
                    {"preset": "snow", "count": 100, "cohesion": 1}]}})"));
  EXPECT_EQ(to_string(loaded.diagnostics), "");
  Stage stage(std::move(*loaded));
  Character& mascot = stage.characters()[0];
  mascot.set_solver(solver_under_test);
  Cloth cape = mascot.cloth(0);
  cape.self_collision = true;
  EXPECT_TRUE(mascot.set_cloth(0, cape).empty());
  return stage;
}

void expect_bones_as_animated(const Stage& stage) {
  const std::span shown = stage.characters()[0].pose();
  for (std::size_t bone = 0; bone < shown.size(); ++bone) {
    const Transform& animated = stage.input(0).pose[bone];
    ASSERT_NEAR(glm::length(shown[bone].position), glm::length(animated.position), 1e-5);
    ASSERT_NEAR(glm::length(shown[bone].rotation), 1.0, 1e-5);
    ASSERT_EQ(shown[bone].scale, animated.scale);
  }
}

/// Stands it still in still air, and lets it come to rest.
const Character& settled(Stage& stage) {
  stage.set_clip(0, nullptr);
  stage.set_root(0, WorldTransform{});
  EXPECT_TRUE(stage.set_environment({.ground = 0.0}).empty());
  play_to(stage, stage.frame() + 5 * 60);
  return stage.characters()[0];
}

double cape_area(const Character& mascot) {
  const std::span points = mascot.cloth_vertices(0).positions;
  double area = 0.0;
  for (const glm::uvec3& corners : mascot.blueprint().cloth_mesh(0).pieces[0].triangles) {
    const glm::vec3 first = points[corners.x];
    area += glm::length(glm::cross(points[corners.y] - first, points[corners.z] - first)) / 2.0;
  }
  return area;
}

TEST(Soak, LeavesNoResetDriftOrGrowth) {
  const char* asked = std::getenv("FLOUNCE_SOAK_SECONDS");
  const std::uint64_t seconds = asked == nullptr ? 10 : std::stoul(asked);
  Stage stage = busy_stage();
  play_to(stage, 60);
  const std::size_t allocations = allocation_count();
  const std::size_t heap = mallinfo2().uordblks;
  for (std::uint64_t second = 2; second <= seconds && !HasFailure(); ++second) {
    play_to(stage, 60 * second);
    expect_bones_as_animated(stage);
  }
  EXPECT_EQ(allocation_count(), allocations);
  EXPECT_LE(mallinfo2().uordblks, heap + 32'000);  // Bullet keeps room for the most contacts yet.
  for (const Character& character : stage.characters()) {
    EXPECT_EQ(character.counters().recoveries, 0U);
    EXPECT_EQ(character.counters().teleports, 0U);
  }

  Stage fresh_stage = busy_stage();
  const Character& fresh = settled(fresh_stage);
  const Character& worn = settled(stage);
  for (std::size_t bone = 0; bone < fresh.pose().size(); ++bone) {
    EXPECT_LT(angle_between(worn.pose()[bone].rotation, fresh.pose()[bone].rotation), 0.1);
  }
  for (const Index mesh : fresh.blueprint().soft_meshes()) {
    const std::span offsets = fresh.vertex_offsets(mesh).positions;
    for (std::size_t vertex = 0; vertex < offsets.size(); ++vertex) {
      ASSERT_LT(glm::distance(worn.vertex_offsets(mesh).positions[vertex], offsets[vertex]), 1e-4);
    }
  }
  EXPECT_NEAR(cape_area(worn) / cape_area(fresh), 1.0, 0.01);  // Its folds need not be the same.
}

}  // namespace
}  // namespace flounce::testing
