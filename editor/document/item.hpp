#pragma once

#include <cstdint>

#include "flounce/index.hpp"

namespace flounce::editor {

enum class ItemKind : std::uint8_t { bone, body, constraint, body_chain, strand, tissue, settings };

/// Something that can be selected: a bone of the model, or an entry of one of the rig's lists.
struct Item {
  ItemKind kind = ItemKind::settings;
  Index index = 0;

  auto operator<=>(const Item&) const = default;
};

}  // namespace flounce::editor
