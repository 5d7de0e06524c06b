#pragma once

#include <cstddef>

namespace flounce::testing {

/// How often this thread has called operator new. A test that uses it gets a counting operator.
std::size_t allocation_count();

}  // namespace flounce::testing
