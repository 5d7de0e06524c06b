#pragma once

// Flounce's C API: C99, in the shared library libflounce. These rules hold for every declaration.
//
// Units. Metres, kilograms and seconds; right-handed, Y up. Text and paths are UTF-8.
//
// Errors. A function that can fail returns a FlounceStatus, and flounce_last_error says why. It
// then changes nothing and writes nothing, but for a list's count, and null for a new handle. A
// pointer may be null only where that is stated, or where its count is 0. Nothing throws.
//
// Ownership. Arguments are copied and never kept. A handle that a function gives as non-const is
// yours to destroy, in any order: each keeps alive what it needs. Destroying null does nothing.
// Pointers that the library gives are its own, and last as long as the handle that they came from
// unless a shorter time is stated.
//
// Threads. Models, clips, blueprints, outfits and props never change, so any threads may share
// them. A character or a pose track is for one thread at a time, in functions that take it as const
// too. Other handles say which they are.
//
// Lists. Output of varying length goes to `(items, capacity, count)`. The number of items is stored
// in `*count`, which may be null. Null items with a capacity of 0 ask for that number alone. Too
// small a capacity is FLOUNCE_SHORT_BUFFER.
//
// Structs. One that begins with `size` may grow at its end in a later version. Fill it with zeros,
// which mean the defaults, and set `size` to its sizeof, whether it is for input or for output. In
// an array the first item's `size` is the stride, and the others' are not read. Fields that your
// struct lacks take their defaults. Fields that the library lacks are cleared in output, and must
// be zero in input. Structs with no `size` never change. A list of constants may grow.

#include "flounce/c/base.h"
#include "flounce/c/blueprint.h"
#include "flounce/c/character.h"
#include "flounce/c/clipping.h"
#include "flounce/c/controls.h"
#include "flounce/c/export.h"
#include "flounce/c/model.h"
#include "flounce/c/outfits.h"
#include "flounce/c/readings.h"
#include "flounce/c/touch.h"
#include "flounce/c/tracking.h"
#include "flounce/c/world.h"
