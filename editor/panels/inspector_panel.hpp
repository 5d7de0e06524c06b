#pragma once

#include <QKeySequence>
#include <QWidget>
#include <string>

#include "panels/presets.hpp"
#include "workspace/workspace.hpp"

class QLabel;
class QToolButton;

namespace flounce::editor {

class Card;
class CardPage;
class LiveCard;
class PresetCard;

/// Shows the item selected last, and edits it together with the other selected items of its kind.
/// Its actions copy and paste values.
class InspectorPanel : public QWidget {
 public:
  explicit InspectorPanel(Workspace& workspace);

  [[nodiscard]] QSize sizeHint() const override;

 private:
  /// An item that the one shown is tied to.
  using Link = std::pair<Item, std::string>;

  [[nodiscard]] std::vector<Item> subjects() const;
  [[nodiscard]] std::vector<Link> links() const;

  void refresh();
  void rebuild();
  void fill();
  void show_title();
  void show_readings();
  [[nodiscard]] Card* links_card();
  /// Gives its button.
  QToolButton* add_action(const char* name, const QString& text, QKeySequence::StandardKey key,
                          void (InspectorPanel::*run)());
  void copy();
  void paste();

  Workspace& workspace_;
  QLabel* icon_;
  QLabel* title_;
  QLabel* kind_;
  CardPage* page_;
  Presets presets_;
  PresetCard* preset_ = nullptr;  ///< Null unless the kind has presets.
  LiveCard* live_ = nullptr;      ///< Null unless a body is shown.
  std::vector<Item> subjects_;
  std::vector<Link> links_;
};

}  // namespace flounce::editor
