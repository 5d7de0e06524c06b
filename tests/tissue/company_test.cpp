// Tissue among the other things on an avatar: colliders, clothes and bodies, at any size.
#include "flesh.hpp"

namespace flounce::testing {
namespace {

TEST(TissueDefaults, ShrinkWithASmallRegion) {
  const auto limit_at = [](const Rig& rig) {
    Flesh flesh(rig, ball_model(60));
    flesh.run(0.1);
    return flesh.joints().front().distance_limit;
  };
  EXPECT_FLOAT_EQ(limit_at(soft_rig()), 0.05F);
  Rig cheek = soft_rig(0.04F);
  EXPECT_NEAR(limit_at(cheek), 0.05 * 0.04 / 0.1, 0.001);
  cheek.tissues[0].distance_limit.value = 0.03F;
  EXPECT_FLOAT_EQ(limit_at(cheek), 0.03F);
}

TEST(TissueContacts, AColliderThatFillsTheFleshLeavesADentAsItIs) {
  Rig filled = soft_rig();
  filled.bodies = {{.name = "trunk", .bone = "Middle", .shape = sphere(ball_radius), .mass = 0.0F}};
  Flesh bare;
  Flesh rigged(filled);
  bare.press(sphere(0.04F), 0.04, 0.03);
  rigged.press(sphere(0.04F), 0.04, 0.03);
  EXPECT_GT(bare.largest_offset(), 0.025F);
  EXPECT_LT(farthest_apart(rigged.skin(), bare.skin()), 1e-3F);
}

TEST(TissueContacts, AreCalmAt60HzUnderABallHeldPastTheLimit) {
  Rig rig = soft_rig();
  rig.settings.step_rate = 60.0F;
  rig.tissues[0].joints = 128;
  Flesh flesh(rig);
  flesh.character.set_props(std::array{Prop{"ball", sphere(0.06F)}});
  flesh.prop.position = flesh.skin()[pole] - glm::vec3(0.02F, 0.0F, 0.0F);
  flesh.run(6.0);
  const std::vector<SoftJointState> before = flesh.joints();
  flesh.update(1.0 / 60.0);
  for (std::size_t joint = 0; joint < before.size(); ++joint) {
    EXPECT_LT(glm::distance(flesh.joints()[joint].position, before[joint].position), 1e-4);
  }
}

TEST(TissueContacts, AreCalmAt60HzUnderABallThatWasDrivenPastTheLimit) {
  for (const glm::vec3 offset : {glm::vec3(-0.02F, 0.0F, 0.0F), {-0.03F, 0.02F, 0.0F}}) {
    Rig rig = soft_rig();
    rig.settings.step_rate = 60.0F;
    rig.tissues[0].joints = 128;
    Flesh flesh(rig);
    flesh.character.set_props(std::array{Prop{"ball", sphere(0.06F)}});
    const glm::vec3 end = flesh.skin()[pole] + offset;
    flesh.prop.position = end + glm::vec3(0.15F, 0.0F, 0.0F);
    flesh.run(6.0, [&](double time) {
      flesh.prop.position.x = end.x + 0.15 * std::max(1.0 - time, 0.0);
    });
    const std::vector<SoftJointState> before = flesh.joints();
    flesh.update(1.0 / 60.0);
    for (std::size_t joint = 0; joint < before.size(); ++joint) {
      EXPECT_LT(glm::distance(flesh.joints()[joint].position, before[joint].position), 1e-4);
    }
  }
}

TEST(TissueContacts, StopAKilogramThatFallsAMetre) {
  for (const float rate : {60.0F, 120.0F}) {
    Rig rig = soft_rig();
    rig.settings = {.gravity = {-10.0F, 0.0F, 0.0F}, .step_rate = rate};
    const glm::vec3 top = ball_model().meshes[0].positions[pole];
    rig.bodies = {
        {.name = "ball", .offset = {top + glm::vec3(1.05F, 0.0F, 0.0F)}, .shape = sphere(0.05F)}};
    Flesh flesh(rig);
    double lowest = 1.0;
    flesh.run(0.9, [&](double time) {
      if (time > 0.1) {
        lowest = std::min(lowest, flesh.character.body_state(0).transform.position.x - top.x);
      }
    });
    EXPECT_LT(lowest, 0.05);
    EXPECT_GT(lowest, -0.05) << rate;
  }
}

TEST(TissueContacts, KeepAShirtOverTheSkin) {
  Model model = ball_model();
  Mesh shirt = model.meshes[0];
  for (std::size_t vertex = 0; vertex < shirt.positions.size(); ++vertex) {
    shirt.positions[vertex] += shirt.normals[vertex] * 0.005F;
  }
  model.meshes.push_back(shirt);
  Flesh flesh(soft_rig(), model);
  flesh.press(sphere(0.04F), 0.04, 0.03);
  const glm::vec3 skin = flesh.character.vertex_offsets(0).positions[pole];
  EXPECT_GT(glm::length(skin), 0.025F);
  EXPECT_LT(glm::distance(flesh.character.vertex_offsets(1).positions[pole], skin), 0.001F);
}

}  // namespace
}  // namespace flounce::testing
