#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "collision/gjk.hpp"

namespace flounce {

struct ManifoldPoint {
  ContactPoint contact;
  std::uint32_t feature = 0;  ///< The same from step to step for the same corner or end.
};

/// A contact manifold: the points at which two shapes touch or nearly do. When it is full it keeps
/// the nearest.
class Manifold {
 public:
  void add(const ContactPoint& contact, std::uint32_t feature);

  /// Makes each point the second shape's.
  void swap_shapes();

  [[nodiscard]] std::span<const ManifoldPoint> points() const { return {points_.data(), count_}; }

  /// The least distance, or infinity with no points; m.
  [[nodiscard]] float distance() const;

 private:
  std::array<ManifoldPoint, 8> points_;
  std::size_t count_ = 0;
};

/// What a caller will keep of a manifold: points that are within `gap`, or close that far in `step`
/// at the colliders' velocities. By default it keeps all.
struct Speculation {
  float gap = std::numeric_limits<float>::infinity();  ///< m.
  float step = 0.0F;                                   ///< s.
};

/// The narrow phase. It finds a whole resting face at once, so that a flat landing does not tip,
/// and speculative contacts up to `margin` metres apart, so that a fast body is stopped before it
/// sinks in. Both shapes must be solid, and one bounded.
void find_manifold(const Collider& first, const Collider& second, float margin, Manifold& manifold,
                   const Speculation& kept = {});

}  // namespace flounce
