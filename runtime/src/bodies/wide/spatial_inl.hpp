// Velocity, momentum and inertia with their linear and angular parts together, each taken at some
// point (Featherstone, Rigid Body Dynamics Algorithms, 2008).
#if defined(FLOUNCE_BODIES_WIDE_SPATIAL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_WIDE_SPATIAL_INL
#undef FLOUNCE_BODIES_WIDE_SPATIAL_INL
#else
#define FLOUNCE_BODIES_WIDE_SPATIAL_INL
#endif

#include "simd/rigid_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// A velocity or a momentum.
struct Twofold {
  Vec3 linear;
  Vec3 angular;
};

HWY_INLINE Twofold operator+(const Twofold& a, const Twofold& b) {
  return {a.linear + b.linear, a.angular + b.angular};
}
HWY_INLINE Twofold operator-(const Twofold& a, const Twofold& b) {
  return {a.linear - b.linear, a.angular - b.angular};
}
HWY_INLINE Twofold operator*(const Twofold& a, Real b) { return {a.linear * b, a.angular * b}; }
HWY_INLINE Real dot(const Twofold& a, const Twofold& b) {
  return dot(a.linear, b.linear) + dot(a.angular, b.angular);
}

/// The same velocity, at a point `offset` further on.
HWY_INLINE Twofold velocity_at(const Twofold& velocity, const Vec3& offset) {
  return {velocity.linear + cross(velocity.angular, offset), velocity.angular};
}

/// The same momentum, about a point `offset` further back.
HWY_INLINE Twofold momentum_from(const Twofold& momentum, const Vec3& offset) {
  return {momentum.linear, momentum.angular + cross(offset, momentum.linear)};
}

/// Gives the momentum p = M·v + C·ω, L = Cᵀ·v + J·ω.
struct Inertia {
  Symmetric linear;   ///< M; kg.
  Mat3 coupling;      ///< C; kg·m.
  Symmetric angular;  ///< J; kg·m².

  [[nodiscard]] HWY_INLINE Twofold of_slide(const Vec3& velocity) const {
    return {linear * velocity, velocity * coupling};
  }
  [[nodiscard]] HWY_INLINE Twofold of_turn(const Vec3& spin) const {
    return {coupling * spin, angular * spin};
  }

  /// Takes away share·u·uᵀ.
  HWY_INLINE void remove(const Twofold& u, Real share) {
    const Twofold part = u * share;
    linear = linear.whole() - outer_product(part.linear, u.linear);
    coupling = coupling - outer_product(part.linear, u.angular);
    angular = angular.whole() - outer_product(part.angular, u.angular);
  }
};

/// Of a body whose centre is at `arm`.
HWY_INLINE Inertia inertia_of(Real mass, const Symmetric& about_centre, const Vec3& arm) {
  const Vec3 moment = arm * mass;
  return {diagonal(mass), cross_matrix(-moment),
          about_centre.whole() + diagonal(dot(moment, arm)) - outer_product(moment, arm)};
}

/// The same inertia, about a point d further back: C' = C − M·[d], J' = J + ([d]·C)ᵀ + [d]·C'.
HWY_INLINE Inertia inertia_from(const Inertia& inertia, const Vec3& offset) {
  const Mat3 coupling = inertia.coupling + transpose(cross(offset, inertia.linear.whole()));
  return {inertia.linear, coupling,
          inertia.angular.whole() + transpose(cross(offset, inertia.coupling)) +
              cross(offset, coupling)};
}

/// A point on a turning arm moves on an arc, so over a step its mean velocity differs by this from
/// its first; m/s.
HWY_INLINE Vec3 arc_drift(const Vec3& spin, const Vec3& arm, float step) {
  return cross(spin, cross(spin, arm)) * (step / 2.0F);
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
