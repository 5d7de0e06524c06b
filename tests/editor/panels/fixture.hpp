#pragma once

#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>
#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QListWidget>
#include <QSettings>
#include <QTreeWidget>

#include "panels/edit_actions.hpp"
#include "panels/inspector_panel.hpp"
#include "panels/outliner_panel.hpp"
#include "panels/problems_panel.hpp"
#include "panels/shared_keys.hpp"
#include "support/files.hpp"

namespace flounce::editor {

struct Application {
  int count = 1;
  std::string name = "test_editor_panels";
  char* arguments = name.data();
  bool offscreen = qputenv("QT_QPA_PLATFORM", "offscreen");
  QApplication qt{count, &arguments};
};

class Panels : public ::testing::Test {
 protected:
  void SetUp() override {
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope,
                       QString::fromStdString(folder.path().string()));
    auto* inspector = new InspectorPanel(workspace);
    auto* row = new QHBoxLayout(&window);
    row->addWidget(new OutlinerPanel(workspace));
    row->addWidget(inspector);
    row->addWidget(new ProblemsPanel(workspace));
    window.addActions(actions.all() + inspector->actions());
    share_keys(window);
    window.show();
    QApplication::processEvents();
  }

  void open(const std::string& sample, const std::vector<Item>& selection = {}) {
    const std::string file = "samples/" + sample + '/' + sample + ".rig.json";
    ASSERT_FALSE(workspace.open(testing::source_file(file)).has_errors());
    workspace.select(selection);
    QApplication::processEvents();
    ASSERT_TRUE(window.isActiveWindow()) << "a stray window has opened";
  }

  template <typename Widget = QWidget>
  Widget& find(const char* name) {
    auto* found = window.findChild<Widget*>(name);
    return found != nullptr ? *found : throw std::runtime_error(std::string("no ") + name);
  }

  bool shows(const char* name) { return window.findChild<QWidget*>(name) != nullptr; }

  void start_typing(const char* name, const char* text) {
    find(name).setFocus();
    ASSERT_TRUE(find(name).hasFocus()) << name;
    QTest::keyClick(&find(name), Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&find(name), text);
  }

  void type(const char* name, const char* text) {
    start_typing(name, text);
    QTest::keyClick(&find(name), Qt::Key_Return);
  }

  void click(const char* name) { find<QAbstractButton>(name).click(); }

  QTreeWidgetItem& row(const char* text) {
    return *find<QTreeWidget>("outliner").findItems(text, Qt::MatchRecursive).first();
  }

  void click_row(const char* text, Qt::KeyboardModifiers modifiers = {}) {
    const auto& tree = find<QTreeWidget>("outliner");
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, modifiers,
                      tree.visualItemRect(&row(text)).center());
  }

  void click_problem(int place) {
    const auto& list = find<QListWidget>("problems");
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualItemRect(list.item(place)).center());
  }

  void undo() {
    workspace.document().undo();
    workspace.refresh();
  }

  const Rig& rig() { return workspace.rig(); }

  testing::ScratchFolder folder;
  Application application;
  Workspace workspace;
  QWidget window;
  EditActions actions{workspace, &window};
};

}  // namespace flounce::editor
