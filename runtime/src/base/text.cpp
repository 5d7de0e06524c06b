#include "base/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/core.h>
#include <utf8.h>

#include <iterator>

namespace flounce {
namespace {

/// Moves each letter of the alphabet that starts at `from` to the one that starts at `to`.
std::string with_case(std::string_view text, char from, char to) {
  std::string changed(text);
  for (char& letter : changed) {
    letter = letter >= from && letter <= from + ('z' - 'a') ? static_cast<char>(letter - from + to)
                                                            : letter;
  }
  return changed;
}

}  // namespace

std::string in_quotes(std::string_view text) { return fmt::format("\"{}\"", text); }

std::string to_text(double number) { return fmt::format("{:g}", number); }

std::optional<double> parse_number(std::string_view text) {
  double number = 0.0;
  const auto [stop, fault] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_whole = fault != std::errc::invalid_argument && stop == text.data() + text.size();
  return is_whole ? std::optional(number) : std::nullopt;
}

double widen(float number) {
  const double wide = parse_number(fmt::format("{}", number)).value_or(number);
  // Rounding twice, to double and then to float, can land on a neighbour.
  return static_cast<float>(wide) == number ? wide : static_cast<double>(number);
}

std::string indexed(std::string_view list, std::size_t index) {
  return fmt::format("{}[{}]", list, index);
}

std::string lower_case(std::string_view text) { return with_case(text, 'A', 'a'); }
std::string upper_case(std::string_view text) { return with_case(text, 'a', 'A'); }

std::string valid_utf8(std::string_view text) {
  std::string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
  return valid;
}

std::filesystem::path from_utf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

std::string to_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace flounce
