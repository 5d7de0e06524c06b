#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>

#include "io/json.hpp"

namespace flounce {

/// Reads JSON Lines one at a time, as a trace can be far larger than memory. It takes the encodings
/// and comments that a rig may have, and skips blank lines.
class TraceLines {
 public:
  explicit TraceLines(const std::filesystem::path& file);

  /// The next line's value. With no value and no error, the file has ended.
  [[nodiscard]] Result<Json> next();

  /// Of the value or error that `next` last gave; from 1.
  [[nodiscard]] int line_number() const { return line_number_; }

 private:
  /// Decodes more of the file into `pending_`. False at its end, or on an error.
  bool refill(Diagnostics& diagnostics);

  std::ifstream stream_;
  std::error_code open_error_;
  bool utf16_ = false;
  std::istringstream pending_;
  int line_number_ = 0;
};

}  // namespace flounce
