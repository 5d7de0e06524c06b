#pragma once

#include <memory>

#include "bodies/contacts/contact_solver.hpp"
#include "bodies/contacts/rebound_limit.hpp"
#include "bodies/contacts/sweep_and_prune.hpp"
#include "flounce/controls.hpp"

namespace flounce {

/// Moves the dynamic bodies by semi-implicit Euler. There is one joint solver, and `Solver` chooses
/// only what solves the contacts. Nothing that affects a result is kept here between steps.
class BodySolver {
 public:
  /// The topology must outlive it.
  BodySolver(const BodyTopology& topology, std::size_t collider_count, Solver solver);

  /// Advances one step. Kinematic colliders stand where they start it, with the velocity that takes
  /// them to its end, and are not moved.
  void step(const BodyLayerParameters& parameters, const Loads& loads, BodyLayerState& state);

  /// What a step uses beside the thread's scratch memory.
  struct Parts {
    const BodyTopology& topology;
    SweepAndPrune dynamic_pairs;
    ReboundLimit rebounds;
    std::unique_ptr<ContactSolver> bullet;  ///< Null where contacts are solved in lanes.
  };

 private:
  Parts parts_;
};

}  // namespace flounce
