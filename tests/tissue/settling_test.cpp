#include <random>

#include "tissue/flesh.hpp"
#include "tissue/tissue_blueprint.hpp"

namespace flounce::testing {
namespace {

constexpr std::array causes{&TissueParameter::depth_in, &TissueParameter::depth_out,
                            &TissueParameter::compression, &TissueParameter::stretching};

/// Runs for a second, and gives the widest range of any joint's motion in it.
float unrest(Flesh& flesh) {
  std::vector<glm::vec3> low(flesh.joints().size(), glm::vec3(1e9F));
  std::vector<glm::vec3> high(low.size(), glm::vec3(-1e9F));
  const auto watch = [&](double /*time*/) {
    const std::vector<SoftJointState> joints = flesh.joints();
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
      low[joint] = glm::min(low[joint], glm::vec3(joints[joint].position));
      high[joint] = glm::max(high[joint], glm::vec3(joints[joint].position));
    }
  };
  flesh.run(1.0, watch, 120.0);
  EXPECT_EQ(flesh.character.counters().recoveries, 0U);
  return farthest_apart(low, high);
}

float unrest_after_a_shake(const Rig& rig) {
  Flesh flesh(rig, ball_model(10));
  flesh.shake();
  flesh.shake();
  flesh.run(10.0);
  return unrest(flesh);
}

TEST(Settling, FollowsAShakeWithAnySignsOfExtremeEffects) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    Rig rig = soft_rig();
    for (const auto member : parameter::members) {
      for (const auto cause : causes) {
        (rig.tissues[0].*member).*cause = {random() % 2 == 0 ? 5.0F : -5.0F};
      }
    }
    EXPECT_LT(unrest_after_a_shake(rig), 1e-4F) << seed;
  }
}

TEST(Settling, FollowsAShakeWhenMotionStiffensLightensAndUndamps) {
  Rig rig = soft_rig();
  Tissue& tissue = rig.tissues[0];
  for (const auto cause : causes) {
    tissue.spring.*cause = {5.0F};
    tissue.mass.*cause = tissue.damper.*cause = {-5.0F};
  }
  EXPECT_LT(unrest_after_a_shake(rig), 1e-4F);
}

TEST(Settling, HappensUnderAPropHeldBeyondTheLimit) {
  for (int millimetres = 50; millimetres <= 90; millimetres += 5) {
    Flesh flesh;
    flesh.press(sphere(0.06F), 0.06, millimetres * 1e-3);
    flesh.run(8.0);
    EXPECT_LT(unrest(flesh), 1e-4F) << millimetres;
  }
}

TEST(Settling, StopsAHeavyBallBouncing) {
  for (const float mass : {1.0F, 2.0F, 3.0F, 4.0F, 5.0F}) {
    Rig rig = soft_rig();
    rig.settings.gravity = {-10.0F, 0.0F, 0.0F};
    rig.bodies = {
        {.name = "ball", .offset = {{0.25F, 0.0F, 0.0F}}, .shape = sphere(0.05F), .mass = mass},
        {.name = "guide", .bone = "Middle", .mass = 0.0F}};
    rig.constraints = {{.a = "guide", .b = "ball"}};
    rig.constraints[0].linear.lower.x = -1.0F;
    rig.constraints[0].linear.upper.x = 1.0F;
    Flesh flesh(rig);
    flesh.run(12.0);
    EXPECT_LT(unrest(flesh), 1e-4F) << mass;
    const BodyState ball = flesh.character.body_state(
        flesh.character.blueprint().find(PartKind::body, "ball").value_or(0));
    EXPECT_GT(ball.transform.position.x, 0.1) << mass;  // It has not fallen through.
    EXPECT_LT(glm::length(ball.linear_velocity), 0.001F) << mass;
  }
}

TEST(Settling, LeavesTheJiggleLivelyEvenAfterAPoke) {
  const auto ringing = [](Flesh& flesh) {
    flesh.run(0.1, [&](double time) { flesh.root.position.y = 0.4 * time; });
    flesh.run(0.3);
    return unrest(flesh);
  };
  Rig linear = soft_rig();
  linear.tissues[0].depth_physics = linear.tissues[0].local_distortion = false;
  Flesh plain(linear);
  Flesh poked;
  poked.press(sphere(0.06F), 0.06, 0.07);
  poked.prop.position.x = 1.0;
  poked.run(2.0);
  EXPECT_GT(ringing(poked), 0.9F * ringing(plain));
}

}  // namespace
}  // namespace flounce::testing
