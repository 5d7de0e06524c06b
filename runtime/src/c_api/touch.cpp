// Prop sets, collision groups, shared colliders and grabs.
#include <fmt/core.h>

#include "c_api/handles.hpp"

struct FlouncePropSet {
  flounce::PropSet set;
};

namespace flounce::c_api {
namespace {

static_assert(FLOUNCE_MAX_HANDS == max_hands && FLOUNCE_MAX_POSES == max_poses);
static_assert(FLOUNCE_GROUP_WORLD == world_group && FLOUNCE_GROUP_CHARACTERS == character_group &&
              FLOUNCE_ALL_GROUPS == all_groups);

WorldTransform to_place(const FlounceWorldTransform* given) {
  const WorldTransform place = twin(need(given, "place"));
  require_finite(is_finite(place.position) && is_finite(place.rotation), "place");
  return or_unturned(place);
}

PropHandle existing_prop(const PropSet& set, FlouncePropHandle given) {
  const PropHandle handle{given.index, given.generation};
  if (set.find(handle) == nullptr) {
    refuse(FLOUNCE_NOT_FOUND, "the handle names no prop; it may have been removed");
  }
  return handle;
}

FlounceStatus put(FlouncePropSet* set, const char* function, FlouncePropHandle handle,
                  const FlounceWorldTransform* given,
                  bool (PropSet::*change)(PropHandle, const WorldTransform&)) {
  return call(function, [&] {
    PropSet& props = need(set, "set").set;
    const WorldTransform place = to_place(given);
    if (!(props.*change)(existing_prop(props, handle), place)) {
      refuse(FLOUNCE_BAD_INPUT, "place->rotation is too small to be one");
    }
  });
}

Index existing_hand(std::uint32_t hand) {
  require_index(hand, max_hands, "hand");
  return hand;
}

void grab(Character& character, Index hand, FlouncePart part, const FlouncePoint* point) {
  character.release(hand);
  const Part held = existing_part(character.blueprint(), part);
  if (!character.grab(held, finite(point, "point"), hand)) {
    refuse_immovable(character, held);
  }
}

}  // namespace
}  // namespace flounce::c_api

using namespace flounce;
using namespace flounce::c_api;

FlounceStatus flounce_prop_set_create(FlouncePropSet** set) {
  return call(__func__, [&] {
    FlouncePropSet*& made = new_handle(set, "set");
    made = new FlouncePropSet;
  });
}

void flounce_prop_set_destroy(FlouncePropSet* set) { delete set; }

FlounceStatus flounce_prop_set_add(FlouncePropSet* set, const FlounceProp* prop,
                                   const FlounceWorldTransform* place, FlouncePropHandle* handle) {
  return call(__func__, [&] {
    PropSet& props = need(set, "set").set;
    FlouncePropHandle& given = need(handle, "handle");
    const PropHandle added = take(props.add(to_prop(read_struct(prop, "prop")), to_place(place)));
    given = {added.index, added.generation};
  });
}

FlounceStatus flounce_prop_set_move(FlouncePropSet* set, FlouncePropHandle handle,
                                    const FlounceWorldTransform* place) {
  return put(set, __func__, handle, place, &PropSet::move);
}

FlounceStatus flounce_prop_set_teleport(FlouncePropSet* set, FlouncePropHandle handle,
                                        const FlounceWorldTransform* place) {
  return put(set, __func__, handle, place, &PropSet::teleport);
}

FlounceStatus flounce_prop_set_change(FlouncePropSet* set, FlouncePropHandle handle,
                                      const FlounceProp* prop) {
  return call(__func__, [&] {
    PropSet& props = need(set, "set").set;
    const Prop value = to_prop(read_struct(prop, "prop"));
    require_no_errors(props.set(existing_prop(props, handle), value));
  });
}

FlounceStatus flounce_prop_set_remove(FlouncePropSet* set, FlouncePropHandle handle) {
  return call(__func__, [&] {
    PropSet& props = need(set, "set").set;
    props.remove(existing_prop(props, handle));
  });
}

FlounceStatus flounce_character_share_prop_set(FlounceCharacter* character,
                                               const FlouncePropSet* set) {
  return call_on(character, __func__, [&](Character& self) {
    self.share_props(need(set, "set").set);
    character->prop_places.clear();
  });
}

FlounceStatus flounce_character_set_prop_mask(FlounceCharacter* character, FlouncePart part,
                                              FlounceGroups mask) {
  return call_on(character, __func__, [&](Character& self) {
    if (part.kind == FLOUNCE_PART_NONE) {
      self.set_prop_mask(mask);
    } else if (const Part own = existing_part(self.blueprint(), part);
               !self.set_prop_mask(own, mask)) {
      refuse(FLOUNCE_BAD_INPUT, describe(self, own) + " meets no props");
    }
  });
}

FlounceStatus flounce_character_get_prop_mask(const FlounceCharacter* character, FlouncePart part,
                                              FlounceGroups* mask) {
  return call_on(character, __func__, [&](const Character& self) {
    need(mask, "mask") = part.kind == FLOUNCE_PART_NONE
                             ? self.prop_mask()
                             : self.prop_mask(existing_part(self.blueprint(), part));
  });
}

FlounceStatus flounce_character_set_collider_groups(FlounceCharacter* character,
                                                    FlounceGroups groups) {
  return call_on(character, __func__, [&](Character& self) { self.set_collider_groups(groups); });
}

FlounceStatus flounce_character_get_collider_groups(const FlounceCharacter* character,
                                                    FlounceGroups* groups) {
  return call_on(character, __func__,
                 [&](const Character& self) { need(groups, "groups") = self.collider_groups(); });
}

FlounceStatus flounce_share_colliders(FlounceCharacter* const* characters, size_t count) {
  return call(__func__, [&] {
    const std::span handles = need(characters, count, "characters");
    if (handles.empty()) {
      return;
    }
    std::vector<Character*>& sharers = need(handles.front(), "a character").collider_sharers;
    sharers.clear();
    for (FlounceCharacter* handle : handles) {
      sharers.push_back(&character_in(handle, "a character"));
    }
    share_colliders(sharers);
  });
}

FlounceStatus flounce_character_grab(FlounceCharacter* character, FlouncePart part,
                                     const FlouncePoint* point) {
  return call_on(character, __func__, [&](Character& self) { grab(self, 0, part, point); });
}

FlounceStatus flounce_character_grab_with(FlounceCharacter* character, uint32_t hand,
                                          FlouncePart part, const FlouncePoint* point) {
  return call_on(character, __func__,
                 [&](Character& self) { grab(self, existing_hand(hand), part, point); });
}

FlounceStatus flounce_character_drag(FlounceCharacter* character, const FlouncePoint* target) {
  return call_on(character, __func__,
                 [&](Character& self) { self.drag(finite(target, "target")); });
}

FlounceStatus flounce_character_drag_with(FlounceCharacter* character, uint32_t hand,
                                          const FlouncePoint* target) {
  return call_on(character, __func__, [&](Character& self) {
    self.drag(finite(target, "target"), existing_hand(hand));
  });
}

FlounceStatus flounce_character_release(FlounceCharacter* character) {
  return call_on(character, __func__, [](Character& self) { self.release(); });
}

FlounceStatus flounce_character_release_with(FlounceCharacter* character, uint32_t hand) {
  return call_on(character, __func__, [&](Character& self) { self.release(existing_hand(hand)); });
}

FlounceStatus flounce_character_leave_posed(FlounceCharacter* character, uint32_t hand) {
  return call_on(character, __func__, [&](Character& self) {
    if (!self.leave_posed(existing_hand(hand))) {
      refuse(FLOUNCE_BAD_INPUT,
             fmt::format("hand {} holds nothing, or there are {} poses already", hand, max_poses));
    }
  });
}

FlounceStatus flounce_character_unpose(FlounceCharacter* character, FlouncePart part) {
  return call_on(character, __func__,
                 [&](Character& self) { self.unpose(existing_part(self.blueprint(), part)); });
}
