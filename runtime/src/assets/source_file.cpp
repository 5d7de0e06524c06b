#include "assets/source_file.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <fstream>

namespace flounce {
namespace {

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const unsigned tail_bytes = code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3);
  text += static_cast<char>((0xFF80U >> tail_bytes) | (code >> (6 * tail_bytes)));
  for (unsigned left = tail_bytes; left-- > 0;) {
    text += static_cast<char>(0x80U | ((code >> (6 * left)) & 0x3FU));
  }
}

std::string from_utf16(std::string_view bytes, bool little_endian) {
  const auto unit_at = [&](std::size_t at) {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return static_cast<char32_t>(little_endian ? first + 256 * second : 256 * first + second);
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit_at(at);
    if (code >= 0xD800 && code < 0xDC00 && at + 3 < bytes.size()) {
      at += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10U) + (unit_at(at) & 0x3FFU);
    }
    append_utf8(text, code);
  }
  return text;
}

bool is_utf8(std::string_view text) {
  int owed = 0;
  for (const char letter : text) {
    const int ones = std::countl_one(static_cast<unsigned char>(letter));
    if ((owed > 0) != (ones == 1) || ones > 4) {
      return false;
    }
    owed = owed > 0 ? owed - 1 : std::max(ones - 1, 0);
  }
  return owed == 0;
}

}  // namespace

std::string read_bytes(const std::filesystem::path& file) {
  std::error_code fault;
  const std::filesystem::file_status status = std::filesystem::status(file, fault);
  if (status.type() == std::filesystem::file_type::not_found) {
    throw BadFile("no such file");
  }
  if (std::filesystem::is_directory(status)) {
    throw BadFile("this is a folder, not a file");
  }
  const std::uintmax_t size = std::filesystem::file_size(file, fault);
  if (fault) {
    throw BadFile("the file cannot be read: " + fault.message());
  }
  if (size == 0) {
    throw BadFile("the file is empty");
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary)
           .read(bytes.data(), static_cast<std::streamsize>(size))) {
    throw BadFile("the file cannot be read");
  }
  return bytes;
}

std::string without_encoding_marks(std::string bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) {
    return bytes.substr(3);
  }
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    return from_utf16(std::string_view(bytes).substr(2), bytes[0] == '\xFF');
  }
  return bytes;
}

std::string name_as_utf8(std::string_view name) {
  if (is_utf8(name)) {
    return std::string(name);
  }
  std::string text;
  for (const char letter : name) {
    append_utf8(text, static_cast<unsigned char>(letter));
  }
  return text;
}

std::filesystem::path beside(const std::filesystem::path& owner, std::string_view name) {
  std::u8string relative(name.begin(), name.end());
  std::ranges::replace(relative, u8'\\', u8'/');
  return (owner.parent_path() / relative).lexically_normal();
}

std::string lower_case_extension(const std::filesystem::path& file) {
  std::string extension = to_utf8(file.extension());
  for (char& letter : extension) {
    if (letter >= 'A' && letter <= 'Z') {
      letter = static_cast<char>(letter - 'A' + 'a');
    }
  }
  return extension;
}

std::string decode_uri(std::string_view uri) {
  std::string text;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    unsigned char code = 0;
    if (uri[at] == '%' && at + 2 < uri.size() &&
        std::from_chars(&uri[at + 1], &uri[at + 1] + 2, code, 16).ptr == &uri[at + 1] + 2) {
      text += static_cast<char>(code);
      at += 2;
    } else {
      text += uri[at];
    }
  }
  return text;
}

}  // namespace flounce
