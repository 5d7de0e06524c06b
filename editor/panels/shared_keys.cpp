#include "panels/shared_keys.hpp"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPointer>
#include <QToolButton>

namespace flounce::editor {
namespace {

/// Where a field's text is typed; null for any other widget.
const QLineEdit* line_of(const QWidget* field) {
  const bool holds_line = qobject_cast<const QAbstractSpinBox*>(field) != nullptr ||
                          qobject_cast<const QComboBox*>(field) != nullptr;
  return holds_line ? field->findChild<QLineEdit*>() : qobject_cast<const QLineEdit*>(field);
}

/// Whether a key that the field would take is of no use to it.
bool is_spare(const QWidget& field, const QLineEdit& line, const QKeyEvent& key) {
  const bool typing = line.isModified();
  if (key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo) ||
      key.keyCombination() == (Qt::ControlModifier | Qt::Key_Y)) {
    return !typing;
  }
  if (qobject_cast<const QAbstractSpinBox*>(&field) != nullptr) {
    const bool prints =
        key.key() < Qt::Key_Escape && !key.modifiers().testFlag(Qt::ControlModifier);
    const QString of_numbers = typing ? "0123456789.,+-eE" : "0123456789.,+-";
    return prints && !of_numbers.contains(QChar(static_cast<char16_t>(key.key())));
  }
  // No name in a list starts with a space.
  return qobject_cast<const QComboBox*>(&field) != nullptr && key.key() == Qt::Key_Space && !typing;
}

class KeySharer : public QObject {
 public:
  using QObject::QObject;

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override {
    const QEvent::Type type = event->type();
    if (type != QEvent::ShortcutOverride && type != QEvent::Shortcut &&
        type != QEvent::MouseButtonPress) {
      return false;
    }
    const QPointer<QWidget> field = QApplication::focusWidget();
    const QLineEdit* line = line_of(field);
    if (line == nullptr || field->window() != parent()) {
      return false;
    }
    if (type == QEvent::ShortcutOverride) {
      return watched == field && is_spare(*field, *line, *static_cast<QKeyEvent*>(event));
    }
    // An action's button does not take the focus, and so would leave the text waiting.
    const auto* button = qobject_cast<QToolButton*>(watched);
    const bool acts =
        type == QEvent::Shortcut ||
        (button != nullptr && button->defaultAction() != nullptr && !field->isAncestorOf(button));
    if (acts && line->isModified()) {
      field->clearFocus();  // Which enters it, and may put another field in its place.
      if (field != nullptr && field->isVisible()) {
        field->setFocus();
      }
    }
    return false;
  }
};

}  // namespace

void share_keys(QWidget& window) { qApp->installEventFilter(new KeySharer(&window)); }

}  // namespace flounce::editor
