#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "document/item.hpp"
#include "flounce/fields.hpp"

namespace flounce::editor {

/// Whether a field is `top`, or inside that object or list.
[[nodiscard]] bool lies_in(std::string_view path, std::string_view top);

/// Fields that fold together.
struct FieldGroup {
  std::string title;  ///< Empty for those that matter most, which never fold.
  Names tops;         ///< The paths that its fields lie in.
  std::vector<const Field*> fields;
};

/// Puts each field in one group, in the order to show them. No group is empty.
[[nodiscard]] std::vector<FieldGroup> grouped(ItemKind kind, std::span<const Field> fields);

}  // namespace flounce::editor
