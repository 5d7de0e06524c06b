// What contacts and loop-closing joints share: a Gauss-Seidel row between two bodies.
#if defined(FLOUNCE_BODIES_SOLVER_PAIRS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_SOLVER_PAIRS_INL
#undef FLOUNCE_BODIES_SOLVER_PAIRS_INL
#else
#define FLOUNCE_BODIES_SOLVER_PAIRS_INL
#endif

#include "bodies/solver/soa_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// Two bodies in each lane. No dynamic one is in two lanes.
struct Pairs {
  Lanes<Velocity> a;
  Lanes<Velocity> b;
  /// Where their velocities go. A kinematic body's go nowhere, so no divergence can spread by it.
  Lanes<Velocity> new_a;
  Lanes<Velocity> new_b;
  bool moves_a;

  /// `movable` is `first`, or has no body where that is not to move.
  HWY_INLINE void begin(WideStep& step, const Index* first, const Index* second,
                        const Index* movable) {
    a = pick(step.velocities, first, step.still_velocity);
    b = pick(step.velocities, second, step.still_velocity);
    for (std::size_t lane = 0; lane < width; ++lane) {
      new_a[lane] = step.topology.is_dynamic(movable[lane]) ? a[lane] : &step.spare_velocity;
      new_b[lane] = step.topology.is_dynamic(second[lane]) ? b[lane] : &step.spare_velocity;
    }
    moves_a = std::ranges::count(new_a, &step.spare_velocity) < std::ssize(new_a);
  }

  /// Calls `change(a's velocity, b's)`, which says whether it changed them.
  template <typename Change>
  HWY_INLINE void update(const Change& change) const {
    SpatialVector first = read(a);
    SpatialVector second = read(b);
    if (!change(first, second)) {
      return;
    }
    if (moves_a) {
      write(first, new_a);
    }
    write(second, new_b);
  }
};

/// One direction in which b is pushed, and a the other way.
struct PairRow {
  SpatialVector jacobian_a;  ///< J = [−jacobian_a, jacobian_b].
  SpatialVector jacobian_b;
  SpatialVector response_a;  ///< M⁻¹·Jᵀ: the velocity that a unit impulse gives.
  SpatialVector response_b;
  Real inverse_effective_mass;  ///< K = J·M⁻¹·Jᵀ.
  Real effective_mass;
  Real impulse;  ///< Accumulated.

  HWY_INLINE void begin(const SpatialVector& first, const WideInverseMass& a,
                        const SpatialVector& second, const WideInverseMass& b) {
    jacobian_a = first;
    jacobian_b = second;
    response_a = a * first;
    response_b = b * second;
    inverse_effective_mass = dot(jacobian_a, response_a) + dot(jacobian_b, response_b);
    effective_mass = select(inverse_effective_mass > 0.0F, 1.0F / inverse_effective_mass, 0.0F);
    impulse = 0.0F;
  }

  [[nodiscard]] HWY_INLINE Real speed(const SpatialVector& a, const SpatialVector& b) const {
    return dot(jacobian_b, b) - dot(jacobian_a, a);
  }

  HWY_INLINE void set_impulse(Real total, SpatialVector& a, SpatialVector& b) {
    const Real change = total - impulse;
    a -= response_a * change;
    b += response_b * change;
    impulse = total;
  }
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
