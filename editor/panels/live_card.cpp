#include "panels/live_card.hpp"

#include <QLabel>
#include <QLineEdit>
#include <algorithm>
#include <cmath>

#include "document/lookup.hpp"
#include "panels/field_editors.hpp"

namespace flounce::editor {

LiveCard::LiveCard(const Workspace& workspace, Item body)
    : workspace_(workspace), body_(body), motion_(plain_label({})) {
  motion_->setObjectName("live.motion");
  motion_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  add_row(bold_label("Live"), side_by_side({motion_}));
  for (std::size_t i = 0; i < readings_.size(); ++i) {
    QLineEdit* line = readings_[i] = new QLineEdit;
    line->setObjectName((i < 3 ? "live.position." : "live.velocity.") + QString::number(i % 3));
    line->setReadOnly(true);
    line->setFocusPolicy(Qt::NoFocus);
    line->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    line->setStyleSheet("background: transparent; border: none");
  }
  add_row(label_with_unit("Position", "m"),
          side_by_side({readings_.begin(), readings_.begin() + 3}));
  add_row(label_with_unit("Velocity", "m/s"),
          side_by_side({readings_.begin() + 3, readings_.end()}));
  refresh();
}

void LiveCard::refresh() {
  const Character& character = workspace_.character();
  const std::vector<Part> parts = parts_of(workspace_.rig(), character.blueprint(), body_);
  if (parts.empty()) {
    motion_->setText("Not running: see Problems");
    std::ranges::for_each(readings_, &QLineEdit::clear);
    return;
  }
  motion_->setText(character.body(parts[0].index).mass > 0.0F ? "Dynamic" : "Kinematic");
  const BodyState state = character.body_state(parts[0].index);
  for (int i = 0; i < 6; ++i) {
    const double value = i < 3 ? state.transform.position[i] : state.linear_velocity[i - 3];
    readings_[i]->setText(QString::number(std::round(value * 1e3) / 1e3 + 0.0, 'f', 3));
  }
}

}  // namespace flounce::editor
