#include <gmock/gmock.h>

#include "document/recovery.hpp"
#include "document/scene_commands.hpp"
#include "support/files.hpp"

namespace flounce::editor {
namespace {

class SceneEditing : public ::testing::Test {
 protected:
  static void raise_ground(Document& edited, double height) {
    Work work = edited.work();
    work.scene.environment.ground = height;
    edited.edit("Ground", work);
  }

  Document open_scene(std::string_view text) {
    const std::filesystem::path file = folder.write("shows/a.scene.json", text);
    return {{}, {}, hat, *read_scene(file), file};
  }

  static std::vector<double> xs_of(const Scene& scene) {
    std::vector<double> xs;
    for (const PathPoint& point : path_in(scene)->points) {
      xs.push_back(point.position.x);
    }
    return xs;
  }

  testing::ScratchFolder folder;
  std::filesystem::path hat = folder.write("hat.glb", "");
  Scene scene{.characters = {{.model = "hat.glb"}}};
};

TEST_F(SceneEditing, TheRigAndTheSceneShareOneHistoryAndAreSavedApart) {
  Document document({}, {}, hat);
  raise_ground(document, 1.0);
  document.edit("Name", Rig{.name = "hat"});
  ASSERT_TRUE(document.save(folder.path() / "hat.rig.json").empty());
  EXPECT_FALSE(document.modified(FileKind::rig));
  EXPECT_TRUE(document.modified(FileKind::scene));
  document.undo();
  EXPECT_EQ(document.scene().environment.ground, 1.0);
  document.undo();
  EXPECT_FALSE(document.modified(FileKind::scene));
}

TEST_F(SceneEditing, ANewSceneNamesItsModelAndRigFromWhereItIs) {
  Document document({}, folder.write("rigs/my.rig.json", ""), hat);
  const std::filesystem::path file = folder.write("shows/new.scene.json", "");
  ASSERT_TRUE(document.save(file, FileKind::scene).empty());
  EXPECT_EQ(read_scene(file)->scene.characters,
            (std::vector<SceneCharacter>{{.model = "../hat.glb", .rig = "../rigs/my.rig.json"}}));
}

TEST_F(SceneEditing, ItComesToNameANewRigThatItWouldNotFind) {
  for (const auto& [name, worn] :
       {std::pair("hat.rig.json", ""), {"odd.rig.json", "../odd.rig.json"}}) {
    Document document = open_scene(R"({"version": 1, "characters": [
      {"model": "../hat.glb"}, {"model": "../hat.glb"}, {"model": "cat.glb"}]})");
    ASSERT_TRUE(document.save(folder.path() / name).empty());
    EXPECT_EQ(document.scene().characters[0].rig, worn);
    EXPECT_EQ(document.scene().characters[1].rig, worn);
    EXPECT_EQ(document.scene().characters[2].rig, "");
  }
}

TEST_F(SceneEditing, SavedElsewhereItsPathsLeadToTheSameFilesEvenAfterUndo) {
  folder.write("shows/walk.bvh", "");
  Document document = open_scene(R"({"version": 1, "extras": {"mine": [1, 2]},
    "characters": [{"model": "../hat.glb", "clip": "walk.bvh"}, {"rig": "b.rig.json", "clip": "nod"}],
    "props": [{"shape": {"type": "mesh", "file": "rock.obj"}}]})");
  const std::string extras = document.scene().extras;
  raise_ground(document, 1.0);
  const std::filesystem::path file = folder.path() / "b.scene.json";
  ASSERT_TRUE(document.save(file, FileKind::scene).empty());
  document.undo();
  for (const Scene& moved : {read_scene(file)->scene, document.scene()}) {
    EXPECT_EQ(moved.characters,
              (std::vector<SceneCharacter>{{.model = "hat.glb", .clip = "shows/walk.bvh"},
                                           {.rig = "shows/b.rig.json", .clip = "nod"}}));
    EXPECT_EQ(moved.props.at(0).shape.file, "shows/rock.obj");
    EXPECT_EQ(moved.extras, extras);
  }
}

TEST_F(SceneEditing, NeitherFileIsSavedOverTheModelOrTheOther) {
  const std::filesystem::path rig_file = folder.write("hat.rig.json", "");
  const std::filesystem::path scene_file = folder.write("a.scene.json", "");
  Document document({}, rig_file, hat, {scene}, scene_file);
  for (const auto& [file, kind] : {std::pair(hat, FileKind::rig),
                                   {hat, FileKind::scene},
                                   {scene_file, FileKind::rig},
                                   {rig_file, FileKind::scene}}) {
    EXPECT_TRUE(document.save(file, kind).has_errors()) << file;
    EXPECT_EQ(testing::read_file(file), "");
  }
}

TEST_F(SceneEditing, UnsavedChangesAreKeptUntilTheyAreSaved) {
  Recovery recovery(folder.path() / "kept");
  Document document({}, {}, hat);
  raise_ground(document, 2.0);
  ASSERT_TRUE(recovery.keep(document).empty());
  EXPECT_EQ(recovery.find_scene({{}, {}, hat}), document.scene());
  ASSERT_TRUE(document.save(folder.path() / "a.scene.json", FileKind::scene).empty());
  ASSERT_TRUE(recovery.keep(document).empty());
  EXPECT_TRUE(std::filesystem::is_empty(folder.path() / "kept"));
}

TEST_F(SceneEditing, PointsAreInsertedAndThePathGoesWithItsLastButOne) {
  scene.characters[0].motion.keys = {{}};
  const Item last = add_path_point(scene, no_index, {4.00004, 0, 0}, {1, 0, 0});
  EXPECT_EQ(last, (Item{ItemKind::path_point, 1}));
  add_path_point(scene, 1, {2, 0, 0}, {});
  extend_path(scene);
  EXPECT_THAT(xs_of(scene), ::testing::ElementsAre(1, 2, 4, 6));
  EXPECT_EQ(to_string(validate(scene)), "") << "the keys are gone";
  remove(scene, std::array{last, Item{ItemKind::path_point, 2}, Item{ItemKind::body, 0}});
  EXPECT_THAT(xs_of(scene), ::testing::ElementsAre(1, 6));
  remove(scene, std::array{last});
  EXPECT_EQ(path_in(scene), nullptr);
}

TEST_F(SceneEditing, WhatIsAddedTwiceIsStillValid) {
  for (int time = 0; time < 2; ++time) {
    add_particles(scene, ParticlePreset::snow, {});
    add_wind_layer(scene);
    add_loop(scene, {0, 1, 0}, 2.0);
  }
  EXPECT_EQ(to_string(validate(scene)), "");
  EXPECT_GT(scene.environment.wind.layers.at(1).height, scene.environment.wind.layers[0].height);
  EXPECT_NEAR(Route(*path_in(scene)).length(), 2.0 * 3.1416 * 2.0, 0.4);
}

}  // namespace

}  // namespace flounce::editor
