#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <numeric>
#include <vector>

#include "flounce/index.hpp"

namespace flounce {

/// A spatial hash of moving points, which is filled anew by a counting sort in linear time. Cells
/// that follow one another along X take buckets that do too, so a row of them is one range.
class PointGrid {
 public:
  /// Only this allocates.
  void reserve(std::size_t count) {
    starts_.resize(std::bit_ceil(2 * count + 2) + 1);
    entries_.reserve(count);
  }

  /// Takes `position_of(i)` for each i below `count`, in cubes of side `cell`.
  template <typename PositionOf>
  void fill(std::size_t count, float cell, const PositionOf& position_of) {
    per_length_ = 1.0F / cell;
    entries_.resize(count);
    std::ranges::fill(starts_, 0);
    for (Index point = 0; point < count; ++point) {
      ++starts_[bucket_of(cell_of(position_of(point)))];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto point = static_cast<Index>(count); point-- > 0;) {
      const glm::vec3 position = position_of(point);
      const glm::ivec3 own = cell_of(position);
      entries_[--starts_[bucket_of(own)]] = {position, point, own.y, own.z};
    }
  }

  /// Every point's index, cell by cell, so that one search finds in the cache what the last read.
  [[nodiscard]] Index point_at(std::size_t rank) const { return entries_[rank].point; }

  /// Calls `visit(i)` once for each point within `radius` of `place`.
  template <typename Visit>
  void for_each_within(const glm::vec3& place, float radius, const Visit& visit) const {
    const auto consider = [&](const Entry& entry) {
      const glm::vec3 apart = entry.position - place;
      if (apart.x * apart.x + apart.y * apart.y + apart.z * apart.z <= radius * radius) {
        visit(entry.point);
      }
    };
    const glm::ivec3 low = cell_of(place - radius);
    const glm::ivec3 high = cell_of(place + radius);
    const glm::vec3 cells(high - low + 1);
    if (cells.x * cells.y * cells.z > static_cast<float>(entries_.size())) {
      std::ranges::for_each(entries_, consider);
      return;
    }
    for (int z = low.z; z <= high.z; ++z) {
      for (int y = low.y; y <= high.y; ++y) {
        const Index first = bucket_of({low.x, y, z});
        const Index last = bucket_of({high.x, y, z});
        const auto walk = [&](Index begin, Index end) {
          for (Index at = begin; at < end; ++at) {
            if (entries_[at].y == y && entries_[at].z == z) {
              consider(entries_[at]);
            }
          }
        };
        walk(starts_[first], first <= last ? starts_[last + 1] : starts_.back());
        walk(0, first <= last ? 0 : starts_[last + 1]);  // The row has wrapped round.
      }
    }
  }

 private:
  struct Entry {
    glm::vec3 position{0.0F};
    Index point = 0;
    int y = 0;  ///< Of its cell, since other rows may share its bucket.
    int z = 0;
  };

  /// A number that is not finite gives the last cell.
  [[nodiscard]] glm::ivec3 cell_of(const glm::vec3& position) const {
    const auto along = [&](float length) {
      constexpr float furthest = 1e8F;
      const float cells = std::max(-furthest, std::min(furthest, length * per_length_));
      const auto toward_zero = static_cast<int>(cells);
      return toward_zero - (cells < static_cast<float>(toward_zero) ? 1 : 0);
    };
    return {along(position.x), along(position.y), along(position.z)};
  }

  [[nodiscard]] Index bucket_of(const glm::ivec3& cell) const {
    const glm::uvec3 bits(cell);
    return (bits.x + bits.y * 19'349'663U + bits.z * 83'492'791U) &
           static_cast<Index>(starts_.size() - 2);
  }

  float per_length_ = 1.0F;
  std::vector<Index> starts_;  ///< Of each bucket, whose count is a power of two, and then the end.
  std::vector<Entry> entries_;
};

}  // namespace flounce
