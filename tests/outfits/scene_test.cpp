// Outfits from files, and in scenes.
#include <gmock/gmock.h>

#include "flounce/rebase.hpp"
#include "flounce/scene_file.hpp"
#include "flounce/stage.hpp"
#include "outfits/wardrobe.hpp"

namespace flounce::testing {
namespace {

using ::testing::HasSubstr;

class OutfitFolder : public ::testing::Test {
 protected:
  void SetUp() override {
    for (const char* name :
         {"belle.glb", "strands.rig.json", "twintails.glb", "twintails.rig.json"}) {
      std::filesystem::copy_file(source_file("samples/belle") / name, folder_.path() / name);
    }
  }

  Result<LoadedScene> load_wearing(const std::string& outfit) {
    return load_input(folder_.write(
        "a.scene.json",
        "{\"version\": 1, \"characters\": [{\"rig\": \"strands.rig.json\", \"outfits\": [\n" +
            outfit + "]}]}"));
  }

  ScratchFolder folder_;
};

TEST(OutfitScene, TheSampleSwingsItsOutfitsWithoutAWarning) {
  const Result<LoadedScene> loaded = load_input(source_file("samples/belle/outfits.scene.json"));
  EXPECT_EQ(to_string(loaded.diagnostics), "");
  const Avatar& avatar = *loaded->roles[0].avatar;
  EXPECT_EQ(avatar.own().rig_file.rig, belle().rig_file.rig);
  EXPECT_THAT(loaded->files, ::testing::Contains(source_file("samples/belle/scarf.rig.json")));
  Stage stage(*loaded);
  for (int frame = 1; frame <= 30; ++frame) {
    stage.advance_to(frame / 60.0);
  }
  for (const char* name : {"twintails:TailL3", "scarf:ScarfR2"}) {
    const Index bone = must(find_bone(avatar.blueprint.model(), name));
    EXPECT_GT(angle_between(stage.characters()[0].pose()[bone].rotation, no_rotation), 1.0) << name;
  }
}

TEST_F(OutfitFolder, MistakesAreReportedWhereTheyWereWritten) {
  folder_.write("bad.rig.json", R"({"version": 1, "model": "twintails.glb", "strands": [
    {"name": "a", "roots": ["TailL1"], "colliders": ["trnk"], "over": ["veil"]},
    {"name": "b", "roots": ["TalR1"]}]})");
  const std::string text = to_string(load_wearing(R"({"rig": "bad.rig.json"})").diagnostics);
  EXPECT_THAT(text, HasSubstr("bad.rig.json:2: strands[0].colliders: warning: neither"));
  EXPECT_THAT(text, HasSubstr("bad.rig.json:2: strands[0].over: warning:"));
  EXPECT_THAT(
      text,
      HasSubstr(R"(bad.rig.json:3: strands[1].roots[0]: no bone "TalR1"; did you mean "TailR1"?)"));
  for (const auto& [outfit, place] :
       {std::pair(R"({"model": "wig.glb"})", "outfits[0].model: no file"),
        std::pair(R"({"model": "twintails.glb", "bone": "Hed"})", "outfits[0].bone: no bone"),
        std::pair(R"({"scale": 2})", "outfits[0].model: an outfit needs")}) {
    const Result<LoadedScene> loaded = load_wearing(outfit);
    EXPECT_FALSE(loaded.value);
    EXPECT_THAT(to_string(loaded.diagnostics),
                HasSubstr("a.scene.json:2: characters[0]." + std::string(place)));
  }
}

TEST_F(OutfitFolder, ANewRigLeavesTheSoftJointsOffTheOutfit) {
  Rig rig = belle().rig_file.rig;
  rig.tissues = {{.name = "scalp", .region = {.bones = {"Head"}}, .joints = 16}};
  folder_.write("strands.rig.json", to_json(rig));
  Stage stage(must(load_wearing(R"({"model": "twintails.glb"})")));
  const auto joint_places = [&] {
    stage.reset();
    std::vector<SoftJointState> joints;
    stage.characters()[0].soft_joints(0, joints);
    std::vector<glm::vec3> places(joints.size());
    std::ranges::transform(joints, places.begin(), &SoftJointState::target);
    return places;
  };
  const std::vector<glm::vec3> as_loaded = joint_places();
  ASSERT_FALSE(stage.set_rig(0, Rig(stage.characters()[0].blueprint().rig())).has_errors());
  EXPECT_EQ(stage.characters()[0].blueprint().outfits().size(), 1U);
  EXPECT_EQ(furthest_apart(joint_places(), as_loaded), 0.0);
}

TEST_F(OutfitFolder, ASceneSavedElsewhereStillFindsItsOutfits) {
  Scene scene =
      must(load_wearing(R"({"model": "twintails.glb", "scale": 1.1, "offset": [0, 0.01, 0]})"))
          .scene;
  const std::filesystem::path moved = folder_.path() / "more/b.scene.json";
  std::filesystem::create_directory(moved.parent_path());
  rebase_paths(scene, folder_.path() / "a.scene.json", moved);
  ASSERT_TRUE(write_scene(scene, moved).empty());
  const Outfit outfit = must(load_input(moved)).roles[0].avatar->outfits.at(0);
  EXPECT_EQ(outfit.scale, 1.1F);
  EXPECT_EQ(outfit.offset.y, 0.01F);
}

}  // namespace
}  // namespace flounce::testing
