// The sampler for one point, which is the wide one with that point in every lane.
#include "environment/flow.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "environment/flow_kernels.cpp"
#include <hwy/foreach_target.h>

#include "environment/flow_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {
namespace {

HWY_INLINE glm::vec3 first_vector(const Vec3& lanes) {
  return {first_of(lanes.x), first_of(lanes.y), first_of(lanes.z)};
}

FlowParts sample_parts_of_one(const Flow& flow, const glm::vec3& point) {
  const auto [orbit, depth] = waves_at(flow, point);
  return {first_vector(wind_at(flow, point)), first_vector(orbit), first_of(depth)};
}

FlowSample sample_one(const Flow& flow, const glm::vec3& point, float reach) {
  const auto [velocity, density, viscosity, depth] = sample(flow, Vec3(point), Real(reach));
  return {first_vector(velocity), first_of(density), first_of(viscosity), first_of(depth)};
}

}  // namespace
}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flounce {

HWY_EXPORT(sample_parts_of_one);
HWY_EXPORT(sample_one);

FlowParts sample_parts(const Flow& flow, const glm::vec3& point) {
  return HWY_DYNAMIC_DISPATCH(sample_parts_of_one)(flow, point);
}

FlowSample sample(const Flow& flow, const glm::vec3& point, float reach) {
  return HWY_DYNAMIC_DISPATCH(sample_one)(flow, point, reach);
}

}  // namespace flounce
#endif
