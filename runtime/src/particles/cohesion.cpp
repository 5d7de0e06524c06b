#include "particles/cohesion.hpp"

#include <algorithm>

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

/// The nearest so far, nearest first.
struct Neighbours {
  std::array<float, most_neighbours> squares{};  ///< Of their distances; m².
  std::array<Index, most_neighbours> indices{};
  std::size_t count = 0;

  void offer(Index index, float square) {
    if (count == most_neighbours && square >= squares.back()) {
      return;
    }
    count = std::min(count + 1, most_neighbours);
    std::size_t at = count - 1;
    for (; at > 0 && squares[at - 1] > square; --at) {
      squares[at] = squares[at - 1];
      indices[at] = indices[at - 1];
    }
    squares[at] = square;
    indices[at] = index;
  }
};

}  // namespace

Cohesion::Cohesion(float strength, std::size_t count, Swarm& swarm)
    : strength_(strength), count_(count), points_(swarm.blocks.size() * simd::block_size) {
  grid_.reserve(count);
  swarm.drifts.resize(swarm.blocks.size());
  double sum = 0.0;
  for (std::size_t index = 0; index < count; ++index) {
    const auto [block, lane] = simd::slot_of(index);
    sum += std::abs(swarm.blocks[block].velocity.y[lane]);
  }
  fall_speed_ = static_cast<float>(sum / static_cast<double>(count));
}

// Drag soon balances so small a force, so it is taken as the speed that it would keep up. A full
// pull closes the reach in a second, and also outruns the difference between two fall speeds.
void Cohesion::find_drifts(Swarm& swarm, float seconds) {
  const glm::vec3& size = swarm.size;
  const float reach = portable::cbrt(size.x * size.y * size.z / static_cast<float>(count_));
  const float full_speed = strength_ * (reach + fall_speed_);
  locate_swarm(swarm, 0.0F, glm::vec3(0.0F), points_.data());
  grid_.fill(count_, reach, [&](Index index) { return glm::vec3(points_[index]); });
  for (std::size_t rank = 0; rank < count_; ++rank) {
    const Index index = grid_.point_at(rank);
    const glm::vec4 own = points_[index];
    Neighbours nearest;
    grid_.for_each_within(own, reach, [&](Index other) {
      if (other != index) {
        nearest.offer(other, length_squared(points_[other] - own));
      }
    });
    glm::vec3 drift(0.0F);
    for (std::size_t i = 0; i < nearest.count; ++i) {
      const glm::vec4& other = points_[nearest.indices[i]];
      const float rest = std::clamp(own.w + other.w, reach / packing, reach);
      const float distance = std::max(std::sqrt(nearest.squares[i]), 0.01F * rest);
      // The force is too stiff for a step, which must not carry a pair past its rest distance.
      const float limit = 0.5F * std::abs(distance - rest) / seconds;
      const float speed = std::clamp(full_speed * lennard_jones(distance / rest), -limit, limit);
      drift += glm::vec3(other - own) * (speed / (distance * static_cast<float>(nearest.count)));
    }
    const auto [block, lane] = simd::slot_of(index);
    swarm.drifts[block].set(lane, drift);
  }
}

}  // namespace flounce
