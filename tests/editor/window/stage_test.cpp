#include <gmock/gmock.h>

#include <QComboBox>
#include <QTest>

#include "editor/window/driver.hpp"

namespace flounce::editor {
namespace {

class StageWindow : public Window {
 protected:
  const Environment& running() { return stage().scene().scene.environment; }
  const std::vector<PathPoint>& points() { return stage().route(0)->path().points; }
  glm::dvec3 root() { return stage().input(0).root.position; }
};

TEST_F(StageWindow, WeatherWindAndMediumActAtOnceAndAreUndone) {
  open_sample("pendulum");
  show_stage();
  push("particles.add.Rain");
  push("particles.add.Snow");
  type("particles[1].count", "300");
  type("particles[1].cohesion", "2");
  push("particles[0].remove");
  ASSERT_EQ(stage().particles().size(), 1U);
  EXPECT_EQ(stage().particles()[0].settings().cohesion, 2.0F);
  const ParticleBatch snow = window->viewport().draw_list().particles.at(0);
  EXPECT_EQ(snow.sprites.size(), 300U);
  push("view.by_speed");
  EXPECT_NE(window->viewport().draw_list().particles[0].sprites[0].color, snow.sprites[0].color);

  const double still = body_position("tip").x;
  push("wind.layers.add.Layer");
  type("wind.layers[0].velocity.0", "60");
  type("wind.turbulence.strength", "0.5");
  play(1.0);
  EXPECT_GT(body_position("tip").x - still, 0.005);
  type("ground", "-1");
  type("medium.surface", "3");
  push("medium.Honey");
  EXPECT_EQ(running().medium, (Medium{1400.0F, 10.0F, 3.0}));
  EXPECT_EQ(running().ground, -1.0);
  EXPECT_EQ(running().wind.turbulence.strength, 0.5F);
  EXPECT_NEAR(stage().time(), 1.1, 1e-9) << "nothing has started again";

  const Environment good = running();
  type("particles[0].box.min.1", "99");
  EXPECT_THAT(to_string(workspace().problems()),
              ::testing::HasSubstr("environment.particles[0].box"));
  EXPECT_EQ(running(), good);
  while (!workspace().document().undo_label().empty()) {
    press("Ctrl+Z");
  }
  EXPECT_EQ(running(), Environment{});
  EXPECT_FALSE(window->isWindowModified());
}

TEST_F(StageWindow, APathIsDrawnReshapedAndDeletedWithThePointer) {
  open_sample("pendulum");
  Camera& camera = window->viewport().camera();
  camera = {.yaw = 0.0, .pitch = 60.0, .distance = 12.0, .size = camera.size};
  const double slack = 2.0 * camera.pixel_size(camera.target);
  press("L");
  click({2, 0, 0});
  click({2, 0, -2});
  ASSERT_NE(stage().route(0), nullptr);
  ASSERT_EQ(points().size(), 3U);
  EXPECT_LT(glm::distance(points()[2].position, {2, 0, -2}), slack);

  const glm::dvec3 on_curve = stage().route(0)->at_progress(0.5).position;
  click(on_curve);
  EXPECT_LT(glm::distance(points().at(1).position, on_curve), slack);
  hold(grip(0), {-50, 0});
  release();
  EXPECT_NEAR(points()[1].position.x, on_curve.x - 25.0 * slack, 2.0 * slack);
  type("velocity.1", "3");
  EXPECT_EQ(points()[1].velocity, glm::dvec3(0, 3, 0));

  const glm::dvec2 pixel = camera.project(points()[3].position);
  hold(points()[3].position, {30, 20});  // It was not selected.
  release();
  EXPECT_LT(glm::distance(camera.project(points()[3].position), pixel + glm::dvec2(30, 20)), 1.0);
  press("Q");
  click(points()[1].position);
  click(points()[2].position, Qt::ShiftModifier);
  press("Del");
  EXPECT_EQ(points().size(), 2U);
  press("Ctrl+Z");
  EXPECT_EQ(points().size(), 4U);
}

TEST_F(StageWindow, SpeedAndRollChangeWhileItRunsAndTheCameraFollows) {
  open_sample("pendulum");
  show_stage();
  push("path.add");
  const Camera& camera = window->viewport().camera();
  for (const PathPoint& point : points()) {
    const glm::dvec2 pixel = camera.project(point.position);
    EXPECT_EQ(pixel, glm::clamp(pixel, glm::dvec2(0.0), camera.size)) << "it is in view";
  }
  play(1.0);
  const glm::dvec3 before = root();
  type("speed", "0.3");
  type("roll", "90");
  push("view.follow");
  const glm::dvec3 target = camera.target;
  play(0.1);
  EXPECT_NEAR(glm::distance(root(), before), 0.03, 1e-3);
  EXPECT_NEAR((stage().input(0).root.rotation * glm::vec3(1, 0, 0)).y, 1.0, 1e-3);
  EXPECT_LT(glm::distance(camera.target - target, root() - before), 1e-6);

  const auto lines = [&] { return window->viewport().draw_list().in_scene.lines.size(); };
  EXPECT_GT(lines(), 0U);
  press("Shift+L");
  EXPECT_EQ(lines(), 0U);
  push("view.path_axes");
  EXPECT_GT(lines(), 0U);
  QTest::mouseClick(&find<QWidget>("loop"), Qt::LeftButton, {}, {6, 8});
  EXPECT_EQ(stage().route(0)->segment_count(), 5U);
  push("path.remove");
  EXPECT_EQ(stage().route(0), nullptr);
}

TEST_F(StageWindow, AModelGivesANewSceneThatIsAskedAboutAndOpensAgain) {
  ASSERT_TRUE(window->files().open(copy_sample("pendulum/hat.glb")));
  show_stage();
  push("medium.Water");
  QTest::keyClicks(&find<QComboBox>("clip"), "nod");
  answer("Cancel");
  EXPECT_FALSE(window->close());
  const std::filesystem::path file =
      folder.write("shows/notes.txt", "").replace_filename("wet.scene.json");
  answer("Save");
  answer(QString::fromStdString(file.string()));
  ASSERT_TRUE(window->files().open(file));
  EXPECT_TRUE(questions.front().startsWith("Save the scene"));
  EXPECT_EQ(running().medium, Medium::water);
  EXPECT_EQ(workspace().scene().characters,
            (std::vector<SceneCharacter>{{.model = "../hat.glb", .clip = "nod"}}));
}

TEST_F(StageWindow, ASavedSceneLosesNothingUnaskedAndGainsNothing) {
  copy_sample("pendulum/hat.glb");
  const std::filesystem::path rig_file = copy_sample("pendulum/pendulum.rig.json");
  folder.write("rock.obj", "v 5 0 0\nv 6 0 0\nv 5 1 0\nv 5 0 1\nf 1 2 3\nf 1 2 4\n");
  const std::filesystem::path file = folder.write("a.scene.json", R"({"version": 1, // Mine.
    "characters": [{"model": "hat.glb"}], "extras": {"take": 3},
    "props": [{"name": "rock", "shape": {"type": "mesh", "file": "rock.obj"}}]})");
  Scene expected = read_scene(file)->scene;
  ASSERT_TRUE(window->files().open(
      file, {.rig = rig_file, .clip = "nod", .duration = 3.0, .scale = glm::vec3(2.0F)}));
  show_stage();
  type("ground", "-2");
  expected.environment.ground = -2.0;
  answer("Save over it");
  press("Ctrl+S");
  EXPECT_TRUE(questions.back().contains("comments"));
  EXPECT_EQ(read_scene(file)->scene, expected);
  EXPECT_FALSE(window->isWindowModified());

  const std::string theirs = testing::read_file(file) + "\n";
  folder.write("a.scene.json", theirs);
  type("ground", "-3");
  answer("Cancel");
  press("Ctrl+S");
  EXPECT_TRUE(questions.back().contains("Another program"));
  EXPECT_EQ(testing::read_file(file), theirs);

  const std::filesystem::path copies = folder.path() / "flounce/unsaved";
  ASSERT_TRUE(QTest::qWaitFor([&] { return exists(copies) && !is_empty(copies); }, 20'000));
  launch();
  answer("Restore");
  ASSERT_TRUE(window->files().open(file));
  EXPECT_EQ(running().ground, -3.0);
}

}  // namespace

}  // namespace flounce::editor
