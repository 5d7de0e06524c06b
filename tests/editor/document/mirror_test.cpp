#include <gmock/gmock.h>

#include "document/commands.hpp"
#include "document/symmetry.hpp"
#include "support/rigs.hpp"

namespace flounce::editor {
namespace {

using ::testing::ElementsAre;
using testing::Player;

constexpr glm::vec3 mirror_x(-1.0F, 1.0F, 1.0F);

/// How the right side's bones are turned and scaled, as different tools leave them.
struct Convention {
  glm::vec3 degrees{0.0F};
  glm::vec3 scale{1.0F};
  std::string left = "Ear.L";
  std::string right = "Ear.R";
};

/// `Head`, and on each side three bones `<side>0` to `<side>2` in a line along their Y axes.
Model eared_model(const Convention& convention) {
  Model model;
  testing::add_bone(model, "Head", no_index, {0.0F, 1.0F, 0.0F});
  const glm::quat turn = from_euler_degrees({20.0F, 30.0F, -70.0F});
  const glm::vec3 start(0.3F, 0.1F, 0.05F);
  const glm::vec3 step(0.0F, 0.2F, 0.0F);
  testing::add_chain(model, convention.left, 0, start, step, 2);
  model.bones[1].rest.rotation = turn;
  const glm::quat extra = from_euler_degrees(convention.degrees);
  testing::add_chain(model, convention.right, 0, start * mirror_x,
                     glm::conjugate(extra) * step / convention.scale, 2);
  model.bones[4].rest.rotation = mirrored(turn, mirror_x) * extra;
  model.bones[4].rest.scale = convention.scale;
  return model;
}

AxisSettings lopsided_limits() {
  return {.lower = {-5.0F, -2.0F, -30.0F},
          .upper = {20.0F, 4.0F, 10.0F},
          .stiffness = {1.0F, 2.0F, 3.0F},
          .equilibrium = {8.0F, 3.0F, -6.0F}};
}

Rig left_ear(const std::string& side) {
  Rig rig;
  rig.bodies = {{.name = "head", .bone = "Head", .mass = 0.0F},
                {.name = "base",
                 .bone = side + '0',
                 .offset = {{0.01F, 0.08F, 0.03F}, glm::vec3(10.0F, 20.0F, 30.0F)},
                 .shape = {.type = ShapeType::box, .size = {0.02F, 0.1F, 0.06F}},
                 .external_force = {2.0F, 1.0F, 3.0F}},
                {.name = "tip_l",
                 .bone = side + '1',
                 .shape = {.type = ShapeType::capsule, .radius = 0.02F, .to = side + '2'},
                 .mass = 0.2F}};
  rig.constraints = {{.a = "head", .b = "base", .angular = lopsided_limits()},
                     {.a = "base", .b = "tip_l", .angular = lopsided_limits()}};
  rig.constraints[0].linear = {.lower = {-0.01F, 0.0F, 0.0F}, .upper = {0.03F, 0.0F, 0.02F}};
  return rig;
}

class Mirroring : public ::testing::TestWithParam<Convention> {
 protected:
  /// Shakes the character in its plane of symmetry, and compares the two tips.
  void expect_mirror_image(const Rig& rig) const {
    Player player(model, rig);
    player.animate = [](Player& self) {
      self.root.position = {0.0, 0.1 * std::sin(7.0 * self.time), 0.2 * std::sin(5.0 * self.time)};
    };
    const glm::dvec3 rest = RestPose(model).bone(3).position;
    double travel = 0.0;
    double error = 0.0;
    player.play(1.5, 60.0, [&] {
      const glm::dvec3 left = player.position_in_root(GetParam().left + '2');
      const glm::dvec3 right = player.position_in_root(GetParam().right + '2');
      travel = std::max(travel, glm::distance(left, rest));
      error = std::max(error, glm::distance(left * glm::dvec3(mirror_x), right));
    });
    EXPECT_GT(travel, 0.05);
    EXPECT_LT(error, 5e-4);
  }

  Model model = eared_model(GetParam());
  std::vector<Item> ear{{ItemKind::body, 1}, {ItemKind::body, 2}};
};

TEST_P(Mirroring, BodiesMoveAsTheMirrorImage) {
  Rig rig = left_ear(GetParam().left);
  EXPECT_THAT(mirror(rig, model, ear),
              ElementsAre(Item{ItemKind::body, 3}, Item{ItemKind::body, 4}));
  EXPECT_EQ(rig.bodies.at(4).name, "tip_r");
  expect_mirror_image(rig);
}

TEST_P(Mirroring, FramesConesAndHullsMoveAsTheMirrorImage) {
  Rig rig = left_ear(GetParam().left);
  rig.bodies[1].shape = {.type = ShapeType::mesh,
                         .points = {{0, 0, 0}, {0.1F, 0, 0}, {0, 0.2F, 0}, {0, 0.02F, 0.05F}}};
  rig.constraints[0].frame_a = Placement{{0.3F, 0.1F, 0.0F}, glm::vec3(40.0F, -10.0F, 25.0F)};
  rig.constraints[1].type = ConstraintType::cone_twist;
  rig.constraints[1].swing_span = {20.0F, 60.0F};
  mirror(rig, model, std::vector<Item>{{ItemKind::constraint, 1}, {ItemKind::constraint, 0}});
  expect_mirror_image(rig);
}

TEST_P(Mirroring, ATaperedCapsuleKeepsItsThickEnd) {
  for (const std::string& to : {std::string(), GetParam().left + '2'}) {
    Rig rig{.bodies = {{.name = "limb",
                        .bone = GetParam().left + '1',
                        .offset = {{0.01F, 0.08F, 0.03F}, glm::vec3(10.0F, 20.0F, 30.0F)},
                        .shape = testing::tapered_capsule(0.08F, 0.02F, 0.2F),
                        .mass = 0.0F}}};
    rig.bodies[0].shape.to = to;
    mirror(rig, model, std::vector<Item>{{ItemKind::body, 0}});
    Player player(model, rig);
    player.play(0.1);
    std::vector<DebugTriangle> triangles;
    player.character.debug_triangles(triangles);
    std::array<glm::dvec3, 2> means{};
    for (const auto& [corners, kind, part] : triangles) {
      means.at(part.index) +=
          (corners[0] + corners[1] + corners[2]) / (1.5 * static_cast<double>(triangles.size()));
    }
    EXPECT_LT(glm::distance(means[0] * glm::dvec3(mirror_x), means[1]), 1e-3) << to;
  }
}

TEST_P(Mirroring, AStrandsHingeLeansAsTheMirrorImage) {
  Rig rig{.strands = {{.name = "ear",
                       .roots = {GetParam().left + '0'},
                       .stiffness = {0.1F},
                       .limit_rotation = glm::vec3(10.0F, 40.0F, 15.0F),
                       .max_yaw = {0.0F}}}};
  mirror(rig, model, std::vector<Item>{{ItemKind::strand, 0}});
  expect_mirror_image(rig);
}

TEST_P(Mirroring, AChainMovesAsTheMirrorImage) {
  Rig rig;
  rig.body_chains = {{.name = "ear", .roots = {GetParam().left + '0'}}};
  rig.body_chains[0].constraint.angular = lopsided_limits();
  rig.body_chains[0].along = {{"constraint.angular.lower", {{-5, -2, -30}, {-15, -1, -20}}}};
  // A quarter turn swaps two Euler angles, which gives the same limits only for a hinge.
  for (int axis = 0; axis < 2 && GetParam().degrees.y == 90.0F; ++axis) {
    set_state(rig.body_chains[0], &Constraint::angular, axis, AxisState::locked, 0.0F);
  }
  mirror(rig, model, std::vector<Item>{{ItemKind::body_chain, 0}});
  expect_mirror_image(rig);
}

TEST_P(Mirroring, UpdatesATwinInEitherDirection) {
  Rig rig = left_ear(GetParam().left);
  const std::vector<Item> twins = mirror(rig, model, ear);
  rig.bodies.at(3).mass = 0.5F;
  rig.constraints.at(2).angular.upper.x += 5.0F;
  EXPECT_EQ(mirror(rig, model, twins), ear);
  EXPECT_EQ(rig.bodies.size(), 5);
  EXPECT_EQ(rig.constraints.size(), 4);
  EXPECT_EQ(rig.bodies[1].mass, 0.5F);
  expect_mirror_image(rig);
}

INSTANTIATE_TEST_SUITE_P(Conventions, Mirroring,
                         ::testing::Values(Convention{}, Convention{{180, 0, 0}},
                                           Convention{{0, 180, 0}}, Convention{{0, 90, 0}},
                                           Convention{{}, mirror_x}, Convention{{}, glm::vec3(100)},
                                           Convention{.left = "Port", .right = "Starboard"}));

TEST(Mirror, LeavesWhatIsOnTheMiddle) {
  Rig rig = left_ear("Ear.L");
  rig.body_chains = {{.name = "ears", .roots = {"Ear.L0", "Ear.R0"}}};
  const Rig before = rig;
  EXPECT_TRUE(mirror(rig, eared_model({}),
                     std::vector<Item>{{ItemKind::body, 0}, {ItemKind::body_chain, 0}, {}})
                  .empty());
  EXPECT_EQ(rig, before);
}

TEST(Mirror, ReflectsATissueOnAMiddleBone) {
  Rig rig = left_ear("Ear.L");
  mirror(rig, eared_model({}), std::vector<Item>{{ItemKind::body, 2}});
  rig.tissues = {{.name = "左頬",
                  .region = {"Head", {0.25F, 0.5F, 1.0F}},
                  .center = {{"", {0.5F, 1.0F, 0.0F}}},
                  .colliders = {{"head", "tip_l"}}}};
  mirror(rig, eared_model({}), std::vector<Item>{{ItemKind::tissue, 0}});
  EXPECT_EQ(rig.tissues.at(1), (Tissue{.name = "右頬",
                                       .region = {"Head", {-0.25F, 0.5F, 1.0F}},
                                       .center = {{"", {-0.5F, 1.0F, 0.0F}}},
                                       .colliders = {{"head", "tip_r"}}}));
}

TEST(Mirror, KnowsTheUsualNamesOfSides) {
  for (const auto& [left, right] : {std::pair("Ear.L", "Ear.R"),
                                    {"Leg.L.001", "Leg.R.001"},
                                    {"calf_l", "calf_r"},
                                    {"lShin", "rShin"},
                                    {"EarL1", "EarR1"},
                                    {"LHipJoint", "RHipJoint"},
                                    {"J_Bip_L_LowerLeg", "J_Bip_R_LowerLeg"},
                                    {"mixamorig:LeftUpLeg", "mixamorig:RightUpLeg"},
                                    {"leftCheek", "rightCheek"},
                                    {"左ひじ", "右ひじ"}}) {
    EXPECT_EQ(other_side(left), right);
    EXPECT_EQ(other_side(right), left);
  }
  for (const char* name : {"Root", "Leg", "tail", "TAIL", "Hair", "cleft", "Bright", ""}) {
    EXPECT_EQ(other_side(name), name);
  }
}

TEST(Mirror, AGarmentTakesTheTwinsOfItsBonesAndPiecesUnlessItHasBothSides) {
  Rig rig{.cloths = {{.name = "hood", .mesh = "Body"}, {.name = "flap.L", .mesh = "Body"}}};
  rig.cloths[0].bones = {"Ear.L0", "Ear.R0"};
  rig.cloths[1].bones = {"Ear.L1"};
  rig.cloths[1].pieces = {{0.3F, 1.0F, 0.1F}};
  mirror(rig, eared_model({}), std::array{Item{ItemKind::cloth, 0}, Item{ItemKind::cloth, 1}});
  ASSERT_EQ(rig.cloths.size(), 3U);
  EXPECT_EQ(rig.cloths[2].name, "flap.R");
  EXPECT_THAT(rig.cloths[2].bones, ElementsAre("Ear.R1"));
  EXPECT_THAT(rig.cloths[2].pieces, ElementsAre(glm::vec3(-0.3F, 1.0F, 0.1F)));
}

TEST(Mirror, AClickedGarmentGetsATwinOnlyIfALikePieceHangsOpposite) {
  const auto mirrored_beside = [](float corner_x, float other_x, Index other_cells) {
    Model model = eared_model({});
    Mesh& mesh = model.meshes.emplace_back(Mesh{.name = "Body"});
    testing::add_panel(model, mesh, {corner_x, 1.0F, 0.0F}, {0.4F, 0, 0}, {0, -0.4F, 0}, 4, 0);
    testing::add_panel(model, mesh, {other_x, 1.0F, 0.0F}, {0.4F, 0, 0}, {0, -0.4F, 0}, other_cells,
                       0);
    Rig rig{
        .cloths = {{.name = "flap", .mesh = "Body", .pieces = {{corner_x + 0.3F, 0.8F, 0.0F}}}}};
    mirror(rig, model, std::array{Item{ItemKind::cloth, 0}});
    return rig.cloths;
  };
  EXPECT_THAT(mirrored_beside(0.2F, -0.6F, 4).at(1).pieces, ElementsAre(glm::vec3(-0.5F, 0.8F, 0)));
  EXPECT_EQ(mirrored_beside(0.2F, -0.6F, 12).size(), 1U) << "the other is the body";
  EXPECT_EQ(mirrored_beside(-0.2F, -2.0F, 4).size(), 1U) << "it hangs across the middle";
}

TEST(Mirror, AStrandLiesOverTheTwinsOfItsSheets) {
  Rig rig{.strands = {{.name = "tuft.L", .roots = {"Ear.L1"}},
                      {.name = "sleeve.L"},
                      {.name = "sleeve.R"},
                      {.name = "cape"}}};
  rig.strands[0].over = {"sleeve.L", "cape"};
  mirror(rig, eared_model({}), std::array{Item{ItemKind::strand, 0}});
  EXPECT_THAT(rig.strands.at(4).over, ElementsAre("sleeve.R", "cape"));
}

}  // namespace
}  // namespace flounce::editor
