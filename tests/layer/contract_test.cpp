#include <gtest/gtest.h>

#include "character/layers.hpp"
#include "support/layered_rig.hpp"

namespace flounce::testing {
namespace {

TEST(LayerContractDeathTest, AStepBeforeTheTeleportThatNewParametersNeedIsAsserted) {
#ifdef NDEBUG
  GTEST_SKIP() << "asserts are off in this build";
#endif
  const Model model = layered_model();
  Layers layers(must_compile(layered_rig(), model), Solver::bullet);
  const InputSample sample(model);
  Counters counters;
  layers.edit_values().settings.step_rate = 60.0F;
  ASSERT_TRUE(layers.update_parameters(sample, {}).has_changed);
  EXPECT_DEATH(layers.step(sample, counters), "is_on_pose_");

  layers.teleport(sample);
  layers.step(sample, counters);
  EXPECT_EQ(counters.steps, 1U);
}

}  // namespace
}  // namespace flounce::testing
