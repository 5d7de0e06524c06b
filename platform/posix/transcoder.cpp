#include "platform/transcoder.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <system_error>

namespace flounce::platform {
namespace {

const char* iconv_name(Encoding encoding) {
  constexpr std::array names{"UTF-8", "UTF-16LE", "CP932"};  // CP932 is Windows' Shift-JIS.
  return names.at(static_cast<std::size_t>(encoding));
}

std::size_t bytes_to_skip(Encoding encoding, char first) {
  if (encoding == Encoding::utf8) {
    return std::clamp(std::countl_one(static_cast<unsigned char>(first)), 1, 4);
  }
  return encoding == Encoding::utf16 ? 2 : 1;
}

}  // namespace

std::string transcode(std::string_view text, Encoding from, Encoding to) {
  std::string input(text);
  std::string output(text.size() * greatest_growth, '\0');
  iconv_t converter = iconv_open(iconv_name(to), iconv_name(from));
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw std::system_error(errno, std::generic_category(),
                            std::string("this system's iconv cannot convert ") + iconv_name(from) +
                                " to " + iconv_name(to));
  }
  char* reading_at = input.data();
  char* writing_at = output.data();
  std::size_t unread = input.size();
  std::size_t room = output.size();
  while (unread > 0) {
    iconv(converter, &reading_at, &unread, &writing_at, &room);
    if (unread > 0) {
      const std::size_t skipped = std::min(bytes_to_skip(from, *reading_at), unread);
      reading_at += skipped;
      unread -= skipped;
      *writing_at++ = '?';
      --room;
    }
  }
  iconv_close(converter);
  output.resize(output.size() - room);
  return output;
}

}  // namespace flounce::platform
