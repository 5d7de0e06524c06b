#include "document/commands.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "document/lookup.hpp"
#include "document/rest_pose.hpp"
#include "document/rounding.hpp"
#include "flounce/autorig.hpp"

namespace flounce::editor {
namespace {

std::string stem_for(const Model& model, Index bone, const char* otherwise) {
  return bone == no_index || model.bones[bone].name.empty() ? otherwise : model.bones[bone].name;
}

/// The name of a body of `owner`, once the owner's name has changed from `from` to `to`.
std::string with_owner(const std::string& body, const std::string& from, const std::string& to) {
  return to + body.substr(from.size());
}

void repoint(Rig& rig, Item owner, const std::string& from, const std::string& to) {
  const auto follow = [&](std::string& body) {
    if (owner_of_body(rig, body) == owner) {
      body = with_owner(body, from, to);
    }
  };
  for (Constraint& constraint : rig.constraints) {
    follow(constraint.a);
    follow(constraint.b);
  }
  if (owner.kind == ItemKind::strand) {
    for (Strand& strand : rig.strands) {
      std::ranges::replace(strand.over, from, to);
    }
  }
  const std::vector<std::string> groups = groups_of(rig);
  for_each_collider_list(rig, [&](std::vector<std::string>& names) {
    std::vector<std::string> colliders;
    for (std::string name : names) {
      // A name may stand for a group as well, which keeps it.
      if (std::ranges::binary_search(groups, name) && owner_of_body(rig, name) == owner) {
        colliders.push_back(name);
      }
      follow(name);
      colliders.push_back(std::move(name));
    }
    names = std::move(colliders);
  });
}

Item append_copy(Rig& rig, Item item) {
  with_list(rig, item.kind, [&](auto& list) {
    auto copy = list[item.index];
    if (!copy.name.empty()) {
      copy.name = unique_name(rig, item.kind, copy.name);
    }
    list.push_back(std::move(copy));
  });
  return {item.kind, count_of(rig, item.kind) - 1};
}

}  // namespace

Item add_body(Rig& rig, const Model& model, Index bone) {
  const float radius = rounded(0.25F * RestPose(model).spacing_at(bone));
  rig.bodies.push_back({.name = unique_name(rig, ItemKind::body, stem_for(model, bone, "body")),
                        .bone = unique_bone_names(model)[bone],
                        .shape = {.type = ShapeType::sphere, .radius = radius}});
  return {ItemKind::body, count_of(rig, ItemKind::body) - 1};
}

Item add_constraint(Rig& rig, Index a, Index b) {
  rig.constraints.push_back({.a = rig.bodies[a].name, .b = rig.bodies[b].name});
  return {ItemKind::constraint, count_of(rig, ItemKind::constraint) - 1};
}

Item add_strand(Rig& rig, const Model& model, std::span<const Index> roots) {
  Strand strand = fit_strand(model, roots);
  strand.name = unique_name(rig, ItemKind::strand, strand.name);
  rig.strands.push_back(std::move(strand));
  return {ItemKind::strand, count_of(rig, ItemKind::strand) - 1};
}

Item add_tissue(Rig& rig, const Model& model, Index bone, glm::vec3 position, float radius) {
  rig.tissues.push_back(
      {.name = unique_name(rig, ItemKind::tissue, stem_for(model, bone, "tissue")),
       .region = {.bone = bone == no_index ? "" : unique_bone_names(model)[bone],
                  .position = tidied(position),
                  .radius = radius}});
  return {ItemKind::tissue, count_of(rig, ItemKind::tissue) - 1};
}

std::vector<Item> duplicate(Rig& rig, std::span<const Item> items) {
  const Rig before = rig;
  std::map<Item, Item> copies;
  std::vector<Item> made;
  for (const Item item : items) {
    if (is_listed(before, item) && !copies.contains(item)) {
      made.push_back(copies[item] = append_copy(rig, item));
    }
  }
  const auto copy_of_body = [&](const std::string& body) {
    const std::optional<Item> owner = owner_of_body(before, body);
    if (!owner || !copies.contains(*owner)) {
      return body;
    }
    return with_owner(body, name_of(rig, {}, *owner), name_of(rig, {}, copies[*owner]));
  };
  for (Index i = 0; i < before.constraints.size(); ++i) {
    const Item item{ItemKind::constraint, i};
    const Constraint& original = before.constraints[i];
    const std::string a = copy_of_body(original.a);
    const std::string b = copy_of_body(original.b);
    if (copies.contains(item) || (a != original.a && b != original.b)) {
      const Item copy = copies.contains(item) ? copies[item] : append_copy(rig, item);
      rig.constraints[copy.index].a = a;
      rig.constraints[copy.index].b = b;
    }
  }
  return made;
}

Diagnostics rename(Rig& rig, Item item, const std::string& name) {
  Diagnostics diagnostics;
  if (!is_listed(rig, item)) {
    diagnostics.error("name", "only a part of the rig can be renamed");
  } else if (name.empty() && item.kind != ItemKind::constraint) {
    diagnostics.error("name", "it needs a name");
  } else if (!name.empty() && item_named(rig, item.kind, name).value_or(item) != item) {
    diagnostics.error("name", "the name \"" + name + "\" is taken");
  } else {
    repoint(rig, item, name_of(rig, {}, item), name);
    with_list(rig, item.kind, [&](auto& list) { list[item.index].name = name; });
  }
  return diagnostics;
}

void remove(Rig& rig, std::span<const Item> items) {
  std::set<Item, std::greater<>> going;  // Last first, so that the other indices hold.
  std::ranges::copy_if(items, std::inserter(going, going.end()),
                       [&](Item item) { return is_listed(rig, item); });
  const auto goes = [&](const std::string& body) {
    const std::optional<Item> owner = owner_of_body(rig, body);
    return owner && going.contains(*owner);
  };
  for (Index i = 0; i < rig.constraints.size(); ++i) {
    if (goes(rig.constraints[i].a) || goes(rig.constraints[i].b)) {
      going.insert({ItemKind::constraint, i});
    }
  }
  Rig rest = rig;
  for (const Item item : going) {
    with_list(rest, item.kind, [&](auto& list) { list.erase(list.begin() + item.index); });
  }
  const std::vector<std::string> groups_before = groups_of(rig);
  const std::vector<std::string> groups_after = groups_of(rest);
  for_each_collider_list(rest, [&](std::vector<std::string>& names) {
    std::erase_if(names, [&](const std::string& name) {
      return !std::ranges::binary_search(groups_after, name) &&
             (goes(name) || std::ranges::binary_search(groups_before, name));
    });
  });
  for (Strand& strand : rest.strands) {
    std::erase_if(strand.over, [&](const std::string& name) {
      return going.contains(item_named(rig, ItemKind::strand, name).value_or(Item{}));
    });
  }
  rig = std::move(rest);
}

}  // namespace flounce::editor
