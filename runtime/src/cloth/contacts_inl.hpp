// Keeps a cloth's particles out of colliders.
#if defined(FLOUNCE_CLOTH_CONTACTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_CLOTH_CONTACTS_INL
#undef FLOUNCE_CLOTH_CONTACTS_INL
#else
#define FLOUNCE_CLOTH_CONTACTS_INL
#endif

#include "cloth/cloth_kernels.hpp"
#include "collision/response_inl.hpp"
#include "collision/segment_inl.hpp"
#include "model/skinning_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

HWY_INLINE Mask is_present(const ClothLayout& layout, std::size_t particle) {
  return Real(hn::LoadU(Tag(), &layout.areas[particle])) > 0.0F;
}

/// How far to push a point that is `depth` inside a shape, after it has gone `slide` relative to it
/// in a substep.
HWY_INLINE Real push_of(const ClothParameters& cloth, const Vec3& normal, Real depth,
                        const Vec3& slide) {
  return max(min(depth, cloth_opening_speed * cloth.size * cloth.substep - dot(slide, normal)),
             0.0F);
}

/// How far a block's particles stay from a collider; m.
HWY_INLINE Real margin_of(const ClothParameters& cloth, const NearCollider& near,
                          std::size_t lane) {
  const Real thickness = load(cloth.thicknesses[near.block], lane);
  if (!near.allows_overlap) {
    return thickness;
  }
  const Vec3 rest = load(cloth.rest[near.block], lane);
  return rest_clearance(thickness,
                        nearest_surface(cloth.rest_bodies[near.collider], rest).distance);
}

HWY_INLINE Vec3 collided(const ClothStep& step, const NearCollider& near, std::size_t lane,
                         const Vec3& start, const Vec3& position) {
  const MovingShape& shape = step.between[near.collider];
  const Surface surface = nearest_surface(shape, position);
  const Real depth = margin_of(step.parameters, near, lane) - surface.distance;
  const Mask touches = lanes_of(near.lanes, lane) & (depth > 0.0F);
  if (!any(touches)) {
    return position;
  }
  const Vec3 slide = position - start - move_at(shape, position);
  const Real push = push_of(step.parameters, surface.normal, select(touches, depth, 0.0F), slide);
  return position + surface.normal * push -
         friction_correction(slide, surface.normal, push * step.parameters.friction);
}

/// Keeps each particle out of its own ball, at `t` from 0 to 1 through the step.
HWY_INLINE Vec3 backstopped(const ClothParameters& cloth, const BackstopBlock& balls,
                            std::size_t lane, float t, const Vec3& start, const Vec3& position) {
  const Vec3 travel = load(balls.travel, lane);
  const Vec3 apart = position - load(balls.centre, lane) + travel * (1.0F - t);
  const Real radius = load(balls.radius, lane);
  if (!any(dot(apart, apart) < radius * radius)) {
    return position;
  }
  const Real distance = length(apart);
  const Vec3 normal = apart * (1.0F / max(distance, 1e-18F));
  const Vec3 slide = position - start - travel * (1.0F / static_cast<float>(cloth.substeps));
  return position + normal * push_of(cloth, normal, radius - distance, slide);
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
