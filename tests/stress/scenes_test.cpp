#include <gmock/gmock.h>

#include <algorithm>

#include "flounce/stress.hpp"
#include "stage/swing_folder.hpp"

namespace flounce::testing {
namespace {

using ::testing::HasSubstr;

Diagnostics warnings_of(const LoadedScene& scene) {
  const std::optional<Diagnostics> found = stress_scene(scene);
  EXPECT_TRUE(found);
  return found.value_or(Diagnostics());
}

class StressedSample : public ::testing::TestWithParam<std::string> {};

TEST_P(StressedSample, HasNoFaultOnEitherSolver) {
  const std::string& name = GetParam();
  LoadedScene scene = *load_input(source_file("samples/" + name + '/' + name + ".scene.json"));
  EXPECT_EQ(to_string(warnings_of(scene)), "");
  if (!scene.roles.front().avatar->blueprint.constraints().empty()) {
    scene.solver = Solver::wide;
    EXPECT_EQ(to_string(warnings_of(scene)), "");
  }
}

std::vector<std::string> sample_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(source_file("samples"))) {
    const std::string name = entry.path().filename().string();
    if (std::filesystem::exists(entry.path() / (name + ".scene.json"))) {
      names.push_back(name);
    }
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(All, StressedSample, ::testing::ValuesIn(sample_names()),
                         [](const auto& sample) { return sample.param; });

TEST(StressedScene, WarnsOnceAtTheLineOfEachRigsField) {
  SwingFolder folder;
  folder.write("free.rig.json", R"({"version": 1, "model": "swing.gltf", "strands": [
    {"name": "arm", "roots": ["Arm"],
     "stretch": 2}]})");
  const Result<LoadedScene> scene = load_input(folder.write("three.scene.json", R"(
    {"version": 1, "characters": [{"rig": "swing.rig.json"}, {"rig": "free.rig.json", "copies": 9},
                                  {"rig": "free.rig.json", "clip": "rise"}]})"));
  const Diagnostics found = warnings_of(*scene);
  ASSERT_EQ(found.size(), 1U) << to_string(found);
  EXPECT_THAT(to_string(found[0]),
              HasSubstr(R"(free.rig.json:3: strands[0].stretch: warning: strand "arm" stretches)"));
}

TEST(StressedScene, WarnsOfAnOutfitsPartInTheOutfitsOwnFile) {
  SwingFolder folder;
  folder.write("bare.rig.json", R"({"version": 1, "model": "swing.gltf", "strands": [
    {"name": "arm", "roots": ["Arm"]}]})");
  folder.write("tail.rig.json", R"({"version": 1, "model": "swing.gltf", "strands": [
    {"name": "arm", "roots": ["Arm"],
     "stretch": 2}]})");
  const Result<LoadedScene> scene = load_input(folder.write("dressed.scene.json", R"(
    {"version": 1, "characters": [{"rig": "bare.rig.json", "outfits": [{"rig": "tail.rig.json"}]}]})"));
  const Diagnostics found = warnings_of(*scene);
  ASSERT_EQ(found.size(), 1U) << to_string(found);
  EXPECT_THAT(to_string(found[0]),
              HasSubstr(R"(tail.rig.json:3: strands[0].stretch: warning: strand "swing:arm")"));
}

TEST(StressedScene, ProgressRisesToOneAndCanCancel) {
  const SwingFolder folder;
  const LoadedScene scene = *load_input(folder.path() / "swing.rig.json");
  std::vector<double> shares;
  EXPECT_TRUE(stress_scene(scene, [&](double share) {
    shares.push_back(share);
    return true;
  }));
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_EQ(shares.front(), 0.0);
  EXPECT_EQ(shares.back(), 1.0);

  int refusals = 0;
  EXPECT_FALSE(stress_scene(scene, [&](double share) { return share < 0.3 || ++refusals == 0; }));
  EXPECT_EQ(refusals, 1);
}

}  // namespace
}  // namespace flounce::testing
