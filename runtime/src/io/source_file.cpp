#include "io/source_file.hpp"

#include <rapidjson/memorystream.h>

#include <algorithm>
#include <charconv>
#include <fstream>

#include "flounce/files.hpp"
#include "io/text_stream.hpp"

namespace flounce {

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
  if (size > std::string().max_size()) {
    throw std::bad_alloc();
  }
  std::string bytes(static_cast<std::size_t>(size), '\0');
  if (!std::ifstream(file, std::ios::binary)
           .read(bytes.data(), static_cast<std::streamsize>(size))) {
    throw BadFile("the file cannot be read");
  }
  return bytes;
}

std::string decode_text(std::string_view bytes) {
  rapidjson::MemoryStream memory(bytes.data(), bytes.size());
  TextStream stream(memory);
  std::string text;
  text.reserve(bytes.size());
  for (int line = 0; line < stream.line();) {
    line = stream.line();
    if (!stream.append_line(text)) {
      throw BadFile(not_text_message, line);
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

std::string lower_case_name(const std::filesystem::path& file) {
  return lower_case(to_utf8(file.filename()));
}

std::string lower_case_extension(const std::filesystem::path& file) {
  return lower_case(to_utf8(file.extension()));
}

std::string decode_base64(std::string_view text) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::uint32_t bits = 0;
  unsigned held = 0;
  for (const char letter : text) {
    if (const std::size_t digit = digits.find(letter); digit != std::string_view::npos) {
      bits = (bits << 6U) | static_cast<std::uint32_t>(digit);
      held += 6;
      if (held >= 8) {
        held -= 8;
        bytes += static_cast<char>(bits >> held);
      }
    }
  }
  return bytes;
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
