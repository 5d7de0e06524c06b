#pragma once

#include <memory>
#include <string_view>

#include "flounce/diagnostics.hpp"

namespace flounce {

struct SourceMapData;

/// Where each value of a JSON file was written. It never changes, and copies share their data, so
/// any threads may use it.
class SourceMap {
 public:
  /// For a value built in memory: it knows no file and no lines.
  SourceMap() = default;
  explicit SourceMap(std::shared_ptr<const SourceMapData> data);

  /// As diagnostics name it, or empty.
  [[nodiscard]] std::string_view file() const;

  /// The line of a JSON path, or of the nearest value around it that the file has; else 0.
  [[nodiscard]] int line_of(std::string_view path) const;

  /// Fills in the file and line of each diagnostic that has no file.
  void locate(Diagnostics& diagnostics) const;

  /// Locates what a later check has `found`, and adds it to `all`. It leaves out what `all` already
  /// holds, and what concerns a value that could not be read, which has its error already.
  void report(Diagnostics found, Diagnostics& all) const;

 private:
  std::shared_ptr<const SourceMapData> data_;
};

}  // namespace flounce
