#include <QTest>

#include "driver.hpp"
#include "flounce/added_bones.hpp"
#include "flounce/scene_file.hpp"
#include "session/file_use.hpp"
#include "window/motion_library.hpp"

namespace flounce::editor {
namespace {

QStringList titles_in(const QComboBox& list) {
  QStringList titles;
  for (int row = 0; row < list.count(); ++row) {
    titles += list.itemText(row);
  }
  return titles;
}

/// Turns the hat's tip by 40° in two seconds.
constexpr const char* tilt = R"(HIERARCHY
ROOT Hat1
{
  OFFSET 0 0 0
  CHANNELS 3 Zrotation Xrotation Yrotation
  JOINT Hat2
  {
    OFFSET 0 1 0
    CHANNELS 3 Zrotation Xrotation Yrotation
    End Site
    {
      OFFSET 0 1 0
    }
  }
}
MOTION
Frames: 3
Frame Time: 1
0 0 0 0 0 0
0 0 0 20 0 0
0 0 0 40 0 0
)";

TEST(ReadableName, IsWordsWithACapital) {
  EXPECT_EQ(readable_name("builtin:headShake"), "Head shake");
  EXPECT_EQ(readable_name("Armature|Armature|Walk_Cycle"), "Walk Cycle");
  EXPECT_EQ(readable_name("cmu_05_20"), "Cmu 05 20");
  EXPECT_EQ(readable_name("極楽浄土"), "極楽浄土");
  EXPECT_EQ(readable_name(""), "Unnamed");
}

TEST_F(Window, AHumanoidIsOfferedTheBuiltInMotionsAndASceneKeepsTheChoice) {
  open_sample("pendulum");
  auto& library = find<QComboBox>("clip");
  EXPECT_FALSE(titles_in(library).contains("Walk"));
  ASSERT_TRUE(window->files().open(copy_sample("belle/belle.vrm")));
  QTest::keyClicks(&library, "Head");
  EXPECT_EQ(library.currentText(), "Head shake");
  QTest::keyClick(&library, Qt::Key_Down);
  EXPECT_EQ(stage().scene().roles[0].clip->duration,
            load_clips("builtin:dance", workspace().model())->front().duration);
  answer(QString::fromStdString((folder.path() / "a.scene.json").string()));
  press("Ctrl+Alt+S");
  EXPECT_EQ(read_scene(folder.path() / "a.scene.json")->scene.characters[0].clip, "builtin:dance");
}

TEST_F(Window, ChoosingAMotionIsAnEditOfASceneWhichASaveDoesNotDisturb) {
  copy_sample("pendulum/hat.glb");
  const std::filesystem::path file = folder.write(
      "a.scene.json", R"({"version": 1, "characters": [{"model": "hat.glb", "clip": "nod"}]})");
  ASSERT_TRUE(window->files().open(file));
  const auto& library = find<QComboBox>("clip");
  drop({folder.write("tilt.bvh", tilt)});
  EXPECT_TRUE(window->isWindowModified());
  press("Ctrl+Z");
  EXPECT_FALSE(window->isWindowModified());
  EXPECT_EQ(library.currentText(), "Nod");
  EXPECT_EQ(stage().scene().roles[0].clip->name, "nod");
  press("Ctrl+Y");
  EXPECT_EQ(library.currentText(), "Tilt");
  press("Ctrl+S");
  EXPECT_EQ(read_scene(file)->scene.characters[0].clip, "tilt.bvh");
  EXPECT_FALSE(window->isWindowModified());

  workspace().edit_scene("Floor", [](Scene& scene) { scene.environment.ground = -1.0; });
  press("Ctrl+Z");
  play(0.5);
  const std::filesystem::path moved =
      folder.write("shows/notes.txt", "").replace_filename("b.scene.json");
  answer(QString::fromStdString(moved.string()));
  press("Ctrl+Alt+S");
  EXPECT_EQ(read_scene(moved)->scene.characters[0].clip, "../tilt.bvh");
  EXPECT_EQ(workspace().document().redo_label(), "Floor");
  EXPECT_NEAR(stage().time(), 0.5, 1e-9) << "the motion goes on";
}

TEST_F(Window, TryingAMotionOnARigLeavesNothingToSaveOrUndo) {
  open_sample("pendulum");
  workspace().edit("Name", [](Rig& own) { own.name = "edited"; });
  QTest::keyClicks(&find<QComboBox>("clip"), "Nod");
  press("Ctrl+Z");
  EXPECT_EQ(workspace().document().undo_label(), "");
  EXPECT_EQ(find<QComboBox>("clip").currentText(), "Nod");
  answer(QString::fromStdString((folder.path() / "a.scene.json").string()));
  press("Ctrl+Alt+S");
  EXPECT_EQ(workspace().document().redo_label(), "Name");
  EXPECT_FALSE(window->isWindowModified());
}

TEST_F(Window, AllTheClipsOfAFileThatWasNamedAreListed) {
  const std::filesystem::path model = copy_sample("mascot/mascot.glb");
  const std::filesystem::path moves = folder.write("moves.glb", testing::read_file(model));
  ASSERT_TRUE(window->files().open(model, {.clip = moves.string()}));
  const std::vector<Clip>& clips = workspace().session().avatar().model_file->clips;
  ASSERT_GT(clips.size(), 1U);
  EXPECT_EQ(titles_in(find<QComboBox>("clip")).filter("Moves: ").size(), std::ssize(clips));
}

TEST_F(Window, AnFbxPlaysItsOwnClipAfterItIsGivenBonesAndSoDoesItsSavedScene) {
  const std::filesystem::path source = testing::assimp_test_model("FBX/huesitos.fbx");
  FLOUNCE_SKIP_WITHOUT(source);
  folder.write("bones.fbx", testing::read_file(source));
  const std::filesystem::path file =
      folder.write("a.scene.json", R"({"version": 1, "characters": [{"model": "bones.fbx"}]})");
  ASSERT_TRUE(window->files().open(file));
  ASSERT_FALSE(workspace().play({ClipOrigin::model}).has_errors());
  press("Ctrl+S");
  const Clip own = *stage().scene().roles[0].clip;

  const Result<ModelWithBones> made = add_bones(
      workspace().session().avatar(), rig(),
      {.name = "Tail", .joints = {{0.0F, 0.0F, 0.0F}, {0.0F, -0.1F, 0.0F}, {0.0F, -0.2F, 0.0F}}});
  ASSERT_TRUE(made) << to_string(made.diagnostics);
  const Work next = *workspace().document().with_model(made->rig, made->extension, made->bytes);
  workspace().edit_work("Add bones", [&](Work& work) { work = next; });
  EXPECT_EQ(workspace().session().clip().origin, ClipOrigin::model);
  ASSERT_NE(stage().scene().roles[0].clip, nullptr);
  EXPECT_EQ(stage().scene().roles[0].clip->duration, own.duration);
  press("Ctrl+Z");
  EXPECT_EQ(workspace().session().clip().origin, ClipOrigin::model);
  EXPECT_FALSE(window->isWindowModified());
  press("Ctrl+Y");

  answer("bones-bones.rig.json");
  press("Ctrl+S");
  const Result<LoadedScene> saved = load_input(file);
  ASSERT_TRUE(saved) << to_string(saved.diagnostics);
  EXPECT_EQ(saved->roles[0].avatar->blueprint.strands().size(), 1U);
  EXPECT_EQ(saved->roles[0].clip->duration, own.duration);
}

TEST_F(Window, FilesThatAreNotAnAvatarAndAMotionOpenNothingWhenDroppedTogether) {
  const std::filesystem::path hat = copy_sample("pendulum/hat.glb");
  const std::filesystem::path motion = folder.write("tilt.bvh", tilt);
  const std::filesystem::path other = folder.write("other.bvh", tilt);
  for (const auto& files : {std::vector{hat, motion, other}, std::vector{motion, other}}) {
    answer("OK");
    drop(files);
    EXPECT_TRUE(questions.back().startsWith("Nothing was opened."));
    EXPECT_FALSE(workspace().is_open());
  }
}

TEST_F(Window, OfTwoDroppedFilesThatCouldEachBeTheAvatarTheUserSaysWhich) {
  const std::filesystem::path source = testing::assimp_test_model("FBX/huesitos.fbx");
  FLOUNCE_SKIP_WITHOUT(source);
  const std::filesystem::path first = folder.write("first.fbx", testing::read_file(source));
  const std::filesystem::path second = folder.write("second.fbx", testing::read_file(source));
  answer("second.fbx");
  drop({first, second});
  ASSERT_TRUE(workspace().is_open());
  EXPECT_EQ(workspace().document().model_file(), second);
  EXPECT_EQ(workspace().session().clip(), choice_of_file(first));
}

TEST_F(Window, ADroppedMotionPlaysOnTheOpenAvatarAndIsListedNextTime) {
  const std::filesystem::path motion = folder.write("slow_tilt <b>.bvh", tilt);
  open_sample("pendulum");
  workspace().edit("Name", [](Rig& own) { own.name = "unsaved"; });
  drop({motion});
  EXPECT_EQ(rig().name, "unsaved");
  EXPECT_EQ(find<QComboBox>("clip").currentText(), "Slow tilt <b>");
  play(1.5);
  const Index tip = *find_bone(workspace().model(), "Hat2");
  const glm::quat rest = workspace().model().bones[tip].rest.rotation;
  EXPECT_NEAR(glm::degrees(glm::angle(stage().input(0).pose[tip].rotation * glm::conjugate(rest))),
              30.0F, 0.01F);
  answer(QString::fromStdString((folder.path() / "a.scene.json").string()));
  press("Ctrl+Alt+S");
  EXPECT_EQ(read_scene(folder.path() / "a.scene.json")->scene.characters[0].clip,
            "slow_tilt <b>.bvh");

  answer("Discard");
  ASSERT_TRUE(window->close());
  launch();
  open_sample("pendulum");
  QTest::keyClicks(&find<QComboBox>("clip"), "Slow");
  EXPECT_EQ(workspace().session().playback().period(), 2.0);
}

TEST_F(Window, AnAvatarAndAMotionCanBeDroppedTogetherAndABadMotionChangesNothing) {
  drop({folder.write("tilt.bvh", tilt), copy_sample("pendulum/hat.glb")});
  ASSERT_TRUE(workspace().is_open());
  EXPECT_EQ(workspace().session().playback().period(), 2.0);
  answer(QString::fromStdString(folder.write("cut.vmd", "Vocaloid Motion Data 0002").string()));
  answer("OK");
  press("Ctrl+Shift+O");
  EXPECT_TRUE(questions.back().startsWith("Could not play cut.vmd."));
  EXPECT_EQ(find<QComboBox>("clip").currentText(), "Tilt");
  EXPECT_FALSE(titles_in(find<QComboBox>("clip")).contains("Cut"));
}

TEST_F(Window, AnMmdModelKeepsItsFloorThroughAnEdit) {
  const std::filesystem::path model = testing::test_data("models/pmx/uka/Uka.pmd");
  FLOUNCE_SKIP_WITHOUT(model);
  ASSERT_TRUE(window->files().open(model));
  workspace().edit("Name", [](Rig& own) { own.name = "edited"; });
  EXPECT_EQ(stage().scene().scene.environment.ground, 0.0);
  EXPECT_FALSE(workspace().document().modified(FileKind::scene));
}

TEST(FileUse, GoesByWhatAFileHolds) {
  EXPECT_EQ(use_of("DANCE.VMD"), FileUse::motion);
  EXPECT_EQ(use_of(testing::source_file("samples/mascot/mascot.glb")), FileUse::avatar);
  FLOUNCE_SKIP_WITHOUT(testing::test_data("models/fbx/ozz_run.fbx"));
  EXPECT_EQ(use_of(testing::test_data("models/fbx/ozz_run.fbx")), FileUse::motion);
  FLOUNCE_SKIP_WITHOUT(testing::assimp_test_model("FBX/huesitos.fbx"));
  EXPECT_EQ(use_of(testing::assimp_test_model("FBX/huesitos.fbx")), FileUse::either);
}

}  // namespace
}  // namespace flounce::editor
