#include "base/text.hpp"

#include <array>
#include <charconv>

namespace flounce {

std::string in_quotes(std::string_view text) { return '"' + std::string(text) + '"'; }

std::string to_text(double number) {
  std::array<char, 32> digits{};
  const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                     std::chars_format::general, 6);
  return {digits.data(), written.ptr};
}

std::string indexed(std::string_view list, std::size_t index) {
  return std::string(list) + '[' + std::to_string(index) + ']';
}

std::string to_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace flounce
