#include "window/transport_bar.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSlider>
#include <QToolButton>
#include <algorithm>
#include <cmath>

#include "panels/icons.hpp"
#include "panels/look.hpp"
#include "session/session.hpp"
#include "window/clipping_monitor.hpp"
#include "window/clipping_plot.hpp"
#include "window/file_keeper.hpp"
#include "window/motion_library.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {
namespace {

constexpr int timeline_ticks = 1000;
constexpr int timeline_column = 3;
constexpr int ticks_per_decade = 100;  // Scale sliders run from 0.1 to 10.

template <typename Widget>
Widget* named(Widget* widget, const char* name, const QString& tip) {
  widget->setObjectName(name);
  widget->setToolTip(tip);
  widget->setFocusPolicy(Qt::TabFocus);  // So that Space still plays after a click.
  return widget;
}

QSlider* scale_slider(const char* name, const QString& tip) {
  auto* slider = named(new QSlider(Qt::Horizontal), name, tip);
  slider->setRange(-ticks_per_decade, ticks_per_decade);
  slider->setTickPosition(QSlider::TicksBelow);
  slider->setTickInterval(ticks_per_decade);
  return slider;
}

QLabel* steady_label(const QString& widest) {
  QLabel* label = plain_label({});
  label->setFixedWidth(label->fontMetrics().horizontalAdvance(widest));
  return label;
}

QToolButton* button_for(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly) {
  add_icon_and_tip(*action);
  auto* button = new QToolButton;
  button->setDefaultAction(action);
  button->setToolButtonStyle(style);
  button->setIconSize({20, 20});
  button->setAutoRaise(true);
  button->setFocusPolicy(Qt::NoFocus);
  return button;
}

float largest(const glm::vec3& scale) {
  return std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
}

/// The same proportions, and mirror, at the slider's size.
glm::vec3 resized(const glm::vec3& scale, int ticks) {
  const float size = std::pow(10.0F, static_cast<float>(ticks) / ticks_per_decade);
  return (largest(scale) > 0.0F ? scale / largest(scale) : glm::vec3(1.0F)) * size;
}

void show_scale(const QString& title, const glm::vec3& scale, QSlider& slider, QLabel& label) {
  const QSignalBlocker quiet(slider);
  slider.setValue(qRound(std::log10(std::max(largest(scale), 1e-3F)) * ticks_per_decade));
  label.setText(title + QString::asprintf(" %.2f×", largest(scale)));
}

}  // namespace

TransportBar::TransportBar(Workspace& workspace, ClippingMonitor& clipping, FileKeeper& files)
    : workspace_(workspace),
      clip_(named(new MotionLibrary(workspace), "clip", "The motion that plays")),
      speed_(named(new QComboBox, "speed", "Slow motion")),
      timeline_(named(new QSlider(Qt::Horizontal), "timeline", "")),
      time_(steady_label("00.00 / 00.00 s")),
      scale_(scale_slider("scale", "The character's scale. It is not saved.")),
      scale_label_(steady_label("Scale 10.00×")),
      bone_scale_(scale_slider("bone_scale", "The selected bone's scale. It is not saved.")),
      bone_scale_label_(steady_label("Bone 10.00×")) {
  auto* rows = new QVBoxLayout(this);
  rows->setContentsMargins(8, 6, 8, 4);
  QGridLayout* timeline = make_timeline();
  add_clipping(*timeline, clipping);
  rows->addLayout(timeline);
  rows->addLayout(make_sliders(files));
  setEnabled(false);
  connect(&workspace, &Workspace::opened, this, [this] {
    setEnabled(true);
    const Transport& transport = workspace_.session().playback().transport();
    speed_->setCurrentIndex(speed_->findData(transport.speed));
    physics_->setChecked(transport.physics);
  });
  connect(&workspace, &Workspace::frame_advanced, this, [this] {
    show_time();
    show_scales();
  });
}

QGridLayout* TransportBar::make_timeline() {
  const auto playback = [this]() -> Playback& { return workspace_.session().playback(); };
  play_ = addAction("Play", Qt::Key_Space, this,
                    [=] { playback().set_playing(!playback().playing()); });
  QAction* step = addAction("Step", Qt::Key_Period, this, [=] { playback().step(); });
  QAction* reset = addAction("Reset", Qt::Key_Home, this, [=] { playback().restart(); });
  physics_ = addAction("Physics", Qt::Key_P, this, [=](bool on) { playback().set_physics(on); });
  physics_->setCheckable(true);
  play_->setObjectName("play");
  step->setObjectName("step");
  reset->setObjectName("reset");
  physics_->setObjectName("physics");

  timeline_->setRange(0, timeline_ticks);
  timeline_->setPageStep(timeline_ticks / 10);
  connect(timeline_, &QSlider::valueChanged, this, [=](int tick) {
    playback().set_playing(false);
    playback().seek(playback().period() * tick / timeline_ticks);
  });
  for (const double speed : {1.0, 0.5, 0.25, 0.1}) {
    speed_->addItem(QString::number(speed) + "×", speed);
  }
  connect(speed_, &QComboBox::activated, this,
          [=, this] { playback().set_speed(speed_->currentData().toDouble()); });

  auto* grid = new QGridLayout;
  int column = 0;
  for (QWidget* widget : std::initializer_list<QWidget*>{
           button_for(play_), button_for(step), button_for(reset), timeline_, time_, speed_}) {
    grid->addWidget(widget, 1, column++);
  }
  grid->setColumnStretch(timeline_column, 1);
  return grid;
}

void TransportBar::add_clipping(QGridLayout& grid, ClippingMonitor& monitor) {
  QAction* shown =
      addAction("Clipping", QKeySequence("Shift+X"), &monitor, &ClippingMonitor::set_on);
  shown->setObjectName("clipping");
  shown->setCheckable(true);
  shown->setStatusTip(
      "Show where hair and clothes cut the body, on the meshes and along the timeline");
  auto* plot = new ClippingPlot(workspace_, monitor);
  QWidget* worst = wide_button("Worst", "worst_frame", "Go to the frame that clips most",
                               [plot] { plot->go_to_worst(); });
  QLabel* figures = plain_label("");
  figures->setObjectName("clipping_figures");
  grid.addWidget(worst, 0, 0, 1, timeline_column);
  grid.addWidget(plot, 0, timeline_column);
  grid.addWidget(figures, 0, timeline_column + 1, 1, -1);
  for (QWidget* widget : std::initializer_list<QWidget*>{worst, plot, figures}) {
    widget->hide();
    connect(shown, &QAction::toggled, widget, &QWidget::setVisible);
  }
  connect(&monitor, &ClippingMonitor::changed, this, [=] { figures->setText(plot->summary()); });
}

QLayout* TransportBar::make_sliders(FileKeeper& files) {
  connect(scale_, &QSlider::valueChanged, this, [this](int ticks) {
    Character& character = workspace_.session().character();
    character.set_scale(resized(character.scale(), ticks));
  });
  connect(bone_scale_, &QSlider::valueChanged, this, [this](int ticks) {
    Character& character = workspace_.session().character();
    if (const Index bone = selected_bone(); bone != no_index) {
      character.set_bone_scale(bone, resized(character.bone_scale(bone), ticks));
    }
  });
  QAction* open = addAction("Open a &motion…", QKeySequence("Ctrl+Shift+O"), &files,
                            &FileKeeper::play_by_dialog);
  open->setObjectName("motion");
  open->setStatusTip("Play a BVH, VMD, VRMA, FBX or glTF file on this avatar");
  auto* row = new QHBoxLayout;
  row->addWidget(clip_);
  row->addWidget(button_for(open));
  row->addWidget(button_for(physics_, Qt::ToolButtonTextBesideIcon));
  row->addSpacing(8);
  row->addWidget(scale_label_);
  row->addWidget(scale_, 1);
  row->addSpacing(8);
  row->addWidget(bone_scale_label_);
  row->addWidget(bone_scale_, 1);
  return row;
}

void TransportBar::show_time() {
  const Playback& playback = workspace_.session().playback();
  if (const QString verb = playback.playing() ? "Pause" : "Play"; play_->text() != verb) {
    play_->setText(verb);
    play_->setIcon(icon(verb.toLower().toStdString()));
  }
  const int decimals = playback.period() < 100.0 ? 2 : 1;  // So that a whole dance fits the label.
  time_->setText(QString::asprintf("%.*f / %.*f s", decimals, playback.time_in_period(), decimals,
                                   playback.period()));
  if (!timeline_->isSliderDown()) {
    const QSignalBlocker quiet(timeline_);
    timeline_->setValue(qRound(playback.time_in_period() / playback.period() * timeline_ticks));
  }
}

void TransportBar::show_scales() {
  const Character& character = workspace_.character();
  const Index bone = selected_bone();
  show_scale("Scale", character.scale(), *scale_, *scale_label_);
  show_scale("Bone", bone == no_index ? glm::vec3(1.0F) : character.bone_scale(bone), *bone_scale_,
             *bone_scale_label_);
  bone_scale_->setEnabled(bone != no_index);
  bone_scale_label_->setEnabled(bone != no_index);
}

Index TransportBar::selected_bone() const {
  const std::vector<Item>& selection = workspace_.selection();
  return !selection.empty() && selection.back().kind == ItemKind::bone ? selection.back().index
                                                                       : no_index;
}

}  // namespace flounce::editor
