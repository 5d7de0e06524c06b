#pragma once

#include <filesystem>
#include <memory>

#include "io/json.hpp"

namespace flounce {

/// Reads JSON Lines one at a time, as a trace can be far larger than memory. It takes the encodings
/// and comments that a rig may have, and skips blank lines.
class JsonLines {
 public:
  explicit JsonLines(const std::filesystem::path& file);
  JsonLines(const JsonLines&) = delete;
  JsonLines& operator=(const JsonLines&) = delete;
  ~JsonLines();

  /// The next line's value. With no value and no error, the file has ended.
  [[nodiscard]] Result<Json> next();

  /// Of the value or error that `next` last gave; from 1.
  [[nodiscard]] int line_number() const { return line_number_; }

 private:
  struct File;

  std::unique_ptr<File> file_;
  int line_number_ = 0;
};

}  // namespace flounce
