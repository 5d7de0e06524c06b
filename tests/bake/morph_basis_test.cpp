#include "bake/morph_basis.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "base/math.hpp"

namespace flounce {
namespace {

constexpr int frame_count = 90;
constexpr int vertex_count = 40;

/// `shift_of(frame, vertex)` gives each position. Each normal is twice that.
template <typename ShiftOf>
std::vector<Shifts> frames_of(const ShiftOf& shift_of) {
  std::vector<Shifts> frames(frame_count);
  for (int frame = 0; frame < frame_count; ++frame) {
    for (int vertex = 0; vertex < vertex_count; ++vertex) {
      const glm::vec3 position = shift_of(static_cast<float>(frame), static_cast<float>(vertex));
      frames[frame].push_back({position, 2.0F * position});
    }
  }
  return frames;
}

float worst_miss(const std::vector<Shifts>& frames, const MorphBasis& basis,
                 glm::vec3 Shift::* part) {
  float worst = 0.0F;
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    for (int vertex = 0; vertex < vertex_count; ++vertex) {
      glm::vec3 sum(0.0F);
      for (std::size_t target = 0; target < basis.targets.size(); ++target) {
        sum += basis.targets[target][vertex].*part * basis.weights[target][frame];
      }
      worst = std::max(worst, glm::distance(sum, frames[frame][vertex].*part));
    }
  }
  return worst;
}

MorphBasis fit(const std::vector<Shifts>& frames, float tolerance,
               std::size_t batch = frame_count) {
  MorphBasisFit fitting(tolerance, batch * vertex_count * sizeof(Shift));
  for (const Shifts& frame : frames) {
    fitting.add(frame, 1.0F, [](double) {});
  }
  return std::move(fitting).finish([](double) {});
}

// sin(a − b) = sin a cos b − cos a sin b, so a travelling wave is two shapes and a constant.
TEST(MorphBasis, ATravellingWaveTakesThreeTargets) {
  const std::vector<Shifts> frames = frames_of([](float frame, float vertex) {
    return glm::vec3(0.02F, 0.1F * std::sin(0.3F * vertex - 0.2F * frame), 0.0F);
  });
  const MorphBasis basis = fit(frames, 1e-5F);
  EXPECT_EQ(basis.targets.size(), 3U);
  EXPECT_LT(worst_miss(frames, basis, &Shift::position), 1e-5F);
  EXPECT_LT(worst_miss(frames, basis, &Shift::normal), 2e-5F);
}

TEST(MorphBasis, LaterBatchesUseTheTargetsOfTheFirst) {
  const std::vector<Shifts> frames = frames_of([](float frame, float vertex) {
    return glm::vec3(0.02F, 0.1F * std::sin(0.3F * vertex - 0.2F * frame), 0.0F);
  });
  const MorphBasis basis = fit(frames, 1e-5F, 20);
  EXPECT_LE(basis.targets.size(), 4U) << "two shapes, the first batch's mean, and a constant";
  EXPECT_LT(worst_miss(frames, basis, &Shift::position), 1e-5F);
  EXPECT_LT(worst_miss(frames, basis, &Shift::normal), 2e-5F);
}

TEST(MorphBasis, VerticesMayStartToMoveInAnyBatch) {
  const std::vector<Shifts> frames = frames_of([](float frame, float vertex) {
    return glm::vec3(vertex < frame - 30.0F ? 0.1F * std::sin(vertex + 0.1F * frame) : 0.0F);
  });
  std::vector<Shifts> so_far = frames;
  for (int frame = 0; frame < frame_count; ++frame) {
    so_far[frame].resize(std::clamp(frame - 30, 0, vertex_count));
  }
  const MorphBasis basis = fit(so_far, 1e-4F, 4);
  EXPECT_LT(worst_miss(frames, basis, &Shift::position), 1e-4F);
  for (const std::vector<float>& weights : basis.weights) {
    EXPECT_EQ(weights.size(), frames.size());
  }
}

TEST(MorphBasis, AStillSagTakesOneTargetAndATinyOneNone) {
  const std::vector<Shifts> frames =
      frames_of([](float, float vertex) { return glm::vec3(0.0F, -1e-4F * vertex, 0.0F); });
  EXPECT_EQ(fit(frames, 1e-3F).targets.size(), 1U);
  const MorphBasis none = fit(frames, 5e-3F);
  EXPECT_TRUE(none.targets.empty());
  EXPECT_FLOAT_EQ(none.error, 1e-4F * (vertex_count - 1));
}

TEST(MorphBasis, NoiseIsHeldToAnyToleranceWithWeightsFrom0To1) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> noise(-0.01F, 0.01F);
  const std::vector<Shifts> frames = frames_of(
      [&](float, float) { return glm::vec3{noise(random), noise(random), noise(random)}; });
  for (const float tolerance : {1e-2F, 3e-3F, 1e-5F}) {
    const MorphBasis basis = fit(frames, tolerance);
    EXPECT_LE(basis.error, tolerance);
    EXPECT_NEAR(worst_miss(frames, basis, &Shift::position), basis.error, 1e-6F);
    EXPECT_LE(basis.targets.size(), frames.size());
    for (const std::vector<float>& weights : basis.weights) {
      EXPECT_GE(std::ranges::min(weights), 0.0F);
      EXPECT_LE(std::ranges::max(weights), 1.0F);
    }
  }
  EXPECT_LT(fit(frames, 0.0F).error, 1e-6F) << "it ends where rounding leaves nothing to gain";
}

TEST(MorphBasis, OneVertexInOneFrameIsNotAveragedAway) {
  const std::vector<Shifts> frames = frames_of([](float frame, float vertex) {
    return glm::vec3(0.1F * std::sin(frame), frame == 17.0F && vertex == 5.0F ? 2e-3F : 0.0F, 0.0F);
  });
  EXPECT_LT(worst_miss(frames, fit(frames, 5e-4F), &Shift::position), 5e-4F);
}

}  // namespace
}  // namespace flounce
