#include "swing_folder.hpp"

namespace flounce::testing {
namespace {

using ::testing::HasSubstr;

std::filesystem::path worn_scene(SwingFolder& folder, const std::string& accessory) {
  return folder.write("worn.scene.json", R"({"version": 1, "characters": [
    {"rig": "swing.rig.json", "clip": "rise", "copies": 2, "scale": 2},
    {"rig": "swing.rig.json", )" + accessory +
                                             "}]}");
}

TEST(Attach, PutsEachCopyOnItsWearersBone) {
  SwingFolder folder;
  Result<LoadedScene> loaded =
      load_input(worn_scene(folder, R"("copies": 2, "attach": {"character": 0, "bone": "Top"},
                                       "motion": {"keys": [{"time": 0, "position": [0, 0, 1]}]})"),
                 {.scale = glm::vec3(3.0F)});
  ASSERT_EQ(to_string(loaded.diagnostics), "");
  Stage stage(std::move(*loaded));
  play_to(stage, 30);
  for (const Index copy : {0U, 1U}) {
    const glm::dvec3 expected = stage.input(copy).root.position + 3.0 * glm::dvec3(0.0, 1.5, 1.0);
    EXPECT_LT(glm::distance(stage.input(2 + copy).root.position, expected), 1e-5);
    EXPECT_EQ(stage.characters()[2 + copy].scale(), glm::vec3(3.0F));
  }
}

TEST(Touch, LetsOneCharacterHoldUpAnothersBall) {
  for (const bool touch : {true, false}) {
    SwingFolder folder;
    folder.write("shelf.rig.json", R"({"version": 1, "model": "swing.gltf", "bodies": [
      {"name": "shelf", "bone": "Top", "mass": 0, "shape": {"type": "box", "size": [1, 0.2, 1]}}]})");
    const std::string text = R"({"version": 1, "characters": [{"rig": "swing.rig.json"},
      {"rig": "shelf.rig.json", "motion": {"keys": [{"time": 0, "position": [0.5, -0.4, 0]}]}}])";
    Result<LoadedScene> loaded =
        load_input(folder.write("two.scene.json", text + (touch ? R"(, "touch": true})" : "}")));
    ASSERT_EQ(to_string(loaded.diagnostics), "");
    Stage stage(std::move(*loaded));
    play_to(stage, 600);
    // The shelf's top is 0.7 m up, and the ball's radius is 0.1 m.
    EXPECT_NEAR(stage.characters()[0].body_state(1).transform.position.y, touch ? 0.8 : 0.5, 2e-3);
  }
}

TEST(Attach, AnAccessoryKeepsItsOwnUnits) {
  SwingFolder folder;
  const Result<LoadedScene> loaded =
      load_input(worn_scene(folder, R"("attach": {"bone": "Top"})"), {.model_scale = 0.5F});
  EXPECT_EQ(loaded->roles.at(0).avatar->model_file->metres_per_unit, 0.5F);
  EXPECT_EQ(loaded->roles.at(1).avatar->model_file->metres_per_unit, 1.0F);
}

TEST(Attach, ReportsEachMistakeWithItsPlace) {
  SwingFolder folder;
  const auto errors = [&](const std::string& accessory) {
    return to_string(load_input(worn_scene(folder, accessory)).diagnostics);
  };
  EXPECT_THAT(errors(R"("attach": {"character": 0, "bone": "Tpo"})"),
              HasSubstr(R"(:3: characters[1].attach.bone: no bone "Tpo"; did you mean "Top"?)"));
  EXPECT_THAT(errors(R"("attach": {"character": 1, "bone": "Top"})"),
              HasSubstr("characters[1].attach.character: a wearer must come before"));
  EXPECT_THAT(errors(R"("attach": {"character": 0})"), HasSubstr("bone"));
  EXPECT_THAT(errors(R"("attach": {"character": 0, "bone": ""})"), HasSubstr("bone"));
  EXPECT_THAT(errors(R"("copies": 3, "attach": {"bone": "Top"})"),
              HasSubstr("characters[1].copies: each copy rides one of its wearer, which has 2"));
}

}  // namespace
}  // namespace flounce::testing
