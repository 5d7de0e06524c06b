#include "window/choices.hpp"

namespace flounce::editor {

QAction* add_choice(QMenu& menu, const Choice& choice) {
  QAction* action = menu.addAction(choice.text);
  action->setObjectName(choice.name);
  action->setShortcut(QKeySequence(choice.key));
  action->setStatusTip(choice.tip);
  action->setToolTip(
      QString(*choice.key != '\0' ? "%1 (%2)" : "%1%2").arg(choice.text, choice.key));
  action->setCheckable(true);
  return action;
}

QAction* add_switch(QMenu& menu, const Choice& choice, bool& flag) {
  QAction* action = add_choice(menu, choice);
  action->setChecked(flag);
  QObject::connect(action, &QAction::toggled, &menu, [&flag](bool on) { flag = on; });
  return action;
}

}  // namespace flounce::editor
