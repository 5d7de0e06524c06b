#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <glm/ext/quaternion_float.hpp>
#include <string>
#include <string_view>
#include <type_traits>

namespace flounce {

/// Walks a little-endian file. Whatever would pass its end throws BadFile, naming the place.
class ByteReader {
 public:
  /// Errors name `part` until a list is read.
  explicit ByteReader(std::string_view bytes, std::string_view part = "header")
      : bytes_(bytes), list_(part) {}

  [[nodiscard]] std::size_t offset() const { return offset_; }
  [[nodiscard]] bool at_end() const { return offset_ == bytes_.size(); }
  [[nodiscard]] std::string_view peek() const { return bytes_.substr(offset_); }

  /// The next `size` bytes.
  std::string_view take(std::size_t size);

  /// A number, or a GLM vector of them.
  template <typename Value>
  Value read() {
    static_assert(std::is_trivially_copyable_v<Value> &&
                  std::endian::native == std::endian::little);
    Value value;
    const std::string_view bytes = take(sizeof(Value));
    std::memcpy(&value, bytes.data(), bytes.size());
    return value;
  }

  /// Four floats, X, Y, Z and W, made unit length; all zeros are no rotation. It may not be finite.
  glm::quat rotation();

  /// A 32-bit count of `things`, which the rest of the file must have room for.
  std::size_t count(std::string_view things, std::size_t least_bytes_each) {
    return checked(read<std::int32_t>(), things, least_bytes_each);
  }

  /// A field of `size` bytes, up to its first zero. What follows is whatever was in memory.
  std::string_view fixed_text(std::size_t size) {
    const std::string_view bytes = take(size);
    return bytes.substr(0, bytes.find('\0'));
  }

  /// Whether nothing is left but the zeros that some tools pad a file with.
  [[nodiscard]] bool only_padding_is_left() const {
    return peek().find_first_not_of('\0') == std::string_view::npos;
  }

  /// A count, then `read_one()` for each. Errors name the entry; `name` must outlive the reader.
  template <typename Count = std::int32_t, typename ReadOne>
  void list(
      std::string_view name, std::size_t least_bytes_each, const ReadOne& read_one,
      void (*check_count)(std::size_t) = [](std::size_t) {}) {
    list_ = name;
    in_entry_ = false;
    const std::size_t entries = checked(read<Count>(), name, least_bytes_each);
    check_count(entries);
    in_entry_ = true;
    for (entry_ = 0; entry_ < entries; ++entry_) {
      read_one();
    }
  }

  /// Such as `bones[3], at byte 812`.
  [[nodiscard]] std::string place() const;

  /// Throws BadFile, with the place.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  [[nodiscard]] std::size_t checked(std::int32_t claimed, std::string_view things,
                                    std::size_t least_bytes_each) const;

  std::string_view bytes_;
  std::size_t offset_ = 0;
  std::string_view list_;
  std::size_t entry_ = 0;
  bool in_entry_ = false;
};

}  // namespace flounce
