#include <gtest/gtest.h>

#include <algorithm>

#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

/// How far the drawn shapes reach past a point, along a unit direction; m.
double reach_past(const Player& player, const glm::dvec3& point, const glm::dvec3& direction) {
  std::vector<DebugTriangle> triangles;
  player.character.debug_triangles(triangles);
  double furthest = -HUGE_VAL;
  for (const DebugTriangle& triangle : triangles) {
    for (const glm::dvec3& corner : triangle.corners) {
      furthest = std::max(furthest, glm::dot(corner - point, direction));
    }
  }
  return furthest;
}

void expect_radii_at_bones(Player& player, double scale) {
  player.play(0.1);
  const glm::dvec3 base = player.position("Base");
  const glm::dvec3 tip = player.position("Tip");
  const glm::dvec3 along = glm::normalize(tip - base);
  EXPECT_NEAR(reach_past(player, base, -along), 0.08 * scale, 1e-5);
  EXPECT_NEAR(reach_past(player, tip, along), 0.03 * scale, 1e-5);
}

TEST(TaperedCapsule, ReachesFromItsRadiusToItsEndRadiusHoweverItsBoneLies) {
  Shape limb = tapered_capsule(0.08F, 0.03F, 0.0F);
  limb.to = "Tip";
  const Rig rig{.bodies = {{.name = "limb", .bone = "Base", .shape = limb, .mass = 0.0F}}};
  for (const glm::vec3 arm :
       {glm::vec3(0, 0.4F, 0), {0, -0.4F, 0}, {0.4F, 0, 0}, {0.1F, -0.2F, 0.3F}}) {
    for (const glm::vec3 scale : {glm::vec3(1.0F), {-1, 1, 1}, {2, -2, 2}, glm::vec3(-0.5F)}) {
      SCOPED_TRACE(::testing::Message()
                   << arm.x << ' ' << arm.y << " scaled " << scale.x << ' ' << scale.y);
      Player whole(arm_model(arm), rig);
      whole.character.set_scale(scale);
      expect_radii_at_bones(whole, std::abs(scale.x));

      Player by_bone(arm_model(arm), rig);
      by_bone.character.set_bone_scale(by_bone.bone("Base"), scale);
      expect_radii_at_bones(by_bone, std::abs(scale.x));

      Model modelled = arm_model(arm);
      modelled.bones[0].rest.scale = scale;
      Player at_rest(modelled, rig);
      expect_radii_at_bones(at_rest, 1.0);
    }
  }
}

TEST(TaperedCapsule, APropKeepsItsWayUpBesideAMirroredCharacter) {
  Player player(arm_model({}), {});
  player.character.set_scale({2.0F, -2.0F, 2.0F});
  player.character.set_props({{{"post", tapered_capsule(0.08F, 0.03F, 0.4F)}}});
  player.props = {{}};
  player.play(0.1);
  EXPECT_NEAR(reach_past(player, {}, {0.0, 1.0, 0.0}), 0.23, 1e-5);
  EXPECT_NEAR(reach_past(player, {}, {0.0, -1.0, 0.0}), 0.28, 1e-5);
}

TEST(TaperedCapsule, OneWithNoBoneKeepsItsWayUpUnderAMirroredBone) {
  Model model = arm_model({});
  model.bones[0].rest.scale = glm::vec3(-1.0F);
  Rig rig{.bodies = {{.name = "base", .bone = "Base", .mass = 0.0F},
                     {.name = "post", .shape = tapered_capsule(0.08F, 0.03F, 0.4F)}},
          .constraints = {{.a = "base", .b = "post"}}};
  Player player(model, rig);
  player.play(0.1);
  EXPECT_NEAR(reach_past(player, {}, {0.0, 1.0, 0.0}), 0.23, 1e-5);
}

// The post's flank is 0.8·x + 0.6·y = 0.25. A body slides along X until its extent along that
// normal just fits.
TEST(TaperedCapsule, ABodyRestsAgainstItsFlank) {
  const std::vector<std::pair<Shape, double>> extents{
      {sphere(0.05F), 0.05},
      {{.type = ShapeType::capsule, .radius = 0.02F, .height = 0.1F}, 0.02 + 0.6 * 0.05},
      {tapered_capsule(0.01F, 0.03F, 0.1F), 0.01 + 0.6 * 0.05},
      {box(glm::vec3(0.1F)), (0.8 + 0.6) * 0.05}};
  for (const auto& [shape, extent] : extents) {
    for (const float height : {0.15F, 0.25F}) {
      Rig rig{.bodies = {{.name = "post", .shape = tapered_capsule(0.4F, 0.1F, 0.5F), .mass = 0.0F},
                         {.name = "rail", .offset = {{0.5F, height, 0.0F}}, .mass = 0.0F},
                         {.name = "slider", .offset = {{0.5F, height, 0.0F}}, .shape = shape}}};
      rig.settings.gravity = {-9.8F, 0.0F, 0.0F};
      rig.constraints = {
          {.a = "rail", .b = "slider", .linear = within(0.0F), .angular = within(0.0F)}};
      rig.constraints[0].linear.lower.x = -1.0F;
      Player player(arm_model({}), rig);
      player.play(2.0);
      const glm::dvec3 place = player.state("slider").transform.position;
      EXPECT_NEAR(0.8 * place.x + 0.6 * place.y, 0.25 + extent, 2e-4) << extent << ' ' << height;
      EXPECT_NEAR(place.y, height, 1e-3);
    }
  }
}

}  // namespace
}  // namespace flounce::testing
