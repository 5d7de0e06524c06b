#include "count_malloc.h"

#include <stdatomic.h>

static atomic_size_t in_process;
static _Thread_local size_t in_thread;

size_t process_allocations(void) { return in_process; }
size_t thread_allocations(void) { return in_thread; }

static void* counted(void* memory) {
  ++in_process;
  ++in_thread;
  return memory;
}

// NOLINTBEGIN: these take the place of glibc's own, under its names.
void* __libc_malloc(size_t);
void* __libc_calloc(size_t, size_t);
void* __libc_realloc(void*, size_t);
void* __libc_memalign(size_t, size_t);
void* malloc(size_t size) { return counted(__libc_malloc(size)); }
void* calloc(size_t count, size_t size) { return counted(__libc_calloc(count, size)); }
void* realloc(void* old, size_t size) { return counted(__libc_realloc(old, size)); }
void* aligned_alloc(size_t to, size_t size) { return counted(__libc_memalign(to, size)); }
// NOLINTEND
