// Each test plants one fault in a rig, and then makes the change that the finding suggests.
#include <gmock/gmock.h>

#include "flounce/stress.hpp"
#include "support/files.hpp"
#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

using ::testing::HasSubstr;

class Planted : public ::testing::Test {
 protected:
  void use_sample(const std::string& name, const std::string& clip = "") {
    const Role role =
        load_input(source_file("samples/" + name + '/' + name + ".rig.json"), {.clip = clip})
            ->roles.front();
    model = role.avatar->model_file->model;
    rig = role.avatar->rig_file.rig;
    options.clip = role.clip;
  }

  /// A kinematic body on the head of chain_model, `back` behind the hair and level with its middle.
  void add_obstacle(const std::string& name, const Shape& shape, float back) {
    rig.bodies.push_back({.name = name,
                          .bone = "Head",
                          .offset = {{0.0F, -0.3F, -0.1F - back}},
                          .shape = shape,
                          .mass = 0.0F});
  }

  [[nodiscard]] std::vector<StressFinding> findings() const {
    const auto found = stress_rig(rig, *compile(rig, model), options);
    EXPECT_TRUE(found);
    return found.value_or(std::vector<StressFinding>());
  }

  static std::string text_of(const std::vector<StressFinding>& found) {
    std::string text;
    for (const StressFinding& finding : found) {
      text += finding.path + ": " + finding.message + '\n';
    }
    return text;
  }

  /// Every finding must point at `path`.
  void expect_fault(StressFault fault, const std::string& path, const std::string& words,
                    const std::string& outcome = "was tried, and cured it") const {
    const std::vector<StressFinding> found = findings();
    EXPECT_THAT(found, ::testing::Each(::testing::Field(&StressFinding::path, path)))
        << text_of(found);
    const auto first = std::ranges::find(found, fault, &StressFinding::fault);
    ASSERT_NE(first, found.end()) << text_of(found);
    EXPECT_THAT(first->message, HasSubstr(words));
    EXPECT_THAT(first->message, HasSubstr(outcome));
  }

  void expect_sound() const { EXPECT_EQ(text_of(findings()), ""); }

  std::shared_ptr<const Model> model = std::make_shared<const Model>(chain_model());
  Rig rig;
  StressOptions options;
};

// These layers do not diverge by themselves, so a clip hands them a pose that is not a number.
TEST_F(Planted, AStrandAClothAndATissueThatAreResetAreNamed) {
  const auto spoil_clip = [&] {
    Clip clip{.duration = 0.1};
    const Curve<glm::vec3> lost{Interpolation::step, {0.0F, 0.09F}, {{}, glm::vec3(NAN)}};
    for (Index bone = 0; bone < model->bones.size(); ++bone) {
      clip.bones.push_back({bone, lost});
      clip.bones.back().position.values[0] = model->bones[bone].rest.position;
    }
    options.clip = std::make_shared<const Clip>(std::move(clip));
  };
  spoil_clip();
  rig = strand_rig();
  expect_fault(StressFault::reset, "strands[0]", R"(strand "hair" had to be reset in the clip)",
               "not enough");
  rig = {.cloths = {{.name = "veil",
                     .grid = ClothGrid{.bone = "Head", .resolution = {4, 4}},
                     .pins = {{.side = GridSide::top}}}}};
  expect_fault(StressFault::reset, "cloths[0]", R"(cloth "veil" had to be reset in the clip)",
               "not enough");
  use_sample("plush");
  spoil_clip();
  rig = {.tissues = {rig.tissues.front()}};
  expect_fault(StressFault::reset, "tissues[0]", "had to be reset in the clip", "not enough");
}

TEST_F(Planted, AnUndampedBodyJittersOnEitherSolver) {
  for (const Solver solver : {Solver::bullet, Solver::wide}) {
    use_sample("pendulum");
    options.solver = solver;
    rig.bodies[1].linear_damping = rig.bodies[1].angular_damping = 0.0F;
    expect_fault(StressFault::jitter, "bodies[1].linearDamping", R"(body "tip" jitters)");
    rig.bodies[1].linear_damping = rig.bodies[1].angular_damping = 0.5F;
    expect_sound();
  }
}

TEST_F(Planted, AMotorIsNoJitter) {
  use_sample("pendulum");
  rig.constraints[0].angular = {.lower = {0, 0, 1},
                                .upper = {0, 0, -1},
                                .motor_velocity = {0, 0, 360},
                                .motor_max_force = {0, 0, 100}};
  expect_sound();
}

TEST_F(Planted, AStrandWithNoDragJitters) {
  rig = strand_rig();
  // Stiffness and gravity damp a strand too, as in VRM.
  rig.strands[0].stiffness = {0.05F};
  rig.strands[0].drag = rig.strands[0].gravity_scale = {0.0F};
  expect_fault(StressFault::jitter, "strands[0].drag", R"(strand "hair" jitters)");
  rig.strands[0].drag = {0.2F};
  expect_sound();
}

TEST_F(Planted, AStrandTooThickForItsPlaceJitters) {
  use_sample("skirt");
  rig.strands[0].colliders = {{"default"}};
  rig.strands[0].radius = {0.12F};
  expect_fault(StressFault::jitter, "strands[0].radius", R"(lower "radius")");
  rig.strands[0].radius = {0.02F};
  expect_sound();
}

TEST_F(Planted, UndampedTissueJitters) {
  use_sample("plush");
  Tissue& tissue = rig.tissues[0];
  tissue.depth_physics = tissue.local_distortion = tissue.mesh_pressure = false;
  tissue.damper.value = 0.0F;
  expect_fault(StressFault::jitter, "tissues[0].damper", R"(tissue "stuffing" jitters)");
  tissue.damper.value = 0.25F;
  expect_sound();
}

TEST_F(Planted, UndampedClothJitters) {
  rig.cloths = {{.name = "flag",
                 .grid = ClothGrid{.bone = "Head", .resolution = {6, 6}},
                 .pins = {{.side = GridSide::top}},
                 .damping = 0.0F,
                 .air_drag = 0.0F,
                 .air_lift = 0.0F}};
  expect_fault(StressFault::jitter, "cloths[0].damping", R"(cloth "flag" jitters)");
  rig.cloths[0].damping = 0.85F;
  expect_sound();
}

TEST_F(Planted, AStrandPassesThroughEveryBodyThatItsListLeavesOut) {
  use_sample("skirt");
  rig.strands[0].colliders = {{"hips", "leftShin", "rightShin"}};
  expect_fault(StressFault::penetration, "strands[0].colliders",
               R"(add "leftThigh" and "rightThigh" to "colliders")");
  rig.strands[0].colliders = {{"hips", "leftShin", "rightShin", "leftThigh", "rightThigh"}};
  expect_sound();
}

TEST_F(Planted, ATaperedLegIsMeasuredTheRightWayUp) {
  use_sample("skirt", "kick");
  for (const std::size_t thigh : {1, 2}) {
    rig.bodies[thigh].shape.type = ShapeType::tapered_capsule;
    rig.bodies[thigh].shape.radius = 0.02F;
    rig.bodies[thigh].shape.end_radius = 0.07F;
  }
  expect_sound();
  rig.strands[0].colliders = {{"hips", "leftShin", "rightShin"}};
  expect_fault(StressFault::penetration, "strands[0].colliders", "Thigh");
}

TEST_F(Planted, ALegPassesBetweenTheTipsOfASkirt) {
  use_sample("skirt", "kick");
  rig.strands[0].collide_segments = false;
  expect_fault(StressFault::penetration, "strands[0].collideSegments", "only its tips");
  rig.strands[0].collide_segments = true;
  expect_sound();
}

TEST_F(Planted, ABodyChainPassesThroughAGroupThatItIgnores) {
  rig = chain_rig();
  add_obstacle("pack", sphere(0.1F), 0.12F);
  rig.bodies[0].group = "luggage";
  rig.body_chains[0].body.collides_with = {{"default"}};
  expect_fault(StressFault::penetration, "bodyChains[0].body.collidesWith",
               R"(add "luggage" to "collidesWith")");
  rig.body_chains[0].body.collides_with = {{"default", "luggage"}};
  rig.bodies[0].collides_with = {{"luggage"}};
  expect_fault(StressFault::penetration, "bodyChains[0].body.group",
               R"(add "default" to the "collidesWith" of "pack")");
  rig.bodies[0].collides_with = {{"luggage", "default"}};
  expect_sound();
}

TEST_F(Planted, AChainMayFoldIntoAColliderThatItCarries) {
  rig = chain_rig();
  // Behind the hair and above its bone, so that each swing sweeps it through the links above.
  rig.bodies = {{.name = "charm",
                 .bone = "Hair8",
                 .offset = {{0.0F, 0.25F, -0.11F}},
                 .shape = sphere(0.1F),
                 .mass = 0.0F}};
  expect_sound();
}

TEST_F(Planted, ClothPassesThroughABodyThatItsListLeavesOut) {
  add_obstacle("pack", sphere(0.1F), 0.02F);
  rig.cloths = {{.name = "flag",
                 .grid = ClothGrid{.bone = "Head", .resolution = {8, 8}},
                 .pins = {{.side = GridSide::top}},
                 .colliders = std::vector<std::string>()}};
  expect_fault(StressFault::penetration, "cloths[0].colliders", R"(passes through "pack")");
  rig.cloths[0].colliders = {{"pack"}};
  expect_sound();
}

TEST_F(Planted, TissueThatCannotGiveWayIsPassedThrough) {
  use_sample("plush");
  Model with_finger = *model;
  const Index finger = add_bone(with_finger, "Finger", *find_bone(*model, "Middle"), {0.3F, 0, 0});
  model = std::make_shared<const Model>(with_finger);
  rig.bodies = {{.name = "finger", .bone = "Finger", .shape = sphere(0.08F), .mass = 0.0F}};
  const BoneTrack poke{finger, {.times = {0.0F, 1.0F}, .values = {{0.3F, 0, 0}, {0.2F, 0, 0}}}};
  options.clip = std::make_shared<const Clip>(Clip{.duration = 1.5, .bones = {poke}});
  rig.tissues[0].distance_limit.value = 0.002F;
  expect_fault(StressFault::penetration, "tissues[0].distanceLimit",
               R"(through "finger" in the clip)");
  rig.tissues[0].distance_limit.value = 0.05F;
  expect_sound();
}

TEST_F(Planted, ABodyOnAWeakSpringStretches) {
  use_sample("pendulum");
  rig.constraints[0].linear = free_axes();
  rig.constraints[0].linear.stiffness = glm::vec3(10.0F);
  expect_fault(StressFault::stretch, "constraints[0].linear", R"("base-tip" stretches)");
  rig.constraints[0].linear.lower = glm::vec3(-0.02F);
  rig.constraints[0].linear.upper = glm::vec3(0.02F);
  expect_sound();
}

TEST_F(Planted, AStrandStretchesByWhatItIsAllowed) {
  rig = strand_rig();
  rig.strands[0].stretch = {0.5F};
  expect_fault(StressFault::stretch, "strands[0].stretch", "stretches by 50%");
  rig.strands[0].stretch = {0.2F};
  expect_sound();
}

TEST_F(Planted, SlackTissueStretches) {
  use_sample("plush");
  Tissue& tissue = rig.tissues[0];
  tissue.spring.value = 0.5F;
  tissue.link_stiffness = 0.0F;
  tissue.damper.value = 0.02F;
  tissue.distance_limit.value = 1.0F;
  expect_fault(StressFault::stretch, "tissues[0].distanceLimit", R"("stuffing" stretches)");
  tissue.distance_limit.value = 0.005F;
  expect_sound();
}

TEST_F(Planted, RubberyClothStretches) {
  use_sample("banner");
  rig.cloths[0].stretch_stiffness = 3.0F;
  rig.cloths[0].max_stretch = 3.0F;
  expect_fault(StressFault::stretch, "cloths[0].maxStretch", R"("banner" stretches)");
  rig.cloths[0].max_stretch = 0.1F;
  expect_sound();
}

TEST_F(Planted, AConstraintIsForcedOpenByAnother) {
  use_sample("pendulum");
  rig.constraints.push_back({.a = "base",
                             .b = "tip",
                             .frame_a = Placement{{0.0F, 0.5F, 0.0F}},
                             .frame_b = Placement{},
                             .linear = {.lower = {1.0F, 0.0F, 0.0F}},
                             .angular = free_axes()});
  expect_fault(StressFault::stretch, "constraints[1]", "forces it open", "not enough");
  rig.constraints.pop_back();
  expect_sound();
}

// The cure of these two is the sample as it is, which has a test of its own.
TEST_F(Planted, AJumpThatIsNotTakenForATeleportTearsACape) {
  use_sample("mascot");
  rig.settings.teleport_distance = 1000.0F;
  rig.settings.teleport_angle = 180.0F;
  expect_fault(StressFault::stretch, "settings.teleportDistance", "when moved far in one frame");
}

TEST_F(Planted, TooFewStepsTearACape) {
  use_sample("mascot");
  rig.settings.step_rate = 10.0F;
  expect_fault(StressFault::stretch, "settings.stepRate", R"(raise "stepRate" to 120)");
}

TEST_F(Planted, AFeatherUnderAGreatForceIsReset) {
  use_sample("balloon");
  rig.constraints.pop_back();
  rig.bodies[2].mass = 0.001F;
  rig.bodies[2].external_force.y = 1e5F;
  expect_fault(StressFault::reset, "bodies[2].externalForce", R"("balloon" had to be reset)");
  rig.bodies[2].external_force.y = 0.01F;
  expect_sound();
}

TEST_F(Planted, MotionsGoWithTheSizeOfTheModel) {
  const auto depth_at_size = [&](float scale) {
    Model resized = chain_model();
    for (Bone& bone : resized.bones) {
      bone.rest.position *= scale;
    }
    model = std::make_shared<const Model>(resized);
    rig = strand_rig();
    rig.settings.gravity *= scale;
    rig.strands[0].stiffness = {0.2F * scale};
    rig.strands[0].colliders.emplace();
    add_obstacle("wall", box(glm::vec3(2.0F, 2.0F, 1.0F) * scale), 0.0F);
    rig.bodies[0].offset.position = glm::vec3(0.0F, -0.3F, -0.61F) * scale;
    return findings().at(0).amount;
  };
  const double depth = depth_at_size(1.0F);
  EXPECT_NEAR(depth_at_size(4.0F), 4.0 * depth, 0.04 * depth);
}

}  // namespace
}  // namespace flounce::testing
