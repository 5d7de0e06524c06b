#pragma once

#include <QWidget>
#include <functional>

#include "workspace/workspace.hpp"

class QBoxLayout;
class QLabel;
class QScrollArea;

namespace flounce::editor {

class FieldForm;

/// A column of cards and forms that scrolls, with the reason for a refused edit below it.
class CardPage : public QWidget {
 public:
  /// `refresh` is called after each edit or fold in a form. `name` starts its objects' names.
  CardPage(Workspace& workspace, const QString& name, std::function<void()> refresh);

  /// Replaces everything with what `fill` adds. With `keep_focus`, a control of the same name as
  /// the one that had the focus takes it.
  void rebuild(bool keep_focus, const std::function<void()>& fill);
  void add(QWidget* card);
  void add_form(std::vector<Item> items);

  /// Has the forms show the work as it now is. False if that needs new ones.
  bool refresh_forms();
  /// Shows news below the cards, until the next change.
  void say(const QString& news);

 private:
  Workspace& workspace_;
  std::function<void()> refresh_;
  QLabel* refusal_;
  QScrollArea* scroll_;
  QBoxLayout* cards_;
  std::vector<FieldForm*> forms_;
};

}  // namespace flounce::editor
