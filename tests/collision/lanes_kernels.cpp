#include "collision/lanes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/lanes_kernels.cpp"
#include <hwy/foreach_target.h>

#include "collision/segment_inl.hpp"
#include "collision/triangle_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {
namespace {

void query_all(const Collider& collider, testing::LaneQueries& queries) {
  struct alignas(64) {
    simd::Vectors from, to, normal;
    simd::Floats distance, t, least_distance;
  } block{};
  for (std::size_t lane = 0; lane < simd::block_size; ++lane) {
    block.from.set(lane, queries[lane].from);
    block.to.set(lane, queries[lane].to);
  }
  const PosedShape shape(collider);
  for (std::size_t lane = 0; lane < simd::block_size; lane += width) {
    const Line line{load(block.from, lane), load(block.to, lane)};
    const Surface surface = nearest_surface(shape, line.from);
    const Approach approach = closest_approach(shape, line);
    store(surface.distance, block.distance, lane);
    store(surface.normal, block.normal, lane);
    store(approach.t, block.t, lane);
    store(approach.surface.distance, block.least_distance, lane);
  }
  for (std::size_t lane = 0; lane < simd::block_size; ++lane) {
    queries[lane].at_start = {block.distance[lane], block.normal.get(lane)};
    queries[lane].t = block.t[lane];
    queries[lane].least_distance = block.least_distance[lane];
  }
}

glm::vec3 query_triangle(const glm::mat3& corners) {
  return max_of(nearest_barycentric(Mat3(corners)));
}

}  // namespace
}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flounce {

HWY_EXPORT(query_all);
HWY_EXPORT(query_triangle);

glm::vec3 testing::nearest_barycentric_in_lanes(const glm::mat3& corners) {
  return HWY_DYNAMIC_DISPATCH(query_triangle)(corners);
}

void testing::query_in_lanes(const Collider& collider, LaneQueries& queries) {
  HWY_DYNAMIC_DISPATCH(query_all)(collider, queries);
}

}  // namespace flounce
#endif
