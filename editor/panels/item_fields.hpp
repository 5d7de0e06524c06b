#pragma once

#include <vector>

#include "document/item.hpp"
#include "document/work.hpp"
#include "flounce/fields.hpp"

// The fields of one item, which must exist.
namespace flounce::editor {

/// A longer list of numbers or objects is not shown whole.
inline constexpr std::size_t most_entries_shown = 24;

/// Whether it is a list that a brush fills, whose entries are never shown.
[[nodiscard]] bool is_painted(const Field& field);

[[nodiscard]] FieldView view_of(Work& work, Item item);

/// Those worth showing, in the order of a file. A part's long list has only its first entries.
[[nodiscard]] std::vector<Field> fields_in_use(const Work& work, Item item);

}  // namespace flounce::editor
