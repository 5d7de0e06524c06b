#include <QApplication>
#include <QListWidget>
#include <QTest>
#include <QToolBar>
#include <QToolButton>

#include "editor/window/driver.hpp"
#include "window/known_files.hpp"

namespace flounce::editor {
namespace {

/// For keys that go to whatever has the focus.
class KeyboardWindow : public Window {
 protected:
  void SetUp() override {
    Window::SetUp();
    activate();
  }

  void activate() {
    window->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
  }

  static void strike(const char* keys) {
    QTest::keySequence(QApplication::focusWidget(), QKeySequence(keys));
    QApplication::processEvents();
  }

  void start_typing(const char* field, const char* text) {
    find<QWidget>(field).setFocus();
    strike("Ctrl+A");
    QTest::keyClicks(QApplication::focusWidget(), text);
  }

  bool playing() { return workspace().session().playback().playing(); }
  bool is_on(const char* action) { return window->findChild<QAction*>(action)->isChecked(); }
};

TEST_F(KeyboardWindow, TheStartScreenOpensASampleAndMakesWay) {
  EXPECT_THROW(find<QWidget>("viewport"), std::runtime_error);
  EXPECT_THROW(find<QWidget>("outliner"), std::runtime_error);
  EXPECT_EQ(find<QListWidget>("start_samples").currentItem()->text(), "Belle");
  strike("Right");
  strike("Right");
  strike("Return");
  ASSERT_TRUE(workspace().is_open());
  EXPECT_EQ(workspace().document().model_file().filename(), "mascot.glb");
  EXPECT_THROW(find<QWidget>("start_screen"), std::runtime_error);
  for (const char* shown : {"viewport", "outliner", "problems", "inspector_title", "tool_bar"}) {
    EXPECT_NO_THROW(find<QWidget>(shown));
  }
  const Camera camera = window->viewport().camera();
  press("F");
  EXPECT_EQ(window->viewport().camera().distance, camera.distance) << "it was framed already";
}

TEST(StartScreen, HasEverySampleWithItsPicture) {
  std::size_t scenes = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(testing::source_file("samples"))) {
    scenes += entry.path().string().ends_with(".scene.json") ? 1 : 0;
  }
  EXPECT_EQ(samples().size(), scenes);
  for (const Sample& sample : samples()) {
    EXPECT_FALSE(QPixmap(sample.picture).isNull()) << sample.picture.toStdString();
  }
}

TEST_F(KeyboardWindow, ARecentFileThatHasGoneIsMarkedAndCanBeForgotten) {
  const std::filesystem::path hat = copy_sample("pendulum/hat.glb");
  remember(hat);
  remember(folder.path() / "<b>gone.vrm");
  launch();
  auto& recent = find<QListWidget>("start_recent");
  const auto click_first = [&] {
    QTest::mouseClick(recent.viewport(), Qt::LeftButton, {},
                      recent.visualItemRect(recent.item(0)).center());
  };
  answer("Cancel");
  click_first();
  EXPECT_TRUE(questions.back().startsWith("<b>gone.vrm is no longer in"));
  ASSERT_EQ(recent.count(), 2);
  answer("Remove from the list");
  click_first();
  ASSERT_EQ(recent.count(), 1);
  click_first();
  ASSERT_TRUE(workspace().is_open());
  EXPECT_EQ(workspace().document().model_file(), hat);
}

TEST_F(KeyboardWindow, ShortcutsWorkWhereverTheFocusIs) {
  open_sample("pendulum");
  select("tip");
  for (const char* field : {"mass", "shape.type", "timeline", "outliner"}) {
    type("mass", "3");
    find<QWidget>(field).setFocus();
    const bool was_playing = playing();
    strike("Space");
    EXPECT_NE(playing(), was_playing) << field;
    strike("E");
    EXPECT_TRUE(is_on("tool_turn")) << field;
    strike("Q");
    EXPECT_TRUE(is_on("tool_select")) << field;
    strike("Ctrl+Z");
    EXPECT_FALSE(window->isWindowModified()) << field;
  }
  find<QWidget>("bone").setFocus();
  const bool was_playing = playing();
  strike("Space");
  EXPECT_NE(playing(), was_playing);
}

TEST_F(KeyboardWindow, TypingStillTypesAndIsEnteredBeforeAnAction) {
  open_sample("pendulum");
  select("tip");
  const std::filesystem::path file = workspace().document().file();
  start_typing("name", "wet tip.");
  strike("Ctrl+S");
  start_typing("mass", "2.5e-1");
  strike("Ctrl+S");
  EXPECT_EQ(read_rig(file)->rig.bodies[1].name, "wet tip.");
  EXPECT_EQ(read_rig(file)->rig.bodies[1].mass, 0.25F);
  EXPECT_TRUE(playing() && is_on("tool_select"));

  start_typing("mass", "4");
  strike("Space");
  EXPECT_EQ(rig().bodies[1].mass, 4.0F);
  EXPECT_FALSE(playing());
  start_typing("mass", "5");
  QAction* move = window->findChild<QAction*>("tool_move");
  QTest::mouseClick(find<QToolBar>("tool_bar").widgetForAction(move), Qt::LeftButton);
  EXPECT_EQ(rig().bodies[1].mass, 5.0F);
}

TEST_F(Window, EveryButtonOfTheToolBarHasAnIconAndNamesItsKeyOnASmallScreen) {
  window->resize(1280, 720);
  open_sample("pendulum");
  const auto& bar = find<QToolBar>("tool_bar");
  for (QAction* action : bar.actions()) {
    if (const auto* button = qobject_cast<QToolButton*>(bar.widgetForAction(action))) {
      const std::string name = button->text().toStdString();
      EXPECT_TRUE(button->isVisible()) << name;
      EXPECT_FALSE(button->icon().isNull()) << name;
      EXPECT_TRUE(button->toolTip().contains(button->text())) << name;
      EXPECT_TRUE(button->toolTip().contains(action->shortcut().toString())) << name;
    }
  }
  EXPECT_EQ(window->size(), QSize(1280, 720));
}

}  // namespace
}  // namespace flounce::editor
