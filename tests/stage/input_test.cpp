#include "flounce/input.hpp"

#include "flounce/scene_file.hpp"
#include "stage/swing_folder.hpp"

namespace flounce::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;

std::string faults(const fs::path& input, const InputOptions& options = {}) {
  return to_string(load_input(input, options).diagnostics);
}

TEST(SceneFile, WritesATidyFileBackLetterForLetter) {
  constexpr std::string_view text = R"({
  "version": 1,
  "duration": 2.5,
  "characters": [
    {
      "model": "fox.glb",
      "morphs": {"smile": 0.5},
      "scale": [-1, 1, 1],
      "boneScales": {"Head": 0.5, "Tail.001": [1, 2, 1]},
      "motion": {"keys": [{"time": 0, "position": [100000.000001, 0, 0], "teleport": "keep"}]}
    }
  ],
  "props": [{"name": "hand", "shape": {"type": "sphere"}}],
  "environment": {"ground": 0, "medium": "none"}
}
)";
  const Result<SceneFile> file = parse_scene(text);
  ASSERT_EQ(to_string(file.diagnostics), "");
  EXPECT_EQ(file->scene.characters[0].motion.keys[0].position.x, 100000.000001);
  EXPECT_EQ(to_json(file->scene), text);
}

TEST(SceneFile, DoesNotAskForAModelWhenTheRigIsRefused) {
  const Result<SceneFile> file = parse_scene(R"({"version": 1, "characters": [{"rig": 3}]})");
  EXPECT_EQ(file.diagnostics.size(), 1);
  EXPECT_THAT(to_string(file.diagnostics), HasSubstr("characters[0].rig: expected text"));
}

TEST(Input, IsAModelARigOrAScene) {
  SwingFolder folder;
  fs::copy(folder.path() / "swing.rig.json", folder.path() / "other.json");
  fs::copy(folder.scene(""), folder.path() / "show.json");
  fs::copy(folder.path() / "swing.gltf", folder.path() / "LOUD.GLTF");
  fs::copy(folder.path() / "swing.rig.json", folder.path() / "LOUD.RIG.JSON");
  for (const char* name : {"swing.gltf", "swing.rig.json", "test.scene.json", "other.json",
                           "show.json", "LOUD.GLTF", "LOUD.RIG.JSON"}) {
    const Result<LoadedScene> loaded = load_input(folder.path() / name);
    ASSERT_EQ(to_string(loaded.diagnostics), "") << name;
    EXPECT_EQ(loaded->roles.at(0).avatar->blueprint.bodies().size(), 2) << name;
  }
}

TEST(Input, WarnsOfAModelWithNoRig) {
  SwingFolder folder;
  fs::remove(folder.path() / "swing.rig.json");
  const Result<Avatar> avatar = load_avatar(folder.path() / "swing.gltf");
  EXPECT_TRUE(avatar);
  EXPECT_THAT(to_string(avatar.diagnostics), HasSubstr("warning: no rig"));
}

TEST(Input, SharesWhatCharactersHaveInCommon) {
  SwingFolder folder;
  const Result<LoadedScene> loaded =
      load_input(folder.scene(R"(}, {"rig": "./swing.rig.json"}, {"model": "swing.gltf")"));
  ASSERT_TRUE(loaded);
  EXPECT_EQ(loaded->roles[0].avatar, loaded->roles[1].avatar);
  EXPECT_EQ(loaded->roles[0].avatar->model_file, loaded->roles[2].avatar->model_file);
}

TEST(Input, ReadsHullsBesideTheFileThatNamesThem) {
  SwingFolder folder;
  fs::create_directory(folder.path() / "rigs");
  folder.write("rigs/hull.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n");
  const fs::path rig = folder.write("rigs/a.rig.json", R"({"version": 1, "model": "..\\swing.gltf",
    "bodies": [{"name": "a", "mass": 0, "shape": {"type": "mesh", "file": "hull.obj"}}]})");
  const Result<Avatar> avatar = load_avatar({}, rig);
  ASSERT_EQ(to_string(avatar.diagnostics), "");
  EXPECT_THAT(avatar->rig_file.rig.bodies[0].shape.points, ::testing::Contains(glm::vec3(0, 0, 1)));
}

TEST(Input, ReportsTheMistakesOfEveryFileAtOnce) {
  SwingFolder folder;
  folder.write("swing.rig.json", R"({"version": 1, "model": "swing.gltf", "bodies": [
    {"name": "a", "bone": "Tpo", "mass": 0, "friction": -1},
    {"name": "b", "mass": 0, "shape": {"type": "mesh", "file": "gone.obj"}}]})");
  const Result<LoadedScene> loaded = load_input(folder.scene(
      R"("clip": "rsie", "morphs": {"smile": 1},
    "boneScales": {"Arm": 2,
                   "Arm.001": 2}}, {"model": "swnig.gltf")",
      R"("props": [{"shape": {"type": "mesh", "points": [[0,0,0], [1,0,0], [0,1,0], [1,1,0]]}}])"));
  EXPECT_FALSE(loaded.value);
  EXPECT_THAT(
      to_string(loaded.diagnostics),
      AllOf(HasSubstr("swing.rig.json:2: bodies[0].friction: -1"),
            HasSubstr(R"(swing.rig.json:2: bodies[0].bone: no bone "Tpo"; did you mean "Top"?)"),
            HasSubstr("swing.rig.json:3: bodies[1].shape.file: no file"),
            HasSubstr(R"(:1: characters[0].clip: no clip or file "rsie"; did you mean "rise"?)"),
            HasSubstr(":1: characters[0].morphs.smile: no morph"),
            HasSubstr(":3: characters[0].boneScales.Arm.001: no bone"),
            HasSubstr(R"(did you mean "swing.gltf"?)"), HasSubstr(":3: props[0].shape")));
  EXPECT_EQ(loaded.diagnostics.size(), 8) << to_string(loaded.diagnostics);
}

TEST(Input, WarnsOfScalesThatAreTooLargeOnlyTogether) {
  SwingFolder folder;
  const auto said_at = [&](const std::string& scale) {
    return to_string(
        load_input(folder.scene(R"("scale": 10000, "motion": {"keys": [{"time": 0, "scale": )" +
                                scale + "}]}"))
            .diagnostics);
  };
  EXPECT_EQ(said_at("10"), "");
  EXPECT_THAT(said_at("1000"),
              HasSubstr("motion.keys[0].scale: warning: times the character's own"));
}

TEST(Input, RefusesKeysOutOfOrderAndTooManyCharacters) {
  SwingFolder folder;
  EXPECT_THAT(faults(folder.scene(R"("motion": {"keys": [{"time": 2}, {"time": 1}]})")),
              HasSubstr("motion.keys[1].time: comes before"));
  EXPECT_THAT(faults(folder.scene(R"("copies": 10000}, {"model": "swing.gltf")")),
              HasSubstr("10001 characters are too many"));
}

TEST(Input, OptionsTakeThePlaceOfWhatTheSceneSays) {
  SwingFolder folder;
  const fs::path scene = folder.scene(R"("scale": 3, "clip": "gone")", R"("duration": 7)");
  const Result<LoadedScene> loaded =
      load_input(scene, {.clip = (folder.path() / "swing.gltf").string(),
                         .duration = 2.0,
                         .scale = glm::vec3(0.5F),
                         .bone_scales = {{"End", glm::vec3(2.0F)}}});
  ASSERT_EQ(to_string(loaded.diagnostics), "");
  EXPECT_EQ(loaded->scene.duration, 2.0);
  EXPECT_EQ(loaded->scene.characters[0].scale, glm::vec3(0.5F));
  EXPECT_EQ(loaded->roles[0].clip->name, "rise");
  EXPECT_EQ(loaded->roles[0].bone_scales.size(), 1);
  EXPECT_THAT(faults(scene, {.clip = "rise", .duration = -1.0}),
              HasSubstr("duration: -1 is out of range"));
}

}  // namespace
}  // namespace flounce::testing
