#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "flounce/model_file.hpp"

namespace flounce {

struct SideFile {
  std::string bytes;
  std::filesystem::path file;  ///< Empty unless it is on disk.
};

/// The way to the files that a model names: on disk beside it, or through the host's callback.
class SideFiles {
 public:
  explicit SideFiles(std::filesystem::path owner) : owner_(std::move(owner)) {}
  explicit SideFiles(const MemoryFile& owner);

  /// The model's own file.
  [[nodiscard]] const std::filesystem::path& owner() const { return owner_; }
  [[nodiscard]] bool is_on_disk() const { return !read_file_; }

  /// Where a name or a URI leads on disk.
  [[nodiscard]] std::filesystem::path path_of(const std::string& name) const;

  /// Throws BadFile if it is missing.
  [[nodiscard]] SideFile read(const std::string& name) const;

  /// One on disk is not read. One that is missing has its `file` and no bytes.
  [[nodiscard]] Texture image(const std::string& name) const;
  [[nodiscard]] bool is_missing(const Texture& texture) const;

  /// What the host has under a name or a URI. Nothing for a model on disk.
  [[nodiscard]] std::optional<std::vector<std::byte>> ask_host(std::string name) const;

 private:
  std::filesystem::path owner_;
  ReadFile read_file_;
};

[[nodiscard]] inline std::string_view as_text(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

[[nodiscard]] inline std::vector<std::byte> to_bytes(std::string_view text) {
  const std::span bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

}  // namespace flounce
