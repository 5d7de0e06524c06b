#include "window/tool_bar.hpp"

#include <QMainWindow>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace flounce::editor {
namespace {

void add_menu_button(QToolBar& bar, QMenu& menu) {
  auto* button = new QToolButton;
  button->setText(menu.title() + "  ");
  button->setMenu(&menu);
  button->setPopupMode(QToolButton::InstantPopup);
  bar.addWidget(button);
}

}  // namespace

void add_tool_bar(QMainWindow& window, const QList<QAction*>& tools) {
  QToolBar& bar = *window.addToolBar("Tools");
  bar.setMovable(false);
  bar.toggleViewAction()->setVisible(false);
  bar.addAction(window.findChild<QAction*>("autorig"));
  bar.addSeparator();
  bar.addActions(tools);
  bar.addSeparator();
  for (const char* name : {"colliders", "soft_joints"}) {
    add_menu_button(bar, *window.findChild<QMenu*>(name));
  }
  for (const char* name : {"skeleton", "constraints", "strands", "cloth", "contacts", "ghost"}) {
    bar.addAction(window.findChild<QAction*>(name));
  }
}

}  // namespace flounce::editor
