#include "model/bone_words.hpp"

#include <utf8.h>

#include <cstdint>
#include <iterator>
#include <utility>

#include "base/text.hpp"

namespace flounce {
namespace {

/// Japanese names often hold wide Latin letters and digits, as in `左足ＩＫ`.
std::string narrowed(std::string_view name) {
  constexpr std::uint32_t first_wide = 0xFF01;  // U+FF01 to U+FF5E stand for ! to ~.
  constexpr std::uint32_t last_wide = 0xFF5E;
  const std::string text = valid_utf8(name);
  std::string narrow;
  for (auto at = text.begin(); at != text.end();) {
    const std::uint32_t code = utf8::next(at, text.end());
    utf8::append(code >= first_wide && code <= last_wide ? code - first_wide + '!' : code,
                 std::back_inserter(narrow));
  }
  return narrow;
}

enum class Letter : std::uint8_t { none, lower, upper, other_script };

Letter letter_at(std::string_view text, std::size_t at) {
  const auto code = static_cast<unsigned char>(at < text.size() ? text[at] : ' ');
  if (code >= 0x80) {
    return Letter::other_script;
  }
  if (code >= 'a' && code <= 'z') {
    return Letter::lower;
  }
  return code >= 'A' && code <= 'Z' ? Letter::upper : Letter::none;
}

}  // namespace

std::vector<std::string> split_bone_name(std::string_view whole_name) {
  const std::string name = narrowed(whole_name.substr(whole_name.find_last_of(":|") + 1));
  std::vector<std::string> words;
  std::string word;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const Letter letter = letter_at(name, at);
    const Letter next = letter_at(name, at + 1);
    if (letter != Letter::none) {
      word += name[at];
    }
    const bool goes_on = letter == Letter::upper && next == Letter::upper
                             ? letter_at(name, at + 2) != Letter::lower
                             : next == letter || (letter == Letter::upper && next == Letter::lower);
    if (!goes_on && !word.empty()) {
      words.push_back(lower_case(std::exchange(word, {})));
    }
  }
  return words;
}

}  // namespace flounce
