#pragma once

#include <hwy/cache_control.h>

#include <atomic>
#include <span>

namespace flounce {

/// Starts to load some arrays into the cache. Their misses then overlap, where code that met them
/// one by one would wait for each.
template <typename... Arrays>
void prefetch(const Arrays&... arrays) {
  constexpr std::size_t cache_line = 64;
  for (const std::span<const std::byte> bytes :
       {std::span<const std::byte>(std::as_bytes(std::span(arrays)))...}) {
    for (std::size_t offset = 0; offset < bytes.size(); offset += cache_line) {
      hwy::Prefetch(&bytes[offset]);
    }
  }
  // GCC drops a call whose only effect is to prefetch.
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

}  // namespace flounce
