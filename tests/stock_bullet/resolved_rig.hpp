#pragma once

#include <LinearMath/btTransform.h>

#include <vector>

#include "flounce/blueprint.hpp"

namespace flounce::stock {

struct ResolvedBody {
  Body value;        ///< With the `height` that its shape's `to` gives.
  btTransform rest;  ///< In the model.
  /// The bone that poses it: its own, or for a dynamic body without one, a joined body's.
  Index bone = no_index;
  Index chain = no_index;  ///< Into Rig::body_chains.
  /// For a kinematic body on a bone that physics moves, the dynamic body that moves it.
  Index carrier = no_index;

  [[nodiscard]] bool is_dynamic() const { return value.mass > 0.0F; }
};

struct ResolvedJoint {
  Constraint value;
  Index a = 0;
  Index b = 0;
  btTransform frame_a;  ///< In body `a`, at rest.
  btTransform frame_b;
  bool follows_animation = false;  ///< It is a body chain's.
};

/// A rig's bodies and constraints by index, in the blueprint's order, as the public API gives them.
class ResolvedRig {
 public:
  /// `rig` is what the blueprint was compiled from. It tells which parts are of a body chain.
  ResolvedRig(const Rig& rig, const Blueprint& blueprint);

  /// By shapes, groups, chains and carriers. A joint turns its own pair off.
  [[nodiscard]] bool may_collide(Index first, Index second) const {
    return collisions_[first * bodies.size() + second];
  }

  std::vector<ResolvedBody> bodies;
  std::vector<ResolvedJoint> joints;

 private:
  void lend_bones();
  void find_carriers(const Model& model);
  [[nodiscard]] std::vector<bool> movers_of(Index body) const;
  void find_collisions();

  std::vector<bool> collisions_;
};

}  // namespace flounce::stock
