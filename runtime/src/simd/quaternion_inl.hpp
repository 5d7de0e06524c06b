// Rotations as wide as the CPU, and the way from a host's pose into lanes.
#if defined(FLOUNCE_SIMD_QUATERNION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_SIMD_QUATERNION_INL
#undef FLOUNCE_SIMD_QUATERNION_INL
#else
#define FLOUNCE_SIMD_QUATERNION_INL
#endif

#include "flounce/transform.hpp"
#include "simd/wide_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

struct Quat {
  Vec3 axis;
  Real w;

  HWY_INLINE Quat(const Vec3& vector = Vec3(), Real scalar = 1.0F) : axis(vector), w(scalar) {}
};

HWY_INLINE Quat operator*(const Quat& a, const Quat& b) {
  return {b.axis * a.w + a.axis * b.w + cross(a.axis, b.axis), a.w * b.w - dot(a.axis, b.axis)};
}

HWY_INLINE Vec3 operator*(const Quat& a, const Vec3& b) {
  const Vec3 twice = cross(a.axis, b) * 2.0F;
  return b + twice * a.w + cross(a.axis, twice);
}

HWY_INLINE Quat select(Mask mask, const Quat& yes, const Quat& no) {
  return {select(mask, yes.axis, no.axis), select(mask, yes.w, no.w)};
}

HWY_INLINE Quat normalize(const Quat& a) {
  const Real shrink = 1.0F / sqrt(dot(a.axis, a.axis) + a.w * a.w);
  return {a.axis * shrink, a.w * shrink};
}

/// Along the chord, the short way round.
HWY_INLINE Quat blend(const Quat& from, const Quat& to, Real t) {
  const Real own = copy_sign(t, dot(from.axis, to.axis) + from.w * to.w);
  return normalize(Quat(from.axis * (1.0F - t) + to.axis * own, from.w * (1.0F - t) + to.w * own));
}

/// The shortest rotation from one unit vector to another, or `opposite` where there is none.
HWY_INLINE Quat shortest_turn(const Vec3& from, const Vec3& to, const Quat& opposite) {
  const Vec3 halfway = from + to;
  return select(dot(halfway, halfway) < 1e-10F, opposite,
                normalize(Quat(cross(from, halfway), dot(from, halfway))));
}

HWY_INLINE Mat3 mat3_cast(const Quat& a) {
  const Vec3 twice = a.axis + a.axis;
  const Vec3 turn = twice * a.w;
  const Real xx = twice.x * a.axis.x;
  const Real yy = twice.y * a.axis.y;
  const Real zz = twice.z * a.axis.z;
  const Real xy = twice.x * a.axis.y;
  const Real xz = twice.x * a.axis.z;
  const Real yz = twice.y * a.axis.z;
  return {{1.0F - yy - zz, xy + turn.z, xz - turn.y},
          {xy - turn.z, 1.0F - xx - zz, yz + turn.x},
          {xz + turn.y, yz - turn.x, 1.0F - xx - yy}};
}

HWY_INLINE Quat load(const simd::Quaternions& from, std::size_t lane) {
  return {load(from.axis, lane), load(from.w, lane)};
}
HWY_INLINE void store(const Quat& value, simd::Quaternions& to, std::size_t lane) {
  store(value.axis, to.axis, lane);
  store(value.w, to.w, lane);
}

HWY_INLINE Vec3 gather_positions(std::span<const Transform> pose, const simd::Indices& bones,
                                 std::size_t lane) {
  static_assert(offsetof(Transform, position) + 4 * sizeof(float) <= sizeof(Transform));
  return gather_fours(&bones[lane], [&](std::size_t bone) { return &pose[bone].position.x; }).first;
}

HWY_INLINE Quat gather_rotations(std::span<const Transform> pose, const simd::Indices& bones,
                                 std::size_t lane) {
  static_assert(offsetof(glm::quat, x) == 0);
  const Fours parts =
      gather_fours(&bones[lane], [&](std::size_t bone) { return &pose[bone].rotation.x; });
  return {parts.first, parts.fourth};
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
