// What contacts and loops share: impulses between two bodies, one row at a time.
#if defined(FLOUNCE_BODIES_WIDE_PAIRS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_WIDE_PAIRS_INL
#undef FLOUNCE_BODIES_WIDE_PAIRS_INL
#else
#define FLOUNCE_BODIES_WIDE_PAIRS_INL
#endif

#include "bodies/wide/mirrors_inl.hpp"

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

  /// `yielding` is `first`, or has no body where that is not to move.
  HWY_INLINE void begin(WideStep& step, const Index* first, const Index* second,
                        const Index* yielding) {
    a = pick(step.velocities, first, step.still_velocity);
    b = pick(step.velocities, second, step.still_velocity);
    for (std::size_t lane = 0; lane < width; ++lane) {
      new_a[lane] = step.topology.is_dynamic(yielding[lane]) ? a[lane] : &step.spare_velocity;
      new_b[lane] = step.topology.is_dynamic(second[lane]) ? b[lane] : &step.spare_velocity;
    }
    moves_a = std::ranges::count(new_a, &step.spare_velocity) < std::ssize(new_a);
  }

  /// Calls `change(a's velocity, b's)`, which says whether it changed them.
  template <typename Change>
  HWY_INLINE void update(const Change& change) const {
    Twofold first = read(a);
    Twofold second = read(b);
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
  Twofold on_a;  ///< What a unit impulse is about each body's centre.
  Twofold on_b;
  Twofold yield_a;  ///< And the velocity that it gives.
  Twofold yield_b;
  Real response;  ///< The speed that it gives the row.
  Real mass;      ///< One over that.
  Real impulse;   ///< So far.

  HWY_INLINE void begin(const Twofold& first, const WideYield& a, const Twofold& second,
                        const WideYield& b) {
    on_a = first;
    on_b = second;
    yield_a = a.to(first);
    yield_b = b.to(second);
    response = dot(on_a, yield_a) + dot(on_b, yield_b);
    mass = select(response > 0.0F, 1.0F / response, 0.0F);
    impulse = 0.0F;
  }

  [[nodiscard]] HWY_INLINE Real speed(const Twofold& a, const Twofold& b) const {
    return dot(on_b, b) - dot(on_a, a);
  }

  HWY_INLINE void set_impulse(Real total, Twofold& a, Twofold& b) {
    const Real change = total - impulse;
    a = a - yield_a * change;
    b = b + yield_b * change;
    impulse = total;
  }
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
