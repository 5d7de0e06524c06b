#pragma once

#include <memory>

#include "bodies/solver/body_step.hpp"

namespace flounce {

/// Solves contacts and friction by sequential impulses, which is projected Gauss-Seidel (Catto,
/// Iterative Dynamics with Temporal Coherence, 2005). It takes one iteration at a time, on the
/// step's table of velocities, so that the joints can be solved in between.
///
/// For a normal n out of `other`, and arms r from each centre to the contact point:
///   C ≥ 0 is the distance,   J = [n, r × n, −n, −r' × n],   K = J·M⁻¹·Jᵀ,
///   λ ← max(λ + (min_speed − J·v) / K, 0).
///
/// Friction is two more rows, held together within a disc of radius μ·λ. Rows that were clamped one
/// by one would make a square, which grips 41% more along its diagonal. Both take the least
/// effective mass of any direction, so that the impulse opposes the slip and a resting box does not
/// creep.
class ContactSolver {
 public:
  ContactSolver() = default;
  ContactSolver(const ContactSolver&) = delete;
  ContactSolver& operator=(const ContactSolver&) = delete;
  virtual ~ContactSolver() = default;

  /// Sets up rows for the state's contacts, and applies the last step's impulses.
  virtual void warm_start(const BodyStep& step) = 0;

  /// One pass over every contact.
  virtual void iterate(const BodyStep& step) = 0;

  /// Caches the impulses for the next step. Iterations after this also push overlaps apart.
  virtual void begin_position_correction(const BodyStep& step) = 0;
};

/// The back end of Solver::bullet.
[[nodiscard]] std::unique_ptr<ContactSolver> make_bullet_contacts(const BodyTopology& topology,
                                                                  std::size_t collider_count);

}  // namespace flounce
