#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "flounce/files.hpp"

namespace flounce::cli {

/// Whether the path means standard output.
[[nodiscard]] bool is_standard_output(const std::filesystem::path& path);

/// Whether writing one would replace the other, by whatever link or spelling.
[[nodiscard]] bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// Where a trace or a report goes: a file, standard output, or for an empty path nowhere.
class Output {
 public:
  /// Refuses to write over any of `inputs`.
  [[nodiscard]] static Result<Output> open(const std::filesystem::path& path,
                                           std::span<const std::filesystem::path> inputs);

  [[nodiscard]] bool wanted() const { return file_.has_value() || standard_; }

  /// False once a write has failed.
  bool write(std::string_view text);

  /// A file that is not committed is left as it was.
  [[nodiscard]] Diagnostics commit();

 private:
  std::optional<OutputFile> file_;
  bool standard_ = false;
};

/// While one lives, a signal to stop is only noted, so that unfinished files can be cleared away.
/// It takes effect when the guard ends.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

  [[nodiscard]] static bool interrupted();
};

}  // namespace flounce::cli
