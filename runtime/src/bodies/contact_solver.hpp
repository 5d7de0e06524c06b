#pragma once

#include <memory>

#include "bodies/step_context.hpp"

namespace flounce {

/// Bullet's sequential impulse solver, for contacts and friction, taken one sweep at a time so that
/// joints can be solved in between.
class ContactSolver {
 public:
  ContactSolver(const BodyTopology& topology, std::size_t collider_count);
  ContactSolver(const ContactSolver&) = delete;
  ContactSolver& operator=(const ContactSolver&) = delete;
  ~ContactSolver();

  /// Hands the state's contacts to Bullet, and applies the impulses that they remember.
  void begin(const StepContext& context);

  /// One pass over every contact.
  void sweep(const StepContext& context);

  /// Stores the impulses in the contacts. Sweeps after this also open overlaps.
  void begin_mending(const StepContext& context);

  void finish();

 private:
  class Bullet;
  std::unique_ptr<Bullet> bullet_;
};

}  // namespace flounce
