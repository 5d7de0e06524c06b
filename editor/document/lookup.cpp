#include "document/lookup.hpp"

#include <algorithm>
#include <charconv>
#include <set>

namespace flounce::editor {
namespace {

/// Unnamed constraints between the same bodies are `a-b`, `a-b#2` and so on, in order of type.
std::string constraint_name(const Rig& rig, Index index) {
  const Constraint& own = rig.constraints[index];
  if (!own.name.empty()) {
    return own.name;
  }
  const std::string joined = own.a + '-' + own.b;
  int use = 1;
  for (Index i = 0; i < rig.constraints.size(); ++i) {
    const Constraint& other = rig.constraints[i];
    const bool earlier = other.name.empty() && other.b == own.b && other.a == own.a &&
                         std::pair(other.type, i) < std::pair(own.type, index);
    use += earlier || other.name == joined ? 1 : 0;
  }
  return use > 1 ? joined + '#' + std::to_string(use) : joined;
}

std::string listed_name(const Rig& rig, Item item) {
  if (item.kind == ItemKind::constraint) {
    return constraint_name(rig, item.index);
  }
  std::string name;
  with_list(rig, item.kind, [&](const auto& list) { name = list[item.index].name; });
  return name;
}

std::optional<Item> owner_of_constraint(const Rig& rig, const Constraint& running) {
  for (Index i = 0; i < rig.constraints.size(); ++i) {
    const Constraint& own = rig.constraints[i];
    if ((!own.name.empty() || own.b == running.b) && constraint_name(rig, i) == running.name) {
      return Item{ItemKind::constraint, i};
    }
  }
  const std::optional<Item> owner = owner_of_body(rig, running.b);
  const bool in_chain =
      owner && owner->kind == ItemKind::body_chain && owner == owner_of_body(rig, running.a);
  return in_chain ? owner : std::nullopt;
}

std::vector<Part> parts_of_chain(const Rig& rig, const Blueprint& blueprint, Item chain) {
  const std::string prefix = rig.body_chains[chain.index].name + '.';
  std::vector<Part> parts;
  const auto gather = [&](PartKind kind, const auto& list) {
    for (Index i = 0; i < list.size(); ++i) {
      if (list[i].name.starts_with(prefix) && item_of(rig, blueprint, {kind, i}) == chain) {
        parts.push_back({kind, i});
      }
    }
  };
  gather(PartKind::body, blueprint.bodies());
  gather(PartKind::constraint, blueprint.constraints());
  return parts;
}

bool sits_on(const Body& body, const std::string& bone) { return body.bone == bone; }
bool sits_on(const Constraint& /*constraint*/, const std::string& /*bone*/) { return false; }
bool sits_on(const Tissue& tissue, const std::string& bone) { return tissue.region.bone == bone; }

bool sits_on(const Cloth& cloth, const std::string& bone) {
  return (cloth.grid ? cloth.grid->bone : cloth.mesh) == bone;
}

bool sits_on(const ChoosesBones auto& chain, const std::string& bone) {
  return std::ranges::count(chain.roots, bone) > 0 ||
         std::ranges::any_of(chain.chains, [&](const std::vector<std::string>& line) {
           return std::ranges::count(line, bone) > 0;
         });
}

}  // namespace

Index count_of(const Rig& rig, ItemKind kind) {
  Index count = 0;
  with_list(rig, kind, [&](const auto& list) { count = static_cast<Index>(list.size()); });
  return count;
}

bool is_listed(const Rig& rig, Item item) { return item.index < count_of(rig, item.kind); }

bool exists(const Rig& rig, const Model& model, Item item) {
  return item.kind == ItemKind::settings || is_listed(rig, item) ||
         (item.kind == ItemKind::bone && item.index < model.bones.size());
}

std::string name_of(const Rig& rig, const Model& model, Item item) {
  if (item.kind == ItemKind::settings) {
    return "Settings";
  }
  if (item.kind == ItemKind::path_point) {
    return "Point " + std::to_string(item.index + 1);
  }
  if (!exists(rig, model, item)) {
    return "";
  }
  return item.kind == ItemKind::bone ? model.bones[item.index].name : listed_name(rig, item);
}

std::optional<Item> item_named(const Rig& rig, ItemKind kind, std::string_view name) {
  std::optional<Item> item;
  with_list(rig, kind, [&](const auto& list) {
    const auto found =
        std::ranges::find_if(list, [&](const auto& part) { return part.name == name; });
    if (found != list.end()) {
      item = Item{kind, static_cast<Index>(found - list.begin())};
    }
  });
  return item;
}

std::optional<Item> owner_of_body(const Rig& rig, std::string_view name) {
  std::optional<Item> owner = item_named(rig, ItemKind::body, name);
  // A chain's name may hold dots itself, so the longest that fits wins.
  for (std::size_t dot = name.rfind('.'); !owner && dot != std::string_view::npos;
       dot = name.rfind('.')) {
    name = name.substr(0, dot);
    owner = item_named(rig, ItemKind::body_chain, name);
  }
  return owner;
}

std::string unique_name(const Rig& rig, ItemKind kind, const std::string& wanted) {
  std::string stem = wanted;
  if (const std::size_t last = stem.find_last_not_of("0123456789");
      last != std::string::npos && last + 1 < stem.size() && stem[last] == ' ') {
    stem.resize(last);
  }
  std::string name = wanted;
  for (int number = 2; item_named(rig, kind, name); ++number) {
    name = stem + ' ' + std::to_string(number);
  }
  return name;
}

std::vector<std::string> groups_of(const Rig& rig) {
  std::set<std::string> groups{Body{}.group};
  for (const Body& body : rig.bodies) {
    groups.insert(body.group);
  }
  for (const BodyChain& chain : rig.body_chains) {
    groups.insert(chain.body.group);
  }
  return {groups.begin(), groups.end()};
}

std::vector<Part> parts_of(const Rig& rig, const Blueprint& blueprint, Item item) {
  if (!is_listed(rig, item)) {
    return {};
  }
  const std::optional<PartKind> kind = listing_of(item.kind)->runs_as;
  if (!kind) {
    return parts_of_chain(rig, blueprint, item);
  }
  const std::optional<Index> index = blueprint.find(*kind, listed_name(rig, item));
  return index ? std::vector<Part>{{*kind, *index}} : std::vector<Part>{};
}

std::optional<Item> item_of(const Rig& rig, const Blueprint& blueprint, Part part) {
  if (part.kind == PartKind::body && part.index < blueprint.bodies().size()) {
    return owner_of_body(rig, blueprint.bodies()[part.index].name);
  }
  if (part.kind == PartKind::constraint && part.index < blueprint.constraints().size()) {
    return owner_of_constraint(rig, blueprint.constraints()[part.index]);
  }
  std::optional<Item> item;
  for_each_entry(rig, [&](const auto& entry, Item listed) {
    if (!item && listing_of(listed.kind)->runs_as == part.kind &&
        blueprint.find(part.kind, entry.name) == part.index) {
      item = listed;
    }
  });
  return item;
}

std::vector<Item> items_on_bone(const Rig& rig, const std::string& bone) {
  std::vector<Item> items;
  for_each_entry(rig, [&](const auto& entry, Item item) {
    if (sits_on(entry, bone)) {
      items.push_back(item);
    }
  });
  return items;
}

std::optional<Item> item_at(const Rig& rig, std::string_view json_path) {
  if (json_path == "settings" || json_path.starts_with("settings.")) {
    return Item{ItemKind::settings};
  }
  for (const ListedKind& listed : listed_kinds) {
    if (const std::string start = std::string(listed.key) + '['; json_path.starts_with(start)) {
      Item item{listed.kind, no_index};
      std::from_chars(json_path.data() + start.size(), json_path.data() + json_path.size(),
                      item.index);
      return is_listed(rig, item) ? std::optional(item) : std::nullopt;
    }
  }
  return std::nullopt;
}

}  // namespace flounce::editor
