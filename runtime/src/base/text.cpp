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

double widen(float number) {
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  double wide = 0.0;
  std::from_chars(digits.data(), end, wide);
  // Rounding twice, to double and then to float, can land on a neighbour.
  return static_cast<float>(wide) == number ? wide : static_cast<double>(number);
}

std::string indexed(std::string_view list, std::size_t index) {
  return std::string(list) + '[' + std::to_string(index) + ']';
}

std::string to_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace flounce
