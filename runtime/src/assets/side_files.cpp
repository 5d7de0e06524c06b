#include "assets/side_files.hpp"

#include <algorithm>

#include "io/source_file.hpp"

namespace flounce {
namespace {

std::filesystem::path as_path(const std::string& name) { return beside({}, valid_utf8(name)); }

}  // namespace

SideFiles::SideFiles(const MemoryFile& owner)
    : owner_(as_path(owner.name)),
      read_file_(owner.read_file ? owner.read_file
                                 : [](const std::string&) { return std::nullopt; }) {}

std::filesystem::path SideFiles::path_of(const std::string& name) const {
  std::error_code ignored;
  const std::filesystem::path as_named = beside(owner_, name);
  return exists(as_named, ignored) ? as_named : beside(owner_, decode_uri(name));
}

std::optional<std::vector<std::byte>> SideFiles::ask_host(std::string name) const {
  if (is_on_disk()) {
    return std::nullopt;
  }
  std::ranges::replace(name, '\\', '/');
  std::optional<std::vector<std::byte>> bytes = read_file_(name);
  const std::string decoded = valid_utf8(decode_uri(name));
  return bytes || decoded == name ? std::move(bytes) : read_file_(decoded);
}

SideFile SideFiles::read(const std::string& name) const {
  if (is_on_disk()) {
    const std::filesystem::path file = path_of(name);
    return {read_bytes(file), file};
  }
  if (const auto bytes = ask_host(name)) {
    return {std::string(as_text(*bytes))};
  }
  throw BadFile("the host has no such file");
}

Texture SideFiles::image(const std::string& name) const {
  if (is_on_disk()) {
    return {.file = find_image(owner_, name)};
  }
  Texture texture{as_path(name), ask_host(name).value_or(std::vector<std::byte>())};
  if (const std::filesystem::path alpha = texture.alpha_file(); !alpha.empty()) {
    texture.alpha_bytes = ask_host(to_utf8(alpha)).value_or(std::vector<std::byte>());
  }
  return texture;
}

bool SideFiles::is_missing(const Texture& texture) const {
  std::error_code ignored;
  return texture.bytes.empty() && !(is_on_disk() && is_regular_file(texture.file, ignored));
}

}  // namespace flounce
