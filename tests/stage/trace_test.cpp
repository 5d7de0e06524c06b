#include "flounce/trace.hpp"

#include "io/json.hpp"
#include "stage/swing_folder.hpp"

namespace flounce::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

/// Plays a swing for 10 frames against the trace.
TraceComparison compare(const std::string& trace, double tolerance,
                        const std::string& character = R"("weight": 0, "clip": "rise")") {
  SwingFolder folder;
  Stage stage = folder.stage(character);
  Result<ExpectedTrace> expected = ExpectedTrace::open(folder.write("t.jsonl", trace), stage);
  if (!expected) {
    return {.diagnostics = expected.diagnostics};
  }
  for (int frame = 0; frame <= 10; ++frame) {
    play_to(stage, frame);
    expected->compare();
  }
  return expected->result(tolerance);
}

std::string differences(const std::string& trace) {
  return to_string(compare(trace, 1e-5).diagnostics);
}

std::string frame_with(const std::string& when, const std::string& bones) {
  return '{' + when + R"(, "characters": [{"bones": {)" + bones + "}}]}\n";
}

const Json& at(const Json& json, std::initializer_list<const char*> keys) {
  const Json* value = &json.find("characters")->items.at(0);
  for (const char* key : keys) {
    value = value->find(key);
    if (value == nullptr) {
      throw std::out_of_range(key);
    }
  }
  return *value;
}

TEST(Trace, HoldsWorldPlacesWithEveryDigit) {
  SwingFolder folder;
  const Stage stage =
      folder.stage(R"("motion": {"keys": [{"time": 0, "position": [100000.0001, 0, 0]}]})");
  const std::string line = TraceWriter(stage).line({.bodies = true, .particles = true});
  EXPECT_THAT(line, StartsWith(R"({"frame":0,"time":0,"characters":[{"bones":{)"));
  EXPECT_THAT(line, HasSubstr(R"("Top":{"position":[100000.0001,1,0],"rotation":[0,0,0,1]})"));
  EXPECT_EQ(at(*parse_json(line), {"bodies", "top", "angularVelocity"}).items.size(), 3);
}

TEST(Trace, MirrorsRotationsWithTheCharacter) {
  // Hanging, the arm has turned −90° about Z; its mirror image has turned +90°.
  const std::string hanging =
      frame_with(R"("frame": 0)", R"("End": {"position": [0, 0.5, 0], "rotation": [0, 0, 90]})");
  EXPECT_EQ(to_string(compare(hanging, 1e-3, R"("scale": [-1, 1, 1], "warmUp": 10)").diagnostics),
            "");
  EXPECT_TRUE(compare(hanging, 1e-3, R"("warmUp": 10)").diagnostics.has_errors());
}

TEST(Trace, JoinsMeshesOfOneNameAndGivesTrianglesOnce) {
  const Result<Avatar> plush = load_avatar({}, source_file("samples/plush/plush.rig.json"));
  Model model = plush->blueprint.model();
  const Mesh mesh = model.meshes.at(plush->blueprint.soft_meshes()[0]);
  model.meshes = {mesh, mesh};
  Avatar avatar = *plush;
  avatar.blueprint = *compile(avatar.rig_file.rig, std::make_shared<const Model>(model));
  Stage stage({.scene = {.characters = {{}}}, .roles = {{std::make_shared<const Avatar>(avatar)}}});

  const TraceWriter writer(stage);
  const Json first = *parse_json(writer.line({.joints = true, .vertices = true}));
  const Json& triangles = at(first, {"vertices", mesh.name.c_str(), "triangles"});
  EXPECT_EQ(at(first, {"vertices", mesh.name.c_str(), "positions"}).items.size(),
            2 * mesh.positions.size());
  EXPECT_EQ(triangles.items.at(mesh.triangles.size()).items[0].as_number(),
            mesh.triangles[0].x + mesh.positions.size());
  EXPECT_EQ(at(first, {"joints"}).items.at(0).items.at(0).items.size(), 2 + 3 + 8);
  play_to(stage, 1);
  EXPECT_THAT(writer.line({.vertices = true}), ::testing::Not(HasSubstr("triangles")));
}

TEST(ExpectedTrace, MatchesARecordingExactly) {
  SwingFolder folder;
  Stage stage = folder.stage("");
  std::string trace;
  for (int frame = 0; frame <= 10; ++frame) {
    play_to(stage, frame);
    trace += TraceWriter(stage).line({true, true, true, true, true});
  }
  const TraceComparison comparison = compare(trace, 0.0, "");
  EXPECT_EQ(to_string(comparison.diagnostics), "");
  EXPECT_EQ(comparison.frames, 11);
}

TEST(ExpectedTrace, TakesAFewBonesAndFramesAsPeopleSaveThem) {
  const std::string trace =
      "// By hand\r\n" + frame_with(R"("frame": 3)", R"("Top": {"position": [0, 1.05, 0]},)") +
      "\r\n" + frame_with(R"("time": 0.1)", R"("End": {"position": [0.5, 1.1, 0]})");
  std::string utf16 = "\xFF\xFE";
  for (const char letter : trace) {
    utf16 += {letter, '\0'};
  }
  for (const std::string& bytes : {trace, "\xEF\xBB\xBF" + trace, utf16}) {
    const TraceComparison comparison = compare(bytes, 1e-5);
    EXPECT_EQ(to_string(comparison.diagnostics), "");
    EXPECT_EQ(comparison.values, 2);
  }
}

TEST(ExpectedTrace, NamesTheWorstFrameAndBone) {
  EXPECT_THAT(
      differences(frame_with(R"("frame": 0)", R"("Top": {"position": [0.1, 1, 0]})") +
                  frame_with(R"("frame": 6)", R"("End": {"position": [0.5, 1.1, 0.25]})")),
      HasSubstr("t.jsonl:2: characters[0].bones.End.position: differs by 0.25 m at frame 6"));
  // 60° moves a point by the length of its lever.
  EXPECT_NEAR(compare(frame_with(R"("frame": 0)", R"("Top": {"rotation": [60, 0, 0]})"), 1).worst,
              0.1, 1e-9);
}

TEST(ExpectedTrace, FailsOnWhatItCannotCompare) {
  const std::string top = R"("Top": {"position": [0, 1, 0]})";
  EXPECT_THAT(differences(""), HasSubstr("holds no position"));
  EXPECT_THAT(differences(frame_with(R"("frame": 0)", "")), HasSubstr("holds no position"));
  EXPECT_THAT(differences("{}"), HasSubstr("each line must be"));
  EXPECT_THAT(differences(frame_with(R"("frame": 0)", top) + "{\"frame\": 1, "),
              HasSubstr("t.jsonl:2: bad JSON"));
  EXPECT_THAT(differences(frame_with(R"("frame": 11)", top)), HasSubstr("the run ended"));
  EXPECT_THAT(differences(frame_with(R"("frame": 3, "time": 0.1)", top)), HasSubstr("frame rate"));
  EXPECT_THAT(differences("{\"frame\": 2}\n{\"frame\": 1}"), HasSubstr("rising order"));
  EXPECT_THAT(differences(frame_with(R"("frame": 0)", R"("Tpo": {})")),
              HasSubstr("did you mean \"Top\"?"));
  EXPECT_THAT(differences(frame_with(R"("frame": 0)", R"("Top": {"position": [0, null, 0]})")),
              HasSubstr("expected [x, y, z]"));
}

}  // namespace
}  // namespace flounce::testing
