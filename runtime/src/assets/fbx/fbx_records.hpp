#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

// The syntax of FBX: a tree of named records, as text or in binary.
namespace flounce {

/// A number or a text.
struct FbxValue {
  std::string_view text;
  double number = 0.0;
  std::int64_t whole = 0;  ///< Exact, which `number` is not for an id.
};

/// Whatever is asked of it and is not there comes back empty.
struct FbxRecord {
  std::string_view name;
  std::vector<FbxValue> values;
  std::vector<double> numbers;  ///< Its array.
  std::vector<FbxRecord> records;

  [[nodiscard]] FbxValue value(std::size_t index = 0) const {
    return index < values.size() ? values[index] : FbxValue();
  }
  /// The first record of a name.
  [[nodiscard]] const FbxRecord& operator[](std::string_view key) const;
};

[[nodiscard]] inline bool is_binary_fbx(std::string_view bytes) {
  return bytes.starts_with("Kaydara FBX Binary");
}

/// The record that holds all others. Its texts lie in `bytes`. Throws BadFile.
[[nodiscard]] FbxRecord read_fbx_records(std::string_view bytes);

}  // namespace flounce
