#pragma once

#include <stddef.h>

// How often anything has allocated. A program that uses these gets a counting malloc.
size_t process_allocations(void);
size_t thread_allocations(void);
