#pragma once

#include <span>
#include <vector>

#include "base/index_range.hpp"
#include "collision/posed_shape.hpp"

namespace flounce {

/// Every body and then every prop, at its present pose. Of the props, only the near ones are.
struct PosedColliders {
  std::span<const Collider> all;
  Index body_count = 0;
  std::span<const Index> near_props;
};

/// Every body and prop with its motion in the last step, worked out once for all that meet them.
class ColliderSet {
 public:
  void resize(std::size_t count);

  /// Puts them there, at rest.
  void reset(const PosedColliders& colliders);

  /// Puts them there, at the speeds that they had.
  void teleport(const PosedColliders& colliders);

  /// Likewise for as many of the last as are given.
  void teleport_last(std::span<const Collider> colliders);

  /// Moves them there in one step.
  void advance(const PosedColliders& colliders);

  /// As they would be after a step through those poses and on, at their last speeds, for
  /// `remainder` of a step. The set is unchanged, and the result is valid until the next call.
  [[nodiscard]] std::span<const MovingShape> predict(const PosedColliders& colliders,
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
