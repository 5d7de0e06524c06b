#include <gmock/gmock.h>

#include <QListWidget>
#include <QStatusBar>
#include <QTest>

#include "editor/window/driver.hpp"

namespace flounce::editor {
namespace {

TEST_F(Window, AStressTestListsAnUnsavedFaultUntilItIsMended) {
  open_sample("pendulum");
  const auto set_damping = [&](float damping) {
    workspace().edit("Damp", [&](Rig& edited) {
      edited.bodies[1].linear_damping = edited.bodies[1].angular_damping = damping;
    });
  };
  set_damping(0.0F);
  press("Ctrl+T");
  EXPECT_EQ(window->statusBar()->currentMessage(), "The stress test found 1 fault");
  auto& problems = find<QListWidget>("problems");
  ASSERT_EQ(problems.count(), 1);
  EXPECT_THAT(problems.item(0)->text().toStdString(), ::testing::HasSubstr("jitters at rest"));
  QTest::mouseClick(problems.viewport(), Qt::LeftButton, {},
                    problems.visualItemRect(problems.item(0)).center());
  EXPECT_EQ(workspace().selection(), (std::vector<Item>{{ItemKind::body, 1}}));
  answer(QString::fromStdString(folder.write("sub/a", "").string() + ".rig.json"));
  press("Ctrl+Shift+S");
  EXPECT_EQ(workspace().problems().size(), 1U) << "a save mends nothing";

  set_damping(0.5F);
  EXPECT_TRUE(workspace().problems().empty());
  press("Ctrl+T");
  EXPECT_EQ(window->statusBar()->currentMessage(), "The stress test found no fault");

  workspace().edit("Break it", [](Rig& edited) { edited.bodies[1].bone = "Nowhere"; });
  press("Ctrl+T");
  EXPECT_EQ(window->statusBar()->currentMessage(), "Fix the errors before a stress test");
}

}  // namespace
}  // namespace flounce::editor
