// Spatial vectors and inertias, on fixed axes, each taken at some point (Featherstone, Rigid Body
// Dynamics Algorithms, 2008, chapter 2).
#if defined(FLOUNCE_BODIES_SOLVER_SPATIAL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_SOLVER_SPATIAL_INL
#undef FLOUNCE_BODIES_SOLVER_SPATIAL_INL
#else
#define FLOUNCE_BODIES_SOLVER_SPATIAL_INL
#endif

#include "simd/rigid_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// A velocity or a momentum.
struct SpatialVector {
  Vec3 linear;
  Vec3 angular;
};

HWY_INLINE SpatialVector operator+(const SpatialVector& a, const SpatialVector& b) {
  return {a.linear + b.linear, a.angular + b.angular};
}
HWY_INLINE SpatialVector operator-(const SpatialVector& a, const SpatialVector& b) {
  return {a.linear - b.linear, a.angular - b.angular};
}
HWY_INLINE SpatialVector operator*(const SpatialVector& a, Real b) {
  return {a.linear * b, a.angular * b};
}
HWY_INLINE void operator+=(SpatialVector& a, const SpatialVector& b) { a = a + b; }
HWY_INLINE void operator-=(SpatialVector& a, const SpatialVector& b) { a = a - b; }
HWY_INLINE Real dot(const SpatialVector& a, const SpatialVector& b) {
  return dot(a.linear, b.linear) + dot(a.angular, b.angular);
}

/// The same velocity, at a point `offset` further on.
HWY_INLINE SpatialVector velocity_at(const SpatialVector& velocity, const Vec3& offset) {
  return {velocity.linear + cross(velocity.angular, offset), velocity.angular};
}

/// The same momentum, about a point `offset` further back.
HWY_INLINE SpatialVector momentum_from(const SpatialVector& momentum, const Vec3& offset) {
  return {momentum.linear, momentum.angular + cross(offset, momentum.linear)};
}

/// Gives the momentum p = M·v + C·ω, L = Cᵀ·v + J·ω.
struct SpatialInertia {
  Symmetric linear;   ///< M; kg.
  Mat3 coupling;      ///< C; kg·m.
  Symmetric angular;  ///< J; kg·m².

  [[nodiscard]] HWY_INLINE SpatialVector of_slide(const Vec3& velocity) const {
    return {linear * velocity, velocity * coupling};
  }
  [[nodiscard]] HWY_INLINE SpatialVector of_turn(const Vec3& spin) const {
    return {coupling * spin, angular * spin};
  }

  /// The rank-one update I − factor·u·uᵀ.
  HWY_INLINE void remove(const SpatialVector& u, Real factor) {
    const SpatialVector part = u * factor;
    linear = linear.whole() - outer_product(part.linear, u.linear);
    coupling = coupling - outer_product(part.linear, u.angular);
    angular = angular.whole() - outer_product(part.angular, u.angular);
  }
};

/// Of a body whose centre is at `arm`.
HWY_INLINE SpatialInertia inertia_of(Real mass, const Symmetric& about_centre, const Vec3& arm) {
  const Vec3 moment = arm * mass;
  return {diagonal(mass), cross_matrix(-moment),
          about_centre.whole() + diagonal(dot(moment, arm)) - outer_product(moment, arm)};
}

/// The same inertia, about a point d further back: C' = C − M·[d], J' = J + ([d]·C)ᵀ + [d]·C'.
HWY_INLINE SpatialInertia inertia_from(const SpatialInertia& inertia, const Vec3& offset) {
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
