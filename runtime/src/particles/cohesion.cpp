#include "particles/cohesion.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/math.hpp"

namespace flounce {
namespace {

/// Were every neighbour in reach to pull, a clump would crush itself and the cost would go with the
/// square of the count. With only the nearest few it keeps its spacing however large it grows.
constexpr std::size_t most_neighbours = 4;

/// The reach is the mean spacing, so that clumps form at any count. They are this much denser.
constexpr float packing = 8.0F;

/// K·(x⁻⁷ − x⁻¹³) at x rest distances, clamped to ±1. K is 4⁷, for a full pull out to x = 4.
float lennard_jones(float x) {
  const float cube = 1.0F / (x * x * x);
  const float sixth = cube * cube;
  return std::clamp(16384.0F * sixth / x * (1.0F - sixth), -1.0F, 1.0F);
}

glm::ivec3 cell_of(const glm::vec3& point, float reach) { return glm::floor(point / reach); }

}  // namespace

/// The nearest so far, nearest first.
struct Cohesion::Neighbours {
  std::array<float, most_neighbours> squares{};  ///< Of their distances; m².
  std::array<std::uint32_t, most_neighbours> entries{};
  std::size_t count = 0;

  void offer(std::uint32_t entry, float square) {
    if (square >= squares.back() ||
        std::count(entries.begin(), entries.begin() + count, entry) > 0) {
      return;  // Two cells may share a bucket.
    }
    count = std::min(count + 1, most_neighbours);
    std::size_t at = count - 1;
    for (; at > 0 && squares[at - 1] > square; --at) {
      squares[at] = squares[at - 1];
      entries[at] = entries[at - 1];
    }
    squares[at] = square;
    entries[at] = entry;
  }
};

Cohesion::Cohesion(float strength, std::size_t count, Swarm& swarm)
    : strength_(strength),
      points_(swarm.blocks.size() * simd::block_size),
      sorted_(count),
      owners_(count),
      starts_(std::bit_ceil(2 * count) + 1) {
  swarm.drifts.resize(swarm.blocks.size());
  double sum = 0.0;
  for (std::size_t index = 0; index < count; ++index) {
    const auto [block, lane] = simd::slot_of(index);
    sum += std::abs(swarm.blocks[block].velocity.y[lane]);
  }
  fall_speed_ = static_cast<float>(sum / static_cast<double>(count));
}

std::uint32_t Cohesion::bucket_of(const glm::ivec3& cell) const {
  const glm::uvec3 whole(cell);
  return (whole.x + whole.y * 19'349'663U + whole.z * 83'492'791U) &
         static_cast<std::uint32_t>(starts_.size() - 2);
}

void Cohesion::sort_into_buckets(float reach) {
  std::ranges::fill(starts_, 0U);
  for (std::size_t index = 0; index < owners_.size(); ++index) {
    ++starts_[bucket_of(cell_of(points_[index], reach))];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t index = 0; index < owners_.size(); ++index) {
    const std::uint32_t entry = --starts_[bucket_of(cell_of(points_[index], reach))];
    sorted_[entry] = points_[index];
    owners_[entry] = index;
  }
}

Cohesion::Neighbours Cohesion::neighbours_of(std::uint32_t entry, float reach) const {
  const glm::vec3 point = sorted_[entry];
  const glm::ivec3 home = cell_of(point, reach);
  Neighbours nearest;
  nearest.squares.fill(reach * reach);
  for (int around = 0; around < 27; ++around) {
    const std::uint32_t bucket =
        bucket_of(home + glm::ivec3(around % 3, around / 3 % 3, around / 9) - 1);
    for (std::uint32_t other = starts_[bucket]; other < starts_[bucket + 1]; ++other) {
      if (other != entry) {
        nearest.offer(other, length_squared(glm::vec3(sorted_[other]) - point));
      }
    }
  }
  return nearest;
}

// Drag soon balances so small a force, so it is taken as the speed that it would keep up. A full
// pull closes the reach in a second, and also outruns the difference between two fall speeds.
void Cohesion::find_drifts(Swarm& swarm, float seconds) {
  const glm::vec3& size = swarm.size;
  const float reach = std::cbrt(size.x * size.y * size.z / static_cast<float>(owners_.size()));
  const float full_speed = strength_ * (reach + fall_speed_);
  locate_swarm(swarm, 0.0F, glm::vec3(0.0F), points_.data());
  sort_into_buckets(reach);
  for (std::uint32_t entry = 0; entry < owners_.size(); ++entry) {
    const Neighbours nearest = neighbours_of(entry, reach);
    glm::vec3 drift(0.0F);
    for (std::size_t i = 0; i < nearest.count; ++i) {
      const glm::vec4& other = sorted_[nearest.entries[i]];
      const float rest = std::clamp(sorted_[entry].w + other.w, reach / packing, reach);
      const float distance = std::max(std::sqrt(nearest.squares[i]), 0.01F * rest);
      // The force is too stiff for a step, which must not carry a pair past its rest distance.
      const float limit = 0.5F * std::abs(distance - rest) / seconds;
      const float speed = std::clamp(full_speed * lennard_jones(distance / rest), -limit, limit);
      drift += glm::vec3(other - sorted_[entry]) *
               (speed / (distance * static_cast<float>(nearest.count)));
    }
    const auto [block, lane] = simd::slot_of(owners_[entry]);
    swarm.drifts[block].set(lane, drift);
  }
}

}  // namespace flounce
