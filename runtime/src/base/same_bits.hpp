#pragma once

#include <cstdint>
#include <cstring>
#include <utility>

namespace flounce {

/// Most bones of a pose hold still, and this is the quickest way to tell. It goes word by word,
/// since in WebAssembly memcmp is always a call.
template <typename Value>
bool same_bits(const Value& first, const Value& second) {
  using Word = std::conditional_t<sizeof(Value) % 8 == 0, std::uint64_t, std::uint32_t>;
  static_assert(sizeof(Value) % sizeof(Word) == 0);
  const auto word_of = [](const Value& value, std::size_t index) {
    Word word = 0;
    std::memcpy(&word, reinterpret_cast<const char*>(&value) + index * sizeof word, sizeof word);
    return word;
  };
  return [&]<std::size_t... index>(std::index_sequence<index...>) {
    return ((word_of(first, index) ^ word_of(second, index)) | ...) == 0;
  }(std::make_index_sequence<sizeof(Value) / sizeof(Word)>());
}

}  // namespace flounce
