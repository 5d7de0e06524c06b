#include <limits>

#include "support/allocations.hpp"
#include "tissue/flesh.hpp"

namespace flounce::testing {
namespace {

std::vector<glm::vec3> shaken(Flesh flesh = Flesh(), double fps = 60.0) {
  flesh.shake(fps);
  EXPECT_GT(flesh.largest_offset(), 0.003F);
  const auto offsets = flesh.character.vertex_offsets(0).positions;
  return {offsets.begin(), offsets.end()};
}

TEST(Motion, KeepsItsShapeUprightAndSagsUpsideDown) {
  Rig rig = soft_rig();
  rig.tissues[0].depth_physics = rig.tissues[0].local_distortion = false;
  Flesh flesh(rig);
  flesh.run(20.0);
  EXPECT_LT(flesh.largest_offset(), 1e-4F);
  flesh.pose[0].rotation = from_euler_degrees({180.0F, 0.0F, 0.0F});
  flesh.run(4.0);
  const SoftJointState joint = flesh.joints()[0];
  EXPECT_NEAR(joint.target.y - joint.position.y, 2.0 * joint.mass * 10.0 / joint.spring, 1e-5);
}

TEST(Motion, RingsAtTheSpringsPitch) {
  Rig rig = soft_rig();
  Tissue& tissue = rig.tissues[0];
  tissue.depth_physics = tissue.local_distortion = tissue.mesh_pressure = false;
  tissue.link_stiffness = 0.0F;
  tissue.damper.value = 0.0F;
  Flesh flesh(rig);
  flesh.root.position.y = 0.005;
  std::vector<double> crossings;
  double before = 0.0;
  const auto watch = [&](double time) {
    const SoftJointState joint = flesh.joints()[0];
    const double now = joint.position.y - joint.target.y;
    if (before < 0.0 && now >= 0.0) {
      crossings.push_back(time);
    }
    before = now;
  };
  flesh.run(5.0, watch, 120.0);
  ASSERT_GT(crossings.size(), 10U);
  const double period = (crossings.back() - crossings[0]) / double(crossings.size() - 1);
  EXPECT_NEAR(glm::radians(360.0) / period / std::sqrt(20.0 / 0.02), 1.0, 0.02);
}

TEST(Motion, IsTheSameAtAnyFrameRate) {
  for (const double fps : {30.0, 90.0, 144.0, 240.0}) {
    EXPECT_LT(farthest_apart(shaken(), shaken(Flesh(), fps)), 1e-3F) << fps;
  }
}

TEST(Motion, IsTheSameAtAnySizeAndPlace) {
  for (const glm::vec3 scale : {glm::vec3(0.1F), glm::vec3(10.0F), glm::vec3(-1.0F, 1.0F, 1.0F)}) {
    Flesh flesh;
    flesh.character.set_scale(scale);
    flesh.root.position = {1e5, 0.0, -1e5};
    flesh.character.reset();
    flesh.update(0.0);
    EXPECT_LT(farthest_apart(shaken(), shaken(std::move(flesh))), 1e-4F) << scale.x;
  }
}

TEST(Motion, FollowsABonesScale) {
  Flesh half;
  half.character.set_bone_scale(0, glm::vec3(0.5F));
  half.update(0.0);
  half.run(1.0, [&](double time) { half.root.position = swing(time) * 0.5; });
  EXPECT_LT(farthest_apart(shaken(), half.character.vertex_offsets(0).positions), 1e-4F);
  half.character.set_bone_scale(0, glm::vec3(0.0F));
  half.shake();
  EXPECT_LT(half.largest_offset(), 0.06F);
  EXPECT_EQ(half.character.counters().recoveries, 0U);
}

TEST(Motion, NothingMovesWhenSpawnedTurnedOrScaledUnevenly) {
  Rig rig = soft_rig();
  rig.settings.gravity = {};
  Flesh flesh(rig);
  flesh.root = {{3e4, -12.0, 777.0}, from_euler_degrees({130.0F, -40.0F, 200.0F})};
  flesh.character.reset();
  const auto expect_still = [&](double time) { ASSERT_LT(flesh.largest_offset(), 1e-5F) << time; };
  flesh.run(1.0, expect_still);
  flesh.character.set_scale({0.7F, 2.0F, 1.2F});
  flesh.run(1.0, expect_still);
}

TEST(Motion, CarriesOverARecompile) {
  Flesh plain;
  Flesh edited;
  plain.shake();
  edited.shake();
  Rig rig = soft_rig();
  rig.bodies = {{.name = "marker", .bone = "Middle", .mass = 0.0F}};
  edited.character.set_blueprint(must_compile(rig, ball_model()));
  plain.run(0.05);
  edited.run(0.05);
  EXPECT_GT(plain.largest_offset(), 1e-3F);
  EXPECT_LT(farthest_apart(plain.skin(), edited.skin()), 1e-4F);
}

TEST(Motion, AFeatureSwitchedOffWhileRunningActsAsIfItHadNeverBeenOn) {
  for (bool Tissue::* feature :
       {&Tissue::mesh_pressure, &Tissue::depth_physics, &Tissue::local_distortion}) {
    Rig without = soft_rig();
    without.tissues[0].*feature = false;
    without.tissues[0].collider_friction.value = 0.0F;  // Friction would remember the way in.
    Rig with = without;
    with.tissues[0].*feature = true;
    Flesh never(without);
    Flesh switched(with);
    never.press(sphere(0.06F), 0.06, 0.04);
    switched.press(sphere(0.06F), 0.06, 0.04);
    const float before = farthest_apart(never.skin(), switched.skin());
    ASSERT_TRUE(switched.character.set_tissue(0, without.tissues[0]).empty());
    switched.run(3.0);
    EXPECT_LT(farthest_apart(never.skin(), switched.skin()), before / 10.0F);
  }
}

TEST(Motion, SteadySpeedLeavesNoOffset) {
  Flesh flesh;
  const auto travel = [&](double time) {
    flesh.root.position.z = 5.0 * time;
    ASSERT_TRUE(time < 4.0 || flesh.largest_offset() < 1e-4F) << time;
  };
  flesh.run(8.0, travel, 144.0);
}

TEST(Motion, EmptyUpdatesIdleEditsAndResetsChangeNoBit) {
  Flesh flesh;
  flesh.run(1.0, [&](double time) {
    flesh.update(0.0);
    EXPECT_TRUE(flesh.character.set_tissue(0, flesh.character.tissue(0)).empty());
    flesh.root.position = swing(time);
  });
  EXPECT_EQ(farthest_apart(shaken(), flesh.character.vertex_offsets(0).positions), 0.0F);
  flesh.root = {};
  flesh.character.reset();
  flesh.update(0.0);
  EXPECT_EQ(shaken(), shaken(std::move(flesh)));
}

TEST(Motion, ATeleportIsNotFelt) {
  Flesh still;
  Flesh moved;
  still.shake();
  moved.shake();
  for (Flesh* flesh : {&still, &moved}) {
    const glm::dvec3 start = flesh->root.position;
    flesh->run(0.2, [&](double t) {
      flesh->root.position = start + glm::dvec3(flesh == &moved && t > 0.1 ? 50.0 : 0.0, t, 0.0);
    });
  }
  EXPECT_LT(farthest_apart(still.skin(), moved.skin()), 1e-4F);
}

TEST(Motion, RecoversFromANumberThatIsNotFinite) {
  Flesh flesh;
  flesh.shake();
  flesh.pose[0].position.x = std::numeric_limits<float>::quiet_NaN();
  flesh.update(1.0 / 60.0);
  EXPECT_LT(flesh.largest_offset(), 0.06F);
  flesh.pose[0].position.x = 0.0F;
  flesh.run(3.0);
  EXPECT_LT(flesh.largest_offset(), 1e-4F);
}

TEST(Motion, AllocatesNothing) {
  Flesh flesh;
  flesh.press(sphere(0.06F), 0.06, 0.04);
  const std::size_t before = allocation_count();
  flesh.run(1.0);
  EXPECT_EQ(allocation_count(), before);
}

TEST(Motion, AGrabPullsTheSkinAndLetsGo) {
  Flesh flesh;
  ASSERT_TRUE(flesh.character.grab({PartKind::tissue, 0}, {ball_radius, 0.0, 0.0}));
  flesh.character.drag({ball_radius + 0.04, 0.0, 0.0});
  flesh.run(1.0);
  EXPECT_GT(flesh.largest_offset(), 0.01F);
  flesh.character.release();
  flesh.run(3.0);
  EXPECT_LT(flesh.largest_offset(), 1e-4F);
}

}  // namespace
}  // namespace flounce::testing
