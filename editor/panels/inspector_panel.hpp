#pragma once

#include <QWidget>
#include <array>
#include <string>

#include "workspace/workspace.hpp"

class QLabel;
class QLineEdit;

namespace flounce::editor {

class Card;
class CardPage;

/// Shows the item selected last, and edits it together with the other selected items of its kind.
class InspectorPanel : public QWidget {
 public:
  explicit InspectorPanel(Workspace& workspace, QWidget* parent = nullptr);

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
  [[nodiscard]] Card* readings_card();
  [[nodiscard]] Card* links_card();

  Workspace& workspace_;
  QLabel* icon_;
  QLabel* title_;
  QLabel* kind_;
  CardPage* page_;
  QLabel* motion_ = nullptr;              ///< Null unless a body is shown.
  std::array<QLineEdit*, 6> readings_{};  ///< Its position, then its velocity.
  std::vector<Item> subjects_;
  std::vector<Link> links_;
};

}  // namespace flounce::editor
