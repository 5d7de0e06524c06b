#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec4.hpp>
#include <numeric>
#include <span>
#include <vector>

// Storage for vector kernels, as arrays of structures of arrays (AoSoA). Items lie in blocks of 16,
// one array for each component, so the same data serves vectors of 1, 4, 8 or 16 lanes.
namespace flounce::simd {

inline constexpr std::size_t block_size = 16;

[[nodiscard]] constexpr std::size_t blocks_for(std::size_t count) {
  return (count + block_size - 1) / block_size;
}

/// Where an item lies.
struct Slot {
  std::size_t block = 0;
  std::size_t lane = 0;

  [[nodiscard]] constexpr std::size_t index() const { return block * block_size + lane; }
};

[[nodiscard]] constexpr Slot slot_of(std::size_t index) {
  return {index / block_size, index % block_size};
}

template <typename Value>
struct alignas(64) Block : std::array<Value, block_size> {};

using Floats = Block<float>;
using Indices = Block<std::uint32_t>;

/// Whether each can be turned into an index.
[[nodiscard]] inline bool holds_indices(const Floats& block) {
  return std::ranges::all_of(block, [](float value) { return value >= 0.0F && value < 0x1p24F; });
}

struct Vectors {
  Floats x{};
  Floats y{};
  Floats z{};

  [[nodiscard]] glm::vec3 get(std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
  void set(std::size_t lane, const glm::vec3& value) {
    x[lane] = value.x;
    y[lane] = value.y;
    z[lane] = value.z;
  }
  void add(std::size_t lane, const glm::vec3& value) { set(lane, get(lane) + value); }
};

[[nodiscard]] inline float sum_of(const Floats& block) {
  return std::accumulate(block.begin(), block.end(), 0.0F);
}

[[nodiscard]] inline glm::vec3 sum_of(const Vectors& block) {
  return {sum_of(block.x), sum_of(block.y), sum_of(block.z)};
}

struct Quaternions {
  Vectors axis;
  Floats w{};

  [[nodiscard]] glm::quat get(std::size_t lane) const { return {w[lane], axis.get(lane)}; }
  void set(std::size_t lane, const glm::quat& value) {
    axis.set(lane, {value.x, value.y, value.z});
    w[lane] = value.w;
  }
};

/// 3 × 3 matrices, by column.
struct Matrices {
  Vectors x;
  Vectors y;
  Vectors z;

  [[nodiscard]] glm::mat3 get(std::size_t lane) const {
    return {x.get(lane), y.get(lane), z.get(lane)};
  }
  void set(std::size_t lane, const glm::mat3& value) {
    x.set(lane, value[0]);
    y.set(lane, value[1]);
    z.set(lane, value[2]);
  }
};

/// Points that kernels pick by index. With its components together, a point is one load.
using PointTable = std::vector<glm::vec4>;

/// A list for each block, all in one array.
template <typename Item>
class BlockLists {
 public:
  /// Adds the next block's list.
  void append(std::span<const Item> list) {
    items_.insert(items_.end(), list.begin(), list.end());
    starts_.push_back(items_.size());
  }

  [[nodiscard]] std::span<const Item> operator[](std::size_t block) const {
    return {items_.data() + starts_[block], items_.data() + starts_[block + 1]};
  }

  /// How many items the blocks before this one have.
  [[nodiscard]] std::size_t start_of(std::size_t block) const { return starts_[block]; }

 private:
  std::vector<Item> items_;
  std::vector<std::size_t> starts_{0};
};

}  // namespace flounce::simd
