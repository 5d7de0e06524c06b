#pragma once

#include <QMainWindow>
#include <memory>

#include "window/clipping_monitor.hpp"
#include "window/docks.hpp"
#include "window/file_keeper.hpp"

class QStackedWidget;

namespace flounce::editor {

class TrackerSwitch;
class Viewport;
struct Choice;

/// The editor's window. It has no clock of its own: call Workspace::advance for each frame.
class MainWindow : public QMainWindow {
 public:
  MainWindow();
  ~MainWindow() override;

  [[nodiscard]] Workspace& workspace() { return workspace_; }
  [[nodiscard]] FileKeeper& files() { return files_; }
  [[nodiscard]] Viewport& viewport() { return *viewport_; }
  [[nodiscard]] TrackerSwitch& tracker() { return *tracker_; }
  [[nodiscard]] const ClippingMonitor& clipping() const { return clipping_; }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void add_file_menu();
  void fill_edit_menu(QMenu& menu);
  /// Puts the viewport and its panels in the place of the start screen.
  void leave_start_screen();
  void show_state();
  void ask_model_units();
  void run_autorig();
  void run_stress_test();
  void save_picture();
  /// An action that needs something open. Its job gives a line for the status bar, or nothing.
  void add_job(QMenu& menu, const Choice& choice, QString (*job)(QWidget*, Workspace&));
  void say(const QString& news);

  Workspace workspace_;
  FileKeeper files_;
  ClippingMonitor clipping_;
  Viewport* viewport_;
  TrackerSwitch* tracker_;
  QList<QAction*> document_actions_;  ///< Those that need something open.
  QAction* undo_ = nullptr;
  QAction* redo_ = nullptr;
  QStackedWidget* pages_;  ///< The start screen, then the viewport and its transport.
  QToolBar* tool_bar_ = nullptr;
  std::unique_ptr<Docks> docks_;
};

}  // namespace flounce::editor
