#pragma once

// Touch: props with handles, collision groups, characters that feel one another, and several hands.
// The rules are in flounce.h. All of it is from API level 4.

#include "flounce/c/world.h"

/// Props that come, go, move and change while characters run. Characters read it in their updates,
/// on any threads, so change it only between those.
typedef struct FlouncePropSet FlouncePropSet;

/// Names a prop of a set. Once that is removed it names none, and is FLOUNCE_NOT_FOUND.
typedef struct FlouncePropHandle {
  uint32_t index;  ///< As a FlouncePart has it, in contacts and debug shapes.
  uint32_t generation;
} FlouncePropHandle;

FLOUNCE_API FlounceStatus flounce_prop_set_create(FlouncePropSet** set);
FLOUNCE_API void flounce_prop_set_destroy(FlouncePropSet* set);

/// \name A place with a rotation of all zeros is unturned.
/// \{
FLOUNCE_API FlounceStatus flounce_prop_set_add(FlouncePropSet* set, const FlounceProp* prop,
                                               const FlounceWorldTransform* place,
                                               FlouncePropHandle* handle);
/// It sweeps there in the next update.
FLOUNCE_API FlounceStatus flounce_prop_set_move(FlouncePropSet* set, FlouncePropHandle handle,
                                                const FlounceWorldTransform* place);
/// It is there at once, and hits nothing on the way.
FLOUNCE_API FlounceStatus flounce_prop_set_teleport(FlouncePropSet* set, FlouncePropHandle handle,
                                                    const FlounceWorldTransform* place);
/// \}

/// Gives it another shape, size, name or groups.
FLOUNCE_API FlounceStatus flounce_prop_set_change(FlouncePropSet* set, FlouncePropHandle handle,
                                                  const FlounceProp* prop);
FLOUNCE_API FlounceStatus flounce_prop_set_remove(FlouncePropSet* set, FlouncePropHandle handle);

/// In place of flounce_character_set_props, follows a set as it changes. Frames then have no props.
FLOUNCE_API FlounceStatus flounce_character_share_prop_set(FlounceCharacter* character,
                                                           const FlouncePropSet* set);

/// \name Collision groups
/// \{
/// With flounce_whole: it meets only the props, and the other characters, that are in one of these
/// groups. A part narrows that for itself, and a body for those that hang from it too.
FLOUNCE_API FlounceStatus flounce_character_set_prop_mask(FlounceCharacter* character,
                                                          FlouncePart part, FlounceGroups mask);
FLOUNCE_API FlounceStatus flounce_character_get_prop_mask(const FlounceCharacter* character,
                                                          FlouncePart part, FlounceGroups* mask);
/// The groups that its own colliders are in, for other characters. With 0 nobody feels it.
FLOUNCE_API FlounceStatus flounce_character_set_collider_groups(FlounceCharacter* character,
                                                                FlounceGroups groups);
FLOUNCE_API FlounceStatus flounce_character_get_collider_groups(const FlounceCharacter* character,
                                                                FlounceGroups* groups);
/// \}

/// Lets the characters feel one another in their next update: call it before each frame's. Each one
/// meets the kinematic bodies of those near it as props, where they were last shown, and pushes
/// nothing back. It allocates only when a character has more about it than ever before.
FLOUNCE_API FlounceStatus flounce_share_colliders(FlounceCharacter* const* characters,
                                                  size_t count);

enum { FLOUNCE_MAX_HANDS = 8, FLOUNCE_MAX_POSES = 16 };

/// \name Several hands. flounce_character_grab, _drag and _release are these with hand 0.
/// \{
/// It takes up a pose of that part within 10 cm.
FLOUNCE_API FlounceStatus flounce_character_grab_with(FlounceCharacter* character, uint32_t hand,
                                                      FlouncePart part, const FlouncePoint* point);
FLOUNCE_API FlounceStatus flounce_character_drag_with(FlounceCharacter* character, uint32_t hand,
                                                      const FlouncePoint* target);
FLOUNCE_API FlounceStatus flounce_character_release_with(FlounceCharacter* character,
                                                         uint32_t hand);
/// Frees the hand, and leaves the point where it is on the bone that the part hangs from. An empty
/// hand, or one pose too many, is FLOUNCE_BAD_INPUT.
FLOUNCE_API FlounceStatus flounce_character_leave_posed(FlounceCharacter* character, uint32_t hand);
/// Lets go of every pose of a part.
FLOUNCE_API FlounceStatus flounce_character_unpose(FlounceCharacter* character, FlouncePart part);
/// \}
