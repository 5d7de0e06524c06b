// The wide types beside the standard library and GLM, on the target that this file is compiled for.
#include <gtest/gtest.h>

#include "base/math.hpp"
#include "simd/quad_lists.hpp"
#include "simd/records_inl.hpp"
#include "simd/rigid_inl.hpp"

namespace flounce::HWY_NAMESPACE {
namespace {

TEST(QuadLists, PadEachListWithItsOwnItem) {
  simd::QuadLists lists;
  lists.append(std::array{7U, 8U, 9U, 10U});
  lists.append(std::array{2U, 3U, 4U, 5U, 6U});
  lists.append({});
  EXPECT_EQ(lists.quad(0, 0), glm::vec4(7, 8, 9, 10));
  EXPECT_EQ(lists.quad(0, 1), glm::vec4(0));
  EXPECT_EQ(lists.quad(1, 1), glm::vec4(6, 1, 1, 1));
  EXPECT_EQ(lists.quad(1, 9), glm::vec4(1));
  EXPECT_EQ(lists.quad(2, 0), glm::vec4(2));
}

TEST(Lanes, Atan2IsTheStandardOneInEveryQuadrant) {
  for (int degrees = -179; degrees < 180; ++degrees) {
    const float angle = glm::radians(static_cast<float>(degrees));
    EXPECT_NEAR(first_of(atan2(Real(3.0F * std::sin(angle)), Real(3.0F * std::cos(angle)))), angle,
                1e-6F);
  }
}

TEST(Lanes, SineCosineAndExponentialAreTheStandardOnes) {
  for (int hundredths = -8000; hundredths <= 8000; ++hundredths) {
    const float x = static_cast<float>(hundredths) / 100.0F;
    EXPECT_NEAR(first_of(sin(Real(x))), std::sin(double{x}), 2e-7) << x;
    EXPECT_NEAR(first_of(cos(Real(x))), std::cos(double{x}), 2e-7) << x;
    EXPECT_NEAR(first_of(exp(Real(x))) / std::exp(double{x}), 1.0, 3e-7) << x;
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
