// Poses and symmetric matrices as wide as the CPU.
#if defined(FLOUNCE_SIMD_RIGID_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_SIMD_RIGID_INL
#undef FLOUNCE_SIMD_RIGID_INL
#else
#define FLOUNCE_SIMD_RIGID_INL
#endif

#include "simd/elementary_inl.hpp"
#include "simd/quaternion_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// Component by component.
HWY_INLINE Vec3 operator*(const Vec3& a, const Vec3& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
HWY_INLINE Vec3 operator/(const Vec3& a, const Vec3& b) {
  return {a.x / b.x, a.y / b.y, a.z / b.z};
}

/// The vector at unit length, or `fallback` if it is too short to have a direction.
HWY_INLINE Vec3 direction_or(const Vec3& vector, const Vec3& fallback) {
  return select(dot(vector, vector) > 1e-20F, normalize(vector), fallback);
}

HWY_INLINE Vec3 any_perpendicular(const Vec3& unit) {
  return normalize(
      select(abs(unit.x) < 0.7F, Vec3(0.0F, unit.z, -unit.y), Vec3(-unit.z, 0.0F, unit.x)));
}

HWY_INLINE Quat conjugate(const Quat& a) { return {-a.axis, a.w}; }

/// Axis times angle, the short way round.
HWY_INLINE Vec3 to_rotation_vector(const Quat& a) {
  const Real sine = max(length(a.axis), 1e-18F);
  return a.axis * copy_sign(2.0F * atan2(sine, abs(a.w)) / sine, a.w);
}

/// For turns of up to a radian, where these series are exact to a float's last bit.
HWY_INLINE Quat from_small_rotation(const Vec3& vector) {
  const Real half_squared = dot(vector, vector) * 0.25F;
  const auto series = [&](float a, float b, float c) HWY_ATTR {
    return 1.0F - half_squared * (1.0F / a - half_squared * (1.0F / b - half_squared * (1.0F / c)));
  };
  return {vector * (0.5F * series(6.0F, 120.0F, 5040.0F)), series(2.0F, 24.0F, 720.0F)};
}

/// The SoA view of a Rigid.
struct Pose {
  Vec3 position;
  Quat rotation;
};

HWY_INLINE Pose operator*(const Pose& outer, const Pose& inner) {
  return {outer.position + outer.rotation * inner.position, outer.rotation * inner.rotation};
}

HWY_INLINE Pose inverse(const Pose& pose) {
  const Quat back = conjugate(pose.rotation);
  return {back * -pose.position, back};
}

HWY_INLINE Pose select(Mask mask, const Pose& yes, const Pose& no) {
  return {select(mask, yes.position, no.position), select(mask, yes.rotation, no.rotation)};
}

HWY_INLINE Mat3 transpose(const Mat3& a) {
  return {{a.x.x, a.y.x, a.z.x}, {a.x.y, a.y.y, a.z.y}, {a.x.z, a.y.z, a.z.z}};
}

/// Of each column.
HWY_INLINE Mat3 cross(const Vec3& a, const Mat3& b) {
  return {cross(a, b.x), cross(a, b.y), cross(a, b.z)};
}

/// The matrix that crosses `a` with a vector.
HWY_INLINE Mat3 cross_matrix(const Vec3& a) {
  return {{0.0F, a.z, -a.y}, {-a.z, 0.0F, a.x}, {a.y, -a.x, 0.0F}};
}

HWY_INLINE Mat3 outer_product(const Vec3& column, const Vec3& row) {
  return {column * row.x, column * row.y, column * row.z};
}

HWY_INLINE Mat3 diagonal(Real a) { return {{a, 0.0F, 0.0F}, {0.0F, a, 0.0F}, {0.0F, 0.0F, a}}; }

HWY_INLINE Mat3 inverse_transpose(const Mat3& a) {
  const Mat3 adjugate = cofactors(a);
  return adjugate * (1.0F / dot(a.x, adjugate.x));
}

/// Keeps half of a symmetric matrix, so the compiler never works out the other.
struct Symmetric {
  Vec3 x;
  Real yy;
  Real yz;
  Real zz;

  HWY_INLINE Symmetric(const Mat3& a = Mat3()) : x(a.x), yy(a.y.y), yz(a.y.z), zz(a.z.z) {}
  [[nodiscard]] HWY_INLINE Mat3 whole() const { return {x, {x.y, yy, yz}, {x.z, yz, zz}}; }
};

HWY_INLINE Vec3 operator*(const Symmetric& a, const Vec3& b) { return a.whole() * b; }

/// The tensor that has these moments about these axes.
HWY_INLINE Symmetric tensor_of(const Mat3& axes, const Vec3& moments) {
  return outer_product(axes.x * moments.x, axes.x) + outer_product(axes.y * moments.y, axes.y) +
         outer_product(axes.z * moments.z, axes.z);
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
