#include "model/bone_words.hpp"

#include <cstdint>
#include <utility>

namespace flounce {
namespace {

/// Japanese names often hold wide Latin letters and digits, as in `左足ＩＫ`.
std::string narrowed(std::string_view name) {
  std::string narrow;
  for (std::size_t at = 0; at < name.size(); ++at) {
    // U+FF01 to U+FF5E are EF BC 81 to EF BD 9E, and stand for 0x21 to 0x7E.
    const std::string_view rest = name.substr(at);
    const int last = rest.size() > 2 ? static_cast<unsigned char>(rest[2]) : 0;
    const bool first_half = rest.starts_with("\xEF\xBC") && last > 0x80;
    if (first_half || (rest.starts_with("\xEF\xBD") && last >= 0x80 && last <= 0x9E)) {
      narrow += static_cast<char>(last - (first_half ? 0x60 : 0x20));
      at += 2;
    } else {
      narrow += name[at];
    }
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
      word += letter == Letter::upper ? static_cast<char>(name[at] - 'A' + 'a') : name[at];
    }
    const bool goes_on = letter == Letter::upper && next == Letter::upper
                             ? letter_at(name, at + 2) != Letter::lower
                             : next == letter || (letter == Letter::upper && next == Letter::lower);
    if (!goes_on && !word.empty()) {
      words.push_back(std::exchange(word, {}));
    }
  }
  return words;
}

}  // namespace flounce
