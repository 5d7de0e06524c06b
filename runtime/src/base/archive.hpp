#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

namespace flounce {

/// Carries plain values to bytes or back. One function lists an object's state for both ways, so
/// the two cannot disagree. Values must hold no pointers, and no padding, whose bytes could be
/// anything.
class Archive {
 public:
  /// Appends to `bytes`.
  explicit Archive(std::vector<std::byte>& bytes) : written_(&bytes) {}
  /// Reads `bytes`. Once it has failed, it changes nothing more.
  explicit Archive(std::span<const std::byte> bytes) : unread_(bytes) {}

  /// A vector keeps its length.
  template <typename... Values>
  void operator()(Values&... values) {
    (transfer(values), ...);
  }

  /// A vector of any length within its capacity; `each` lists an item's state.
  template <typename Item, typename Each>
  void list(std::vector<Item>& items, const Each& each) {
    std::size_t count = items.size();
    transfer(count);
    require(count <= items.capacity());
    items.resize(failed_ ? 0 : count);
    for (Item& item : items) {
      each(item);
    }
  }

  /// Refuses what was read unless it holds, as an index must be in range.
  void require(bool holds) { failed_ = failed_ || (is_reading() && !holds); }

  [[nodiscard]] bool is_reading() const { return written_ == nullptr; }
  [[nodiscard]] bool has_failed() const { return failed_; }
  [[nodiscard]] std::span<const std::byte> unread() const { return unread_; }

 private:
  template <typename Value>
  void transfer(Value& value) {
    transfer_all(std::span(&value, 1));
  }

  template <typename Value>
  void transfer(std::vector<Value>& values) {
    transfer_all(std::span(values));
  }

  void transfer(bool& value) {
    auto byte = static_cast<std::uint8_t>(value);
    transfer(byte);
    value = byte != 0;
  }

  template <typename Value, std::size_t extent>
  void transfer_all(std::span<Value, extent> values) {
    static_assert(std::is_trivially_copyable_v<Value>);
    const std::span<std::byte> bytes = std::as_writable_bytes(values);
    require(bytes.size() <= unread_.size());
    if (failed_ || bytes.empty()) {
      return;
    }
    if (is_reading()) {
      std::memcpy(bytes.data(), unread_.data(), bytes.size());
      unread_ = unread_.subspan(bytes.size());
    } else {
      append(bytes);
    }
  }

  void append(std::span<const std::byte> bytes);

  std::vector<std::byte>* written_ = nullptr;
  std::span<const std::byte> unread_;
  bool failed_ = false;
};

}  // namespace flounce
