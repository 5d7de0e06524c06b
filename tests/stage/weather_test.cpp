// Paths, wind, media and particles in a scene's file, on its stage, and in its trace.
#include "flounce/scene_file.hpp"
#include "flounce/trace.hpp"
#include "support/player.hpp"
#include "swing_folder.hpp"

namespace flounce::testing {
namespace {

constexpr const char* on_a_line = R"("motion": {"path": {"speed": 2,
    "points": [{"position": [0, 0, 0]}, {"position": [10, 0, 0]}, {"position": [20, 0, 0]}]}})";
constexpr const char* weighted = R"("weight": 1)";
constexpr const char* snowing = R"("environment": {"particles": [
    {"count": 30}, {"name": "rotation", "preset": "rain", "count": 2}]})";

std::string faults_of(const std::string& members) {
  return to_string(parse_scene(R"({"version": 1, )" + members + "}").diagnostics);
}

std::vector<Particle> particles_of(const Stage& stage, Index system) {
  std::vector<Particle> particles;
  stage.particles()[system].read(particles);
  return particles;
}

glm::dvec3 ball_of(const Stage& stage) {
  const Character& swing = stage.characters()[0];
  return swing.body_state(swing.blueprint().find(PartKind::body, "ball").value_or(0))
      .transform.position;
}

Motion motion_of(const Stage& stage) { return stage.scene().scene.characters[0].motion; }

Path path_of(const Stage& stage) { return motion_of(stage).path.value_or(Path{}); }

TEST(WeatherFile, IsSavedAsItWasRead) {
  const Result<SceneFile> file = parse_scene(R"({"version": 1,
    "props": [{"motion": {"path": {"loop": true, "speed": 2, "roll": 30,
      "points": [{"position": [1, 2, 3], "velocity": [0, 0, 0]}, {"position": [4, 5, 6]}]}}}],
    "environment": {"particles": [{"name": "motes", "preset": "marineSnow", "count": 7,
      "box": {"min": [1, 1, 1], "max": [2, 3, 4]}, "radius": 0.5, "radiusVariation": 0,
      "density": 900, "densityVariation": 0.25, "cohesion": 2, "seed": 3}]}})");
  ASSERT_EQ(to_string(file.diagnostics), "");
  EXPECT_TRUE(file->scene.props[0].motion.path ==
              (Path{{{{1, 2, 3}, glm::dvec3(0.0)}, {{4, 5, 6}}}, true, 2.0, 30.0F}));
  EXPECT_TRUE(file->scene.environment.particles[0] == (Particles{"motes",
                                                                 ParticlePreset::marine_snow,
                                                                 7,
                                                                 {{1, 1, 1}, {2, 3, 4}},
                                                                 0.5F,
                                                                 0.0F,
                                                                 900.0F,
                                                                 0.25F,
                                                                 2.0F,
                                                                 3}));
  EXPECT_TRUE(parse_scene(to_json(file->scene))->scene == file->scene);
}

TEST(WeatherFile, NamesEachMistake) {
  const auto in_path = [](const std::string& text) {
    return R"("props": [{"motion": {)" + text + "}}]";
  };
  const auto in_particles = [](const std::string& text) {
    return R"("environment": {"particles": [)" + text + "]}";
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {in_path(R"("keys": [{"time": 0}], "path": {"points": [{}, {}]})"),
       "motion.path: a motion has"},
      {in_path(R"("path": {"points": [{}]})"), "path.points: a path needs at least 2 points"},
      {in_path(R"("path": {"points": [{}, {}], "speed": -1})"), "speed: -1 is out of range"},
      {in_particles(R"({"box": {"min": [0, 5, 0]}})"), R"(box: "max" must be above "min" along Y)"},
      {in_particles(R"({"box": {"max": [1e6, 5, 5]}})"), "along X, which is out of range"},
      {in_particles(R"({}, {"name": "snow"})"),
       R"([1].name: "snow" is already the name of particles[0])"},
      {in_particles(R"({"count": 600000}, {"preset": "rain", "count": 600000})"),
       "1200000 particles are too many"},
      {in_particles(R"({"count": 2000000})"), "out of range"},
      {in_particles(R"({"preset": "marinesnow"})"), R"(did you mean "marineSnow")"}};
  for (const auto& [members, message] : cases) {
    const std::string faults = faults_of(members);
    EXPECT_THAT(faults, ::testing::HasSubstr(message));
    EXPECT_LE(std::ranges::count(faults, '\n'), 1) << faults;
  }
}

TEST(StagePath, MovesCharactersAndProps) {
  Stage stage = SwingFolder().stage(on_a_line, std::string(R"("props": [{)") + on_a_line + "}]");
  play_to(stage, 90);
  for (const WorldTransform& place : {stage.input(0).root, stage.input(0).props[0],
                                      sample_motion(motion_of(stage), 1.5).transform}) {
    EXPECT_LT(glm::distance(place.position, {3, 0, 0}), 1e-9);
    EXPECT_LT(angle_between(place.rotation * glm::vec3(0, 0, 1), glm::dvec3(1, 0, 0)), 1e-4);
  }
}

TEST(StagePath, CarriesOnFromItsPlaceAtANewSpeedOrWithAnotherPoint) {
  Stage stage = SwingFolder().stage(on_a_line);
  Path path = path_of(stage);
  const auto expect_after = [&](std::uint64_t frame, double x) {
    EXPECT_TRUE(stage.set_motion(0, {.path = path}).empty());
    play_to(stage, frame);
    EXPECT_NEAR(stage.input(0).root.position.x, x, 1e-6) << frame;
  };
  expect_after(60, 2.0);
  path.speed = 0.0;
  expect_after(120, 2.0);
  path.speed = 3.0;
  expect_after(180, 5.0);
  path.points.insert(path.points.begin(), {{-10, 0, 0}});
  expect_after(240, 8.0);
  EXPECT_TRUE(stage.set_motion(0, {.path = Path{}}).has_errors());
  stage.reset();
  expect_after(60, -7.0);
}

TEST(StagePath, IsMovedWithoutKickingTheRig) {
  SwingFolder folder;
  const std::string line = R"("motion": {"path": {"speed": 2, "roll": 0,
      "points": [{"position": [0, 0, 0]}, {"position": [0, 20, 0]}]}})";
  folder.write("swing.rig.json",
               R"({"version": 1, "model": "swing.gltf", "settings": {"gravity": [0, 0, 0]},
      "strands": [{"name": "arm", "roots": ["Arm"]}]})");
  Stage plain = folder.stage(line);
  Stage edited = folder.stage(line);
  play_to(plain, 30);
  play_to(edited, 30);
  Path path = path_of(edited);
  path.roll = 40.0F;
  for (PathPoint& point : path.points) {
    point.position.x += 0.2;
  }
  edited.set_motion(0, {.path = path});
  for (std::uint64_t frame = 31; frame < 60; ++frame) {
    play_to(plain, frame);
    play_to(edited, frame);
    EXPECT_LT(angle_between(plain.characters()[0].pose()[1].rotation,
                            edited.characters()[0].pose()[1].rotation),
              0.01);
  }
  EXPECT_GT(angle_between(plain.characters()[0].pose()[1].rotation, no_rotation), 10.0);
  EXPECT_NEAR(edited.input(0).root.position.x, 0.2, 1e-9);
}

TEST(StageWeather, ReachesItsCharacters) {
  // The ball holds 4.2 litres and weighs 1 kg, so it hangs straight up, or downstream.
  Stage stage = SwingFolder().stage(weighted, R"("environment": {"medium": "water"})");
  play_to(stage, 600);
  EXPECT_LT(glm::distance(ball_of(stage), {0.0, 1.5, 0.0}), 1e-3);
  EXPECT_EQ(stage.input(0).time, 10.0);
  EXPECT_TRUE(
      stage.set_environment({.wind = {.layers = {{0.0, {-2, 0, 0}}}}, .medium = Medium::water})
          .empty());
  play_to(stage, 1200);
  const double drag = 0.22 * pi * 1000.0 * 0.01 * 4.0;
  EXPECT_LT(
      angle_between(ball_of(stage) - glm::dvec3(0, 1, 0), {-drag, 40.0 / 3.0 * pi - 10.0, 0.0}),
      0.1);
}

TEST(StageWeather, TheGroundComesAndGoes) {
  Stage stage = SwingFolder().stage(weighted);
  stage.set_environment({.ground = 0.6});
  play_to(stage, 300);
  EXPECT_NEAR(ball_of(stage).y, 0.7, 1e-3);
  stage.set_environment({});
  EXPECT_TRUE(stage.input(0).props.empty());
  play_to(stage, 900);
  EXPECT_NEAR(ball_of(stage).y, 0.5, 1e-3);
}

TEST(StageWeather, UnchangedParticlesCarryOnAndAResetRepeatsThem) {
  Stage stage = SwingFolder().stage(weighted, snowing);
  play_to(stage, 40);
  const std::vector<Particle> snow = particles_of(stage, 0);
  Environment environment = stage.scene().scene.environment;
  std::swap(environment.particles[0], environment.particles[1]);
  environment.particles[0].count = 5;
  EXPECT_TRUE(stage.set_environment(environment).empty());
  EXPECT_EQ(particles_of(stage, 0).size(), 5);
  EXPECT_TRUE(particles_of(stage, 1) == snow);
  EXPECT_TRUE(stage.set_environment({.particles = {{.count = -1}}}).has_errors());
  EXPECT_TRUE(stage.scene().scene.environment == environment);
  stage.reset();
  EXPECT_FALSE(particles_of(stage, 1) == snow);
  play_to(stage, 40);
  EXPECT_TRUE(particles_of(stage, 1) == snow);
}

TEST(StageWeather, ParticlesAreTracedAndCompared) {
  SwingFolder folder;
  Stage stage = folder.stage(weighted, snowing);
  play_to(stage, 10);
  const std::string line = TraceWriter(stage).line({.bones = false, .particles = true});
  EXPECT_THAT(line, ::testing::HasSubstr(R"("particles":{"snow":[[)"));
  const auto compared_at = [&](const std::string& trace) {
    Result<ExpectedTrace> expected =
        ExpectedTrace::open(folder.write("expected.jsonl", trace), stage);
    expected->compare();
    return expected->result(1e-9);
  };
  const TraceComparison same = compared_at(line);
  EXPECT_EQ(to_string(same.diagnostics), "");
  EXPECT_EQ(same.values, 32);
  const TraceComparison other =
      compared_at(R"({"frame": 10, "particles": {"rotation": [[0, 0, 0], [0, 90, 0]]}})");
  EXPECT_EQ(other.worst_path, "particles.rotation[1]");
  EXPECT_NEAR(other.worst, glm::distance(particles_of(stage, 1)[1].position, {0, 90, 0}), 1e-9);
}

}  // namespace
}  // namespace flounce::testing
