// Null pointers, bad indices and short buffers are tried on every function by every_function.py.
#include <thread>

#include "c_api/pair.hpp"
#include "support/files.hpp"

namespace flounce::testing {
namespace {

FlounceStatus compile_text(std::string_view text, FlounceBlueprint** blueprint) {
  return flounce_blueprint_compile_text(mascot().model, text.data(), text.size(), "hat.rig.json",
                                        blueprint);
}

TEST(CApiErrors, GiveEveryMistakeWithItsFileAndLine) {
  FlounceBlueprint* blueprint = nullptr;
  EXPECT_TRUE(failed(compile_text(R"({"version": 1, "bodies": [
      {"name": "a", "mass": -1},
      {"name": "b", "bone": "Haed"}]})",
                                  &blueprint),
                     FLOUNCE_BAD_INPUT, "\nhat.rig.json:3: bodies[1].bone: "));
  EXPECT_EQ(blueprint, nullptr);
  const auto found = list_of<FlounceDiagnostic>(flounce_last_diagnostics);
  ASSERT_GE(found.size(), 2U);
  EXPECT_EQ(found[0].line, 2);
  EXPECT_EQ(found[1].severity, FLOUNCE_SEVERITY_ERROR);
  EXPECT_STREQ(found[1].file, "hat.rig.json");
  EXPECT_STREQ(found[1].path, "bodies[1].bone");
  EXPECT_STREQ(found[1].message, R"(no bone "Haed"; did you mean "Head"?)");
  EXPECT_THAT(flounce_last_error(), ::testing::EndsWith(found[1].text));
}

TEST(CApiErrors, WarningsComeWithSuccessAndGoWithTheNextCall) {
  const auto blueprint = own(flounce_blueprint_destroy, compile_text, R"({"version": 1, "bodies": [
      {"name": "a", "bone": "Head", "mass": 0,
       "shape": {"type": "capsule", "height": 1, "to": "EarL1"}}]})");
  EXPECT_STREQ(flounce_last_error(), "");
  const auto found = list_of<FlounceDiagnostic>(flounce_last_diagnostics);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].severity, FLOUNCE_SEVERITY_WARNING);
  EXPECT_STREQ(found[0].path, "bodies[0].shape.height");
  character_of(blueprint.get());
  EXPECT_TRUE(list_of<FlounceDiagnostic>(flounce_last_diagnostics).empty());
}

TEST(CApiErrors, BelongToTheirThread) {
  EXPECT_EQ(flounce_character_reset(nullptr), FLOUNCE_NULL_ARGUMENT);
  std::thread([] {
    EXPECT_STREQ(flounce_last_error(), "");
    EXPECT_TRUE(failed(flounce_pose_track_clear(nullptr), FLOUNCE_NULL_ARGUMENT, "track is null"));
  }).join();
  EXPECT_STREQ(flounce_last_error(), "flounce_character_reset: character is null");
}

TEST(CApiErrors, SuggestANearName) {
  Index bone = 0;
  FlouncePart part{};
  FlounceBlueprint* blueprint = nullptr;
  EXPECT_TRUE(failed(flounce_model_find_bone(mascot().model, "Haed", &bone), FLOUNCE_NOT_FOUND,
                     R"(did you mean "Head"?)"));
  EXPECT_TRUE(failed(
      flounce_blueprint_find_part(mascot().blueprint.get(), FLOUNCE_PART_STRAND, "tial", &part),
      FLOUNCE_NOT_FOUND, R"(no strand "tial"; did you mean "tail"?)"));
  EXPECT_TRUE(failed(flounce_character_set_parameter_json(Pair().c, flounce_whole, "gravty", "0"),
                     FLOUNCE_NOT_FOUND, R"(did you mean "gravity"?)"));
  EXPECT_TRUE(failed(flounce_blueprint_load("absent.glb", nullptr, &blueprint), FLOUNCE_BAD_INPUT,
                     R"(no file "absent.glb")"));
}

TEST(CApiErrors, ABadValueIsRefusedAndChangesNothing) {
  Pair pair;
  FlounceCharacter* c = pair.c;
  const auto refused = [](FlounceStatus status, std::string_view words) {
    EXPECT_TRUE(failed(status, FLOUNCE_BAD_INPUT, words)) << words;
  };
  const FlouncePart head = mascot().part(FLOUNCE_PART_BODY, "head");
  const FlouncePart belly = mascot().part(FLOUNCE_PART_TISSUE, "belly");
  std::array numbers{-1.0, 2.0};
  refused(flounce_character_set_parameter(c, head, "friction", numbers.data(), 1), "out of range");
  refused(flounce_character_set_parameter(c, head, "friction", numbers.data(), 2), "a number");
  refused(flounce_character_set_parameter(c, head, "mass", &numbers[1], 1), "while running");
  refused(flounce_character_set_parameter(c, belly, "meshPressure", &numbers[1], 1), "true or");
  refused(flounce_character_get_parameter(c, head, "bone", numbers.data(), 2, nullptr), "text");
  refused(flounce_character_set_parameter_json(c, head, "friction", R"(["a"])"), "a number");
  refused(flounce_character_set_parameter_json(c, head, "friction", "[1"), "bad JSON");

  const FlounceVec3 broken{NAN, 1, 1};
  const FlounceVec3 huge{1e7F, 1, 1};
  const FlouncePoint origin{};
  refused(flounce_character_set_scale(c, &broken), "scale is not finite");
  refused(flounce_character_set_bone_scale(c, 1, &huge), "less than a million");
  refused(flounce_character_set_weight(c, flounce_whole, NAN), "weight is not finite");
  refused(flounce_character_set_weight(c, {FLOUNCE_PART_CONSTRAINT, 0}, 0.0F), "has no weight");
  refused(flounce_character_add_impulse(c, head.index, &huge, &origin), R"(the body "head")");
  refused(flounce_character_grab(c, head, &origin), "not dynamic");
  const FlounceKick kick{.size = sizeof kick, .radius = -1.0};
  refused(flounce_character_add_kick(c, &kick), "radius");
  const FlounceMedium medium{sizeof medium, -1.0F};
  refused(flounce_character_set_medium(c, &medium), "density: ");
  const FlounceDetail detail{sizeof detail, 2.0F};
  refused(flounce_character_set_detail(c, &detail), "rate: ");
  const FlounceProp ball{sizeof ball, FLOUNCE_SHAPE_SPHERE};
  FlounceProps* props = nullptr;
  refused(flounce_props_create(&ball, 1, &props), "props[0].shape.radius: ");
  const FlounceFrame crowded{.size = sizeof crowded, .bone_count = 63};
  refused(flounce_character_update(c, &crowded, 0.1), "bone_count is 63, and the character has 62");

  pair.play(5);
  EXPECT_TRUE(pair.agrees());
}

TEST(CApiErrors, AJobKeepsItsWarningsThoughItsProgressCallsTheLibrary) {
  const std::string model = to_utf8(source_file("samples/mascot/mascot.glb"));
  constexpr std::string_view rig = R"({"version": 1,
      "strands": [{"name": "tail", "roots": ["Tail1"]}],
      "bodies": [{"name": "a", "bone": "Tail1", "mass": 0,
                  "shape": {"type": "capsule", "to": "Tail2", "height": 1}}]})";
  const FlounceJob job{.size = sizeof job,
                       .model_file = model.c_str(),
                       .rig_text = rig.data(),
                       .rig_length = rig.size(),
                       .progress = [](double, void*) {
                         EXPECT_EQ(flounce_character_reset(nullptr), FLOUNCE_NULL_ARGUMENT);
                         return false;
                       }};
  FlounceFittedRig* fitted = nullptr;
  EXPECT_EQ(flounce_fit(&job, 0, &fitted), FLOUNCE_CANCELLED);
  EXPECT_STREQ(flounce_last_error(), "flounce_fit: the work was cancelled");
  EXPECT_STREQ(list_of<FlounceDiagnostic>(flounce_last_diagnostics).at(0).path,
               "bodies[0].shape.height");
}

TEST(CApiErrors, AConstantFromALaterVersionIsUnsupported) {
  const Pair pair;
  const FlounceDetail detail{.size = sizeof detail, .flags = 64};
  const FlounceProp prop{sizeof prop, FLOUNCE_SHAPE_TAPERED_CAPSULE + 1};
  FlounceProps* props = nullptr;
  for (const FlounceStatus status :
       {flounce_character_teleport(pair.c, 2), flounce_character_set_solver(pair.c, 2),
        flounce_character_set_detail(pair.c, &detail), flounce_props_create(&prop, 1, &props),
        flounce_character_set_weight(pair.c, {7, 0}, 1.0F)}) {
    EXPECT_EQ(status, FLOUNCE_UNSUPPORTED);
  }
  EXPECT_EQ(flounce_api_level(), FLOUNCE_API_LEVEL);
}

}  // namespace
}  // namespace flounce::testing
