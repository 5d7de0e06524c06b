#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace flounce::platform {

enum class Encoding : std::uint8_t { utf8, utf16, shift_jis };

/// Converts text, though not to UTF-16. What is broken, or has no counterpart, becomes a question
/// mark or U+FFFD. Throws std::system_error if the system lacks either encoding.
[[nodiscard]] std::string transcode(std::string_view text, Encoding from, Encoding to);

/// The most bytes that one can become: a half-width kana takes three in UTF-8.
inline constexpr std::size_t greatest_growth = 3;

}  // namespace flounce::platform
