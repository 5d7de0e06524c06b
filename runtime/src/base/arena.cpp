#include "base/arena.hpp"

#include <array>
#include <memory>

namespace flounce {

std::byte* thread_scratch(std::size_t bytes) {
  struct alignas(Arena::alignment) Line : std::array<std::byte, Arena::alignment> {};
  thread_local std::unique_ptr<Line[]> lines;
  thread_local std::size_t count = 0;
  if (const std::size_t needed = bytes / sizeof(Line) + 1; needed > count) {
    lines = std::make_unique_for_overwrite<Line[]>(needed);
    count = needed;
  }
  return reinterpret_cast<std::byte*>(lines.get());
}

}  // namespace flounce
