// Morphing and skinning, for soft joints, vertices and cloth alike.
#if defined(FLOUNCE_MODEL_SKINNING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_MODEL_SKINNING_INL
#undef FLOUNCE_MODEL_SKINNING_INL
#else
#define FLOUNCE_MODEL_SKINNING_INL
#endif

#include "model/skin_binding.hpp"
#include "simd/wide_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

using simd::Slot;

/// A bone of scale 0 counts as this size, so that lengths can be divided by it.
inline constexpr float least_size = 1e-4F;

struct Skinned {
  Vec3 position;
  Mat3 linear;  ///< From rest space.
  Vec3 load;
  Real size;
};

HWY_INLINE Skinned skin(const SkinBinding& binding, const BoundPose& pose, Slot at) {
  Vec3 position;
  Mat3 linear;
  Vec3 loading;
  Real size;
  for (const BoneTerm& term : binding.bones[at.block]) {
    const BoneMotion& bone = pose.bones[term.bone];
    const Real weight = load(term.weight, at.lane);
    position += Mat3(bone.linear) * load(term.point, at.lane) + Vec3(bone.position) * weight;
    linear = linear + Mat3(bone.linear) * weight;
    loading += Vec3(bone.load) * weight;
    size += weight * bone.size;
  }
  for (const MorphTerm& term : binding.morphs[at.block]) {
    if (const float weight = pose.morph_weights[term.morph]; weight != 0.0F) {
      position += Mat3(pose.bones[term.bone].linear) * load(term.offset, at.lane) * weight;
    }
  }
  return {position, linear, loading, max(size, least_size)};
}

/// Takes a vector back to rest space. Where skinning has crushed the skin to under a tenth of its
/// volume, as at a twisted wrist, the result fades out in place of growing without bound.
HWY_INLINE Vec3 to_rest_space(const Vec3& vector, const Mat3& linear, Real size) {
  const Mat3 adjugate = cofactors(linear);
  const Real shrink = 1.0F / (size * size * size);
  const Real volume = dot(linear.x, adjugate.x) * shrink;
  return vector * adjugate * (volume * shrink / max(volume * volume, 0.01F));
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
