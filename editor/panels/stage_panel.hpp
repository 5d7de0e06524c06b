#pragma once

#include <QList>
#include <QWidget>

#include "workspace/workspace.hpp"

class QAction;

namespace flounce::editor {

class Card;
class CardPage;

/// The viewport's actions that the stage panel uses too.
struct StageViews {
  QList<QAction*> of_path;
  QList<QAction*> particle_colorings;
  QAction* frame_all = nullptr;
};

/// Edits the scene: the first character's path, the ground, wind, medium and weather.
class StagePanel : public QWidget {
 public:
  StagePanel(Workspace& workspace, StageViews views);

 private:
  [[nodiscard]] bool has_path() const;
  void refresh();
  void rebuild();
  [[nodiscard]] Card* path_card();

  Workspace& workspace_;
  StageViews views_;
  CardPage* page_;
  bool shows_path_ = false;
};

}  // namespace flounce::editor
