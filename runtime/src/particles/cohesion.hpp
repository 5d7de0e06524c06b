#pragma once

#include "collision/point_grid.hpp"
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
  float strength_;
  std::size_t count_;
  float fall_speed_ = 0.0F;  ///< The mean at the start; m/s.
  simd::PointTable points_;  ///< Position and radius.
  PointGrid grid_;
};

}  // namespace flounce
