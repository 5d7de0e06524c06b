#pragma once

#include <cstdint>

#include "flounce/index.hpp"

namespace flounce::editor {

enum class ItemKind : std::uint8_t {
  bone,
  body,
  constraint,
  body_chain,
  strand,
  tissue,
  cloth,
  settings,
  environment,
  path,
  path_point,
};

/// Something that can be selected or edited: a bone of the model, the rig's settings or an entry of
/// one of its lists, the scene's environment, or the first character's path or one of its points.
struct Item {
  ItemKind kind = ItemKind::settings;
  Index index = 0;

  auto operator<=>(const Item&) const = default;
};

}  // namespace flounce::editor
