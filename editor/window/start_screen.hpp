#pragma once

#include <QWidget>

class QListWidget;

namespace flounce::editor {

class FileKeeper;

/// What the window shows until something is open: the samples, recent files, and a way to others.
class StartScreen : public QWidget {
 public:
  explicit StartScreen(FileKeeper& files);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  [[nodiscard]] QWidget* make_side();
  void list_recent();

  FileKeeper& files_;
  QListWidget* recent_;
  QListWidget* samples_;
};

}  // namespace flounce::editor
