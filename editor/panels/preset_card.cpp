#include "panels/preset_card.hpp"

#include <QComboBox>
#include <QLabel>
#include <algorithm>

#include "panels/field_editors.hpp"

namespace flounce::editor {

PresetCard::PresetCard(Workspace& workspace, Presets& presets, std::vector<Item> items)
    : workspace_(workspace),
      presets_(presets),
      items_(std::move(items)),
      box_(combo_box("preset")) {
  for (const Preset& preset : presets_of(items_.back())) {
    box_->addItem(qt_text(preset.title));
    box_->setItemData(box_->count() - 1, qt_text(preset.note), Qt::ToolTipRole);
  }
  box_->setToolTip("Sets how it feels. What it hangs from and what it hits stay as they are.");
  QPalette colors = box_->palette();  // Else "Custom" looks disabled.
  colors.setColor(QPalette::PlaceholderText, colors.color(QPalette::ButtonText));
  box_->setPalette(colors);
  connect(box_, &QComboBox::activated, this, &PresetCard::apply);
  add_row(bold_label("Preset"), side_by_side({box_}));
  refresh();
}

std::vector<Preset> PresetCard::presets_of(Item item) const {
  return presets_.of(workspace_.rig(), workspace_.model(), item);
}

int PresetCard::match_of(Item item) const {
  const std::vector<Preset> presets = presets_of(item);
  const auto found = std::ranges::find_if(
      presets, [&](const Preset& preset) { return preset.matches(workspace_.rig(), item); });
  return found != presets.end() ? static_cast<int>(found - presets.begin()) : -1;
}

void PresetCard::refresh() {
  const int shown = match_of(items_.back());
  const bool mixed =
      std::ranges::any_of(items_, [&](Item item) { return match_of(item) != shown; });
  box_->setPlaceholderText(mixed ? "Mixed" : "Custom");
  box_->setCurrentIndex(mixed ? -1 : shown);
}

void PresetCard::apply(int choice) {
  workspace_.edit("Preset " + box_->itemText(choice).toStdString(), [&](Rig& rig) {
    for (const Item item : items_) {
      presets_of(item)[choice].apply(rig, item);
    }
  });
}

}  // namespace flounce::editor
