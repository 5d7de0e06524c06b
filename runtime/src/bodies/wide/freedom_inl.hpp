// One coordinate of a joint in a tree.
#if defined(FLOUNCE_BODIES_WIDE_FREEDOM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_WIDE_FREEDOM_INL
#undef FLOUNCE_BODIES_WIDE_FREEDOM_INL
#else
#define FLOUNCE_BODIES_WIDE_FREEDOM_INL
#endif

#include "bodies/wide/rows_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// Which changes of mode a pass may make.
struct Licence {
  bool take_up = false;
  bool let_go = false;
};

/// The body below moves at the velocity v of what is above, plus q along `axis`. With the inertia I
/// and momentum p of all that is below, u = I·axis and d = axis·u, the joint's impulse is
/// d·q + u·v − axis·p. Its law then gives q = start − gain·u·v. A lock, a limit or a motor that
/// holds q only makes the gain small, so nothing large is ever subtracted and floats are enough.
struct Freedom {
  Vec3 axis;
  Twofold momentum;  ///< u.
  Real gain;
  Real bias;   ///< The part of `start` that its law gives.
  Real load;   ///< axis·p.
  Real start;  ///< q, were all above it still.
  Real inertia;
  Real firmness;  ///< The impedance with which it is held.
  WideMode mode;
  Real holding;  ///< The impulse of its limit or lock.
  Law law;

  HWY_INLINE void begin(const Vec3& direction, const Law& own, const WideMode& last, Real burden) {
    firmness = burden * hardness;
    axis = direction;
    law = own;
    mode = {select(own.locked() | (own.max_speed == unbounded), 0.0F, last.limit),
            select(own.motor_impulse > 0.0F, last.motor, 0.0F)};
  }

  /// Leaves the inertia that is felt above it. Rounding can take d to nothing, so it has a floor.
  template <bool turns>
  HWY_INLINE void factor(Inertia& below, Real least) {
    momentum = turns ? below.of_turn(axis) : below.of_slide(axis);
    inertia = max(dot(axis, turns ? momentum.angular : momentum.linear), least);
    const Mask is_bound = law.locked() | (mode.limit != 0.0F);
    const Mask is_held = is_bound | ((law.motor_impulse > 0.0F) & (mode.motor == 0.0F));
    const Real hold = select(is_held, firmness, 0.0F);
    gain = 1.0F / (inertia + law.impedance + hold);
    const Real bound = select(mode.limit < 0.0F, law.min_speed, law.max_speed);
    bias = gain * (law.drive + mode.motor * law.motor_impulse +
                   hold * select(is_bound, bound, law.motor_speed));
    below.remove(momentum, gain);
  }

  /// Leaves the momentum that is felt above it.
  template <bool turns>
  HWY_INLINE void reduce(Twofold& below) {
    load = dot(axis, turns ? below.angular : below.linear);
    start = bias + gain * load;
    below = below - momentum * start;
  }

  /// Turns the velocity above it into that below, and gives the lanes whose mode it then changed.
  template <bool turns>
  HWY_INLINE Mask expand(Twofold& velocity, Licence licence, bool has_motors) {
    const Real felt = dot(momentum, velocity);
    const Real speed = start - gain * felt;
    (turns ? velocity.angular : velocity.linear) += axis * speed;

    constexpr float noise = 1e-5F;  // m/s or rad/s.
    Real needed = (inertia + law.impedance) * speed + felt - load - law.drive;
    const WideMode last = mode;
    const Mask is_loose = mode.limit == 0.0F;
    Mask changed = lanes_of(0, 0);
    if (has_motors && (licence.take_up || licence.let_go)) {
      revise_motor(speed, needed, licence);
      needed = needed - mode.motor * law.motor_impulse;
      changed = mode.motor != last.motor;
    }
    holding = select(is_loose & !law.locked(), 0.0F, needed);
    if (licence.let_go) {
      mode.limit = select(needed * mode.limit > inertia * noise, 0.0F, mode.limit);
    }
    if (licence.take_up) {
      const Real passed = select(speed > law.max_speed + noise, 1.0F,
                                 select(speed < law.min_speed - noise, -1.0F, 0.0F));
      mode.limit = select(is_loose & !changed & !law.locked(), passed, mode.limit);
    }
    return changed | (mode.limit != last.limit);
  }

  HWY_INLINE void revise_motor(Real speed, Real needed, Licence licence) {
    const Real lag = law.motor_speed - speed;
    const Real saturated = select(abs(needed) > law.motor_impulse, copy_sign(1.0F, needed), 0.0F);
    const Real eased =
        licence.let_go ? select(lag * mode.motor < 0.0F, 0.0F, mode.motor) : mode.motor;
    const Real next = select(mode.limit == 0.0F, select(mode.motor == 0.0F, saturated, eased),
                             copy_sign(1.0F, lag));
    mode.motor = select(law.motor_impulse > 0.0F, next, 0.0F);
  }
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
