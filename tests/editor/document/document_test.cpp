#include "document/document.hpp"

#include <gtest/gtest.h>

#include "document/recovery.hpp"
#include "support/files.hpp"
#include "support/rigs.hpp"

namespace flounce::editor {
namespace {

namespace fs = std::filesystem;
using testing::read_file;

constexpr const char* hull = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 2 4\n";

class Editing : public ::testing::Test {
 protected:
  Document open(std::string_view text) {
    folder.write("hat.rig.json", text);
    return {*read_rig(file), file, model};
  }

  static void weigh(Document& edited, float mass, const std::string& label = "Weigh") {
    Rig rig = edited.rig();
    rig.bodies.at(0).mass = mass;
    edited.edit(label, rig);
  }

  [[nodiscard]] float mass() const { return document.rig().bodies.at(0).mass; }

  testing::ScratchFolder folder;
  fs::path file = folder.path() / "hat.rig.json";
  fs::path model = folder.path() / "hat.glb";
  Document document = open(R"({"version": 1, "model": "hat.glb", "bodies": [{"name": "ball"}]})");
  Recovery recovery{folder.path() / "kept" / "rigs"};
};

TEST_F(Editing, UndoesAndRedoesEachStep) {
  weigh(document, 2, "Two");
  weigh(document, 2, "No change");
  weigh(document, 3, "Three");
  document.undo();
  EXPECT_EQ(mass(), 2);
  EXPECT_EQ(document.undo_label(), "Two");
  EXPECT_EQ(document.redo_label(), "Three");
  document.undo();
  document.undo();
  EXPECT_EQ(mass(), 1);
  document.redo();
  EXPECT_EQ(mass(), 2);
  weigh(document, 4);
  EXPECT_EQ(document.redo_label(), "");
}

TEST_F(Editing, NoNameInTheRigDecidesWhereItsCopyIsKept) {
  Rig rig = document.rig();
  rig.name = rig.model = rig.bodies.at(0).name = "../../stray";
  document.edit("Rename", rig);
  ASSERT_TRUE(recovery.keep(document).empty());
  std::vector<fs::path> folders;
  for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
    if (entry.is_regular_file() && entry.path() != file) {
      folders.push_back(entry.path().parent_path());
    }
  }
  EXPECT_EQ(folders, std::vector{folder.path() / "kept" / "rigs"});
}

TEST_F(Editing, AGestureIsOneStepOrNone) {
  for (const float last : {3.0F, 3.0F, 4.0F}) {
    document.begin_gesture();
    weigh(document, 2);
    weigh(document, last);
    document.end_gesture();
  }
  document.undo();
  EXPECT_EQ(mass(), 3);
  document.undo();
  EXPECT_EQ(mass(), 1);
}

TEST_F(Editing, UndoInsideAGestureLosesNothing) {
  document.begin_gesture();
  weigh(document, 2);
  document.undo();
  weigh(document, 3);
  document.end_gesture();
  document.undo();
  EXPECT_EQ(mass(), 1);
}

TEST_F(Editing, IsModifiedWheneverItDiffersFromItsFile) {
  weigh(document, 2);
  EXPECT_TRUE(document.modified());
  document.undo();
  EXPECT_FALSE(document.modified());
  document.redo();
  ASSERT_TRUE(document.save(file).empty());
  EXPECT_FALSE(document.modified());
  document.undo();
  EXPECT_TRUE(document.modified());
  document.redo();
  EXPECT_FALSE(document.modified());
}

TEST_F(Editing, SavingElsewhereRebasesTheWholeHistory) {
  document =
      open(R"({"$schema": "s/rig.json", "version": 1, "model": "帽子.glb", "extras": {"k": 1},
      "bodies": [{"name": "ball", "shape": {"type": "mesh", "file": "hulls\\ball.obj"}}]})");
  weigh(document, 2);
  weigh(document, 3);
  document.undo();
  fs::create_directory(folder.path() / "rigs");
  ASSERT_TRUE(document.save(folder.path() / "rigs" / "new.rig.json").empty());
  EXPECT_EQ(read_rig(document.file())->rig, document.rig());
  for (const auto step : {&Document::undo, &Document::redo, &Document::redo}) {
    (document.*step)();
    EXPECT_EQ(document.rig().schema, "../s/rig.json");
    EXPECT_EQ(document.rig().model, "../帽子.glb");
    EXPECT_EQ(document.rig().bodies[0].shape.file, "../hulls/ball.obj");
  }
}

TEST_F(Editing, AFirstSaveNamesTheModelAndLeavesWebAddresses) {
  document = Document({.rig = {.schema = "https://example.org/rig.json"}}, {}, model);
  ASSERT_TRUE(document.save(file).empty());
  EXPECT_EQ(read_rig(file)->rig.model, "hat.glb");
  EXPECT_EQ(read_rig(file)->rig.schema, "https://example.org/rig.json");
}

TEST_F(Editing, AFailedSaveChangesNothing) {
  const std::string text = read_file(file);
  weigh(document, 2);
  const Rig edited = document.rig();
  EXPECT_TRUE(document.save(folder.path() / "no folder" / "new.rig.json").has_errors());
  EXPECT_TRUE(document.save(folder.path()).has_errors());
  EXPECT_EQ(document.rig(), edited);
  weigh(document, -1);
  EXPECT_TRUE(document.save(file).has_errors());
  EXPECT_EQ(document.file(), file);
  EXPECT_TRUE(document.modified());
  EXPECT_EQ(read_file(file), text);
}

TEST_F(Editing, ReloadsAsAStepAndKeepsItsRigWhenTheFileIsBroken) {
  folder.write("ball.obj", hull);
  folder.write("hat.rig.json", R"({"version": 1, // Heavier.
      "bodies": [{"name": "ball", "mass": 5, "shape": {"type": "mesh", "file": "ball.obj"}}]})");
  ASSERT_FALSE(document.reload().has_errors());
  EXPECT_EQ(document.rig().bodies[0].shape.points.size(), 4);
  EXPECT_FALSE(document.modified());
  EXPECT_TRUE(document.would_drop_comments());
  folder.write("hat.rig.json", R"({"version": 1, "bodies": [)");
  EXPECT_TRUE(document.reload().has_errors());
  EXPECT_EQ(mass(), 5);
  document.undo();
  EXPECT_EQ(mass(), 1);
  ASSERT_TRUE(document.save(file).empty());
  EXPECT_FALSE(document.would_drop_comments());
}

TEST_F(Editing, ReloadingItsOwnSaveIsNoStep) {
  Rig rig = document.rig();
  rig.bodies[0].shape.radius = 2.0F;  // An empty shape does not save it.
  document.edit("Size", rig);
  ASSERT_TRUE(document.save(file).empty());
  ASSERT_TRUE(document.reload().empty());
  EXPECT_EQ(document.undo_label(), "Size");
}

TEST_F(Editing, RecoversEachFilesOwnWork) {
  const Document reopened = document;
  EXPECT_EQ(recovery.find(reopened), std::nullopt);
  weigh(document, 2);
  ASSERT_TRUE(recovery.keep(document).empty());
  EXPECT_EQ(Recovery(recovery).find(reopened), document.rig());
  EXPECT_EQ(recovery.find(Document({}, folder.path() / "other.rig.json", model)), std::nullopt);
  EXPECT_EQ(recovery.find(Document({}, {}, model)), std::nullopt);
  document.undo();
  ASSERT_TRUE(recovery.keep(document).empty());
  EXPECT_TRUE(fs::is_empty(folder.path() / "kept" / "rigs"));
}

TEST_F(Editing, RecoversAnInvalidRig) {
  const Document reopened = document;
  Rig rig = document.rig();
  rig.bodies.push_back({.name = "ball", .bone = "nowhere", .shape = {.type = ShapeType::plane}});
  rig.constraints.push_back({.a = "ball", .b = "ball"});
  rig.body_chains.emplace_back();
  document.edit("Break", rig);
  ASSERT_TRUE(recovery.keep(document).empty());
  EXPECT_EQ(recovery.find(reopened), rig);
}

TEST(Document, KeepsTheModelThatWasOpenedUntilAnEditNamesAnother) {
  Document opened({.rig = {.model = "doll.glb"}}, "a/doll.rig.json", "a/doll.vrm");
  EXPECT_EQ(opened.model_file().filename(), "doll.vrm");
  EXPECT_FALSE(opened.has_new_model());
  opened.edit("Add bones", Rig{.model = "doll-bones.vrm"});
  EXPECT_EQ(opened.model_file().filename(), "doll-bones.vrm");
  EXPECT_TRUE(opened.has_new_model());
}

TEST_F(Editing, RecoversByTheModelUntilTheFirstSave) {
  const Document bare({}, {}, model);
  document = bare;
  document.edit("Build", testing::chain_rig());
  ASSERT_TRUE(recovery.keep(document).empty());
  EXPECT_EQ(recovery.find(bare), testing::chain_rig());
  ASSERT_TRUE(document.save(file).empty());
  recovery.discard(document);
  EXPECT_EQ(recovery.find(bare), std::nullopt);
}

TEST_F(Editing, SaysWhenWorkCannotBeKept) {
  weigh(document, 2);
  EXPECT_TRUE(Recovery(file / "inside a file").keep(document).has_errors());
}

}  // namespace
}  // namespace flounce::editor
