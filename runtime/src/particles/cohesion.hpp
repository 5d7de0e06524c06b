#pragma once

#include "particles/particle_kernels.hpp"

namespace flounce {

/// Draws particles into clumps, by a clamped Lennard-Jones force between near neighbours.
class Cohesion {
 public:
  /// Gives the swarm of `count` particles its drifts.
  Cohesion(float strength, std::size_t count, Swarm& swarm);

  /// Sets each drift for the coming step.
  void find_drifts(Swarm& swarm, float seconds);

 private:
  struct Neighbours;

  void sort_into_buckets(float reach);
  [[nodiscard]] std::uint32_t bucket_of(const glm::ivec3& cell) const;
  [[nodiscard]] Neighbours neighbours_of(std::uint32_t entry, float reach) const;

  float strength_;
  float fall_speed_ = 0.0F;            ///< The mean at the start; m/s.
  simd::PointTable points_;            ///< Position and radius, by particle.
  simd::PointTable sorted_;            ///< The same by bucket.
  std::vector<std::uint32_t> owners_;  ///< The particle of each sorted point.
  std::vector<std::uint32_t> starts_;  ///< Each bucket's first sorted point.
};

}  // namespace flounce
