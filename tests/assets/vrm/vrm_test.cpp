#include "assets/posing.hpp"
#include "flounce/blueprint.hpp"
#include "support/files.hpp"

namespace flounce::testing {
namespace {

using glm::vec3;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using NameList = std::vector<std::string>;

/// Spring bones on this tree, whose nodes are out of order in the file:
/// Head (scale 2) ─ A ─ B ┬ C ─ D
///                        └ Side
class VrmSpringBones : public ::testing::Test {
 protected:
  Result<ModelFile> read(const std::string& extensions, const LoadOptions& options = {}) {
    return load_model(folder_.write("avatar.gltf", R"({"asset": {"version": "2.0"}, "nodes": [
      {"name": "A", "children": [1], "translation": [0, -0.1, 0]},
      {"name": "B", "children": [2, 4], "translation": [0, -0.1, 0]},
      {"name": "C", "children": [3], "translation": [0, -0.1, 0]},
      {"name": "D", "translation": [0, -0.1, 0]},
      {"name": "Side", "translation": [0.1, 0, 0]},
      {"name": "Head", "children": [0], "scale": [2, 2, 2]}], "extensions": {)" +
                                                       extensions + "}}"),
                      options);
  }

  /// The imported rig, which must compile.
  Rig import(const std::string& extensions, const LoadOptions& options = {}) {
    const ModelFile file = or_fail(read(extensions, options));
    warnings = to_string(file.import_warnings);
    EXPECT_EQ(to_string(compile(file.embedded_rig, file.model).diagnostics), "");
    return file.embedded_rig;
  }

  static std::string version_1(const std::string& body) {
    return R"("VRMC_springBone": {"specVersion": "1.0", )" + body + "}";
  }
  static std::string version_0(const std::string& body) {
    return R"("VRM": {"secondaryAnimation": {)" + body + "}}";
  }

  std::string warnings;

 private:
  ScratchFolder folder_;
};

TEST_F(VrmSpringBones, JointValuesBecomeListsAlongAChainThatMaySkipNodes) {
  const Rig rig = import(version_1(R"("springs": [{"name": "髪 \"1\"", "center": 5, "joints": [
    {"node": 0, "stiffness": 2, "gravityPower": 0.5, "hitRadius": 0.03},
    {"node": 2, "stiffness": 3, "gravityPower": 0.25, "hitRadius": 0.03},
    {"node": 3, "stiffness": 99}]}])"));
  EXPECT_EQ(warnings, "");
  EXPECT_EQ(rig.settings, Settings{.step_rate = 60.0F});
  EXPECT_THAT(rig.strands, ElementsAre(Strand{.name = "髪 \"1\"",
                                              .chains = {{"A", "C", "D"}},
                                              .stiffness = {2, 3},
                                              .drag = {0.5F},
                                              .gravity_scale = {3, 1.5F},
                                              .radius = {0.06F},
                                              .colliders = NameList(),
                                              .inertia_bone = "Head",
                                              .collide_segments = false}));
}

TEST_F(VrmSpringBones, AChainIsSplitOnlyWhereGravityTurns) {
  const Rig rig = import(version_1(R"("springs": [{"joints": [
    {"node": 0, "gravityPower": 1}, {"node": 1, "gravityDir": [0, 0, 1]},
    {"node": 2, "gravityPower": 1, "gravityDir": [2, 0, 0]}, {"node": 3}]}])"));
  ASSERT_EQ(rig.strands.size(), 2U);
  EXPECT_THAT(rig.strands[0].chains, ElementsAre(NameList{"A", "B", "C"}));
  EXPECT_EQ(rig.strands[0].gravity_direction, std::nullopt);
  EXPECT_THAT(rig.strands[1].chains, ElementsAre(NameList{"C", "D"}));
  EXPECT_EQ(rig.strands[1].gravity_direction, vec3(1, 0, 0));
  EXPECT_THAT(rig.strands[1].gravity_scale, ElementsAre(12.0F));
}

TEST_F(VrmSpringBones, CollidersTakeTheirNodesScale) {
  const Rig rig = import(version_1(R"("colliders": [
    {"node": 5, "shape": {"capsule": {"offset": [0.1, 0, 0], "tail": [0.1, 0, 0.3], "radius": 0.05}}},
    {"node": 5, "shape": {"sphere": {"radius": 9}}, "extensions": {"VRMC_springBone_extended_collider":
      {"shape": {"sphere": {"radius": 2, "inside": true}}}}},
    {"node": 5, "extensions": {"VRMC_springBone_extended_collider":
      {"shape": {"plane": {"offset": [0, -1, 0], "normal": [-1, 0, 0]}}}}}],
    "colliderGroups": [{"name": "skull", "colliders": [0, 1]}, {"name": "some", "colliders": [1, 2]}],
    "springs": [{"colliderGroups": [0], "joints": [{"node": 0}, {"node": 1}]},
                {"colliderGroups": [1], "joints": [{"node": 2}, {"node": 3}]}])"));
  ASSERT_EQ(rig.bodies.size(), 3U);
  const auto y_axis = [](const Body& body) {
    return to_quaternion(body.offset.rotation) * vec3(0, 1, 0);
  };
  const Body& capsule = rig.bodies[0];
  EXPECT_EQ(capsule.mass, 0.0F);
  EXPECT_EQ(capsule.shape, (Shape{.type = ShapeType::capsule, .radius = 0.1F, .height = 0.6F}));
  EXPECT_THAT(capsule.offset.position, is_near(vec3(0.2, 0, 0.3), 1e-6F));
  EXPECT_THAT(y_axis(capsule), is_near(vec3(0, 0, 1), 1e-6F));
  EXPECT_EQ(rig.bodies[1].shape, (Shape{.type = ShapeType::sphere, .radius = 4, .inside = true}));
  EXPECT_EQ(rig.bodies[2].shape.type, ShapeType::plane);
  EXPECT_EQ(rig.bodies[2].offset.position, vec3(0, -2, 0));
  EXPECT_THAT(y_axis(rig.bodies[2]), is_near(vec3(-1, 0, 0), 1e-6F));
  EXPECT_EQ(rig.strands.at(0).colliders, NameList{"skull"});
  EXPECT_EQ(rig.strands.at(1).colliders, (NameList{rig.bodies[1].name, "some"}));
}

TEST_F(VrmSpringBones, LooseNodesThatAreNoAvatarKeepTheirRadiiAsInThreeVrm) {
  const auto radius_with = [](const std::string& more) {
    const std::string text =
        R"({"asset": {}, "nodes": [{"children": [1]}, {"translation": [0, 1, 0]}, {"scale": [3, 3, 3]}], "extensions": {)" +
        version_1(
            R"("colliders": [{"node": 2, "shape": {"sphere": {"radius": 1}}}], "springs": [{"joints": [{"node": 0}, {"node": 1}]}])") +
        more + "}}";
    return or_fail(load_model(ScratchFolder().write("a.gltf", text)))
        .embedded_rig.bodies.at(0)
        .shape.radius;
  };
  EXPECT_EQ(radius_with(""), 1.0F);
  EXPECT_EQ(radius_with(R"(, "VRMC_vrm": {"specVersion": "1.0"})"), 3.0F);
}

TEST_F(VrmSpringBones, ColliderNamesSortInTheOrderThatTheSpringTriesThem) {
  std::string colliders;
  std::string order;
  for (int index = 0; index < 12; ++index) {
    const std::string comma = index > 0 ? "," : "";
    colliders += comma + R"({"node": 5, "shape": {"sphere": {"radius": )" +
                 std::to_string(12 - index) + "}}}";
    order += comma + std::to_string(11 - index);
  }
  Rig rig = import(version_1(
      R"("colliders": [)" + colliders + R"(], "colliderGroups": [{"colliders": [)" + order +
      R"(]}], "springs": [{"colliderGroups": [0], "joints": [{"node": 0}, {"node": 1}]}])"));
  std::ranges::sort(rig.bodies, {}, &Body::name);
  for (std::size_t index = 0; index < 12; ++index) {
    EXPECT_EQ(rig.bodies.at(index).shape.radius, static_cast<float>(2 * (index + 1)));
  }
}

TEST_F(VrmSpringBones, Version0HasRootsTipsAndUnitysAxes) {
  const Rig rig = import(version_0(R"(
    "colliderGroups": [{"node": 5, "colliders": [{"offset": {"x": 1, "y": 2, "z": 3}, "radius": 0.1}]}],
    "boneGroups": [{"bones": []}, {"comment": "hair", "bones": [0], "center": -1, "stiffiness": 4,
      "dragForce": 0.3, "hitRadius": 0.01, "gravityPower": 2, "gravityDir": {"x": 0, "y": 0, "z": 1},
      "colliderGroups": [0]}])"));
  EXPECT_EQ(warnings, "");
  EXPECT_EQ(rig.bodies.at(0).offset.position, vec3(2, 4, -6));
  EXPECT_THAT(rig.strands, ElementsAre(Strand{.name = "hair",
                                              .roots = {"A"},
                                              .tip_length = 0.07F,
                                              .stiffness = {4},
                                              .drag = {0.3F},
                                              .gravity_scale = {12},
                                              .gravity_direction = vec3(0, 0, -1),
                                              .radius = {0.02F},
                                              .colliders = NameList{"Head"},
                                              .collide_segments = false}));
}

TEST_F(VrmSpringBones, InVersion0ABoneGoesWithTheNearestRoot) {
  const Rig rig = import(version_0(R"("boneGroups": [
    {"bones": [0, 1, 0], "stiffiness": 1}, {"bones": [2], "stiffiness": 2}])"));
  EXPECT_THAT(warnings, AllOf(HasSubstr(R"(boneGroups[0].bones[2]: warning: "A" already swings)"),
                              HasSubstr(R"(boneGroups[1].bones[0]: warning: "C" is also below)")));
  ASSERT_EQ(rig.strands.size(), 3U);
  EXPECT_THAT(rig.strands[0].chains, ElementsAre(NameList{"A", "B", "C"}));
  EXPECT_EQ(rig.strands[0].tip_length, 0.0F);
  EXPECT_THAT(rig.strands[1].chains, ElementsAre(NameList{"Side"}));
  EXPECT_EQ(rig.strands[1].tip_length, 0.07F);
  EXPECT_THAT(rig.strands[2].roots, ElementsAre("C"));
  EXPECT_THAT(rig.strands[2].stiffness, ElementsAre(2.0F));
}

TEST_F(VrmSpringBones, Version0PointsAtTheFirstChildAndAnEndBoneOnItsParentNeverTurns) {
  ScratchFolder folder;
  const ModelFile file =
      or_fail(load_model(folder.write("ends.gltf", R"({"asset": {"version": "2.0"},
    "nodes": [{"name": "A", "children": [1, 2]}, {"name": "Stub", "translation": [0.01, 0, 0]},
      {"name": "B", "children": [3], "translation": [0, -0.1, 0]},
      {"name": "C", "children": [4], "translation": [0, -0.1, 0]}, {"name": "End"}],
    "extensions": {)" + version_0(R"("boneGroups": [{"bones": [0]}])") +
                                                       "}}")));
  const std::vector<Strand>& strands = file.embedded_rig.strands;
  ASSERT_EQ(strands.size(), 2U);
  EXPECT_THAT(strands[0].chains, ElementsAre(NameList{"B", "C", "End"}));
  EXPECT_EQ(strands[0].tip_length, 0.0F);
  EXPECT_THAT(strands[1].chains, ElementsAre(NameList{"A", "Stub"}));
}

TEST_F(VrmSpringBones, ABadPartIsSkippedWithAWarningAtItsPlace) {
  const Rig rig = import(version_1(R"(
    "colliders": [{"node": -1, "shape": {"sphere": {}}}, {"node": 5}, {"node": 5, "shape": {"sphere": {}}},
                  {"node": 5, "shape": {"sphere": {"offset": [1e8, 0, 0]}}}],
    "colliderGroups": [{"colliders": [0, 1, 2, 3, 4]}],
    "springs": [
      {"center": 6, "colliderGroups": [0, 7], "joints": [
        {"node": 0, "dragForce": 1.5, "stiffness": "soft"}, {"node": 1.5}, {"node": 2}, {"node": 4}]},
      {"joints": [{"node": 0}, {"node": 1}]}, {"joints": [{"node": 3}]}, {}])"));
  for (const char* expected :
       {"colliders[0].node: warning: there is no node -1", "colliders[1]: warning: has no sphere",
        "colliders[3].shape.sphere: warning: the collider is skipped",
        "colliders[4]: warning: there is no collider 4", "center: warning: there is no node 6",
        "colliderGroups[1]: warning: there is no collider group 7",
        "dragForce: warning: 1.5 is out of range", "stiffness: warning: is not a number",
        "joints[1].node: warning: there is no node 1.5", R"("Side" is not below "C")",
        R"(springs[1].joints[0]: warning: "A" already swings)", "springs[2]: warning: its one"}) {
    EXPECT_THAT(warnings, HasSubstr(expected));
  }
  EXPECT_EQ(rig.bodies.size(), 1U);
  ASSERT_EQ(rig.strands.size(), 1U);
  EXPECT_THAT(rig.strands[0].chains, ElementsAre(NameList{"A", "C"}));
  EXPECT_THAT(rig.strands[0].drag, ElementsAre(1.0F));
}

TEST_F(VrmSpringBones, AModelScaleScalesEveryLength) {
  const Rig rig = import(version_1(R"(
    "colliders": [{"node": 5, "shape": {"sphere": {"offset": [4, 0, 0], "radius": 2}}}],
    "springs": [{"joints": [{"node": 0, "hitRadius": 1, "gravityPower": 2}, {"node": 1}]}])"),
                         {.model_scale = 0.25F});
  EXPECT_EQ(rig.bodies.at(0).offset.position, vec3(2, 0, 0));
  EXPECT_EQ(rig.bodies.at(0).shape.radius, 1.0F);
  EXPECT_THAT(rig.strands.at(0).radius, ElementsAre(0.5F));
  EXPECT_THAT(rig.strands.at(0).stiffness, ElementsAre(0.25F));
  EXPECT_THAT(rig.strands.at(0).gravity_scale, ElementsAre(3.0F));
}

TEST_F(VrmSpringBones, EmptyGroupsAreNoPhysicsAndAMalformedListIsAnError) {
  EXPECT_THAT(or_fail(read(version_0(R"("boneGroups": [{"bones": []}])"))).embedded_physics,
              IsEmpty());
  const Result<ModelFile> bad = read(version_1(R"("springs": [{"joints": 3}])"));
  EXPECT_FALSE(bad);
  EXPECT_THAT(
      to_string(bad.diagnostics),
      HasSubstr("avatar.gltf: extensions.VRMC_springBone.springs[0].joints must be a list"));
}

TEST_F(VrmSpringBones, TermsSayWhetherAChangedCopyMayBeMadeOrShared) {
  const auto forbidden = [&](const std::string& extension) {
    const Licence licence = or_fail(read(extension)).licence;
    return std::pair(licence.forbids_changes, licence.forbids_sharing_changes);
  };
  EXPECT_EQ(forbidden(R"("VRM": {"meta": {"licenseName": "CC_BY"}})"), std::pair(false, false));
  EXPECT_EQ(forbidden(R"("VRM": {"meta": {"licenseName": "CC_BY_ND"}})"), std::pair(false, true));
  EXPECT_EQ(forbidden(R"("VRMC_vrm": {"meta": {"modification": "allowModification"}})"),
            std::pair(false, true));
  EXPECT_EQ(forbidden(R"("VRMC_vrm": {"meta": {"name": "A"}})"), std::pair(true, true));
}

TEST_F(VrmSpringBones, TheHumanoidTakesVersion1sRoles) {
  const Result<ModelFile> file = read(R"("VRM": {"humanoid": {"humanBones": [
    {"bone": "head", "node": 5}, {"bone": "leftThumbProximal", "node": 0},
    {"bone": "leftThumbIntermediate", "node": 1}, {"bone": "jaw", "node": 40}]}})");
  EXPECT_EQ(file->humanoid,
            (Humanoid{{"head", 0}, {"leftThumbMetacarpal", 1}, {"leftThumbProximal", 2}}));
  EXPECT_THAT(to_string(file.diagnostics),
              HasSubstr("humanBones[3].node: warning: there is no node 40"));
}

}  // namespace
}  // namespace flounce::testing
