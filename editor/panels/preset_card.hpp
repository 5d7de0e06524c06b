#pragma once

#include "panels/look.hpp"
#include "panels/presets.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {

/// Gives some items of one kind a preset, and names the one that they all match.
class PresetCard : public Card {
 public:
  /// The items must exist, and be of a kind that has presets.
  PresetCard(Workspace& workspace, Presets& presets, std::vector<Item> items);

  void refresh();

 private:
  [[nodiscard]] std::vector<Preset> presets_of(Item item) const;
  /// Its place in the list, or -1.
  [[nodiscard]] int match_of(Item item) const;
  void apply(int choice);

  Workspace& workspace_;
  Presets& presets_;
  std::vector<Item> items_;
  QComboBox* box_;
};

}  // namespace flounce::editor
