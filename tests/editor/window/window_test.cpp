#include <QApplication>
#include <QComboBox>
#include <QMenu>
#include <QSlider>
#include <QTest>
#include <algorithm>

#include "editor/window/driver.hpp"

namespace flounce::editor {
namespace {

namespace fs = std::filesystem;
using testing::read_file;

QString text(const fs::path& path) { return QString::fromStdString(path.string()); }

// The pendulum's regression test then runs on the rig that this leaves in FLOUNCE_PENDULUM_RIG.
TEST_F(Window, BuildsThePendulumFromTheBareHat) {
  const fs::path saved =
      qEnvironmentVariable("FLOUNCE_PENDULUM_RIG", text(folder.path() / "hat.rig.json"))
          .toStdString();
  fs::remove(saved);
  answer(text(testing::source_file("samples/pendulum/hat.glb")));
  press("Ctrl+O");
  ASSERT_TRUE(workspace().is_open());
  const Rig bare = rig();

  for (const auto& [bone, name, mass] : {std::tuple("Hat1", "base", "0"), {"Hat2", "tip", "1"}}) {
    select(bone);
    choose("add_body");
    type("name", name);
    type("mass", mass);
    type("shape.radius", "0.05");
    play(0.1);
  }
  select("base");
  select("tip", Qt::ControlModifier);
  choose("add_constraint");
  for (const std::string axis : {"0", "1", "2"}) {
    type(("angular.upper." + axis).c_str(), "15");
    type(("angular.lower." + axis).c_str(), "-15");
  }
  const Rig built = rig();
  const Rig sample = read_rig(testing::source_file("samples/pendulum/pendulum.rig.json"))->rig;
  EXPECT_EQ(to_json({.bodies = built.bodies, .constraints = built.constraints}),
            to_json({.bodies = sample.bodies, .constraints = sample.constraints}));

  int steps = 0;
  for (; !workspace().document().undo_label().empty() && steps < 50; ++steps) {
    press("Ctrl+Z");
  }
  EXPECT_EQ(rig(), bare);
  EXPECT_TRUE(workspace().character().blueprint().bodies().empty());
  EXPECT_FALSE(window->isWindowModified());
  for (; steps > 0; --steps) {
    press("Ctrl+Y");
  }
  EXPECT_EQ(rig(), built);

  answer(text(saved));
  press("Ctrl+S");
  EXPECT_FALSE(window->isWindowModified());
  const Result<Avatar> avatar = load_avatar({}, saved);
  ASSERT_TRUE(avatar) << to_string(avatar.diagnostics);
  EXPECT_TRUE(avatar.diagnostics.empty());
  EXPECT_EQ(avatar->rig_file.rig.bodies, built.bodies);
}

TEST_F(Window, ClicksPickAndDragsPull) {
  open_sample("pendulum");
  window->viewport().camera().yaw = 0.0;
  const glm::dvec3 tip = body_position("tip");
  click(tip);
  EXPECT_EQ(workspace().selection(), (std::vector<Item>{{ItemKind::body, 1}}));
  press("Shift+P");
  EXPECT_EQ(window->viewport().options().colliders, ColliderStyle::wireframe);
  click(body_position("base"), Qt::ShiftModifier);
  EXPECT_EQ(workspace().selection().size(), 2U);

  hold(tip, {150, 0});
  play(1.0);
  EXPECT_GT(body_position("tip").x - tip.x, 0.03);  // The limit is at 0.15·sin 15° = 39 mm.
  release();
  play(30.0);
  EXPECT_LT(glm::distance(body_position("tip"), tip), 2e-3);
  EXPECT_FALSE(window->isWindowModified());
}

TEST_F(Window, AGizmoDragIsOneStepAndTheBodyFollowsThePointer) {
  open_sample("pendulum");
  const Rig before = rig();
  select("base");
  Camera& camera = window->viewport().camera();
  camera.yaw = camera.pitch = 0.0;
  const double pixel = camera.pixel_size(body_position("base"));
  const glm::dvec3 start = body_position("base");

  press("W");
  hold(grip(0), {60, 0});
  release();
  EXPECT_LT(glm::distance(body_position("base"), start + glm::dvec3(60.0 * pixel, 0, 0)),
            2 * pixel);
  press("R");
  hold(grip(1), {0, -42});  // Half the handle's length.
  release();
  EXPECT_NEAR(rig().bodies[0].shape.radius, 0.075, 0.002);
  press("E");
  hold(grip(2), {-12, -12});
  release();
  EXPECT_NEAR(std::get<glm::vec3>(rig().bodies[0].offset.rotation).z, glm::degrees(17.0 / 84.0),
              1.0);
  for (int drag = 0; drag < 3; ++drag) {
    EXPECT_NE(rig(), before);
    press("Ctrl+Z");
  }
  EXPECT_EQ(rig(), before);
}

TEST_F(Window, ATaperedCapsuleIsChosenAndSizedInProportion) {
  open_sample("pendulum");
  select("base");
  QTest::keyClicks(&find<QComboBox>("shape.type"), "tapered");
  QApplication::processEvents();
  type("shape.endRadius", "0.02");
  Camera& camera = window->viewport().camera();
  camera.yaw = camera.pitch = 0.0;

  press("R");
  hold(grip(0), {42, 0});  // Half the handle's length.
  release();
  const Shape shape = rig().bodies[0].shape;
  EXPECT_EQ(shape.type, ShapeType::tapered_capsule);
  EXPECT_NEAR(shape.radius, 1.5 * 0.05, 0.002);
  EXPECT_NEAR(shape.end_radius, 1.5 * 0.02, 0.001);
  EXPECT_EQ(shape.height, Shape{}.height);
}

TEST_F(Window, GizmosMoveAFrameOrElseTheCharacter) {
  open_sample("pendulum");
  Camera& camera = window->viewport().camera();
  camera.yaw = camera.pitch = 0.0;
  press("W");
  hold(grip(0), {90, 0});
  release();
  EXPECT_NEAR(stage().input(0).root.position.x, 90.0 * camera.pixel_size({}), 0.005);
  EXPECT_FALSE(window->isWindowModified());

  select("base-tip");
  hold(grip(1), {0, -30});
  release();
  const glm::vec3 frame = rig().constraints[0].frame_a.value_or(Placement{}).position;
  EXPECT_LT(
      glm::distance(frame, glm::vec3(0.0, 30.0 * camera.pixel_size(body_position("base")), 0.0)),
      0.002);
}

TEST_F(Window, ClickedSkinTurnsSoftAndAPokeDentsIt) {
  ASSERT_TRUE(window->files().open(copy_sample("plush/plush.glb")));
  const glm::dvec3 middle = window->viewport().camera().target;
  press("T");
  click(middle);
  ASSERT_EQ(rig().tissues.size(), 1U);
  ASSERT_TRUE(workspace().problems().empty()) << to_string(workspace().problems());
  const auto dent = [&] {
    float deepest = 0.0F;
    for (const Index mesh : workspace().character().blueprint().soft_meshes()) {
      for (const glm::vec3& offset : workspace().character().vertex_offsets(mesh).positions) {
        deepest = std::max(deepest, glm::length(offset));
      }
    }
    return deepest / workspace().session().playback().poke_radius();
  };
  press("K");
  hold(middle, {});
  play(1.0);
  EXPECT_NEAR(dent(), 0.6, 0.2);
  release();
  play(3.0);
  EXPECT_LT(dent(), 0.02);
}

TEST_F(Window, TheTransportPlaysStepsScrubsAndScales) {
  open_sample("pendulum");
  auto& clips = find<QComboBox>("clip");
  QTest::keyClicks(&clips, "nod");
  play(0.5);
  EXPECT_NEAR(stage().time(), 0.5, 1e-9);
  press("Space");
  play(0.5);
  press(".");
  EXPECT_NEAR(stage().time(), 0.5 + 1.0 / 120.0, 1e-9);

  const Character& character = workspace().character();
  EXPECT_FALSE(std::ranges::equal(character.pose(), stage().input(0).pose));
  press("P");
  play(0.1);
  const Index tip = *find_bone(workspace().model(), "Hat2");
  EXPECT_EQ(character.pose()[tip], stage().input(0).pose[tip]);

  press("Home");
  play(0.1);
  QTest::keyClick(&find<QSlider>("timeline"), Qt::Key_PageUp);
  const double tenth = workspace().session().playback().period() / 10.0;
  EXPECT_NEAR(stage().time(), tenth, 1e-9);
  QTest::keyClick(&find<QComboBox>("speed"), Qt::Key_Down);
  press("Space");
  play(0.2);
  EXPECT_NEAR(stage().time(), tenth + 0.1, 1e-9);

  select("Hat1");
  play(0.1);
  QTest::keyClick(&find<QSlider>("scale"), Qt::Key_End);
  find<QSlider>("bone_scale").triggerAction(QSlider::SliderToMinimum);
  play(0.1);
  EXPECT_NEAR(character.scale().y, 10.0, 1e-5);
  EXPECT_NEAR(glm::distance(body_position("base"), body_position("tip")), 0.15, 1e-3);
}

TEST_F(Window, AnEditKeepsTheMotionAndABadOneTheLastGoodRig) {
  open_sample("pendulum");
  hold(body_position("tip"), {150, 0});
  play(0.5);
  release();
  const glm::dvec3 swung = body_position("tip");
  select("tip");
  type("mass", "2");
  workspace().advance(0.0);
  EXPECT_LT(glm::distance(body_position("tip"), swung), 1e-4);

  workspace().edit("Misspell", [](Rig& edited) { edited.bodies[1].bone = "Hta2"; });
  EXPECT_TRUE(workspace().problems().has_errors());
  play(0.2);
  EXPECT_GT(glm::distance(body_position("tip"), swung), 0.01);
}

TEST_F(Window, ARigWithErrorsOpensAndIsNotSavedOverUnasked) {
  copy_sample("pendulum/hat.glb");
  const std::string typed =
      R"({"version": 1, "model": "hat.glb", "bodies": [{"name": "a", "mas": 0}]})";
  const fs::path file = folder.write("typo.rig.json", typed);
  ASSERT_TRUE(window->files().open(file));
  EXPECT_NE(to_string(workspace().problems()).find(R"(did you mean "mass"?)"), std::string::npos);
  answer("Cancel");
  press("Ctrl+S");
  EXPECT_EQ(read_file(file), typed);

  answer("OK");
  EXPECT_FALSE(window->files().open(folder.write("<b>broken.glb", "glTF")));
  EXPECT_EQ(workspace().document().file(), file);
}

TEST_F(Window, WarnsOfCommentsAndSurvivesAFailedSave) {
  copy_sample("pendulum/hat.glb");
  const fs::path file =
      folder.write("sub/hat.rig.json", R"({"version": 1, "model": "../hat.glb" /* mine */})");
  ASSERT_TRUE(window->files().open(file));
  select("Hat1");
  choose("add_body");
  fs::remove_all(file.parent_path());
  answer("Save over it");
  answer("OK");
  press("Ctrl+S");
  ASSERT_EQ(questions.size(), 2);
  EXPECT_TRUE(questions[0].contains("comments"));
  EXPECT_TRUE(questions[1].contains("Could not save"));
  EXPECT_TRUE(window->isWindowModified());
  EXPECT_EQ(rig().bodies.size(), 1U);
}

TEST_F(Window, AsksAboutUnsavedWorkAndOffersItBackAfterACrash) {
  open_sample("pendulum");
  const fs::path file = workspace().document().file();
  select("tip");
  type("mass", "3");
  answer("Cancel");
  EXPECT_FALSE(window->close());
  const fs::path copies = folder.path() / "flounce/unsaved";
  ASSERT_TRUE(QTest::qWaitFor([&] { return fs::exists(copies) && !fs::is_empty(copies); }, 20'000));

  launch();
  answer("Restore");
  ASSERT_TRUE(window->files().open(file));
  EXPECT_EQ(rig().bodies[1].mass, 3.0F);
  answer("Save");
  EXPECT_TRUE(window->close());
  EXPECT_EQ(read_rig(file)->rig.bodies[1].mass, 3.0F);
  EXPECT_TRUE(fs::is_empty(copies));
}

TEST_F(Window, FollowsATextEditor) {
  open_sample("pendulum");
  const fs::path file = workspace().document().file();
  Rig changed = rig();
  for (const float scale : {2.0F, 3.0F}) {  // Twice, as each save puts a new file in place.
    changed.model_scale = scale;
    ASSERT_TRUE(write_rig(changed, file).empty());
    ASSERT_TRUE(QTest::qWaitFor([&] { return rig().model_scale == scale; }, 20'000));
    EXPECT_NEAR(glm::distance(body_position("base"), body_position("tip")), 0.15 * scale, 1e-4);
    EXPECT_FALSE(window->isWindowModified());
  }
  folder.write(file.filename().string(), "{\"version\": 1,, }");
  ASSERT_TRUE(QTest::qWaitFor([&] { return workspace().problems().has_errors(); }, 20'000));
  EXPECT_EQ(rig(), changed);
}

TEST_F(Window, RetargetsItsClipAgainWhenTheRigsRolesChange) {
  copy_sample("mascot/mascot.glb");
  copy_sample("skirt/skirt.glb");
  const fs::path file = folder.write("a.rig.json", R"({"version": 1, "model": "mascot.glb"})");
  ASSERT_TRUE(window->files().open(folder.write("a.scene.json", R"({"version": 1,
    "characters": [{"rig": "a.rig.json", "clip": "skirt.glb"}]})")));
  const auto turns_quiff = [&] {
    const Role& role = stage().scene().roles.front();
    const Index quiff = *find_bone(*role.avatar->model_file->model, "Quiff1");
    return std::ranges::count(role.clip->bones, quiff, &BoneTrack::bone) > 0;
  };
  EXPECT_FALSE(turns_quiff());
  Rig changed = rig();
  changed.humanoid["head"] = "Quiff1";
  ASSERT_TRUE(write_rig(changed, file).empty());
  EXPECT_TRUE(QTest::qWaitFor(turns_quiff, 20'000));
}

TEST_F(Window, AHullFromAFileIsMirroredButNotSized) {
  copy_sample("pendulum/hat.glb");
  folder.write("rock.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n");
  ASSERT_TRUE(window->files().open(folder.write("hat.rig.json", R"({"version": 1,
    "model": "hat.glb", "bodies": [{"name": "rock", "mass": 0, "offset": {"position": [2, 0, 0]},
                                    "shape": {"type": "mesh", "file": "rock.obj"}}]})")));
  select("rock");
  press("R");
  EXPECT_FALSE(window->viewport().gizmo());
  choose("mirror");
  EXPECT_EQ(to_string(workspace().problems()), "");
  EXPECT_EQ(std::ranges::count(rig().bodies.at(1).shape.points, glm::vec3(-1, 0, 0)), 1);
}

TEST_F(Window, ModelUnitsResizeOnlyThoseWhoWearTheRig) {
  copy_sample("pendulum/hat.glb");
  copy_sample("pendulum/pendulum.rig.json");
  ASSERT_TRUE(window->files().open(folder.write("three.scene.json", R"({"version": 1, "characters":
    [{"rig": "pendulum.rig.json"}, {"model": "hat.glb"}, {"rig": "pendulum.rig.json"}]})")));
  workspace().edit("Units", [](Rig& edited) { edited.model_scale = 2.0F; });
  std::vector<float> units;
  for (const Role& role : stage().scene().roles) {
    units.push_back(role.avatar->model_file->metres_per_unit);
  }
  EXPECT_EQ(units, (std::vector{2.0F, 1.0F, 2.0F}));
}

TEST_F(Window, OpensByDropRecentFileAndSample) {
  const fs::path hat =
      folder.write("帽子 & co.glb", read_file(testing::source_file("samples/pendulum/hat.glb")));
  drop({hat});
  ASSERT_TRUE(QTest::qWaitFor([&] { return workspace().is_open(); }));
  EXPECT_TRUE(window->windowTitle().contains("帽子 & co.glb"));

  const QList<QAction*> samples = window->findChild<QMenu*>("samples")->actions();
  ASSERT_GE(samples.size(), 5);
  samples.front()->trigger();
  auto* recent = window->findChild<QMenu*>("recent");
  Q_EMIT recent->aboutToShow();
  EXPECT_TRUE(recent->actions().back()->text().endsWith("帽子 && co.glb"));
  recent->actions().back()->trigger();
  EXPECT_EQ(workspace().document().model_file(), hat);

  for (QAction* sample : samples) {
    sample->trigger();
    play(0.1);
    EXPECT_EQ(workspace().document().file(FileKind::scene).filename(),
              sample->text().toLower().toStdString() + ".scene.json");
    EXPECT_TRUE(workspace().problems().empty());
  }
}

}  // namespace
}  // namespace flounce::editor
