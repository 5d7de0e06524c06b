#include <gmock/gmock.h>

#include <QComboBox>
#include <QTest>

#include "editor/window/driver.hpp"

namespace flounce::editor {
namespace {

StrandJointState last_joint(const Character& character, const char* strand) {
  std::vector<StrandJointState> joints;
  character.strand_joints(character.blueprint().find(PartKind::strand, strand).value_or(0), joints);
  return joints.at(joints.size() - 1);
}

TEST_F(Window, TheAutoRigIsOneStepThatSaysWhatItFound) {
  ASSERT_TRUE(window->files().open(copy_sample("skirt/skirt.glb")));
  const Rig bare = rig();
  answer("OK");
  press("Ctrl+R");
  EXPECT_THAT(questions.back().toStdString(), ::testing::HasSubstr("12 chains linked in a loop"));
  EXPECT_EQ(workspace().character().blueprint().strands().size(), 1U);
  EXPECT_TRUE(workspace().problems().empty());
  answer("OK");
  choose("autorig");
  EXPECT_THAT(questions.back().toStdString(), ::testing::StartsWith("Nothing was added"));
  press("Ctrl+Z");
  EXPECT_EQ(rig(), bare);
}

TEST_F(Window, AStrandIsPickedPulledAndSized) {
  open_sample("mascot");
  window->viewport().camera().yaw = 90.0;
  play(2.0);
  constexpr Item tail{ItemKind::strand, 2};
  const glm::dvec3 rest = last_joint(workspace().character(), "tail").head;
  click(rest);  // On its skin.
  EXPECT_EQ(workspace().selection(), std::vector{tail});
  hold(rest, {100, 0});
  play(1.0);
  EXPECT_GT(glm::distance(last_joint(workspace().character(), "tail").head, rest), 0.03);
  release();
  play(2.0);

  const Profile before = rig().strands[2].radius;
  window->viewport().camera().pitch = 0.0;
  press("R");
  hold(grip(1), {0, -42});  // Half the handle's length.
  release();
  for (std::size_t knot = 0; knot < before.size(); ++knot) {
    EXPECT_NEAR(rig().strands[2].radius.at(knot) / before[knot], 1.5, 0.05);
  }
}

TEST_F(Window, AShownStrandIsPickedThroughTheSkin) {
  open_sample("mascot");
  window->viewport().camera().yaw = window->viewport().camera().pitch = 0.0;
  const glm::dvec3 behind = last_joint(workspace().character(), "tail").head;
  const std::vector<Item> tail{{ItemKind::strand, 2}};
  click(behind);
  EXPECT_NE(workspace().selection(), tail);
  press("Shift+H");
  click(behind);
  EXPECT_EQ(workspace().selection(), tail);
}

TEST_F(Window, AModelsOwnPhysicsOpensAsARigToEditAndSave) {
  const std::filesystem::path model = testing::test_data("models/vrm/Godette.vrm");
  FLOUNCE_SKIP_WITHOUT(model);
  ASSERT_TRUE(window->files().open(folder.write("Godette.vrm", testing::read_file(model))));
  ASSERT_EQ(rig(), load_model(model)->embedded_rig);
  EXPECT_TRUE(window->windowTitle().contains("VRM 0.x spring bones"));
  workspace().select({{ItemKind::strand, 0}});
  play(0.1);
  type("drag.0", "0.125");
  answer(QString::fromStdString((folder.path() / "Godette.rig.json").string()));
  press("Ctrl+S");
  const Result<Avatar> again = load_avatar(folder.path() / "Godette.vrm");
  ASSERT_TRUE(again) << to_string(again.diagnostics);
  EXPECT_EQ(again->rig_file.rig.strands, rig().strands);
  EXPECT_EQ(rig().strands[0].drag[0], 0.125F);
}

TEST_F(Window, AStrandIsOfferedTheSheetsThatItCouldLieOver) {
  open_sample("skirt");
  workspace().edit("Add", [](Rig& own) { own.strands.push_back({.name = "sash"}); });
  select("sash");
  push("Collision.fold");
  auto& adder = find<QComboBox>("over.add");
  ASSERT_EQ(adder.count(), 1);
  QTest::keyClick(&adder, Qt::Key_Down);
  EXPECT_THAT(rig().strands.back().over, ::testing::ElementsAre(rig().strands.front().name));
}

}  // namespace
}  // namespace flounce::editor
