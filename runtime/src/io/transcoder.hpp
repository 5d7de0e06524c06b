#pragma once

#include <iconv.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace flounce {

enum class Encoding : std::uint8_t { utf8, utf16, shift_jis };

/// Converts text as Windows does: what is broken, or has no counterpart, becomes a question mark.
class Transcoder {
 public:
  /// Not to UTF-16. Throws BadFile if the system lacks either encoding.
  Transcoder(Encoding from, Encoding to);
  Transcoder(const Transcoder&) = delete;
  Transcoder& operator=(const Transcoder&) = delete;
  ~Transcoder();

  [[nodiscard]] std::string operator()(std::string_view text);

 private:
  Encoding from_;
  iconv_t converter_;
};

}  // namespace flounce
