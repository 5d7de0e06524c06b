#include "window/tool_bar.hpp"

#include <QMainWindow>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

#include "panels/icons.hpp"

namespace flounce::editor {
namespace {

/// `words` go beside its icon.
void add_button(QToolBar& bar, QAction* action, const QString& words = {}) {
  bar.addAction(action);
  if (!words.isEmpty()) {
    action->setIconText(words);
    qobject_cast<QToolButton*>(bar.widgetForAction(action))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  }
  add_icon_and_tip(*action);
}

void add_menu_button(QToolBar& bar, QMenu& menu) {
  auto* button = new QToolButton;
  button->setIcon(icon(menu.objectName().toStdString()));
  button->setText(menu.title());
  button->setToolTip(menu.title());
  button->setMenu(&menu);
  button->setPopupMode(QToolButton::InstantPopup);
  button->setFocusPolicy(Qt::NoFocus);
  bar.addWidget(button);
}

}  // namespace

QToolBar* add_tool_bar(QMainWindow& window, const QList<QAction*>& tools) {
  QToolBar& bar = *window.addToolBar("Tools");
  bar.setObjectName("tool_bar");
  bar.setMovable(false);
  bar.setIconSize({22, 22});
  bar.toggleViewAction()->setVisible(false);
  const auto add = [&](const char* name, const QString& words = {}) {
    add_button(bar, window.findChild<QAction*>(name), words);
  };
  add("autorig", "Auto-rig");
  add("fit", "Fit");
  add("export_vrm", "Export VRM");
  bar.addSeparator();
  add("undo");
  add("redo");
  bar.addSeparator();
  for (QAction* tool : tools) {
    add_button(bar, tool);
  }
  bar.addSeparator();
  for (const char* name : {"colliders", "soft_joints"}) {
    add_menu_button(bar, *window.findChild<QMenu*>(name));
  }
  for (const char* name :
       {"skeleton", "constraints", "strands", "cloth", "contacts", "clipping", "ghost"}) {
    add(name);
  }
  bar.addSeparator();
  add("tracker");
  return &bar;
}

}  // namespace flounce::editor
