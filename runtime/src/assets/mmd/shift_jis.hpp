#pragma once

#include "platform/transcoder.hpp"

// The names in PMD and VMD files.
namespace flounce {

[[nodiscard]] inline std::string from_shift_jis(std::string_view bytes) {
  return platform::transcode(bytes, platform::Encoding::shift_jis, platform::Encoding::utf8);
}

[[nodiscard]] inline std::string to_shift_jis(std::string_view text) {
  return platform::transcode(text, platform::Encoding::utf8, platform::Encoding::shift_jis);
}

}  // namespace flounce
