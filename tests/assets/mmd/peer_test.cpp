// Small models beside babylon-mmd 1.3.0, at 120 Hz with Bullet 2.75's joints. Its answers are in
// metres, with Z mirrored.
#include "flounce/stage.hpp"
#include "mmd_files.hpp"
#include "support/player.hpp"

namespace flounce::testing {
namespace {

/// A model, with no rig or scene, at the end of a run.
class Played {
 public:
  Played(const pmx::Document& document, const Vmd& motion, double seconds)
      : stage_(or_fail(load_input(
            folder_.write("model.pmx", pmx_bytes(document)),
            {.clip = motion.bones.empty() ? "" : folder_.write("a.vmd", vmd_bytes(motion)).string(),
             .solver = solver_under_test}))) {
    for (int frame = 1; frame <= std::lround(seconds * 60.0); ++frame) {
      stage_.advance_to(frame / 60.0);
    }
  }

  [[nodiscard]] Transform operator[](std::string_view bone) const {
    const Character& character = stage_.characters()[0];
    std::vector<Transform> pose(character.pose().size());
    character.write_model_pose(pose);
    return pose[or_fail(find_bone(character.blueprint().model(), bone))];
  }

  [[nodiscard]] Stage& stage() { return stage_; }

 private:
  ScratchFolder folder_;
  Stage stage_;
};

pmx::Body link_body(Index bone, const glm::vec3& position, float radius, float damping) {
  return {.bone = bone,
          .size = {radius, 0, 0},
          .position = position,
          .mass = 1,
          .linear_damping = damping,
          .angular_damping = damping,
          .friction = 0.5F,
          .mode = pmx::BodyMode::drives_bone};
}

pmx::Document hung_from(const glm::vec3& root) {
  return {.bones = {{"root", root}},
          .bodies = {{.bone = 0, .size = {0.5F, 0, 0}, .position = root}}};
}

TEST(BabylonMmd, ALockedChainSags) {
  pmx::Document document = hung_from({0, 15, 0});
  for (Index link = 0; link < 5; ++link) {
    const glm::vec3 head(link, 15, 0);
    document.bones.push_back({"link" + std::to_string(link), head, link});
    document.bodies.push_back(link_body(link + 1, head + glm::vec3(0.5F, 0, 0), 0.4F, 0.5F));
    document.joints.push_back({.a = link, .b = link + 1, .position = head});
  }
  const Played played(document, {}, 4.0);
  EXPECT_THAT(played["link2"].position, is_near(glm::vec3(0.1542, 1.1567, 0), 0.015));
  EXPECT_THAT(played["link4"].position, is_near(glm::vec3(0.3004, 1.0914, 0), 0.03));
}

TEST(BabylonMmd, ALoadRestsInTheCornerOfBulletsEulerAngles) {
  pmx::Document document = hung_from({0, 15, 0});
  const glm::vec3 limits = glm::radians(glm::vec3(40, 50, 45));
  document.bones.push_back({"arm", {0, 15, 0}, 0});
  document.bodies.push_back(link_body(1, {0.7F, 15, 0.7F}, 0.5F, 0.99F));
  document.joints = {
      {.a = 0, .b = 1, .position = {0, 15, 0}, .angular_lower = -limits, .angular_upper = limits}};
  EXPECT_LT(angle_between(Played(document, {}, 4.0)["arm"].rotation,
                          glm::quat(0.778956F, -0.415405F, -0.15505F, -0.443425F)),
            1.0);
}

TEST(BabylonMmd, AThighLiftsAFlapPastItsLimits) {
  pmx::Document document = hung_from({0, 11, 0});
  document.bones.push_back({"thigh", {0, 10, 0}, 0});
  document.bodies.push_back({.bone = 1,
                             .mask = 0xFFFF,
                             .shape = pmx::BodyShape::capsule,
                             .size = {0.9F, 4, 0},
                             .position = {0, 8, 0},
                             .friction = 0.5F});
  for (Index flap = 2; flap < 5; ++flap) {
    const glm::vec3 head(0, 13 - flap, -1.2F);
    const Index above = flap == 2 ? 0 : flap - 1;
    document.bones.push_back({"flap" + std::to_string(flap - 2), head, above});
    pmx::Body& body =
        document.bodies.emplace_back(link_body(flap, head - glm::vec3(0, 0.5F, 0), 0, 0.99F));
    body.mask = 0xFFFF;
    body.shape = pmx::BodyShape::box;
    body.size = {0.6F, 0.45F, 0.15F};
    document.joints.push_back({.a = above,
                               .b = flap,
                               .position = head,
                               .angular_lower = {glm::radians(-17.0F), 0, 0},
                               .angular_spring = {100, 0, 0}});
  }
  const glm::quat level = glm::angleAxis(pi / 2, glm::vec3(1, 0, 0));
  const Played played(
      document, {.bones = {{"thigh", 15}, {"thigh", 24, {}, level}, {"thigh", 90, {}, level}}},
      1.25);
  EXPECT_THAT(played["flap0"].position, is_near(glm::vec3(0, 0.9314, 0.1360), 0.03));
  EXPECT_THAT(played["flap1"].position, is_near(glm::vec3(0, 0.8855, 0.2090), 0.03));
  EXPECT_THAT(played["flap2"].position, is_near(glm::vec3(0, 0.8830, 0.2923), 0.03));
}

// The peer's ball, let go at an angle, overshoots by these fractions of it.
TEST(BabylonMmd, WeakSpringsAreDampedAndStiffOnesRing) {
  for (const auto& [stiffness, inertia, overshoot] :
       {std::tuple(0.5F, 0.002F, 0.0), {2.0F, 0.002F, 0.17}, {10.0F, 0.05F, 0.97}}) {
    pmx::Document document = hung_from({0, 10, 0});
    document.bones.push_back({"ball", {0, 10, 0}, 0});
    document.bodies.push_back(link_body(1, {0, 9, 0}, 0.5F, 0.0F));
    document.bodies[1].mass = inertia / 0.1F;
    document.joints = {{.a = 0,
                        .b = 1,
                        .position = {0, 10, 0},
                        .angular_lower = {0, -1, 0},
                        .angular_upper = {0, 1, 0},
                        .angular_spring = {0, stiffness, 0}}};
    const ModelFile file = or_fail(load_pmx(document));
    Player player(*file.model, file.embedded_rig);
    player.pose[1].rotation = glm::angleAxis(0.3F, glm::vec3(0, 1, 0));
    double least = 1.0;
    player.play(1.0, 120.0, [&] {
      least = std::min<double>(least, to_rotation_vector(player.local("ball").rotation).y / 0.3);
    });
    EXPECT_NEAR(-least, overshoot, 0.07) << stiffness;
  }
}

TEST(BabylonMmd, AKneeTurnsOutToReachAside) {
  const AngleBounds knee{{-pi, 0, 0}, {glm::radians(-0.5F), 0, 0}};
  const pmx::Document leg{.bones = {{"hip", {0, 11, 0}},
                                    {"knee", {0, 6, -0.2F}, 0},
                                    {"ankle", {0, 1, 0.2F}, 1},
                                    {.name = "goal",
                                     .position = {0, 1, 0.2F},
                                     .ik = IkChain{0, 2, 40, 2, {{1, knee}, {0}}}}}};
  const Vmd sidestep{.bones = {{"goal", 0, {-4, 1, 0}},
                               {"hip", 0, {}, glm::quat(0.9795F, -0.0579F, -0.1691F, -0.0933F)}}};
  EXPECT_THAT(Played(leg, sidestep, 0.1)["knee"].position,
              is_near(glm::vec3(-0.132215, 0.507939, 0.065924), 5e-4));
}

TEST(BabylonMmd, ATwistBoneTurnsOnlyAboutItsAxis) {
  const pmx::Document arm{
      .bones = {{.name = "twist", .position = {2, 10, 0}, .fixed_axis = {{3, 0, 0}}},
                {"hand", {6, 10, 0}, 0},
                {"thumb", {6, 11, 0}, 1}}};
  for (const float sign : {1.0F, -1.0F}) {
    const glm::quat askew = glm::angleAxis(sign * pi / 2, glm::normalize(glm::vec3(4, -1, 0)));
    const Played played(arm, {.bones = {{"twist", 0, {}, askew}}}, 0.1);
    EXPECT_THAT(played["hand"].position, is_near(glm::vec3(6, 10, 0) * mmd_unit, 1e-6));
    EXPECT_THAT(played["thumb"].position, is_near(glm::vec3(6, 10, -sign) * mmd_unit, 1e-6));
  }
}

pmx::Document free_hair(float height) {
  pmx::Document document = hung_from({0, height, 0});
  document.bones.insert(document.bones.end(),
                        {{"hair", {0, height, 0}, 0}, {"tip", {3, height, 0}, 1}});
  document.bodies.push_back(link_body(1, {3, height, 0}, 0.3F, 0.99F));
  document.joints = {{.a = 0, .b = 1, .position = {0, height, 0}, .angular_lower = glm::vec3(1)}};
  return document;
}

TEST(BabylonMmd, AKeySwitchesPhysicsOffAndOn) {
  const glm::quat up = glm::angleAxis(pi / 2, glm::vec3(0, 0, 1));
  const Vmd motion{.bones = {{.name = "hair", .has_physics = false},
                             {.name = "hair", .frame = 15, .rotation = up, .has_physics = false},
                             {.name = "hair", .frame = 30, .rotation = up, .has_physics = false},
                             {.name = "hair", .frame = 60},
                             {.name = "hair", .frame = 300}}};
  const pmx::Document hair = free_hair(10);
  const glm::vec3 hanging = glm::vec3(0, 7, 0) * mmd_unit;
  Played off(hair, motion, 0.9);
  EXPECT_THAT(off["tip"].position, is_near(glm::vec3(0, 13, 0) * mmd_unit, 1e-4));
  EXPECT_THAT(Played(hair, motion, 9.0)["tip"].position, is_near(hanging, 2e-3));
  off.stage().set_clip(0, nullptr);
  EXPECT_FALSE(off.stage().characters()[0].is_kinematic(1));
}

TEST(MmdStage, ACounterweightUnderTheFloorStaysThere) {
  pmx::Document file = pendulum_pmx();
  file.bones[2].position.y = file.bodies[1].position.y = -50.0F;
  file.joints[0].angular_lower = glm::vec3(1.0F);
  EXPECT_NEAR(Played(file, {}, 2.0)["tip"].position.y, -50.0 * mmd_unit, 1e-3);
}

TEST(MmdStage, ABareModelStandsOnAFloor) {
  EXPECT_NEAR(Played(free_hair(2), {}, 4.0)["tip"].position.y, 0.3 * mmd_unit, 1e-3);
}

}  // namespace
}  // namespace flounce::testing
