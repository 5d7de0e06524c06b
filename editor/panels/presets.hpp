#pragma once

#include <optional>
#include <string>
#include <vector>

#include "document/item.hpp"
#include "flounce/autorig.hpp"
#include "flounce/fields.hpp"

namespace flounce::editor {

/// Values that say how a part feels, and nothing of where it is or what it hits.
struct Preset {
  std::string title;
  std::string note;                                        ///< What it stands for; may be empty.
  std::vector<std::pair<std::string, FieldValue>> values;  ///< By their fields' paths.

  void apply(Rig& rig, Item item) const;
  [[nodiscard]] bool matches(const Rig& rig, Item item) const;
};

/// The presets for the parts of one model.
class Presets {
 public:
  /// The same titles for every item of a kind, with values that suit this one's size. Only cloths,
  /// strands and tissues have any.
  [[nodiscard]] std::vector<Preset> of(const Rig& rig, const Model& model, Item item);

 private:
  std::optional<StrandPresets> strands_;  ///< Made when first needed, as it measures the skin.
};

}  // namespace flounce::editor
