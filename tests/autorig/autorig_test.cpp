#include "flounce/autorig.hpp"

#include <gmock/gmock.h>

#include <set>

#include "autorig/puppet.hpp"
#include "support/files.hpp"
#include "support/rigs.hpp"

namespace flounce {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using testing::Puppet;
using ::testing::UnorderedElementsAre;
using Names = Puppet::Names;

/// Each as `name: first bones`.
Names strands_in(const Rig& rig) {
  Names lines;
  for (const Strand& strand : rig.strands) {
    std::string& line = lines.emplace_back(strand.name + ':');
    for (const std::string& root : strand.roots) {
      line += ' ' + root;
    }
    for (const Names& chain : strand.chains) {
      line += ' ' + chain[0];
    }
  }
  return lines;
}

const Body& body_on(const Rig& rig, const std::string& bone) {
  return rig.bodies.at(std::ranges::find(rig.bodies, bone, &Body::bone) - rig.bodies.begin());
}

ModelFile loaded(const std::filesystem::path& file) { return *load_model(file); }

TEST(AutoRig, ABareBodyGetsItsCollidersAndAHint) {
  const AutoRig made = Puppet().rigged();
  EXPECT_THAT(made.rig.strands, IsEmpty());
  EXPECT_THAT(made.findings, Contains(HasSubstr("add a strand")));
  EXPECT_EQ(made.rig.bodies.size(), 11U);
  const Body& thigh = body_on(made.rig, "LeftThigh");
  EXPECT_EQ(thigh.mass, 0.0F);
  EXPECT_EQ(thigh.shape.type, ShapeType::capsule);
  EXPECT_NEAR(thigh.shape.radius, 0.06, 0.001);
  EXPECT_NEAR(thigh.shape.height, 0.42, 0.03);  // Less the 2% at each end that does not count.
  EXPECT_LT(glm::distance(thigh.offset.position, glm::vec3(0, -0.21F, 0)), 0.002F);
}

TEST(AutoRig, WhatAHandCarriesGetsAColliderOfItsOwn) {
  Puppet puppet;
  const float bare_forearm = body_on(puppet.rigged().rig, "LeftForeArm").shape.radius;
  puppet.line({"Sword", "SwordTip"}, "LeftHand", {0.7F, 1.4F, 0}, {0, 0, 0.8F}, 0.02F);
  const Rig rig = puppet.rigged().rig;
  EXPECT_THAT(rig.strands, IsEmpty());
  EXPECT_NEAR(body_on(rig, "Sword").shape.radius, 0.02, 0.001);
  EXPECT_NEAR(body_on(rig, "Sword").offset.position.z, 0.4, 0.005);
  EXPECT_EQ(body_on(rig, "LeftForeArm").shape.radius, bare_forearm);
}

TEST(AutoRig, ASleeveThatDoesNotFollowItsArmIsJointedThere) {
  const Rig rig = testing::puppet_with_loose_sleeve().rigged().rig;
  EXPECT_THAT(rig.strands, IsEmpty());
  ASSERT_EQ(rig.constraints.size(), 2U);
  for (const auto& [link, limb] : {std::pair(0, "LeftArm"), {1, "LeftForeArm"}}) {
    const Constraint& joint = rig.constraints[link];
    EXPECT_EQ(std::ranges::find(rig.bodies, joint.a, &Body::name)->bone, limb);
    // Two joints share 30 mm of room over 0.5 m.
    EXPECT_NEAR(joint.angular.upper.x, glm::degrees(0.03 / 0.5) / 2.0, 0.5);
  }
}

TEST(AutoRig, ABoneThatTheRigGivesAHumanoidRoleNeverSwings) {
  Puppet puppet;
  puppet.chain("Tail", "Hips", {0, 0.9F, -0.15F});
  EXPECT_THAT(strands_in(puppet.rigged().rig), ElementsAre("tail: Tail"));
  const Rig named{
      .humanoid = {{"leftUpperLeg", "Tail"}, {"leftLowerLeg", "Tail.1"}, {"leftFoot", "Tail.2"}}};
  EXPECT_THAT(strands_in(puppet.rigged(named).rig), IsEmpty());
}

TEST(AutoRig, ACapsuleLiesOnItsSkinWhateverTheBonesAxesAndScale) {
  const glm::vec3 reach(0.1F, 0.2F, -0.15F);
  for (const glm::vec3& scale : {glm::vec3(1.0F), glm::vec3(2.0F), glm::vec3(-2.0F, 2.0F, 2.0F)}) {
    Puppet puppet;
    puppet.line({"Wing"}, "Spine", {0, 1.2F, 0}, {}, 0.0F);
    puppet.tube("Wing", reach, 0.03F);
    Transform& rest = puppet.model.bones.back().rest;
    rest = {rest.position, from_euler_degrees({20, 50, 70}), scale};
    const Rig rig = puppet.rigged().rig;
    testing::Player player(puppet.model, rig);
    player.play(0.1);
    const WorldTransform place = player.state("Wing").transform;
    const glm::vec3 span = rest.rotation * (scale * reach);
    EXPECT_LT(glm::distance(glm::vec3(place.position), glm::vec3(0, 1.2F, 0) + span / 2.0F),
              0.003F);
    EXPECT_GT(std::abs(glm::dot(place.rotation * glm::vec3(0, 1, 0), glm::normalize(span))),
              0.999F);
    EXPECT_NEAR(body_on(rig, "Wing").shape.radius, 0.03F * scale.y, 0.001);
  }
}

TEST(AutoRig, ReadsNamesAsExportersWriteThem) {
  const std::map<std::string, Names> names{
      {"hair",
       {"J_Sec_Hair1_01", "HairJoint-3fa2", "Bip01 Ponytail1", "fronthair", "後髪A1", "アホ毛"}},
      {"tail", {"b_Tail01_012", "DEF-tail", "mixamorig:Tail", "TAIL_1", "しっぽ１", "尻尾"}},
      {"ears", {"J_Opt_L_RabbitEar1", "ear.L", "LEar", "左耳", "ネコミミ"}},
      {"skirt", {"J_Sec_L_SkirtBack0", "Ｓｋｉｒｔ", "スカート_0_0", "すそ1"}},
      {"sleeves", {"J_Sec_L_UpperArmSleeve", "sode_L", "右袖"}},
      {"cape", {"J_Sec_L_CoatSkirtSide", "Cloak01", "マント"}},
      {"accessory", {"HairRibbon", "Earring_L", "ネクタイ"}}};
  for (const auto& [strand, spellings] : names) {
    const std::string heading = strand + ": ";
    for (const std::string& name : spellings) {
      Puppet puppet;
      puppet.chain(name, "Spine", {0, 1.4F, -0.15F});
      EXPECT_THAT(strands_in(puppet.rigged().rig), ElementsAre(heading + name));
    }
  }
}

TEST(AutoRig, NeverSwingsFingersLimbsTargetsOrTwistBones) {
  for (const char* name :
       {"HairIK", "hair_target", "髪ＩＫ", "TailTwist", "左腕捩", "MCH-tail", "LeftHandRing1",
        "左人指１", "Forearm", "RearLeg", "Tongue", "眉毛", "Chair", "Hair:Jaw", "Bust1"}) {
    for (const char* parent : {"Head", "Hips", "LeftArm"}) {
      Puppet puppet;  // In a place and a shape that would make a nameless chain swing.
      puppet.chain(name, parent, {0.2F, 1.4F, -0.1F});
      EXPECT_THAT(strands_in(puppet.rigged().rig), IsEmpty()) << name << " on " << parent;
    }
  }
}

TEST(AutoRig, AWordInEveryNameTellsNothing) {
  Puppet puppet;
  puppet.chain("Hair", "Head", {0, 1.6F, -0.1F});
  for (Bone& bone : puppet.model.bones) {
    bone.name = "Cape_" + bone.name;
  }
  EXPECT_THAT(strands_in(puppet.rigged().rig), ElementsAre("hair: Cape_Hair"));
}

TEST(AutoRig, FindsNamelessChainsByShape) {
  Puppet puppet;
  puppet.chain("a", "Head", {0, 1.65F, -0.12F});
  puppet.chain("b", "Head", {0.05F, 1.7F, 0}, {0.01F, 0.04F, 0});
  puppet.chain("c", "Head", {-0.05F, 1.7F, 0}, {-0.01F, 0.04F, 0});
  puppet.chain("d", "Hips", {0, 0.9F, -0.1F}, {0, 0, -0.15F});
  puppet.chain("e", "LeftForeArm", {0.5F, 1.35F, 0});
  puppet.ring("f", {0, 3, 6, 9});
  // These lie where a tongue, a twist bone and a finger would.
  puppet.chain("g", "Head", {0, 1.55F, 0}, {0, 0, 0.025F});
  puppet.chain("h", "RightForeArm", {-0.42F, 1.4F, 0}, {-0.07F, 0, 0});
  puppet.chain("i", "LeftHand", {0.66F, 1.4F, 0});
  const AutoRig made = puppet.rigged();
  EXPECT_THAT(strands_in(made.rig), ElementsAre("hair: a", "tail: d", "ears: b c",
                                                ::testing::StartsWith("skirt: f"), "sleeves: e"));
  EXPECT_THAT(made.findings, Contains(HasSubstr("guessed")));
}

TEST(AutoRig, LoopsASkirtInOrderRoundTheBody) {
  Puppet puppet;
  puppet.ring("Skirt", {0, 7, 2, 10, 5, 3, 9});
  const Rig rig = puppet.rigged().rig;
  Names roots = rig.strands.at(0).roots;
  EXPECT_EQ(rig.strands[0].links, Links::loop);
  std::ranges::rotate(roots, std::ranges::find(roots, "Skirt0"));
  EXPECT_THAT(roots,
              ElementsAre("Skirt0", "Skirt2", "Skirt3", "Skirt5", "Skirt7", "Skirt9", "Skirt10"));
}

TEST(AutoRig, LinksLocksOfHairOnlyWhereTheirSkinIsOne) {
  for (const bool joined : {false, true}) {
    Puppet puppet;
    puppet.chain("HairA", "Head", {-0.05F, 1.5F, -0.15F}, {0, -0.1F, 0});
    puppet.chain("HairB", "Head", {0.05F, 1.5F, -0.15F}, {0, -0.1F, 0});
    if (joined) {
      puppet.web("HairA", "HairB");
    }
    const std::vector<Strand> strands = puppet.rigged().rig.strands;
    ASSERT_EQ(strands.size(), 1U);
    EXPECT_EQ(strands[0].links, joined ? Links::open : Links::none);
  }
}

TEST(AutoRig, ARibbonThatStandsOutIsABow) {
  Puppet puppet;
  puppet.chain("RibbonLoop", "Head", {0.1F, 1.65F, 0}, {0.04F, 0, 0});
  puppet.chain("RibbonLong", "Head", {0.12F, 1.65F, -0.1F});
  EXPECT_THAT(strands_in(puppet.rigged().rig),
              UnorderedElementsAre("bow: RibbonLoop", "accessory: RibbonLong"));
}

TEST(AutoRig, NeverLinksAcrossTheBody) {
  Puppet half;
  half.ring("Skirt", {6, 4, 8});
  EXPECT_THAT(strands_in(half.rigged().rig), ElementsAre("skirt: Skirt4 Skirt6 Skirt8"));
  EXPECT_EQ(half.rigged().rig.strands.at(0).links, Links::open);
  Puppet flaps;
  flaps.ring("Skirt", {0, 6, 1, 7});
  EXPECT_THAT(strands_in(flaps.rigged().rig),
              UnorderedElementsAre(::testing::EndsWith(": Skirt0 Skirt1"),
                                   ::testing::EndsWith(": Skirt6 Skirt7")));
}

TEST(AutoRig, LooksThroughAGroupingBoneAndLeavesHelpersOut) {
  Puppet puppet;
  puppet.line({"髪親"}, "Head", {0, 1.6F, 0}, {}, 0.0F);
  puppet.chain("a", "髪親", {0.1F, 1.6F, 0});
  puppet.chain("b", "髪親", {-0.1F, 1.6F, 0});
  puppet.line({"aIK"}, "a.1", {0.1F, 1.0F, 0}, {}, 0.0F);
  EXPECT_THAT(puppet.rigged().rig.strands.at(0).chains,
              ElementsAre(Names{"a", "a.1", "a.2", "a.3"}, Names{"b", "b.1", "b.2", "b.3"}));
}

TEST(AutoRig, AChainStartsAtItsFirstNumberedBoneEvenIfThatHasNoSkin) {
  Puppet puppet;
  puppet.line({"TailRoot"}, "Hips", {0, 0.9F, 0}, {}, 0.0F);
  puppet.line({"Tail1"}, "TailRoot", {0, 0.9F, -0.1F}, {}, 0.0F);
  puppet.chain("Tail2", "Tail1", {0, 0.9F, -0.2F});
  EXPECT_THAT(strands_in(puppet.rigged().rig), ElementsAre("tail: Tail1"));
}

TEST(AutoRig, ALastBoneWithSkinGetsATipAsLongAsThatSkin) {
  Puppet puppet;
  puppet.chain("Tail", "Hips", {0, 0.9F, -0.1F}, {0, 0, -0.1F});
  EXPECT_EQ(puppet.rigged().rig.strands.at(0).tip_length, 0.0F);
  puppet.tube("Tail.3", {0, 0, -0.2F}, 0.01F);
  EXPECT_NEAR(puppet.rigged().rig.strands.at(0).tip_length, 0.95 * 0.2, 0.011);
}

TEST(AutoRig, KeepsWhatARigHasAndAddsNothingTwice) {
  Puppet puppet;
  puppet.chain("Hair", "Head", {0, 1.6F, -0.15F});
  puppet.chain("Tail", "Hips", {0, 0.9F, -0.15F});
  const Rig start{
      .bodies = {{.name = "Hips", .bone = "Head", .shape = testing::sphere(0.1F), .mass = 0}},
      .strands = {{.name = "tail", .roots = {"Hair"}}}};
  const Rig once = puppet.rigged(start).rig;
  EXPECT_THAT(strands_in(once), ElementsAre("tail: Hair", "tail 2: Tail"));
  EXPECT_EQ(body_on(once, "Head"), start.bodies[0]);
  EXPECT_EQ(once.bodies.size(), 11U);
  EXPECT_EQ(puppet.rigged(once).rig, once);
}

TEST(AutoRig, NewCollidersStopStrandsButLeaveTheRigsOwnBodiesBe) {
  Puppet puppet;
  puppet.chain("Hair", "Head", {0, 1.6F, -0.05F});  // Inside the head, which compile would warn of.
  puppet.chain("Tail", "Hips", {0, 1.1F, -0.15F});
  Rig rig = puppet.rigged({.body_chains = {{.name = "hair", .roots = {"Hair"}}}}).rig;
  rig.strands.at(0).gravity_direction = glm::vec3(0, 0, 1);
  rig.strands[0].gravity_scale = {10.0F};
  testing::Player player(puppet.model, rig);
  player.play(1.0);
  const glm::dvec3 joint = player.position("Tail.2");
  EXPECT_GT(std::hypot(joint.x, joint.z), 0.11);  // The hips' radius.
}

TEST(AutoRig, TakesAHugeModelToBeInCentimetres) {
  Puppet puppet;
  puppet.model.bones[0].rest.scale = glm::vec3(100.0F);
  const Rig rig = puppet.rigged().rig;
  EXPECT_EQ(rig.model_scale, 0.01F);
  EXPECT_NEAR(body_on(rig, "LeftThigh").shape.radius, 0.06, 0.001);
  const ModelFile giant{.model = std::make_shared<Model>(puppet.model)};
  EXPECT_NEAR(body_on(autorig(giant, {.model_scale = 1.0F}).rig, "LeftThigh").shape.radius, 6, 0.1);
}

TEST(AutoRig, CopesWithNoSkinAndWithNoBones) {
  Puppet puppet;
  puppet.chain("Hair", "Head", {0, 1.6F, -0.15F});
  puppet.model.meshes.clear();
  EXPECT_THAT(strands_in(puppet.rigged().rig), ElementsAre("hair: Hair"));
  EXPECT_THAT(puppet.rigged().findings, Contains(HasSubstr("no skin")));
  puppet.model = {};
  EXPECT_EQ(autorig({.model = std::make_shared<Model>()}).rig, Rig{});
}

TEST(AutoRig, FindsTheSameBonesInTheSamplesWithTheirNamesTakenAway) {
  const auto roots_of = [](const Model& model) {
    std::set<Index> roots;
    for (const Strand& strand : autorig({.model = std::make_shared<Model>(model)}).rig.strands) {
      for (const std::string& root : strand.roots) {
        roots.insert(*find_bone(model, root));
      }
    }
    return roots;
  };
  for (const auto& [file, chains] :
       {std::pair("samples/mascot/mascot.glb", 9U), {"samples/skirt/skirt.glb", 12U}}) {
    Model model = *loaded(testing::source_file(file)).model;
    const std::set<Index> named = roots_of(model);
    EXPECT_EQ(named.size(), chains) << file;
    for (std::size_t bone = 0; bone < model.bones.size(); ++bone) {
      model.bones[bone].name = "Bone." + std::to_string(bone);
    }
    EXPECT_EQ(roots_of(model), named) << file;
  }
}

TEST(AutoRig, SwingsNothingOnRealFiguresThatHaveOnlyLimbs) {
  for (const char* name : {"gltf/CesiumMan.glb", "gltf/KayKit_Rogue_Hooded.glb",
                           "fbx/ozz_arnaud.fbx", "vrm/cool_loops.vrm"}) {
    const std::filesystem::path path = testing::test_data("models") / name;
    FLOUNCE_SKIP_WITHOUT(path);
    Model model = *loaded(path).model;
    for (const bool named : {true, false}) {
      for (std::size_t bone = 0; !named && bone < model.bones.size(); ++bone) {
        model.bones[bone].name = std::to_string(bone);
      }
      const Rig rig = autorig({.model = std::make_shared<Model>(model)}).rig;
      EXPECT_THAT(strands_in(rig), IsEmpty()) << name << (named ? "" : ", nameless");
      EXPECT_GE(rig.bodies.size(), 10U) << name;
    }
  }
}

}  // namespace
}  // namespace flounce
