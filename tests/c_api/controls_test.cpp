// Each control must change the motion, and just as its C++ twin does.
#include "c_api/pair.hpp"

namespace flounce::testing {
namespace {

using ::testing::ElementsAre;

class CApiControl : public ::testing::Test, protected Pair {
 protected:
  CApiControl() {
    play(10);
    untouched.play(10);
  }

  /// Plays on, and checks that what was just done had its effect.
  void expect_effect() {
    play(5);
    untouched.play(5);
    EXPECT_TRUE(agrees());
    EXPECT_FALSE(shown_by(c) == shown_by(untouched.c));
  }

  void set(FlouncePart part, const char* path, std::vector<double> numbers) {
    ok(flounce_character_set_parameter(c, part, path, numbers.data(), numbers.size()));
  }
  std::vector<double> get(FlouncePart part, const char* path) {
    return list_of<double>(flounce_character_get_parameter, c, part, path);
  }
  std::string get_json(FlouncePart part, const char* path) {
    return list_of<char>(flounce_character_get_parameter_json, c, part, path).data();
  }

  Pair untouched;
  FlouncePart tail = mascot().part(FLOUNCE_PART_STRAND, "tail");
  FlouncePart belly = mascot().part(FLOUNCE_PART_TISSUE, "belly");
  FlouncePart cape = mascot().part(FLOUNCE_PART_CLOTH, "cape");
  FlouncePart ear{FLOUNCE_PART_BODY, static_cast<Index>(cpp.blueprint().bodies().size() - 1)};
};

TEST_F(CApiControl, ResetAndWarmUp) {
  ok(flounce_character_reset(c));
  ok(flounce_character_warm_up(c, 0.2));
  cpp.reset();
  cpp.warm_up(0.2);
  expect_effect();
}

TEST_F(CApiControl, TeleportsOfBothKinds) {
  for (const auto& [kind, twin] : {std::pair(FLOUNCE_TELEPORT_KEEP, Teleport::keep),
                                   std::pair(FLOUNCE_TELEPORT_RESET, Teleport::reset)}) {
    input.root.position.x = frame.root.position.x += 0.1;
    untouched.input.root.position.x = untouched.frame.root.position.x += 0.1;
    ok(flounce_character_teleport(c, kind));
    cpp.teleport(twin);
    expect_effect();
  }
}

TEST_F(CApiControl, Cut) {
  ok(flounce_character_cut(c));
  cpp.cut();
  expect_effect();
}

TEST_F(CApiControl, Pause) {
  bool paused = false;
  ok(flounce_character_set_paused(c, true));
  ok(flounce_character_get_paused(c, &paused));
  EXPECT_TRUE(paused);
  cpp.set_paused(true);
  expect_effect();
}

TEST_F(CApiControl, WeightsOfAPartAndOfTheWhole) {
  float weight = 0.0F;
  ok(flounce_character_set_weight(c, tail, 0.25F));
  cpp.set_weight({PartKind::strand, tail.index}, 0.25F);
  expect_effect();
  ok(flounce_character_set_weight(c, flounce_whole, 0.5F));
  cpp.set_weight(0.5F);
  expect_effect();
  ok(flounce_character_get_weight(c, tail, &weight));
  EXPECT_EQ(weight, 0.25F);
  ok(flounce_character_get_weight(c, flounce_whole, &weight));
  EXPECT_EQ(weight, 0.5F);
}

TEST_F(CApiControl, Scales) {
  const FlounceVec3 scale{1.0F, 2.0F, 3.0F};
  ok(flounce_character_set_scale(c, &scale));
  ok(flounce_character_set_bone_scale(c, 3, &scale));
  cpp.set_scale({1, 2, 3});
  cpp.set_bone_scale(3, {1, 2, 3});
  expect_effect();
  std::array<FlounceVec3, 2> read{};
  ok(flounce_character_get_scale(c, read.data()));
  ok(flounce_character_get_bone_scale(c, 3, &read[1]));
  EXPECT_TRUE(same_bytes(read, std::array{scale, scale}));
}

TEST_F(CApiControl, SolverAndDetail) {
  ok(flounce_character_set_solver(c, FLOUNCE_SOLVER_WIDE));
  cpp.set_solver(Solver::wide);
  FlounceSolver solver = FLOUNCE_SOLVER_BULLET;
  ok(flounce_character_get_solver(c, &solver));
  EXPECT_EQ(solver, FLOUNCE_SOLVER_WIDE);

  const FlounceDetail detail{sizeof detail, 0.5F,
                             FLOUNCE_DETAIL_NO_TISSUE | FLOUNCE_DETAIL_NO_SLEEP};
  ok(flounce_character_set_detail(c, &detail));
  cpp.set_detail({.rate = 0.5F, .tissue = false, .may_sleep = false});
  auto read = sized<FlounceDetail>();
  ok(flounce_character_get_detail(c, &read));
  EXPECT_TRUE(same_bytes(read, detail));
  play(10);
  EXPECT_TRUE(agrees());
  bool asleep = true;
  ok(flounce_character_get_asleep(c, &asleep));
  EXPECT_FALSE(asleep);
}

TEST_F(CApiControl, WindAndItsClock) {
  const std::array<FlounceWindLayer, 2> layers{
      {{sizeof(FlounceWindLayer), {1, 0, 0}, 0.0}, {.velocity = {4, 0, 2}, .height = 1.0}}};
  const FlounceWind wind{sizeof wind, 7, layers.data(), layers.size(), 1.5F, 0.5F};
  ok(flounce_character_set_wind(c, &wind));
  cpp.set_wind({{{0.0, {1, 0, 0}}, {1.0, {4, 0, 2}}}, {1.5F, 0.5F, 7}});
  const double time = 100.0;
  frame.time = &time;
  frame.wind = {0, 1, 0};
  input.time = time;
  input.wind = {0, 1, 0};
  expect_effect();
}

TEST_F(CApiControl, Medium) {
  const FlounceMedium sea{sizeof sea, 1000.0F, 0.002F, 1, 0.6, 0.1F, 2.0F};
  ok(flounce_character_set_medium(c, &sea));
  cpp.set_medium({1000.0F, 0.002F, 0.6, {0.1F, 2.0F}});
  expect_effect();
}

TEST_F(CApiControl, ImpulsesAndKicks) {
  const FlounceVec3 impulse{0.01F, 0, 0};
  const FlouncePoint point{0, 1, 0};
  ok(flounce_character_add_impulse(c, ear.index, &impulse, &point));
  cpp.add_impulse(ear.index, {0.01F, 0, 0}, {0, 1, 0});
  expect_effect();
  const FlounceKick kick{sizeof kick, {1, 0, 0}, {0, 0.5, 0}, 0.75, tail};
  ok(flounce_character_add_kick(c, &kick));
  cpp.add_kick({{1, 0, 0}, {0, 0.5, 0}, 0.75F, Part{PartKind::strand, tail.index}});
  expect_effect();
}

TEST_F(CApiControl, Grabbing) {
  const FlouncePoint point{0, 0.3, -0.2};
  const FlouncePoint target{0.2, 0.3, -0.4};
  ok(flounce_character_grab(c, cape, &point));
  ok(flounce_character_drag(c, &target));
  cpp.grab({PartKind::cloth, cape.index}, {0, 0.3, -0.2});
  cpp.drag({0.2, 0.3, -0.4});
  expect_effect();
  ok(flounce_character_release(c));
  cpp.release();
  expect_effect();
}

TEST_F(CApiControl, PropsOfEveryShapeOutliveTheirHandle) {
  const std::vector<FlounceVec3> gem{{0, 0, 0}, {0.3F, 0, 0}, {0, 0.3F, 0}, {0, 0, 0.3F}};
  std::vector<FlounceProp> list;
  std::vector<Prop> twins;
  for (int type = FLOUNCE_SHAPE_EMPTY; type <= FLOUNCE_SHAPE_PLANE; ++type) {
    list.push_back({sizeof(FlounceProp),
                    type,
                    "prop",
                    0.2F,
                    0.3F,
                    {0.1F, 0.2F, 0.5F},
                    0,
                    gem.data(),
                    gem.size()});
    twins.push_back({"prop", {static_cast<ShapeType>(type), 0.2F, 0.3F, "", {0.1F, 0.2F, 0.5F}}});
  }
  twins[FLOUNCE_SHAPE_HULL].shape.points = {{0, 0, 0}, {0.3F, 0, 0}, {0, 0.3F, 0}, {0, 0, 0.3F}};
  ok(flounce_character_set_props(
      c, own(flounce_props_destroy, flounce_props_create, list.data(), list.size()).get()));
  cpp.set_props(twins);
  const std::vector<FlounceWorldTransform> places(6, {{0, 0.3, -0.4}, {0, 0, 0, 1}});
  const std::vector<WorldTransform> twin_places(6, {{0, 0.3, -0.4}});
  frame.props = places.data();
  frame.prop_count = places.size();
  input.props = twin_places;
  expect_effect();
  const char* name = nullptr;
  ok(flounce_character_get_part_name(c, {FLOUNCE_PART_PROP, 6}, &name));
  EXPECT_STREQ(name, "prop");
  EXPECT_TRUE(failed(flounce_character_get_part_name(c, {FLOUNCE_PART_PROP, 7}, &name),
                     FLOUNCE_BAD_INDEX, "no prop 7"));
}

TEST_F(CApiControl, ATaperedPropHasBothItsRadii) {
  const FlounceProp prop{.size = sizeof prop,
                         .type = FLOUNCE_SHAPE_TAPERED_CAPSULE,
                         .radius = 0.1F,
                         .height = 0.3F,
                         .end_radius = 0.3F};
  ok(flounce_character_set_props(
      c, own(flounce_props_destroy, flounce_props_create, &prop, std::size_t{1}).get()));
  cpp.set_props({{{"",
                   {.type = ShapeType::tapered_capsule,
                    .radius = 0.1F,
                    .height = 0.3F,
                    .end_radius = 0.3F}}}});
  const FlounceWorldTransform place{{0, 0.3, -0.4}, {0, 0, 0, 1}};
  const std::vector<WorldTransform> twin_places{{{0, 0.3, -0.4}}};
  frame.props = &place;
  frame.prop_count = 1;
  input.props = twin_places;
  expect_effect();
}

TEST_F(CApiControl, ParametersOfEveryKindOfPart) {
  set(flounce_whole, "gravity", {1, -5, 0});
  set(ear, "mass", {0.5});
  set({FLOUNCE_PART_CONSTRAINT, 0}, "angular.stiffness", {3});
  set(tail, "stiffness", {0.5, 0.25, 2});
  set(belly, "spring", {10});
  set(belly, "meshPressure", {0});
  set(belly, "mass.gradient", {2});
  set(cape, "maxDistance", {});
  ok(flounce_character_set_parameter_json(c, flounce_whole, "scaling", R"("physical")"));
  ok(flounce_character_set_parameter_json(c, tail, "gravityDirection", "[1, 0, 0]"));

  cpp.set_settings({.gravity = {1, -5, 0}, .scaling = Scaling::physical});
  Body body = cpp.body(ear.index);
  body.mass = 0.5F;
  cpp.set_body(ear.index, body);
  Constraint constraint = cpp.constraint(0);
  constraint.angular.stiffness = glm::vec3(3);
  cpp.set_constraint(0, constraint);
  Strand strand = cpp.strand(tail.index);
  strand.stiffness = {0.5F, 0.25F, 2.0F};
  strand.gravity_direction = {1, 0, 0};
  cpp.set_strand(tail.index, strand);
  Tissue tissue = cpp.tissue(belly.index);
  tissue.spring.value = 10.0F;
  tissue.mesh_pressure = false;
  tissue.mass.gradient = {2.0F};
  cpp.set_tissue(belly.index, tissue);
  Cloth cloth = cpp.cloth(cape.index);
  cloth.max_distance.reset();
  cpp.set_cloth(cape.index, cloth);
  expect_effect();

  EXPECT_THAT(get(tail, "stiffness"), ElementsAre(0.5, 0.25, 2));
  EXPECT_THAT(get(belly, "spring.value"), ElementsAre(10));
  EXPECT_THAT(get(belly, "meshPressure"), ElementsAre(0));
  EXPECT_THAT(get(cape, "maxDistance"), ElementsAre());
  EXPECT_EQ(get_json(cape, "maxDistance"), "null");
  EXPECT_EQ(get_json(flounce_whole, "scaling"), R"("physical")");
}

TEST_F(CApiControl, EveryListedParameterTakesItsOwnValueBack) {
  for (const FlouncePart part :
       {flounce_whole, ear, FlouncePart{FLOUNCE_PART_CONSTRAINT, 0}, tail, belly, cape}) {
    const auto fields = list_of<FlounceParameterInfo>(flounce_character_list_parameters, c, part);
    EXPECT_GT(fields.size(), 5U);
    for (const FlounceParameterInfo& field : fields) {
      ok(flounce_character_set_parameter_json(c, part, field.path,
                                              get_json(part, field.path).c_str()));
    }
  }
  play(5);
  EXPECT_TRUE(agrees());
  const auto gravity =
      list_of<FlounceParameterInfo>(flounce_character_list_parameters, c, flounce_whole).at(0);
  EXPECT_STREQ(gravity.path, "gravity");
  EXPECT_STREQ(gravity.form, "[x, y, z]");
  EXPECT_STREQ(gravity.unit, "m/s²");
}

TEST_F(CApiControl, SnapshotsRewind) {
  const auto bytes = list_of<char>(flounce_character_snapshot, c);
  std::vector<std::byte> twin;
  cpp.snapshot(twin);
  const std::vector<std::byte> then = shown_by(c);
  play(10);
  EXPECT_TRUE(failed(flounce_character_restore(c, bytes.data(), bytes.size() - 1),
                     FLOUNCE_BAD_INPUT, "snapshot"));
  ok(flounce_character_restore(c, bytes.data(), bytes.size()));
  cpp.restore(twin);
  EXPECT_TRUE(shown_by(c) == then);
  frames_played = 10;
  play(5);
  EXPECT_TRUE(agrees());
}

}  // namespace
}  // namespace flounce::testing
