#include "io/transcoder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "io/source_file.hpp"

namespace flounce {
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

Transcoder::Transcoder(Encoding from, Encoding to)
    : from_(from), converter_(iconv_open(iconv_name(to), iconv_name(from))) {
  if (reinterpret_cast<std::intptr_t>(converter_) == -1) {
    throw BadFile(fmt::format("this system's iconv cannot convert {} to {}", iconv_name(from),
                              iconv_name(to)));
  }
}

Transcoder::~Transcoder() { iconv_close(converter_); }

std::string Transcoder::operator()(std::string_view text) {
  constexpr std::size_t greatest_growth = 3;  // A half-width kana, in UTF-8.
  std::string input(text);
  std::string output(text.size() * greatest_growth, '\0');
  char* reading_at = input.data();
  char* writing_at = output.data();
  std::size_t unread = input.size();
  std::size_t room = output.size();
  while (unread > 0) {
    iconv(converter_, &reading_at, &unread, &writing_at, &room);
    if (unread > 0) {
      const std::size_t skipped = std::min(bytes_to_skip(from_, *reading_at), unread);
      reading_at += skipped;
      unread -= skipped;
      *writing_at++ = '?';
      --room;
    }
  }
  output.resize(output.size() - room);
  return output;
}

}  // namespace flounce
