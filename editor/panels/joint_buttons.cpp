#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include "document/commands.hpp"
#include "panels/field_form.hpp"

// FieldForm's buttons for a constraint's axes and frames.

namespace flounce::editor {
namespace {

/// How far an axis reaches when it is unlocked.
constexpr float usual_slide = 0.05F;  // m.
constexpr float usual_turn = 30.0F;   // Degrees.

/// One axis of an item: a constraint's own, or of a chain's template.
struct Axis {
  AxisSettings Constraint::* axes;
  int index;

  [[nodiscard]] AxisState state(const Rig& rig, Item item) const {
    return state_of((item.kind == ItemKind::constraint
                         ? rig.constraints[item.index]
                         : sample_along(rig.body_chains[item.index], 0.5F).constraint).*
                        axes,
                    index);
  }

  void set(Rig& rig, Item item, AxisState wanted) const {
    const float reach = axes == &Constraint::linear ? usual_slide : usual_turn;
    if (item.kind == ItemKind::constraint) {
      set_state(rig.constraints[item.index].*axes, index, wanted, reach);
    } else {
      set_state(rig.body_chains[item.index], axes, index, wanted, reach);
    }
  }
};

}  // namespace

void FieldForm::add_axis_buttons(Card& card, const Field& field) {
  const auto axes = field.info->key == "linear" ? &Constraint::linear : &Constraint::angular;
  const std::string type =
      field.path.substr(0, field.path.size() - field.info->key.size()) + "type";
  for (const AxisState state : {AxisState::locked, AxisState::free}) {
    const bool locks = state == AxisState::locked;
    std::vector<QWidget*> buttons;
    for (int index = 0; index < 3; ++index) {
      const Axis axis{axes, index};
      const auto holds = [this, axis, state] {
        return axis.state(fields_.workspace().rig(), fields_.items().back()) == state;
      };
      const auto toggle = [this, axis, state, holds] {
        const AxisState wanted = holds() ? AxisState::limited : state;
        fields_.edit("Lock or free axis", [&](Work& work, Item item) {
          axis.set(work.rig, item, wanted);
          return Diagnostics{};
        });
      };
      QToolButton* button = wide_button(
          QChar("XYZ"[index]), field.path + (locks ? ".lock." : ".free.") + std::to_string(index),
          locks ? "Allow no motion on this axis" : "Allow any motion on this axis", toggle);
      editors_.keep_showing([this, button, holds, index, type] {
        light(*button, holds());
        button->setEnabled(index == 0 ||
                           fields_.value(type) != FieldValue(std::string("distance")));
      });
      buttons.push_back(button);
    }
    card.add_row(plain_label(locks ? "Locked" : "Free"), side_by_side(buttons));
  }
}

void FieldForm::add_frame_buttons(Card& card) {
  const auto button = [this](Side side, const std::string& letter) {
    const auto compute = [this, side](Work& work, Item item) {
      Diagnostics refused;
      if (!compute_frames(work.rig, fields_.workspace().model(), item.index, side)) {
        refused.error("", "the constraint or one of its bodies has an error");
      }
      return refused;
    };
    return wide_button(qt_text("From " + letter), "frameFrom" + letter,
                       "Set both frames to meet at this body's centre, at rest",
                       [this, compute] { fields_.edit("Compute frames", compute); });
  };
  card.add_row(plain_label("Compute frames"),
               side_by_side({button(Side::a, "A"), button(Side::b, "B")}));
}

}  // namespace flounce::editor
