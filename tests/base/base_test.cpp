#include <gmock/gmock.h>

#include <cstdint>
#include <limits>

#include "base/archive.hpp"
#include "base/arena.hpp"
#include "base/math.hpp"

namespace flounce {
namespace {

TEST(RotationVector, IsTheAxisTimesTheAngleOnBothSidesOfItsSeries) {
  const glm::vec3 axis = glm::normalize(glm::vec3(1.0F, -2.0F, 3.0F));
  for (const float angle : {1e-4F, 0.1F, 0.12F, 1.0F, 3.0F}) {
    const glm::quat rotation = glm::angleAxis(angle, axis);
    EXPECT_LT(glm::distance(to_rotation_vector(rotation), axis * angle), 1e-6F * angle);
    EXPECT_LT(glm::distance(to_rotation_vector(-rotation), axis * angle), 1e-6F * angle);
    EXPECT_LT(glm::length(from_rotation_vector(axis * angle) - rotation), 1e-6F);
  }
}

TEST(IsFinite, RefusesNanAndInfinityInAnyComponent) {
  using Limits = std::numeric_limits<float>;
  EXPECT_TRUE(is_finite(glm::vec3(Limits::max())));
  for (const float bad : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()}) {
    for (int axis = 0; axis < 3; ++axis) {
      glm::vec3 vector(1.0F);
      vector[axis] = bad;
      EXPECT_FALSE(is_finite(vector));
    }
  }
}

TEST(Archive, ReadsBackWhatItWroteAndFailsOnFewerBytes) {
  std::vector<std::byte> bytes;
  double number = 2.5;
  std::vector<int> list{1, 2, 3};
  Archive writer(bytes);
  writer(number, list);

  number = 0.0;
  list.assign(3, 0);
  Archive reader{std::span<const std::byte>(bytes)};
  reader(number, list);
  EXPECT_EQ(number, 2.5);
  EXPECT_THAT(list, ::testing::ElementsAre(1, 2, 3));

  Archive short_reader{std::span<const std::byte>(bytes).first(bytes.size() - 1)};
  short_reader(number, list);
  EXPECT_TRUE(short_reader.has_failed());
}

TEST(Arena, GivesAlignedArraysWithinTheBytesThatItCounted) {
  Arena counter;
  EXPECT_TRUE(counter.take<float>(3).empty());
  EXPECT_TRUE(counter.take<double>(9).empty());
  std::byte* const memory = thread_scratch(counter.used());
  Arena arena(memory);
  const std::span<std::byte> first = std::as_writable_bytes(arena.take<float>(3));
  const std::span<std::byte> second = std::as_writable_bytes(arena.take<double>(9));
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(second.data()) % Arena::alignment, 0U);
  EXPECT_LE(first.data() + first.size(), second.data());
  EXPECT_LE(second.data() + second.size(), memory + counter.used());
}

}  // namespace
}  // namespace flounce
