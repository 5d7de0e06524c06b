#pragma once

#include <vector>

#include "character/props.hpp"

namespace flounce {

/// One character's side of share_colliders.
struct Exchange {
  /// A character of the list, by the bounds of its colliders.
  struct Entry {
    Character* character = nullptr;
    const void* wearer = nullptr;  ///< Its outermost wearer, or itself.
    Index index = 0;
    Sphere bounds;
  };

  PropGroups groups = character_group;
  bool is_fresh = false;     ///< No time has passed since it was given its guests.
  std::vector<Guest> shown;  ///< Its own colliders, in the world.

  // Scratch, for a list that begins with this character.
  std::vector<Entry> entries;
  std::vector<const Entry*> near;
};

}  // namespace flounce
