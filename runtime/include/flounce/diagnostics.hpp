#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Mistakes and warnings, in UTF-8. Plain values that own what they hold: any threads may read one
// while none writes it. The functions keep no argument, and may run on any threads at once.
namespace flounce {

enum class Severity : std::uint8_t { warning, error };

/// One mistake or doubt, with its place and cause.
struct Diagnostic {
  Severity severity = Severity::error;
  std::string file;     ///< UTF-8; empty for a value built in memory.
  int line = 0;         ///< From 1; 0 where there is none.
  std::string path;     ///< The JSON path, such as `bodies[1].bone`; may be empty.
  std::string message;  ///< The cause.

  bool operator==(const Diagnostic&) const = default;
};

/// Everything that was found wrong, in the order it was found.
class Diagnostics {
 public:
  void add(Diagnostic diagnostic);
  void error(std::string path, std::string message);
  void warning(std::string path, std::string message);
  void append(const Diagnostics& other);

  [[nodiscard]] bool has_errors() const;
  [[nodiscard]] bool empty() const { return list_.empty(); }
  [[nodiscard]] std::size_t size() const { return list_.size(); }
  [[nodiscard]] const Diagnostic& operator[](std::size_t index) const { return list_[index]; }
  [[nodiscard]] auto begin() const { return list_.begin(); }
  [[nodiscard]] auto end() const { return list_.end(); }
  [[nodiscard]] auto begin() { return list_.begin(); }
  [[nodiscard]] auto end() { return list_.end(); }

 private:
  std::vector<Diagnostic> list_;
};

/// `hat.rig.json:7: bodies[1].bone: no bone "Hta2"`, with `warning: ` before a warning's cause.
/// Control characters are escaped, so the text is one line and safe for a terminal.
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);

/// One line for each.
[[nodiscard]] std::string to_string(const Diagnostics& diagnostics);

/// `; did you mean "Hat2"?` for the candidate nearest to a misspelt word, or "" if none is near.
[[nodiscard]] std::string did_you_mean(std::string_view word,
                                       std::span<const std::string> candidates);

/// What loading or compiling gives. After an error `value` may still hold the part that could be
/// read, so that later checks can report their mistakes in the same run.
template <typename Value>
struct [[nodiscard]] Result {
  std::optional<Value> value;
  Diagnostics diagnostics;

  /// True when there is a value and no error. Warnings are allowed.
  explicit operator bool() const { return value.has_value() && !diagnostics.has_errors(); }

  /// These throw std::bad_optional_access when there is no value.
  // NOLINTBEGIN(bugprone-unchecked-optional-access)
  Value& operator*() { return value.value(); }
  const Value& operator*() const { return value.value(); }
  Value* operator->() { return &value.value(); }
  const Value* operator->() const { return &value.value(); }
  // NOLINTEND(bugprone-unchecked-optional-access)
};

}  // namespace flounce
