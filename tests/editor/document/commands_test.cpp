#include "document/commands.hpp"

#include <gmock/gmock.h>

#include "document/lookup.hpp"
#include "document/rest_pose.hpp"
#include "document/rounding.hpp"
#include "support/rigs.hpp"

namespace flounce::editor {
namespace {

using ::testing::ElementsAre;
using ::testing::Optional;
using testing::Player;

constexpr Item hair{ItemKind::body_chain, 0};
constexpr Item bead{ItemKind::body, 0};
constexpr Item thread{ItemKind::constraint, 0};

/// The chain `hair`, with a bead hanging from it and a tissue that names both.
Rig beaded_rig() {
  Rig rig = testing::chain_rig();
  rig.bodies = {{.name = "bead", .bone = "Hair8"}};
  rig.constraints = {{.a = "hair.Hair7", .b = "bead"}};
  rig.tissues = {{.name = "cheek", .colliders = {{"bead", "hair.Hair2", "default"}}}};
  return rig;
}

TEST(Commands, AddedBodiesAndConstraintsCompile) {
  const Model model = testing::arm_model({0.0F, 0.4F, 0.0F});
  Rig rig;
  const Item base = add_body(rig, model, 0);
  const Item tip = add_body(rig, model, 1);
  rig.bodies[base.index].mass = 0.0F;
  EXPECT_EQ(name_of(rig, model, add_constraint(rig, base.index, tip.index)), "Base-Tip");
  EXPECT_EQ(rig.bodies[tip.index].shape, testing::sphere(0.1F));
  EXPECT_NO_THROW(testing::must_compile(rig, model));
  EXPECT_EQ(name_of(rig, model, add_body(rig, model, 1)), "Tip 2");
}

TEST(Commands, AnAddedTissueLiesOnItsBone) {
  Rig rig;
  add_tissue(rig, testing::chain_model(), 1, {0.0F, 0.5F, 0.0F}, 0.25F);
  EXPECT_EQ(rig.tissues.at(0).region, (TissueRegion{"Head", {0.0F, 0.5F, 0.0F}, 0.25F}));
  EXPECT_TRUE(validate(rig).empty());
}

TEST(Commands, AnAddedChainDroopsALittleAtAnySize) {
  for (const auto& [links, step] : {std::pair(1, 0.1F), {3, 0.02F}, {8, 0.05F}, {5, 0.5F}}) {
    Model model;
    testing::add_chain(model, "Tail", testing::add_bone(model, "Root", no_index, {}), {},
                       {step, 0.0F, 0.0F}, links);
    Rig rig;
    add_chain(rig, model, 1);
    Player player(model, rig);
    player.play(6.0);
    const double droop =
        testing::angle_between(player.position("Tail" + std::to_string(links)), {1.0, 0.0, 0.0});
    EXPECT_GT(droop, 10.0) << links;
    EXPECT_LT(droop, 40.0) << links;
  }
}

TEST(Commands, AChainOnALeafGetsATip) {
  const Model model = testing::arm_model({0.0F, 0.4F, 0.0F});
  Rig rig;
  add_chain(rig, model, 1);
  EXPECT_EQ(testing::must_compile(rig, model).bodies().size(), 2);
}

TEST(Commands, CopiesAreJoinedToOneAnother) {
  Rig rig = beaded_rig();
  EXPECT_THAT(duplicate(rig, std::vector{bead, hair, bead, Item{ItemKind::bone, 0}}),
              ElementsAre(Item{ItemKind::body, 1}, Item{ItemKind::body_chain, 1}));
  EXPECT_EQ(rig.constraints.at(1), (Constraint{.a = "hair 2.Hair7", .b = "bead 2"}));
  duplicate(rig, std::vector{Item{ItemKind::body, 1}});
  EXPECT_EQ(rig.bodies.at(2).name, "bead 3");
  EXPECT_EQ(rig.constraints.size(), 2);
}

TEST(Commands, ReferencesFollowARename) {
  Rig rig = beaded_rig();
  EXPECT_TRUE(rename(rig, hair, "髪.L").empty());
  EXPECT_TRUE(rename(rig, bead, "pearl").empty());
  EXPECT_EQ(name_of(rig, {}, thread), "髪.L.Hair7-pearl");
  EXPECT_THAT(rig.tissues[0].colliders, Optional(ElementsAre("pearl", "髪.L.Hair2", "default")));
}

TEST(Commands, RenameRefusesAnEmptyOrTakenName) {
  Rig rig = testing::pendulum_rig({});
  const Rig before = rig;
  EXPECT_TRUE(rename(rig, bead, "").has_errors());
  EXPECT_TRUE(rename(rig, bead, rig.bodies[1].name).has_errors());
  EXPECT_TRUE(rename(rig, {ItemKind::bone, 0}, "Bone").has_errors());
  EXPECT_EQ(rig, before);
}

TEST(Commands, RemoveTakesWhatDependsOnAnItem) {
  Rig rig = beaded_rig();
  remove(rig, std::vector{hair, hair, Item{ItemKind::bone, 0}});
  EXPECT_TRUE(rig.body_chains.empty());
  EXPECT_TRUE(rig.constraints.empty());
  EXPECT_EQ(rig.bodies.size(), 1);
  EXPECT_THAT(rig.tissues[0].colliders, Optional(ElementsAre("bead", "default")));
}

TEST(Commands, AnExpandedChainMovesTheSame) {
  Rig rig = testing::chain_rig();
  rig.body_chains[0].radius = 0.06F;  // Each capsule overlaps more than its neighbours.
  rig.bodies = {{.name = "nose",
                 .bone = "Head",
                 .offset = {{0.13F, -0.2F, 0.0F}},
                 .shape = testing::sphere(0.05F),
                 .mass = 0.0F,
                 .collides_with = {{"default"}}}};
  Player shorthand = testing::zigzag_chain(rig);
  EXPECT_EQ(expand_chain(rig, testing::chain_model(), 0).size(), 9);
  EXPECT_TRUE(rig.body_chains.empty());
  EXPECT_THAT(rig.bodies[0].collides_with, Optional(ElementsAre("default", "hair")));
  Player expanded = testing::zigzag_chain(rig);
  shorthand.play(2.0);
  expanded.play(2.0);
  EXPECT_LT(testing::pose_difference(shorthand, expanded), 0.01);
}

TEST(Commands, ABrokenChainIsNotExpanded) {
  Rig rig = testing::chain_rig();
  EXPECT_TRUE(expand_chain(rig, testing::arm_model({}), 0).empty());
  EXPECT_EQ(rig, testing::chain_rig());
}

TEST(Commands, FramesMeetAtEitherBody) {
  const Model model = testing::arm_model({0.0F, 0.5F, 0.0F});
  Rig rig = testing::pendulum_rig({});
  rig.bodies[1].offset.rotation = glm::vec3(0.0F, 0.0F, 90.0F);
  ASSERT_TRUE(compute_frames(rig, model, 0, Side::a));
  EXPECT_EQ(rig.constraints[0].frame_a, Placement{});
  EXPECT_EQ(rig.constraints[0].frame_b, (Placement{{-0.5F, 0, 0}, glm::vec3(0, 0, -90)}));
  ASSERT_TRUE(compute_frames(rig, model, 0, Side::b));
  EXPECT_EQ(rig.constraints[0].frame_a, (Placement{{0, 0.5F, 0}, glm::vec3(0, 0, 90)}));
  EXPECT_EQ(rig.constraints[0].frame_b, Placement{});
  rig.constraints[0].a = "missing";
  EXPECT_FALSE(compute_frames(rig, model, 0, Side::a));
}

TEST(Commands, DegreesGiveBackTheirRotation) {
  for (const glm::vec3 degrees : {glm::vec3(10, 20, 30), {-170, 90, 0}, {40, -90, 0}}) {
    EXPECT_EQ(to_degrees(glm::mat3_cast(from_euler_degrees(degrees))), degrees);
  }
}

TEST(Commands, AnAxisLocksAndFreesAlone) {
  AxisSettings axes = testing::within(20.0F);
  axes.stiffness = glm::vec3(3.0F);
  set_state(axes, 0, AxisState::locked, 45.0F);
  set_state(axes, 1, AxisState::free, 45.0F);
  set_state(axes, 2, AxisState::limited, 45.0F);
  EXPECT_EQ(axes.lower, glm::vec3(0, 1, -20));
  EXPECT_EQ(axes.upper, glm::vec3(0, -1, 20));
  EXPECT_EQ(axes.stiffness, glm::vec3(0, 3, 3));
}

TEST(Commands, AnAxisLocksAllAlongAChain) {
  BodyChain chain{.along = {{"constraint.angular.upper", {glm::vec3(10), glm::vec3(30)}}}};
  set_state(chain, &Constraint::angular, 1, AxisState::locked, 45.0F);
  EXPECT_EQ(sample_along(chain, 0.5F).constraint.angular.upper, glm::vec3(20, 0, 20));
  EXPECT_EQ(chain.along.size(), 1);
}

TEST(Lookup, EveryPartBelongsToOneItem) {
  Rig rig = beaded_rig();
  rig.tissues.clear();
  rig.constraints.insert(rig.constraints.begin(),
                         {.type = ConstraintType::distance, .a = "hair.Hair7", .b = "bead"});
  const Blueprint blueprint = testing::must_compile(rig, testing::chain_model());
  std::size_t count = 0;
  for (const Item item : {hair, bead, thread, Item{ItemKind::constraint, 1}}) {
    for (const Part part : parts_of(rig, blueprint, item)) {
      EXPECT_EQ(item_of(rig, blueprint, part), item);
      ++count;
    }
  }
  EXPECT_EQ(count, blueprint.bodies().size() + blueprint.constraints().size());
  EXPECT_EQ(blueprint.constraints()[parts_of(rig, blueprint, thread).at(0).index].type,
            ConstraintType::distance);

  const Part old_bead = parts_of(rig, blueprint, bead).at(0);
  rig.bodies[0].name = "pearl";
  EXPECT_TRUE(parts_of(rig, blueprint, bead).empty());
  EXPECT_EQ(item_of(rig, blueprint, old_bead), std::nullopt);
}

TEST(Lookup, PathsLeadToItems) {
  const Rig rig = beaded_rig();
  EXPECT_EQ(item_at(rig, "bodyChains[0].body.mass"), hair);
  EXPECT_EQ(item_at(rig, "settings.gravity"), Item{});
  for (const char* path : {"", "model", "bodies", "bodies[", "bodies[1].bone"}) {
    EXPECT_EQ(item_at(rig, path), std::nullopt) << path;
  }
  EXPECT_FALSE(exists(rig, {}, {ItemKind::bone, 0}));
}

TEST(Commands, AStrandsCollidersFollowTheirBodies) {
  Rig rig{.bodies = {{.name = "bead"}, {.name = "ball"}},
          .strands = {{.name = "lock", .colliders = {{"bead", "ball"}}}}};
  EXPECT_TRUE(rename(rig, bead, "pearl").empty());
  EXPECT_THAT(rig.strands[0].colliders, Optional(ElementsAre("pearl", "ball")));
  remove(rig, std::array{bead});
  EXPECT_THAT(rig.strands[0].colliders, Optional(ElementsAre("ball")));
  const std::vector<Item> copies = duplicate(rig, std::array{Item{ItemKind::strand, 0}});
  EXPECT_EQ(name_of(rig, {}, copies.at(0)), "lock 2");
  EXPECT_TRUE(rename(rig, copies[0], "lock").has_errors());
}

TEST(Commands, AStrandOnALastBoneStillSwings) {
  const Model model = testing::chain_model();
  Rig rig;
  const Item made = add_strand(rig, model, std::array{*find_bone(model, "Hair8")});
  EXPECT_GT(rig.strands.at(0).tip_length, 0.0F);
  const Blueprint blueprint = testing::must_compile(rig, model);
  const Part part{PartKind::strand, 0};
  EXPECT_THAT(parts_of(rig, blueprint, made), ElementsAre(part));
  EXPECT_EQ(item_of(rig, blueprint, part), made);
}

TEST(Commands, AMirroredStrandTakesTheOtherSidesBonesAndColliders) {
  Model model;
  const Index head = testing::add_bone(model, "Head", no_index, {});
  testing::add_chain(model, "EarL", head, {0.1F, 0.0F, 0.0F}, {0.05F, 0.1F, 0.0F}, 2);
  testing::add_chain(model, "EarR", head, {-0.1F, 0.0F, 0.0F}, {-0.05F, 0.1F, 0.0F}, 2);
  const auto side = [](const std::string& letter, float x) {
    return Strand{.name = "ear" + letter,
                  .roots = {"Ear" + letter + '0'},
                  .stiffness = {2.0F, 1.0F},
                  .gravity_direction = glm::vec3(x, -1.0F, 0.0F),
                  .colliders = {{"stud" + letter}},
                  .inertia_bone = "Head"};
  };
  Rig rig{.bodies = {{.name = "studL", .bone = "EarL0", .mass = 0.0F},
                     {.name = "studR", .bone = "EarR0", .mass = 0.0F}},
          .strands = {side("L", 0.5F)}};
  for (int time = 0; time < 2; ++time) {  // The second time updates the twin.
    mirror(rig, model, std::array{Item{ItemKind::strand, 0}});
    EXPECT_THAT(rig.strands, ElementsAre(side("L", 0.5F), side("R", -0.5F)));
  }
}

TEST(Commands, AStrandFollowsTheSheetThatItLiesOver) {
  Rig rig{.strands = {{.name = "cape"}, {.name = "skirt"}, {.name = "hair"}}};
  rig.strands[2].over = {"cape", "skirt"};
  rig.bodies = {{.name = "skirt"}};
  EXPECT_TRUE(rename(rig, {ItemKind::body, 0}, "hips").empty());
  EXPECT_TRUE(rename(rig, {ItemKind::strand, 0}, "coat").empty());
  EXPECT_THAT(rig.strands[2].over, ElementsAre("coat", "skirt"));
  remove(rig, std::array{Item{ItemKind::strand, 1}});
  EXPECT_THAT(rig.strands[1].over, ElementsAre("coat"));
}

}  // namespace
}  // namespace flounce::editor
