#pragma once

#include <QWidget>

#include "flounce/index.hpp"

class QComboBox;
class QGridLayout;
class QLabel;
class QSlider;

namespace flounce::editor {

class ClippingMonitor;
class FileKeeper;
class Workspace;

/// The controls under the viewport: motion, timeline, clipping, speed, physics and scale.
class TransportBar : public QWidget {
 public:
  /// Its actions, for a menu, are those of QWidget::actions.
  TransportBar(Workspace& workspace, ClippingMonitor& clipping, FileKeeper& files);

 private:
  QGridLayout* make_timeline();
  void add_clipping(QGridLayout& grid, ClippingMonitor& monitor);
  QLayout* make_sliders(FileKeeper& files);
  void show_time();
  void show_scales();
  [[nodiscard]] Index selected_bone() const;

  Workspace& workspace_;
  QAction* play_ = nullptr;
  QAction* physics_ = nullptr;
  QComboBox* clip_;
  QComboBox* speed_;
  QSlider* timeline_;
  QLabel* time_;
  QSlider* scale_;
  QLabel* scale_label_;
  QSlider* bone_scale_;
  QLabel* bone_scale_label_;
};

}  // namespace flounce::editor
