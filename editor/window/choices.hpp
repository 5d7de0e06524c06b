#pragma once

#include <QActionGroup>
#include <QMenu>

// Checkable entries of a menu.
namespace flounce::editor {

struct Choice {
  const char* name;
  const char* text;
  const char* key = "";
  const char* tip = "";
};

QAction* add_choice(QMenu& menu, const Choice& choice);

/// The flag must outlive the menu.
QAction* add_switch(QMenu& menu, const Choice& choice, bool& flag);

/// One action for each value of an enumeration, in its order.
template <typename Value, typename Set>
QList<QAction*> add_choices(QMenu& menu, std::initializer_list<Choice> choices, const Set& set) {
  auto* group = new QActionGroup(&menu);
  for (const Choice& choice : choices) {
    const auto value = static_cast<Value>(group->actions().size());
    QObject::connect(group->addAction(add_choice(menu, choice)), &QAction::triggered, &menu,
                     [=] { set(value); });
  }
  group->actions().front()->setChecked(true);
  return group->actions();
}

}  // namespace flounce::editor
