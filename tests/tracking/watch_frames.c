// Linked into the live sample host, this names each frame in which its thread has allocated.
#include <flounce/flounce.h>
#include <stdio.h>

#include "count_malloc.h"

// NOLINTBEGIN: the linker's --wrap chooses these names.
FlounceStatus __real_flounce_share_colliders(FlounceCharacter* const* characters, size_t count);

FlounceStatus __wrap_flounce_share_colliders(FlounceCharacter* const* characters, size_t count) {
  static int frame;
  static size_t before;
  if (thread_allocations() != before) {
    fprintf(stderr, "allocated before frame %d\n", frame);
  }
  ++frame;
  before = thread_allocations();
  return __real_flounce_share_colliders(characters, count);
}
// NOLINTEND
