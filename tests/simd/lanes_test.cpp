// The wide types beside the standard library and GLM, on the target that this file is compiled for.
#include <gtest/gtest.h>

#include "base/math.hpp"
#include "simd/records_inl.hpp"
#include "simd/rigid_inl.hpp"

namespace flounce::HWY_NAMESPACE {
namespace {

TEST(Lanes, Atan2IsTheStandardOneInEveryQuadrant) {
  for (int degrees = -179; degrees < 180; ++degrees) {
    const float angle = glm::radians(static_cast<float>(degrees));
    EXPECT_NEAR(first_of(atan2(Real(3.0F * std::sin(angle)), Real(3.0F * std::cos(angle)))), angle,
                1e-6F);
  }
}

TEST(Lanes, EachComposesItsOwnRecordsAsGlmDoes) {
  std::array<Rigid, width> poses;
  for (std::size_t lane = 0; lane < width; ++lane) {
    const auto own = static_cast<float>(lane + 1);
    poses[lane] = {{own, -1.0F, 0.5F}, from_rotation_vector(glm::vec3(0.1F, 0.2F * own, -0.3F))};
  }
  std::array<Rigid, width> squares;
  const auto wide = gather<Pose>(pick(poses, lane_numbers.data(), poses[0]), &Rigid::position);
  scatter(wide * wide, pick(squares, lane_numbers.data(), squares[0]), &Rigid::position);
  for (std::size_t lane = 0; lane < width; ++lane) {
    const Rigid expected = poses[lane] * poses[lane];
    EXPECT_LT(glm::distance(squares[lane].position, expected.position), 1e-5F);
    EXPECT_LT(glm::length(squares[lane].rotation - expected.rotation), 1e-6F);
  }
}

}  // namespace
}  // namespace flounce::HWY_NAMESPACE
