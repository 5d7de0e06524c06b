#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "c_api/call.hpp"

// The caller's structs and buffers. A struct that begins with `size` may be shorter or longer than
// ours, so it is only ever reached as bytes.
namespace flounce::c_api {

template <typename Struct>
concept Growable = std::is_same_v<decltype(Struct::size), std::uint32_t>;

/// The size that a struct declares. One that no version could have was never set.
[[nodiscard]] inline std::uint32_t size_of(const void* first, const char* name) {
  constexpr std::uint32_t largest = 4096;
  std::uint32_t size = 0;
  std::memcpy(&size, &need(static_cast<const std::byte*>(first), name), sizeof size);
  if (size == 0 || size > largest || size % sizeof size != 0) {
    refuse(FLOUNCE_BAD_SIZE,
           fmt::format("{}->size is {}; set it to the struct's sizeof", name, size));
  }
  return size;
}

/// An item of an array, or with no index a struct on its own.
template <Growable Struct>
[[nodiscard]] Struct read_struct(const Struct* first, const char* name, std::size_t index = 0) {
  const std::size_t size = size_of(first, name);
  const std::span bytes(reinterpret_cast<const std::byte*>(first) + index * size, size);
  const std::size_t known = std::min(size, sizeof(Struct));
  if (std::ranges::any_of(bytes.subspan(known),
                          [](std::byte each) { return each != std::byte{}; })) {
    refuse(FLOUNCE_UNSUPPORTED,
           std::string(name) + " sets a field that this version of Flounce does not know");
  }
  Struct value{};
  std::memcpy(&value, bytes.data(), known);
  return value;
}

template <Growable Struct>
void write_struct(Struct value, Struct* first, const char* name, std::size_t index = 0) {
  value.size = size_of(first, name);
  std::byte* bytes = reinterpret_cast<std::byte*>(first) + index * value.size;
  std::memset(bytes, 0, value.size);
  std::memcpy(bytes, &value, std::min<std::size_t>(value.size, sizeof value));
}

/// The three arguments that take a list.
template <typename Item>
struct Output {
  Item* items;
  std::size_t capacity;
  std::size_t* count;

  /// Gives the count. False if there is nothing to write, or only the count was asked for.
  [[nodiscard]] bool make_room(std::size_t needed) const {
    if (items == nullptr && (capacity > 0 || count == nullptr)) {
      refuse_null("the buffer");
    }
    if (count != nullptr) {
      *count = needed;
    }
    if (items != nullptr && capacity < needed) {
      refuse(FLOUNCE_SHORT_BUFFER,
             fmt::format("the buffer has room for {}, and needs it for {}", capacity, needed));
    }
    return items != nullptr && needed > 0;
  }

  /// Likewise, and gives the items to write. They must not be growable.
  [[nodiscard]] std::span<Item> room_for(std::size_t needed) const {
    return {items, make_room(needed) ? needed : 0};
  }

  /// Writes `make(i)` for each i below `needed`.
  template <typename Make>
  void fill(std::size_t needed, const Make& make) const {
    if (!make_room(needed)) {
      return;
    }
    for (std::size_t i = 0; i < needed; ++i) {
      if constexpr (Growable<Item>) {
        write_struct<Item>(make(i), items, "buffer", i);
      } else {
        items[i] = make(i);
      }
    }
  }

  template <typename Range, typename Convert>
  void convert(const Range& source, const Convert& to_item) const {
    fill(source.size(), [&](std::size_t i) { return to_item(source[i]); });
  }

  void copy(std::span<const Item> source) const {
    if (make_room(source.size())) {
      std::ranges::copy(source, items);
    }
  }
};

template <typename Item>
Output(Item*, std::size_t, std::size_t*) -> Output<Item>;

}  // namespace flounce::c_api
