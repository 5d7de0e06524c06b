// The clipping gauge, and the clips of a job.
#include "c_api/pair.hpp"
#include "support/files.hpp"

namespace flounce::testing {
namespace {

/// A wall at z = 0, and before it a pennant that points at it: 0.2 m wide at z = 0.3, and with its
/// tip at z = 0.1.
Owned<FlounceModel> wall_and_pennant() {
  constexpr std::uint32_t size = sizeof(FlounceBone);
  const std::array<FlounceBone, 3> bones{{{size, FLOUNCE_NO_INDEX, "Wall"},
                                          {size, 0, "Pennant", {{0, 0, 0.3F}}},
                                          {size, 1, "Tip", {{0, 0, -0.2F}}}}};
  const std::array<FlounceVec3, 3> wall{{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}};
  const std::array<FlounceVec3, 3> pennant{{{-0.1F, 0, 0}, {0.1F, 0, 0}, {0, 0, -0.2F}}};
  const FlounceTriangle triangle{{0, 1, 2}};
  const std::array<FlounceMesh, 2> meshes{
      {{sizeof(FlounceMesh), 0, "wall", nullptr, wall.data(), 3, &triangle, 1},
       {sizeof(FlounceMesh), 1, "pennant", nullptr, pennant.data(), 3, &triangle, 1}}};
  const FlounceModelDefinition arrays{sizeof arrays, 0, bones.data(), 3, meshes.data(), 2};
  return own(flounce_model_destroy, flounce_model_create, &arrays);
}

TEST(CApiClipping, AGaugeFindsTheLineWhereAPennantEntersAWall) {
  const auto model = wall_and_pennant();
  constexpr std::string_view rig =
      R"({"version": 1, "strands": [{"name": "pennant", "roots": ["Pennant"]}]})";
  const auto blueprint = own(flounce_blueprint_destroy, flounce_blueprint_compile_text, model.get(),
                             rig.data(), rig.size(), nullptr);
  const auto gauge =
      own(flounce_clipping_gauge_destroy, flounce_clipping_gauge_create, blueprint.get());
  const auto character = character_of(blueprint.get());
  auto pose = list_of<FlounceTransform>(flounce_model_get_rest_pose, model.get());
  const FlounceFrame frame{.size = sizeof frame, .pose = pose.data(), .bone_count = 3};
  const FlounceCut* cuts = nullptr;
  std::size_t count = 0;
  const auto measure_at = [&](float z) {
    pose[1].position.z = z;
    ok(flounce_character_reset(character.get()));
    ok(flounce_character_update(character.get(), &frame, 0.0));
    ok(flounce_clipping_gauge_measure(gauge.get(), character.get(), &cuts, &count));
  };
  measure_at(0.3F);
  EXPECT_EQ(count, 0U);
  measure_at(0.15F);  // A quarter of its length is through, where it is a quarter as wide.
  ASSERT_EQ(count, 1U);
  EXPECT_NEAR(std::abs(cuts[0].ends[0].x - cuts[0].ends[1].x), 0.05, 1e-5);
  EXPECT_NEAR(cuts[0].ends[0].z, 0.0, 1e-5);

  EXPECT_TRUE(failed(flounce_clipping_gauge_measure(gauge.get(), Pair().c, &cuts, &count),
                     FLOUNCE_BAD_INPUT, "another model"));
}

TEST(CApiClipping, AJobTakesClipsFromMemoryAsFromFiles) {
  const std::string model = to_utf8(source_file("samples/goatee/goatee.glb"));
  const std::string bytes = read_file(source_file("samples/goatee/goatee.glb"));
  const auto outcome_of = [&](FlounceJob job) {
    job.size = sizeof job;
    job.model_file = model.c_str();
    FlounceFittedRig* rig = nullptr;
    const FlounceStatus status = flounce_fit(&job, FLOUNCE_FIT_UNTRIED, &rig);
    flounce_fitted_rig_destroy(rig);
    return std::pair(status, std::string(flounce_last_error()));
  };
  constexpr std::uint32_t size = sizeof(FlounceMemoryFile);
  const std::array<FlounceMemoryFile, 2> files{
      {{size, 0, "nod.glb", bytes.data(), bytes.size()}, {size, 0, "cut.glb", bytes.data(), 40}}};
  EXPECT_EQ(outcome_of({.clip_files = files.data(), .clip_file_count = 1}).first, FLOUNCE_OK);
  const auto [status, error] = outcome_of({.clip_files = files.data(), .clip_file_count = 2});
  EXPECT_EQ(status, FLOUNCE_BAD_INPUT);
  EXPECT_THAT(error, ::testing::HasSubstr("cut.glb"));
}

}  // namespace
}  // namespace flounce::testing
