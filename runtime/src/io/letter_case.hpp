#pragma once

#include <filesystem>
#include <string>

#include "base/text.hpp"

namespace flounce {

/// With its ASCII letters in lower case, whatever the locale.
[[nodiscard]] inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return lower;
}

[[nodiscard]] inline std::string lower_case_name(const std::filesystem::path& file) {
  return lower_case(to_utf8(file.filename()));
}

}  // namespace flounce
