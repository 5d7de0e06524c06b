#include "flounce/rig_file.hpp"

#include <gmock/gmock.h>

#include "flounce/limits.hpp"
#include "io/json.hpp"

namespace flounce {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string faults(std::string_view text) { return to_string(parse_rig(text, "r").diagnostics); }

/// The faults of a rig that has these members after its version.
std::string faults_with(const std::string& members) {
  return faults(R"({"version": 1, )" + members + "}");
}

std::string list_of(std::string_view item, std::size_t count) {
  std::string list = "[";
  for (std::size_t i = 0; i < count; ++i) {
    list += item;
    list += ',';
  }
  list.back() = ']';
  return list;
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    const auto high = static_cast<char>(unit >> 8U);
    const auto low = static_cast<char>(unit & 0xFFU);
    bytes += {big_endian ? high : low, big_endian ? low : high};
  }
  return bytes;
}

constexpr std::string_view tidy_rig = R"({
  "version": 1,
  "model": "hat.glb",
  "settings": {"scaling": "physical"},
  "bodies": [
    {"name": "base", "bone": "Hat1", "shape": {"type": "sphere", "radius": 0.07}, "mass": 0},
    {"name": "tip", "offset": {"rotation": [0, 0.6, 0, 0.8]}, "collidesWith": []}
  ],
  "constraints": [{"a": "base", "b": "tip", "angular": {"lower": -15, "upper": [15, 0.1, 15]}}],
  "bodyChains": [{"name": "hair", "roots": ["Hair"], "body": {"radius": {"along": [0.02, 0.01]}}}],
  "tissues": [{"name": "belly", "spring": 84.5, "mass": {"depthIn": {"sensitivity": 0.125}}}],
  "extras": {"z": [1.50, -0, 1E+2, 123456789012345678901234567890], "a": null, "a": "// é"}
}
)";

TEST(RigFile, ReadsEachFormOfValue) {
  const Result<RigFile> file = parse_rig(tidy_rig);
  ASSERT_EQ(to_string(file.diagnostics), "");
  const Rig& rig = file->rig;
  EXPECT_FALSE(file->had_comments);
  EXPECT_EQ(rig.settings.scaling, Scaling::physical);
  EXPECT_EQ(rig.bodies[0].shape.radius, 0.07F);
  EXPECT_EQ(std::get<glm::quat>(rig.bodies[1].offset.rotation), glm::quat(0.8F, 0.0F, 0.6F, 0.0F));
  EXPECT_EQ(rig.bodies[1].collides_with, std::vector<std::string>());
  EXPECT_EQ(rig.constraints[0].angular.lower, glm::vec3(-15.0F));
  EXPECT_EQ(sample_along(rig.body_chains[0], 1.0F).radius, 0.01F);
  EXPECT_EQ(rig.tissues[0].spring.value, 84.5F);
  EXPECT_EQ(rig.tissues[0].mass.depth_in.sensitivity, 0.125F);
  EXPECT_EQ(rig.tissues[0].mass.depth_in.effect, Tissue().mass.depth_in.effect);
}

TEST(RigFile, WritesATidyFileBackLetterForLetter) {
  EXPECT_EQ(to_json(parse_rig(tidy_rig)->rig), tidy_rig);
}

TEST(RigFile, WritesAHullsFileAndNotItsLoadedPoints) {
  const Shape hull{.type = ShapeType::mesh, .file = "hull.obj", .points = {{1, 2, 3}}};
  EXPECT_THAT(to_json(Rig{.bodies = {{.name = "a", .shape = hull}}}),
              HasSubstr(R"("shape": {"type": "mesh", "file": "hull.obj"})"));
}

TEST(RigFile, KeepsEveryFloatExactly) {
  // Reading the first as a double and narrowing it gives the neighbouring float.
  for (const float mass : {7.038531e-26F, 0.1F, 1.0F / 3.0F, 1e-40F, 9999.999F}) {
    const Rig rig{.bodies = {{.name = "a", .mass = mass}}};
    EXPECT_EQ(parse_rig(to_json(rig))->rig.bodies[0].mass, mass);
  }
}

TEST(RigFile, ReadsEveryOrdinaryEncoding) {
  const std::u16string text = u"{\"version\": 1,\r\n\"name\": \"é帽子🎩\",\r\n\"x\": 0}";
  for (const std::string& bytes :
       {std::string("\xEF\xBB\xBF{\"version\": 1,\r\n\"name\": \"é帽子🎩\",\r\"x\": 0}"),
        utf16(text, false), utf16(text, true), utf16(u"\uFEFF" + text, false),
        utf16(u"\uFEFF" + text, true)}) {
    const Result<RigFile> file = parse_rig(bytes, "r");
    EXPECT_EQ(file->rig.name, "é帽子🎩");
    EXPECT_THAT(to_string(file.diagnostics), StartsWith("r:3: x: unknown key"));
  }
}

TEST(RigFile, AcceptsCommentsAndTrailingCommas) {
  const Result<RigFile> file = parse_rig(R"(// A "hat
    {"version": 1.0, /* two,
    lines */ "name": "a\\\"//b,]/*", "bodies": [{"name": "x",}, // more later
    ], "strands": [], "cloths": [],})");
  ASSERT_EQ(to_string(file.diagnostics), "");
  EXPECT_TRUE(file->had_comments);
  EXPECT_EQ(file->rig.name, R"(a\"//b,]/*)");
  EXPECT_EQ(file->source.line_of("bodies[0].name"), 3);
}

TEST(RigFile, TellsASlashInTextFromAComment) {
  EXPECT_FALSE(parse_rig(R"({"version": 1, "name": "a\"//b", "model": "c/d.glb"})")->had_comments);
  const Result<RigFile> file = parse_rig("{\"version\": 1} // caf\xE9");
  EXPECT_EQ(to_string(file.diagnostics), "");
  EXPECT_TRUE(file->had_comments);
}

TEST(RigFile, ExplainsTextThatIsNotJson) {
  EXPECT_EQ(faults(" \n"), "r:1: the file is empty\n");
  EXPECT_THAT(faults("[]"), HasSubstr("expected an object"));
  EXPECT_THAT(faults("{\"version\": 1\n\"name\": \"a\"}"), StartsWith("r:2: bad JSON"));
  EXPECT_THAT(faults(std::string("{\"version\": 1}\n\0junk", 20)),
              StartsWith("r:2: this is not text"));
  EXPECT_THAT(faults(utf16(u"{}", false) + "x"), HasSubstr("bad JSON"));
  EXPECT_THAT(faults_with("\"name\": \"a\n\""), HasSubstr("a closing quote is missing"));
  EXPECT_THAT(faults_with(R"("name": "\uDC00")"), HasSubstr("not UTF-8"));
  EXPECT_THAT(faults_with(R"("modelScale": 9e308)"), HasSubstr("overflow"));
  EXPECT_THAT(faults("{\n\"name\": \"caf\xE9\"\n}"), StartsWith("r:2: bad JSON: this text is not"));
  EXPECT_EQ(faults("{\"version\": 1,\n\"bodies\": [\n"),
            "r:2: bodies: bad JSON: it is cut short\n");
  EXPECT_THAT(faults_with(R"("bodies": [,])"), HasSubstr("bodies: bad JSON"));
  EXPECT_THAT(faults_with("/* open"), HasSubstr("bad JSON"));
  EXPECT_THAT(faults_with("\"name\": \"caf\xE9\""), HasSubstr("save the file as UTF-8"));
  EXPECT_THAT(faults_with(R"("model": "models\hat.glb")"), HasSubstr("between folders"));
  EXPECT_THAT(faults_with(R"("model": "models\new.glb")"), HasSubstr("between folders"));
  EXPECT_THAT(faults_with(R"("modelScale": 1e999)"), HasSubstr("overflow"));
}

TEST(RigFile, LimitsDepthTo64Levels) {
  const auto nested = [](std::size_t levels) {
    return faults_with(R"("extras": )" + std::string(levels, '[') + std::string(levels, ']'));
  };
  EXPECT_EQ(nested(63), "");
  EXPECT_THAT(nested(64), HasSubstr("limit of 64 levels"));
  EXPECT_THAT(nested(1'000'000), HasSubstr("limit of 64 levels"));
}

TEST(RigFile, LimitsTheNumberOfValues) {
  EXPECT_EQ(faults_with("\n\"extras\": " + list_of("0", limits::json_values)),
            "r:2: more than 4000000 values of JSON\n");
  EXPECT_EQ(faults_with("\n\"extras\": " + list_of("[0]", limits::json_values / 2)),
            "r:2: more than 4000000 values of JSON\n");
}

TEST(RigFile, CountsEachValueOnce) {
  for (const auto& [text, values] : {std::pair("7", std::size_t{1}),
                                     {"[ \r\n]", 1},
                                     {R"([[[0]], { }, "[,\",{"])", 6},
                                     {R"({"a,": {"b": [1, 2,]}, /* 3, */ "c": []})", 6}}) {
    EXPECT_TRUE(parse_loose_json(text, {.values = values})) << text;
    EXPECT_FALSE(parse_loose_json(text, {.values = values - 1})) << text;
  }
}

TEST(RigFile, StopsAtAVeryLongListAtAnyDepth) {
  // The stray word would be the error if the parse went on.
  EXPECT_EQ(faults_with("\"cloths\": [{}, {\"name\": \"a\",\n\"pins\":\n" + list_of("{}", 65'536) +
                        "}] stray"),
            "r:2: cloths[1].pins: too many items; the limit is 65535\n");
  EXPECT_EQ(faults_with(R"("extras": {"bodies": )" + list_of("0", 65'536) + '}'), "");
}

TEST(RigFile, ReportsEveryMistakeOnceWithItsLine) {
  EXPECT_EQ(faults(R"({"version": 1,
    "bodies": [
      {"name": 5, "mass": "1,5"},
      {"nmae": "b", "friction": -1,
       "friction": 2, "shape": {"type": "sphear", "radius": 1}},
      7,
      {"name": "c", "shape": {"type": "box", "radius": 1}}
    ],
    "constraints": [{"a": "c", "b": "c"}, {"a": "c"}],
    "cloths": [{}]})"),
            R"(r:3: bodies[0].name: expected text
r:3: bodies[0].mass: expected a number, not the text "1,5"
r:5: bodies[1].friction: repeated key "friction"; it is also on line 4
r:4: bodies[1].nmae: unknown key "nmae"; did you mean "name"?
r:4: bodies[1].friction: -1 is out of range: 0 to 100
r:5: bodies[1].shape.type: expected "empty", "sphere", "box", "capsule", "cylinder", "mesh", "plane" or "taperedCapsule", not "sphear"; did you mean "sphere"?
r:6: bodies[2]: expected an object
r:7: bodies[3].shape.radius: is not a key of the type "box"; it belongs to sphere, capsule, cylinder, taperedCapsule
r:9: constraints[1].b: the key "b" is required
r:10: cloths[0].name: the key "name" is required
r:9: constraints[0].b: joins the body "c" to itself
r:10: cloths[0].mesh: a cloth needs a "grid", or else any of "mesh", "material", "bones" and "pieces"
)");
}

TEST(RigFile, ReportsOnlyTheVersionOfANewerFile) {
  EXPECT_EQ(faults(R"({"wings": 2, "version": 2})"),
            "r:1: version: version 2 needs a newer Flounce; this one reads version 1\n");
  EXPECT_THAT(faults("{}"), HasSubstr("\"version\" is required"));
  EXPECT_THAT(faults(R"({"version": 1.5})"), HasSubstr("whole number"));
}

TEST(RigFile, WarnsOfAKeyThatAnotherReplaces) {
  EXPECT_THAT(
      faults_with(
          R"("bodies": [{"name": "a", "shape": {"type": "capsule", "to": "B", "height": 1}}])"),
      HasSubstr("shape.height: warning: is not used"));
}

TEST(RigFile, DoesNotAskForRootsWhenTheChainsAreRefused) {
  for (const std::string kind : {"strands", "bodyChains"}) {
    const Diagnostics found =
        parse_rig(R"({"version": 1, ")" + kind + R"(": [{"name": "s", "chains": ["a", "b"]}]})")
            .diagnostics;
    EXPECT_EQ(found.size(), 1);
    EXPECT_THAT(to_string(found), HasSubstr(kind + "[0].chains: expected"));
  }
}

TEST(RigFile, StopsAfterAThousandMistakes) {
  std::string keys;
  for (int i = 0; i < 5000; ++i) {
    keys += "\"key" + std::to_string(i) + "\": 0,";
  }
  EXPECT_EQ(parse_rig("{" + keys + "}").diagnostics.size(), 1001);
}

TEST(SourceMap, PlacesLaterDiagnosticsWithoutRepeats) {
  Result<RigFile> file = parse_rig(
      "{\"version\": 1, \"bodies\": [\n{\"name\": \"a\",\n\"bone\": \"X\"},\n{\"name\": \"a\", "
      "\"bone\": 3}]}",
      "r");
  Diagnostics later = validate(file->rig);
  later.error("bodies[0].bone", "no bone");
  later.error("bodies[0].shape.radius", "too small");
  later.error("bodies[1].bone", "follows from the reader's error");
  file->source.report(later, file.diagnostics);
  EXPECT_EQ(to_string(file.diagnostics),
            "r:4: bodies[1].bone: expected text\n"
            "r:4: bodies[1].name: \"a\" is already the name of bodies[0]\n"
            "r:3: bodies[0].bone: no bone\n"
            "r:2: bodies[0].shape.radius: too small\n");
}

}  // namespace
}  // namespace flounce
