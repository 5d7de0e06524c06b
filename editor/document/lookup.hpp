#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/kinds.hpp"

// From items to their names, their running parts and their JSON paths, and back.
namespace flounce::editor {

/// How many of that kind the rig lists.
[[nodiscard]] Index count_of(const Rig& rig, ItemKind kind);

/// Whether the item is an entry of one of the rig's lists.
[[nodiscard]] bool is_listed(const Rig& rig, Item item);

[[nodiscard]] bool exists(const Rig& rig, const Model& model, Item item);

/// Empty if it does not exist. An unnamed constraint has the name that compile gives it.
[[nodiscard]] std::string name_of(const Rig& rig, const Model& model, Item item);

/// The entry of one of the rig's lists that has this name.
[[nodiscard]] std::optional<Item> item_named(const Rig& rig, ItemKind kind, std::string_view name);

/// The body of this name, or else the chain that writes such a body out.
[[nodiscard]] std::optional<Item> owner_of_body(const Rig& rig, std::string_view name);

/// `wanted`, or if that is taken the same with the first free number at its end.
[[nodiscard]] std::string unique_name(const Rig& rig, ItemKind kind, const std::string& wanted);

/// The collision groups that bodies and chains are in, sorted. The default one is always there.
[[nodiscard]] std::vector<std::string> groups_of(const Rig& rig);

/// What runs an item. It goes by names, so the blueprint may be of an older rig.
[[nodiscard]] std::vector<Part> parts_of(const Rig& rig, const Blueprint& blueprint, Item item);
[[nodiscard]] std::optional<Item> item_of(const Rig& rig, const Blueprint& blueprint, Part part);

/// The parts that sit on a bone, or start from it.
[[nodiscard]] std::vector<Item> items_on_bone(const Rig& rig, const std::string& bone);

/// The item that a diagnostic's path, such as `bodies[1].bone`, lies in.
[[nodiscard]] std::optional<Item> item_at(const Rig& rig, std::string_view json_path);

}  // namespace flounce::editor
