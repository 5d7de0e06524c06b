// What air or water does to cloth.
#if defined(FLOUNCE_CLOTH_DRAG_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_CLOTH_DRAG_INL
#undef FLOUNCE_CLOTH_DRAG_INL
#else
#define FLOUNCE_CLOTH_DRAG_INL
#endif

#include "cloth/cloth_kernels.hpp"
#include "cloth/fan_inl.hpp"
#include "environment/flow_inl.hpp"
#include "simd/rigid_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// The mean of n·nᵀ over a particle's triangles, by area.
HWY_INLINE Mat3 facing_of(const ClothStep& step, simd::Slot at) {
  Mat3 sum;
  Real area = 1e-18F;
  for_each_triangle(step.layout, step.state.points.data(), at, [&](const Vec3& doubled) HWY_ATTR {
    const Real size = length(doubled);
    sum = sum + outer_product(doubled, doubled * (1.0F / max(size, 1e-18F)));
    area += size;
  });
  return sum * (1.0F / area);
}

/// A triangle that meets the flow at v feels the pressure ½·ρ·|v|·(v·n) along its normal n. The
/// part of that along v is its drag, and the rest its lift. With skin friction and viscosity, that
/// is a force of −R·v on each kg, which is taken implicitly, so that water and honey are as stable
/// as air: (1 + h·R)·v' = v + h·g.
HWY_INLINE void find_drag(const ClothStep& step, simd::Slot at, float keep) {
  constexpr float skin_friction = 0.02F;  // Along the cloth, as a fraction of the face-on drag.
  constexpr float stokes_drag = 8.0F;     // Times η·v·√area, for a disc that moves any way.
  const ClothParameters& cloth = step.parameters;
  const FlowSamples flow =
      sample(step.flow, load_points(&step.state.points[at.index()]).first, cloth.mean_edge / 2.0F);
  const Vec3 drift = flow.velocity * cloth.substep;
  const Vec3 through = load(step.state.moves[at.block], at.lane) - drift;
  const Real distance = length(through);
  const Vec3 heading = through * (1.0F / max(distance, 1e-18F));
  const Real pressure = flow.density * distance * (0.5F / (cloth.density * cloth.size));

  const float both = std::min(cloth.air_drag, cloth.air_lift);
  const Mat3 facing = facing_of(step, at);
  const Vec3 push = facing * heading;
  Mat3 resistance = facing * (pressure * (both - skin_friction * cloth.air_drag));
  if (cloth.air_lift > both) {
    resistance = resistance + (outer_product(push, heading) - outer_product(heading, push)) *
                                  (pressure * (cloth.air_lift - both));
  }
  const Real even =
      1.0F +
      pressure * (dot(push, heading) * (cloth.air_drag - both) + skin_friction * cloth.air_drag) +
      flow.viscosity *
          (stokes_drag * cloth.air_drag * cloth.substep / (cloth.breadth * cloth.density));
  const Mat3 system = resistance * (1.0F / even) + glm::mat3(1.0F);
  const Mat3 rows = cofactors(system);
  const Mat3 inverse = transpose(rows) * (1.0F / (even * dot(system.x, rows.x)));

  const Vec3 fall = Vec3(step.gravity * (cloth.size * cloth.substep * cloth.substep)) *
                    (1.0F - flow.density * (1.0F / fibre_density));
  DragBlock& drag = step.state.drags[at.block];
  store(inverse * keep, drag.keep, at.lane);
  store(inverse * (fall - drift) + drift, drag.push, at.lane);
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
