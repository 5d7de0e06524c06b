#include "layer/poser.hpp"

#include <gtest/gtest.h>

#include "flounce/skinning.hpp"
#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

/// An anchor sits on `Base`. A bob hangs from it and drives `Tip`, which carries a rider.
class PoserTest : public ::testing::Test {
 protected:
  Model model_ = arm_model({0.0F, -1.0F, 0.0F});
  Index base_ = *find_bone(model_, "Base");
  Index tip_ = *find_bone(model_, "Tip");
  static constexpr Index anchor = 0;
  static constexpr Index rider = 1;
  static constexpr Index bob = 2;
  PoseGraph graph_{.bodies = {{base_}, {tip_}, {tip_, anchor}},
                   .first_dynamic = bob,
                   .driver_of_bone = std::vector(model_.bones.size(), no_index)};

  PoserTest() { graph_.driver_of_bone[tip_] = bob; }

  [[nodiscard]] PoseOrder order_for(Index body) const {
    return plan_pose_order(std::array{PoseStep{PoseStep::Kind::body, body}}, model_, graph_);
  }
};

TEST_F(PoserTest, AnOrderHoldsOnlyWhatItsGoalReads) {
  EXPECT_FALSE(order_for(anchor).has_dynamic_bodies);
  EXPECT_TRUE(order_for(rider).has_dynamic_bodies);
  EXPECT_EQ(order_for(rider).steps.size(), order_for(anchor).steps.size() + 3);  // Bob, Tip, rider.
}

TEST_F(PoserTest, ARiderFollowsTheBoneThatABodyDrives) {
  Poser poser(model_, graph_);
  const glm::quat quarter_turn = glm::angleAxis(pi / 2.0F, glm::vec3(0.0F, 0.0F, 1.0F));
  poser.in_parents()[bob] = {{1.0F, 0.0F, 0.0F}, quarter_turn};
  poser.bindings()[rider].offset.point = {0.0F, -0.5F, 0.0F};
  std::vector<Transform> locals = rest_pose(model_);
  poser.pose(order_for(rider), {locals, {.position = {0.0F, 0.0F, 2.0F}}}, locals);

  EXPECT_LT(glm::distance(poser.bodies()[rider].position, {1.5F, 0.0F, 2.0F}), 1e-6F);
  EXPECT_LT(glm::distance(locals[tip_].position, {1.0F, 0.0F, 0.0F}), 1e-6F);
  EXPECT_LT(angle_between(locals[tip_].rotation, quarter_turn), 1e-3);
}

}  // namespace
}  // namespace flounce::testing
