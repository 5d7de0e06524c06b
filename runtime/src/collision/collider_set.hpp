#pragma once

#include <span>
#include <vector>

#include "collision/posed_shape.hpp"

namespace flounce {

/// Every body and prop with its motion in the last step, worked out once for all that meet them.
/// Each call takes one collider for each of its own, at its present pose.
class ColliderSet {
 public:
  void resize(std::size_t count);

  /// Puts them there, at rest.
  void reset(std::span<const Collider> colliders);

  /// Puts them there, at the speeds that they had.
  void teleport(std::span<const Collider> colliders);

  /// Likewise for as many of the last as are given.
  void teleport_last(std::span<const Collider> colliders);

  /// Moves them there in one step.
  void advance(std::span<const Collider> colliders);

  /// As they would be after a step through those poses and on, at their last speeds, for
  /// `remainder` of a step. The set is unchanged, and the result is valid until the next call.
  [[nodiscard]] std::span<const MovingShape> predict(std::span<const Collider> colliders,
                                                     float remainder);

  void stop();
  void shift_origin(const glm::vec3& shift);
  void transfer(Archive& archive);

  [[nodiscard]] std::span<const MovingShape> shapes() const { return shapes_; }

 private:
  std::vector<MovingShape> shapes_;
  std::vector<MovingShape> next_;
};

}  // namespace flounce
