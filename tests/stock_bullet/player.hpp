#pragma once

#include <memory>

#include "flounce/character.hpp"
#include "stock_bullet/options.hpp"

namespace flounce::stock {

/// Plays a rig's bodies on stock Bullet, with its own cone-twist and 6DOF constraints. At several
/// hundred iterations it is a reference for Flounce's solvers, and at ten it is their peer.
///
/// It plays at scale 1 in still air, feels all of the root's motion, and knows nothing of jumps,
/// props or the other layers. Bullet has no soft cone and no one-way contact, so a cone stops hard
/// at its span, and a carrier feels what hangs from its rider if they hit. Its 6DOF has two
/// approximations: the outer Euler axes leave out a factor of 1/cos of the middle angle, and a
/// joint that has slid pushes each body at its own frame, and not both at one point.
class Player {
 public:
  /// `blueprint` must have been compiled from `rig`.
  Player(const Rig& rig, const Blueprint& blueprint, const Options& options = {});
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  ~Player();

  /// The first update puts the bodies on the pose, at rest. Each later one advances by `seconds`,
  /// in fixed steps. It reads the input's pose, which is whole or empty, and its root.
  void update(const FrameInput& input, double seconds);

  /// As Character's, at the last step.
  [[nodiscard]] BodyState body_state(Index body) const;
  [[nodiscard]] ConstraintState constraint_state(Index constraint) const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace flounce::stock
