#include "glb_parts.hpp"

#include <cstdint>
#include <cstring>

namespace flounce::fuzz {
namespace {

std::string word_of(std::size_t number) {
  const auto word = static_cast<std::uint32_t>(number);
  return {reinterpret_cast<const char*>(&word), sizeof word};
}

}  // namespace

std::optional<GlbParts> GlbParts::split(std::string_view file) {
  constexpr std::size_t json_start = 20;
  constexpr std::size_t chunk_header_size = 8;
  if (!file.starts_with("glTF") || file.size() < json_start) {
    return std::nullopt;
  }
  std::uint32_t json_size = 0;
  std::memcpy(&json_size, &file[json_start - chunk_header_size], sizeof json_size);
  const std::size_t binary_start = json_start + json_size + chunk_header_size;
  if (binary_start > file.size()) {
    return std::nullopt;
  }
  return GlbParts{std::string(file.substr(json_start, json_size)),
                  std::string(file.substr(binary_start))};
}

std::string GlbParts::joined() const {
  const std::string chunks =
      word_of(json.size()) + "JSON" + json + word_of(binary.size()) + "BIN" + '\0' + binary;
  return "glTF" + word_of(2) + word_of(12 + chunks.size()) + chunks;
}

}  // namespace flounce::fuzz
