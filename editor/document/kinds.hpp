#pragma once

#include <array>
#include <optional>

#include "document/item.hpp"
#include "flounce/blueprint.hpp"

// The kinds of part that a rig lists. A new kind takes a row of `listed_kinds` and a line of
// `with_list`; the outliner, the inspector, the problems and the commands then know it. The
// compiler asks for the rest: its icon and its mirror image.
namespace flounce::editor {

struct ListedKind {
  ItemKind kind;
  const char* key;  ///< Of its list in JSON.
  const char* one;  ///< As a title.
  const char* many;
  std::optional<PartKind> runs_as;  ///< Nothing for shorthand, which runs as many parts.
};

/// In the order of a file.
inline constexpr std::array<ListedKind, 6> listed_kinds{{
    {ItemKind::body, "bodies", "Body", "Bodies", PartKind::body},
    {ItemKind::constraint, "constraints", "Constraint", "Constraints", PartKind::constraint},
    {ItemKind::body_chain, "bodyChains", "Chain", "Chains", std::nullopt},
    {ItemKind::strand, "strands", "Strand", "Strands", PartKind::strand},
    {ItemKind::tissue, "tissues", "Tissue", "Tissues", PartKind::tissue},
    {ItemKind::cloth, "cloths", "Cloth", "Cloths", PartKind::cloth},
}};

/// Null for a kind that the rig does not list.
[[nodiscard]] constexpr const ListedKind* listing_of(ItemKind kind) {
  for (const ListedKind& listed : listed_kinds) {
    if (listed.kind == kind) {
      return &listed;
    }
  }
  return nullptr;
}

/// Calls `visit` with the rig's list of that kind, if it has one.
template <typename MaybeConstRig, typename Visit>
void with_list(MaybeConstRig& rig, ItemKind kind, Visit visit) {
  switch (kind) {
    case ItemKind::body:
      return visit(rig.bodies);
    case ItemKind::constraint:
      return visit(rig.constraints);
    case ItemKind::body_chain:
      return visit(rig.body_chains);
    case ItemKind::strand:
      return visit(rig.strands);
    case ItemKind::tissue:
      return visit(rig.tissues);
    case ItemKind::cloth:
      return visit(rig.cloths);
    case ItemKind::bone:
    case ItemKind::settings:
    case ItemKind::environment:
    case ItemKind::path:
    case ItemKind::path_point:
      return;
  }
}

/// Calls `visit` with each entry of each of the rig's lists, and its item.
template <typename MaybeConstRig, typename Visit>
void for_each_entry(MaybeConstRig& rig, Visit visit) {
  for (const ListedKind& listed : listed_kinds) {
    with_list(rig, listed.kind, [&](auto& list) {
      for (Index i = 0; i < list.size(); ++i) {
        visit(list[i], Item{listed.kind, i});
      }
    });
  }
}

/// A part that may name the bodies and groups that it hits.
template <typename Value>
concept NamesColliders = requires(Value value) { value.colliders; };

/// A part that chooses its bones by `roots` or `chains`.
template <typename Value>
concept ChoosesBones = requires(Value value) { value.roots, value.chains; };

/// Calls `visit` with each list of colliders that a part of the rig gives.
template <typename Visit>
void for_each_collider_list(Rig& rig, Visit visit) {
  for_each_entry(rig, [&]<typename Value>(Value& entry, Item) {
    if constexpr (NamesColliders<Value>) {
      if (entry.colliders) {
        visit(*entry.colliders);
      }
    }
  });
}

}  // namespace flounce::editor
