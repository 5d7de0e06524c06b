#pragma once

#include <cstddef>
#include <span>

namespace flounce {

/// Scratch memory of the calling thread, aligned for any vector and valid until its next call. The
/// characters of a crowd take turns in it, so it stays in the cache and none holds its own. It
/// allocates only to grow.
[[nodiscard]] std::byte* thread_workspace(std::size_t bytes);

/// Cuts arrays of plain values from a workspace. Given none, it only counts the bytes they need.
class Carver {
 public:
  explicit Carver(std::byte* workspace = nullptr) : workspace_(workspace) {}

  /// Their contents are whatever was left there.
  template <typename Item>
  [[nodiscard]] std::span<Item> take(std::size_t count) {
    const std::size_t start = used_;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): an item may be a pointer.
    used_ += (count * sizeof(Item) + alignment - 1) / alignment * alignment;
    return workspace_ == nullptr ? std::span<Item>()
                                 : std::span(reinterpret_cast<Item*>(workspace_ + start), count);
  }

  [[nodiscard]] std::size_t used() const { return used_; }

  static constexpr std::size_t alignment = 64;

 private:
  std::byte* workspace_;
  std::size_t used_ = 0;
};

}  // namespace flounce
