#pragma once

#include <QWidget>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

class QBoxLayout;
class QComboBox;
class QLabel;
class QToolButton;

// The small things that the panels draw alike.
namespace flounce::editor {

[[nodiscard]] inline QString qt_text(std::string_view utf8) {
  return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

/// Qt takes a tooltip for HTML if it looks like HTML. This one shows just as it is written.
[[nodiscard]] QString plain_tip(const QString& text);

/// A label that never reads its text as HTML.
[[nodiscard]] QLabel* plain_label(const QString& text, bool dim = false);

/// A title, and fainter, its unit.
[[nodiscard]] QWidget* label_with_unit(const QString& title, const QString& unit);

void embolden(QWidget& widget);
[[nodiscard]] QLabel* bold_label(const QString& text);

/// A flat button that shows one sign, and does not take the focus.
[[nodiscard]] QToolButton* sign_button(const QString& sign, const QString& name, const QString& tip,
                                       const std::function<void()>& clicked);

/// The same with a frame, as wide as there is room for.
[[nodiscard]] QToolButton* wide_button(const QString& text, const std::string& name,
                                       const QString& tip, const std::function<void()>& clicked);

/// A switch that is on takes the colour of a selection.
void light(QToolButton& button, bool on);

/// Faint words that say what to do next.
[[nodiscard]] QLabel* hint(const QString& text);

/// It takes the width that it is given, and lets the wheel scroll the page.
[[nodiscard]] QComboBox* combo_box(const std::string& name);

/// A card's background. `lit` is for one that is pointed at.
void paint_card(QPainter& painter, const QRect& area, bool lit = false);

/// Rows of a label and its controls, in columns that line up from one card to the next.
class Card : public QWidget {
 public:
  Card();

  /// `last` are small buttons for the right margin.
  void add_row(QWidget* label, QBoxLayout* controls, const std::vector<QWidget*>& last = {});
  /// Across the card's whole width.
  void add_wide(QBoxLayout* contents);
  void add_heading(const QString& title);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QBoxLayout* rows_;
};

}  // namespace flounce::editor
