#pragma once

#include <array>

#include "panels/look.hpp"
#include "workspace/workspace.hpp"

class QLineEdit;

namespace flounce::editor {

/// Shows how a body is moving.
class LiveCard : public Card {
 public:
  LiveCard(const Workspace& workspace, Item body);

  void refresh();

 private:
  const Workspace& workspace_;
  Item body_;
  QLabel* motion_;
  std::array<QLineEdit*, 6> readings_{};  ///< Its position, then its velocity.
};

}  // namespace flounce::editor
