// The sampler for one point, which is the wide one with that point in every lane.
#include "environment/flow.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "environment/flow_kernels.cpp"
#include <hwy/foreach_target.h>

#include "environment/flow_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {
namespace {

FlowSample sample_one(const Flow& flow, const glm::vec3& point, float reach) {
  const auto [velocity, density, viscosity, depth] = sample(flow, Vec3(point), Real(reach));
  return {{first_of(velocity.x), first_of(velocity.y), first_of(velocity.z)},
          first_of(density),
          first_of(viscosity),
          first_of(depth)};
}

}  // namespace
}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flounce {

HWY_EXPORT(sample_one);

FlowSample sample(const Flow& flow, const glm::vec3& point, float reach) {
  return HWY_DYNAMIC_DISPATCH(sample_one)(flow, point, reach);
}

}  // namespace flounce
#endif
