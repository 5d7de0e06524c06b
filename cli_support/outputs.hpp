#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "flounce/files.hpp"

namespace flounce::cli {

/// Whether the file's first bytes are these.
[[nodiscard]] bool file_starts_with(const std::filesystem::path& file, std::string_view text);

/// Whether the path means standard output.
[[nodiscard]] bool is_standard_output(const std::filesystem::path& path);

/// Whether writing one would replace the other, by whatever link or spelling.
[[nodiscard]] bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// Ends the message for a file that only `--force` replaces.
inline constexpr const char* force_hint = "; choose another name, or replace it with --force";

/// What an output may replace, beside an empty file.
struct Replaceable {
  std::string_view kind;                                      ///< Such as "an earlier trace".
  std::function<bool(const std::filesystem::path&)> matches;  ///< By the file's content.
  bool force = false;                                         ///< Any kind will do.
};

/// Where a command's output goes: a file, standard output, or for an empty path nowhere.
class Output {
 public:
  /// For what is not a model. Refuses a name in `.vrm`, any of `inputs`, and a file of another
  /// kind.
  [[nodiscard]] static Result<Output> open(const std::filesystem::path& path,
                                           std::span<const std::filesystem::path> inputs,
                                           const Replaceable& replaceable);

  /// For a path that the caller has checked.
  [[nodiscard]] static Result<Output> open_checked(const std::filesystem::path& path);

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

  /// Between these two, the first signal but for a closed pipe is no interruption. It is how the
  /// user ends a recording.
  static void expect_stop();
  static void expect_no_stop();
  [[nodiscard]] static bool stop_came();
};

}  // namespace flounce::cli
