#include "io/source_file.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <fstream>

#include "flounce/files.hpp"
#include "io/json.hpp"
#include "io/letter_case.hpp"

namespace flounce {
namespace {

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
  if (std::filesystem::is_other(status)) {
    throw BadFile("this is a pipe or a device, not a file");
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

std::string plain_text(std::string bytes) {
  Result<std::string> text = decode_text(bytes);
  return text ? std::move(*text) : std::move(bytes);
}

std::string name_as_utf8(std::string_view name) {
  if (is_utf8(name)) {
    return std::string(name);
  }
  std::string text;
  for (const char letter : name) {
    if (const auto code = static_cast<unsigned char>(letter); code < 0x80) {
      text += letter;
    } else {
      text += {static_cast<char>(0xC0 + code / 64), static_cast<char>(0x80 + code % 64)};
    }
  }
  return text;
}

std::filesystem::path beside(const std::filesystem::path& owner, std::string_view name) {
  std::u8string relative(name.begin(), name.end());
  std::ranges::replace(relative, u8'\\', u8'/');
  return (owner.parent_path() / relative).lexically_normal();
}

std::filesystem::path find_image(const std::filesystem::path& model, const std::string& name) {
  std::filesystem::path as_named = beside(model, name);
  for (const std::string& way : {name, decode_uri(name), to_utf8(as_named.filename())}) {
    const std::filesystem::path place = resolve_path(model, way);
    if (std::error_code ignored; std::filesystem::is_regular_file(place, ignored)) {
      return place.lexically_normal();
    }
  }
  return as_named;
}

std::string lower_case_extension(const std::filesystem::path& file) {
  return lower_case(to_utf8(file.extension()));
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
