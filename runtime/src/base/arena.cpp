#include "base/arena.hpp"

#include <array>
#include <memory>

#include "platform/per_thread.hpp"

namespace flounce {

std::byte* thread_scratch(std::size_t bytes) {
  struct alignas(Arena::alignment) Line : std::array<std::byte, Arena::alignment> {};
  struct Scratch {
    std::unique_ptr<Line[]> lines;
    std::size_t count = 0;
  };
  auto& [lines, count] = platform::per_thread<Scratch>();
  if (const std::size_t needed = bytes / sizeof(Line) + 1; needed > count) {
    lines = std::make_unique_for_overwrite<Line[]>(needed);
    count = needed;
  }
  return reinterpret_cast<std::byte*>(lines.get());
}

}  // namespace flounce
