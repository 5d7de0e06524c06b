#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "flounce/diagnostics.hpp"

// Paths and safe writing. The functions keep no argument, and may run on any threads at once.
namespace flounce {

/// Where a UTF-8 path that was written in `naming_file` leads. Backslashes separate folders too.
/// As on Windows, a file whose name differs only in ASCII case stands in for a missing one.
[[nodiscard]] std::filesystem::path resolve_path(const std::filesystem::path& naming_file,
                                                 std::string_view path);

/// An absolute path whose folders hold no links and no dots. The file itself may be a link.
[[nodiscard]] std::filesystem::path settled(const std::filesystem::path& file);

/// How `naming_file` writes the way to `target`, in UTF-8. With no naming file it is absolute.
[[nodiscard]] std::string path_from(const std::filesystem::path& naming_file,
                                    const std::filesystem::path& target);

/// Whether writing there could lose anything. An empty file, a pipe and a device hold nothing.
[[nodiscard]] bool holds_data(const std::filesystem::path& file);

/// Whether the file's name, or that of the file it is a link to, ends in `.vrm` in any case.
[[nodiscard]] bool is_named_vrm(const std::filesystem::path& file);

/// A file that is written whole or not at all: the bytes go to a new file beside it, which takes
/// its place on commit. A device or a pipe is written directly. It owns the open file, and is for
/// one thread at a time.
class OutputFile {
 public:
  [[nodiscard]] static Result<OutputFile> open(const std::filesystem::path& file);

  OutputFile(OutputFile&&) noexcept;
  OutputFile& operator=(OutputFile&&) noexcept;
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  /// Discards what was not committed.
  ~OutputFile();

  /// False once a write has failed; commit gives the cause.
  bool write(std::string_view bytes);

  /// Finishes the file. Nothing can be written afterwards. It is an error if the file is named
  /// `.vrm` and the bytes are not a VRM.
  [[nodiscard]] Diagnostics commit();

 private:
  struct Impl;
  explicit OutputFile(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace flounce
