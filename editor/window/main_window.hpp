#pragma once

#include <QMainWindow>

#include "window/file_keeper.hpp"

namespace flounce::editor {

class Viewport;
struct StageViews;

/// The editor's window. It has no clock of its own: call Workspace::advance for each frame.
class MainWindow : public QMainWindow {
 public:
  MainWindow();
  ~MainWindow() override;

  [[nodiscard]] Workspace& workspace() { return workspace_; }
  [[nodiscard]] FileKeeper& files() { return files_; }
  [[nodiscard]] Viewport& viewport() { return *viewport_; }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void add_file_menu();
  void add_edit_menu();
  void add_panels(const StageViews& views);
  void show_state();
  void ask_model_units();
  void run_autorig();
  void run_stress_test();
  void save_picture();
  void export_motion();

  Workspace workspace_;
  FileKeeper files_;
  Viewport* viewport_;
  QList<QAction*> document_actions_;  ///< Those that need something open.
  QAction* undo_ = nullptr;
  QAction* redo_ = nullptr;
  QDockWidget* problems_ = nullptr;
};

}  // namespace flounce::editor
