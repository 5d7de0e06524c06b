// VRM's limits, node constraints and expressions, as their specifications have them move.
#include <cmath>

#include "assets/gltf/gltf_files.hpp"
#include "assets/puppet.hpp"
#include "flounce/character.hpp"

namespace flounce::testing {
namespace {

using glm::vec3;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class VrmLimit : public Gltf {
 protected:
  /// Where a limp bone that points along +Y ends up, pulled that way under that limit.
  vec3 settled(const std::string& limit, const std::string& pull) {
    const ModelFile file =
        open(R"("nodes": [{"children": [1]}, {"children": [2]}, {"translation": [0, 0.1, 0]}],
        "extensions": {"VRMC_springBone": {"springs": [{"joints": [{"node": 1, "stiffness": 0, "gravityPower": 1,
        "gravityDir": )" +
             pull + R"(, "extensions": {"VRMC_springBone_limit": {"limit": {)" + limit +
             R"(}}}}, {"node": 2}]}]}})");
    EXPECT_EQ(to_string(file.import_warnings), "");
    Character character(or_fail(compile(file.embedded_rig, file.model)));
    for (int frame = 0; frame < 240; ++frame) {
      character.update({}, 1.0 / 60.0);
    }
    return character.pose()[1].rotation * vec3(0, 1, 0);
  }
};

TEST_F(VrmLimit, AConeHoldsWhateverItsTwist) {
  const vec3 at_limit(0, std::cos(0.5F), std::sin(0.5F));
  EXPECT_THAT(settled(R"("cone": {"angle": 0.5})", "[0, 0, 1]"), is_near(at_limit, 1e-3F));
  EXPECT_THAT(
      settled(R"("cone": {"angle": 0.5, "rotation": [0, 0.7071068, 0, 0.7071068]})", "[0, 0, 1]"),
      is_near(at_limit, 1e-3F));
}

TEST_F(VrmLimit, ARotatedConeLeans) {
  EXPECT_THAT(
      settled(R"("cone": {"angle": 0.5, "rotation": [0.1494381, 0, 0, 0.9887711]})", "[0, 0, 1]"),
      is_near(vec3(0, std::cos(0.8F), std::sin(0.8F)), 1e-3F));
}

TEST_F(VrmLimit, AHingeStaysInItsPlane) {
  EXPECT_THAT(settled(R"("hinge": {"angle": 0.5})", "[1, 0, -1]"),
              is_near(vec3(0, std::cos(0.5F), -std::sin(0.5F)), 1e-3F));
  EXPECT_THAT(
      settled(R"("hinge": {"angle": 0.5, "rotation": [0, 0.7071068, 0, 0.7071068]})", "[1, 0, -1]"),
      is_near(vec3(std::sin(0.5F), std::cos(0.5F), 0), 1e-3F));
}

TEST_F(VrmLimit, ASphericalOneHoldsPitchAndYawApart) {
  const vec3 corner(std::sin(0.2F), std::cos(0.2F) * std::cos(0.6F),
                    std::cos(0.2F) * std::sin(0.6F));
  EXPECT_THAT(settled(R"("spherical": {"pitch": 0.6, "yaw": 0.2})", "[1, 0, 1]"),
              is_near(corner, 1e-3F));
}

class VrmConstraint : public Gltf {
 protected:
  /// A clip turns "source", which is at (3, 4, 0). The constraint is on "follower", at the origin.
  glm::quat follower_under(const std::string& constraint, const glm::quat& turn) {
    add<float>("SCALAR", 1, {0});
    add<float>("VEC4", 1, {turn.x, turn.y, turn.z, turn.w});
    const ModelFile file =
        open(R"("nodes": [{"name": "source", "translation": [3, 4, 0]}, {"name": "follower",
        "extensions": {"VRMC_node_constraint": {"constraint": {)" +
             constraint + "}}}}]" + animate("rotation", "LINEAR"));
    return Posed(*file.model, file.clips.at(0)).pose[1].rotation;
  }
};

TEST_F(VrmConstraint, RotationCopiesItsShare) {
  EXPECT_THAT(follower_under(R"("rotation": {"source": 0, "weight": 0.5})",
                             glm::angleAxis(1.0F, vec3(0, 0, 1))) *
                  vec3(1, 0, 0),
              is_near(vec3(std::cos(0.5F), std::sin(0.5F), 0), 1e-5F));
}

TEST_F(VrmConstraint, RollCopiesOnlyTheTwist) {
  const glm::quat twist = glm::angleAxis(0.7F, vec3(0, 1, 0));
  EXPECT_THAT(follower_under(R"("roll": {"source": 0, "rollAxis": "Y"})",
                             glm::angleAxis(1.0F, vec3(1, 0, 0)) * twist) *
                  vec3(1, 1, 0),
              is_near(twist * vec3(1, 1, 0), 1e-5F));
}

TEST_F(VrmConstraint, AimPointsAnAxisAtItsSource) {
  EXPECT_THAT(follower_under(R"("aim": {"source": 0, "aimAxis": "NegativeZ"})", {1, 0, 0, 0}) *
                  vec3(0, 0, -1),
              is_near(vec3(0.6, 0.8, 0), 1e-5F));
}

TEST_F(VrmConstraint, OneFollowsABoneThatSwings) {
  const ModelFile file = open(R"("nodes": [{"children": [1, 3]}, {"children": [2]},
      {"translation": [0.1, 0, 0]},
      {"extensions": {"VRMC_node_constraint": {"constraint": {"rotation": {"source": 1}}}}}],
      "extensions": {"VRMC_springBone": {"springs": [{"joints": [
        {"node": 1, "stiffness": 0, "gravityPower": 1}, {"node": 2}]}]}})");
  Character character(or_fail(compile(file.embedded_rig, file.model)));
  for (int frame = 0; frame < 240; ++frame) {
    character.update({}, 1.0 / 60.0);
  }
  const Index follower = or_fail(find_bone(*file.model, "nodes[3]"));
  EXPECT_THAT(character.pose()[follower].rotation * vec3(1, 0, 0), is_near(vec3(0, -1, 0), 1e-3F));
}

TEST_F(VrmConstraint, ARingIsSkippedWithAWarning) {
  EXPECT_EQ(follower_under(R"("rotation": {"source": 1})", {1, 0, 0, 0}), glm::quat(1, 0, 0, 0));
  EXPECT_THAT(said, HasSubstr("in a ring"));
}

class VrmFace : public Gltf {
 protected:
  /// The morphs of `happy` and `blink`, under a clip of nothing but those two, at 0.25 and 1.
  std::vector<float> weights_with(const std::string& override_blink) {
    const ModelFile face = or_fail(load_model(
        folder.write("face.vrm", Puppet{}.gltf("VRMC_vrm", R"(,"expressions": {"preset": {
        "happy": {"morphTargetBinds": [{"node": 17, "index": 0, "weight": 1}], "overrideBlink": ")" +
                                                               override_blink + R"("},
        "blink": {"morphTargetBinds": [{"node": 17, "index": 1, "weight": 1}]}}})"))));
    add<float>("SCALAR", 1, {0});
    add<float>("VEC3", 1, {0.25F, 0, 0});
    add<float>("VEC3", 1, {1, 0, 0});
    const auto clip = write(
        R"("nodes": [{}, {}], "animations": [{"samplers": [{"input": 0, "output": 1}, {"input": 0, "output": 2}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}, {"sampler": 1, "target": {"node": 1, "path": "translation"}}]}],
        "extensions": {"VRMC_vrm_animation": {"expressions": {"preset": {"happy": {"node": 0}, "blink": {"node": 1}}}}})");
    return Posed(*face.model, or_fail(load_clips(clip, face)).at(0)).morphs;
  }
};

TEST_F(VrmFace, AnExpressionMayBlockOrFadeTheBlink) {
  EXPECT_THAT(weights_with("none"), ElementsAre(0.25F, 1.0F));
  EXPECT_THAT(weights_with("block"), ElementsAre(0.25F, 0.0F));
  EXPECT_THAT(weights_with("blend"), ElementsAre(0.25F, 0.75F));
}

}  // namespace
}  // namespace flounce::testing
