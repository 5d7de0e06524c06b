#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace flounce::fuzz {

/// The two chunks of a GLB file.
struct GlbParts {
  std::string json;
  std::string binary;

  /// Nothing unless the file is laid out as `joined` would have it.
  [[nodiscard]] static std::optional<GlbParts> split(std::string_view file);
  [[nodiscard]] std::string joined() const;
};

}  // namespace flounce::fuzz
