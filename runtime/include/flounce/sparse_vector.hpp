#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <span>
#include <vector>

#include "flounce/index.hpp"

namespace flounce {

/// Reads as a std::vector does, but holds only the values that are not zero. A plain value.
template <typename Value>
class SparseVector {
 public:
  struct Entry {
    Index index = 0;
    Value value{};

    bool operator==(const Entry&) const = default;
  };

  struct Iterator {
    using value_type = Value;
    using difference_type = std::ptrdiff_t;

    const SparseVector* vector = nullptr;
    std::size_t index = 0;

    const Value& operator*() const { return (*vector)[index]; }
    Iterator& operator++() { return *this = {vector, index + 1}; }
    Iterator operator++(int) { return {vector, index++}; }
    bool operator==(const Iterator&) const = default;
  };

  SparseVector() = default;
  SparseVector(std::initializer_list<Value> values) : SparseVector(std::vector(values)) {}
  SparseVector(const std::vector<Value>& values) {  // NOLINT(*-explicit-*): it stands for one.
    for (const Value& value : values) {
      push_back(value);
    }
    entries_.shrink_to_fit();
  }

  /// Entries may come in any order, and those of one index add up. Each index is below `size`.
  [[nodiscard]] static SparseVector of(std::size_t size, std::vector<Entry> entries = {}) {
    std::ranges::stable_sort(entries, {}, &Entry::index);
    SparseVector vector;
    vector.size_ = size;
    for (const Entry& entry : entries) {
      if (!vector.entries_.empty() && vector.entries_.back().index == entry.index) {
        vector.entries_.back().value += entry.value;
      } else if (entry.value != zero) {
        vector.entries_.push_back(entry);
      }
    }
    vector.entries_.shrink_to_fit();
    return vector;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  /// What it holds, by rising index. This is the fast way through it.
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

  /// By a binary search.
  [[nodiscard]] const Value& operator[](std::size_t index) const {
    const auto found = std::ranges::lower_bound(entries_, index, {}, &Entry::index);
    return found != entries_.end() && found->index == index ? found->value : zero;
  }
  [[nodiscard]] Iterator begin() const { return {this, 0}; }
  [[nodiscard]] Iterator end() const { return {this, size_}; }

  [[nodiscard]] std::vector<Value> dense() const {
    std::vector<Value> values(size_, zero);
    for (const auto& [index, value] : entries_) {
      values[index] = value;
    }
    return values;
  }

  void push_back(const Value& value) {
    if (value != zero) {
      entries_.push_back({static_cast<Index>(size_), value});
    }
    ++size_;
  }

  SparseVector& operator*=(float factor) {
    for (Entry& entry : entries_) {
      entry.value *= factor;
    }
    return *this;
  }

  bool operator==(const SparseVector&) const = default;

 private:
  static inline const Value zero{0.0F};

  std::vector<Entry> entries_;
  std::size_t size_ = 0;
};

}  // namespace flounce
