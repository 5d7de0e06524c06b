// Keeps a cloth's particles out of colliders.
#if defined(FLOUNCE_CLOTH_CONTACTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_CLOTH_CONTACTS_INL
#undef FLOUNCE_CLOTH_CONTACTS_INL
#else
#define FLOUNCE_CLOTH_CONTACTS_INL
#endif

#include "cloth/cloth_kernels.hpp"
#include "collision/segment_inl.hpp"
#include "model/skinning_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// How far to push a point that is `depth` inside a solid, after it has gone `slide` relative to it
/// in a substep.
HWY_INLINE Real push_of(const ClothParameters& cloth, const Vec3& normal, Real depth,
                        const Vec3& slide) {
  return max(min(depth, cloth_opening_speed * cloth.size * cloth.substep - dot(slide, normal)),
             0.0F);
}

/// The part of that slide which friction takes back under such a push.
HWY_INLINE Vec3 held_back(const ClothParameters& cloth, const Vec3& normal, Real push,
                          const Vec3& slide) {
  const Vec3 along = slide - normal * dot(slide, normal);
  return along * min(push * cloth.friction / max(length(along), 1e-18F), 1.0F);
}

/// How far a block's particles stay from a collider; m.
HWY_INLINE Real margin_of(const ClothParameters& cloth, const NearCollider& near,
                          std::size_t lane) {
  if (!near.lenient) {
    return cloth.thickness;
  }
  const Vec3 rest = load(cloth.rest[near.block], lane);
  return min(nearest_surface(cloth.rest_bodies[near.collider], rest).distance - overlap_slack,
             cloth.thickness);
}

HWY_INLINE Vec3 collided(const ClothStep& step, const NearCollider& near, std::size_t lane,
                         const Vec3& start, const Vec3& position) {
  const MovingShape& solid = step.between[near.collider];
  const Surface surface = nearest_surface(solid, position);
  const Real depth = margin_of(step.parameters, near, lane) - surface.distance;
  const Mask touches = lanes_of(near.lanes, lane) & (depth > 0.0F);
  if (!any(touches)) {
    return position;
  }
  const Vec3 slide = position - start - move_at(solid, position);
  const Real push = push_of(step.parameters, surface.normal, select(touches, depth, 0.0F), slide);
  return position + surface.normal * push - held_back(step.parameters, surface.normal, push, slide);
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
