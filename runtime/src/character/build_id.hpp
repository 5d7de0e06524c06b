#pragma once

#include <cstdint>

namespace flounce {

/// Changes with the runtime's sources and with the compiler. The build generates its definition.
extern const std::uint64_t build_id;

}  // namespace flounce
