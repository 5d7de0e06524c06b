#pragma once

#include <cstddef>
#include <span>

namespace flounce {

/// Scratch memory of the calling thread, aligned for any vector and valid until its next call. The
/// characters of a crowd take turns in it, so it stays in the cache and none holds its own. It
/// allocates only to grow.
[[nodiscard]] std::byte* thread_scratch(std::size_t bytes);

/// A bump allocator of arrays of plain values. Given no memory, it only counts the bytes they need.
class Arena {
 public:
  explicit Arena(std::byte* memory = nullptr) : memory_(memory) {}

  /// Their contents are whatever was left there.
  template <typename Item>
  [[nodiscard]] std::span<Item> take(std::size_t count) {
    const std::size_t start = used_;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): an item may be a pointer.
    used_ += (count * sizeof(Item) + alignment - 1) / alignment * alignment;
    return memory_ == nullptr ? std::span<Item>()
                              : std::span(reinterpret_cast<Item*>(memory_ + start), count);
  }

  [[nodiscard]] std::size_t used() const { return used_; }

  static constexpr std::size_t alignment = 64;

 private:
  std::byte* memory_;
  std::size_t used_ = 0;
};

}  // namespace flounce
