// One degree of freedom of a joint in a tree.
#if defined(FLOUNCE_BODIES_SOLVER_DOF_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_SOLVER_DOF_INL
#undef FLOUNCE_BODIES_SOLVER_DOF_INL
#else
#define FLOUNCE_BODIES_SOLVER_DOF_INL
#endif

#include "bodies/solver/rows_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// A held row is an impedance this many times its subtree's mass, so it gives by that small a part.
inline constexpr float hardness = 1e4F;

/// Which changes a pass may make to the active set.
struct ActiveSetUpdate {
  bool activate = false;
  bool release = false;
};

/// One step of the articulated-body algorithm, on velocities and impulses.
///
/// The body below moves at the velocity v of what is above, plus q along `axis`. With the
/// articulated inertia I and momentum p of all that is below, u = I·axis and d = axis·u:
///   λ = d·q + u·v − axis·p.
/// With the row's own equation for λ, that gives
///   q = start − gain·u·v,   gain = 1 / (d + impedance).
/// A lock, a limit or a motor that holds q only adds impedance, so nothing large is ever subtracted
/// and floats are enough.
struct Dof {
  Vec3 axis;
  SpatialVector momentum;  ///< u.
  Real gain;
  Real bias;   ///< The part of `start` that its row gives.
  Real load;   ///< axis·p.
  Real start;  ///< q, were all above it still.
  Real inertia;
  Real firmness;        ///< The impedance with which its motor holds it.
  Real limit_firmness;  ///< Likewise, its limit or lock.
  WideActiveSet active;
  Real yielding;  ///< As in JointCache.
  Real holding;   ///< The impulse of its limit or lock.
  ConstraintRow row;

  HWY_INLINE void begin(const Vec3& direction, const ConstraintRow& own, const WideActiveSet& last,
                        Real subtree) {
    firmness = subtree * hardness;
    limit_firmness = firmness / max(firmness * own.give, 1.0F);
    axis = direction;
    row = own;
    active = {select(own.locked() | (own.max_speed == unbounded), 0.0F, last.limit),
              select(own.motor_impulse > 0.0F, last.motor, 0.0F)};
  }

  /// Leaves the inertia that is felt above it. Rounding can take d to nothing, so it has a floor.
  template <bool turns>
  HWY_INLINE void factor(SpatialInertia& below, Real least) {
    momentum = turns ? below.of_turn(axis) : below.of_slide(axis);
    inertia = max(dot(axis, turns ? momentum.angular : momentum.linear), least);
    const Mask is_bound = row.locked() | (active.limit != 0.0F);
    const Mask is_driven = (row.motor_impulse > 0.0F) & (active.motor == 0.0F);
    const Real hold = select(is_bound, limit_firmness, select(is_driven, firmness, 0.0F));
    gain = 1.0F / (inertia + row.impedance + hold);
    const Real bound = select(active.limit < 0.0F, row.min_speed, row.max_speed);
    bias = gain * (row.drive + active.motor * row.motor_impulse +
                   hold * select(is_bound, bound, row.motor_speed));
    below.remove(momentum, gain);
  }

  /// Takes its speed q, and u·v. Gives the lanes whose active set it changed.
  HWY_INLINE Mask revise(Real speed, Real felt, ActiveSetUpdate update, bool has_motors) {
    constexpr float noise = 1e-5F;  // m/s or rad/s.
    Real needed = (inertia + row.impedance) * speed + felt - load - row.drive;
    const WideActiveSet last = active;
    const Mask is_loose = active.limit == 0.0F;
    Mask changed = lanes_of(0, 0);
    if (has_motors && (update.activate || update.release)) {
      revise_motor(speed, needed, update);
      needed -= active.motor * row.motor_impulse;
      changed = active.motor != last.motor;
    }
    holding = select(is_loose & !row.locked(), 0.0F, needed);
    if (update.release) {
      active.limit = select(needed * active.limit > inertia * noise, 0.0F, active.limit);
    }
    if (update.activate) {
      const Real passed = select(speed > row.max_speed + noise, 1.0F,
                                 select(speed < row.min_speed - noise, -1.0F, 0.0F));
      active.limit = select(is_loose & !changed & !row.locked(), passed, active.limit);
    }
    return changed | (active.limit != last.limit);
  }

  HWY_INLINE void revise_motor(Real speed, Real needed, ActiveSetUpdate update) {
    const Real lag = row.motor_speed - speed;
    const Real saturated = select(abs(needed) > row.motor_impulse, copy_sign(1.0F, needed), 0.0F);
    const Real eased =
        update.release ? select(lag * active.motor < 0.0F, 0.0F, active.motor) : active.motor;
    const Real next = select(active.limit == 0.0F, select(active.motor == 0.0F, saturated, eased),
                             copy_sign(1.0F, lag));
    active.motor = select(row.motor_impulse > 0.0F, next, 0.0F);
  }
};

/// A joint's three turns, or its three slides. Each would wait for the last to update a whole
/// spatial vector. With their couplings axisᵢ·uⱼ, all three project it at once.
template <bool turns>
struct DofTriple : std::array<Dof, 3> {
  std::array<Real, 3> couplings;  ///< For j < i, at i + j − 1.

  HWY_INLINE void factor(SpatialInertia& below, Real least) {
    for (std::size_t i = 0; i < size(); ++i) {
      at(i).template factor<turns>(below, least);
      for (std::size_t j = 0; j < i; ++j) {
        couplings[i + j - 1] = dot(at(i).axis, part_of(at(j).momentum));
      }
    }
  }

  /// Leaves the momentum that is felt above them.
  HWY_INLINE void reduce(SpatialVector& below) {
    const Vec3 whole = part_of(below);
#pragma GCC unroll 3
    for (std::size_t i = 0; i < size(); ++i) {
      Dof& dof = at(i);
      dof.load = dot(dof.axis, whole);
      for (std::size_t j = 0; j < i; ++j) {
        dof.load -= couplings[i + j - 1] * at(j).start;
      }
      dof.start = dof.bias + dof.gain * dof.load;
      below -= dof.momentum * dof.start;
    }
  }

  /// Turns the velocity above them into that below, and gives the lanes whose active set changed.
  HWY_INLINE Mask expand(SpatialVector& velocity, ActiveSetUpdate update, bool has_motors) {
    std::array felt{dot(at(0).momentum, velocity), dot(at(1).momentum, velocity),
                    dot(at(2).momentum, velocity)};
    Mask changed = lanes_of(0, 0);
#pragma GCC unroll 3
    for (std::size_t done = 0; done < size(); ++done) {
      const std::size_t i = 2 - done;
      const Real speed = at(i).start - at(i).gain * felt[i];
      for (std::size_t j = 0; j < i; ++j) {
        felt[j] += couplings[i + j - 1] * speed;
      }
      part_of(velocity) += at(i).axis * speed;
      changed = changed | at(i).revise(speed, felt[i], update, has_motors);
    }
    return changed;
  }

 private:
  HWY_INLINE static Vec3& part_of(SpatialVector& whole) {
    return turns ? whole.angular : whole.linear;
  }
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
