#pragma once

#include <QWidget>
#include <memory>
#include <vector>

#include "flounce/clip.hpp"

class QComboBox;
class QLabel;
class QSlider;

namespace flounce::editor {

class Workspace;

/// The controls under the viewport: clip, timeline, speed, physics and scale.
class TransportBar : public QWidget {
 public:
  /// Its actions, for a menu, are those of QWidget::actions.
  explicit TransportBar(Workspace& workspace);

 private:
  QLayout* make_timeline();
  QLayout* make_sliders();
  void list_clips();
  void show_time();
  void show_scales();
  [[nodiscard]] Index selected_bone() const;

  Workspace& workspace_;
  std::vector<std::shared_ptr<const Clip>> clips_;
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
