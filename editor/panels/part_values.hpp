#pragma once

#include <span>
#include <string>
#include <string_view>

#include "document/item.hpp"
#include "flounce/rig.hpp"

// Carrying values from part to part, as text. A part's values are the fields that say how it moves.
// Its name, bones, shape, pins and colliders are not among them.
namespace flounce::editor {

/// A rig's file that holds this entry of one of its lists, and nothing else.
[[nodiscard]] std::string part_json(const Rig& rig, Item item);

/// Gives items of one kind the values of the part in `json`: a rig with one part of that kind, or
/// such a part by itself. What it leaves out takes its default. On an error nothing changes.
[[nodiscard]] Diagnostics paste_values(Rig& rig, std::span<const Item> items,
                                       std::string_view json);

}  // namespace flounce::editor
