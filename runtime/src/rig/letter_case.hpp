#pragma once

#include <filesystem>
#include <string>

#include "base/text.hpp"

namespace flounce {

/// The file's name with its ASCII letters in lower case, whatever the locale.
[[nodiscard]] inline std::string lower_case_name(const std::filesystem::path& file) {
  std::string name = to_utf8(file.filename());
  for (char& letter : name) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return name;
}

}  // namespace flounce
