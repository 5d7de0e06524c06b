#include "flounce/flounce.h"
#include "tracking/figures.hpp"

namespace flounce::testing {
namespace {

using ::testing::HasSubstr;

class CHumanoid : public ::testing::Test {
 protected:
  void SetUp() override {
    const std::string& bytes = figure_files().at("old.vrm");
    const FlounceMemoryFile file{sizeof file, 0, "old.vrm", bytes.data(), bytes.size()};
    FlounceModel* model = nullptr;
    ASSERT_EQ(flounce_model_load_memory(&file, 0, &model), FLOUNCE_OK);
    ASSERT_EQ(flounce_humanoid_create(model, &humanoid), FLOUNCE_OK);
    flounce_model_destroy(model);  // The humanoid keeps what it needs.
  }
  void TearDown() override { flounce_humanoid_destroy(humanoid); }

  FlounceHumanoid* humanoid = nullptr;
};

TEST_F(CHumanoid, PosesOverAFrameAndPassesOnTheRest) {
  const glm::quat q = turn(40, {1, 0, 0});
  const FlounceQuat nod{q.x, q.y, q.z, q.w};
  const FlounceVec3 offset{0, -0.25F, 0};
  const FlounceWorldTransform root{{0, 0, 1}};
  ASSERT_EQ(flounce_humanoid_set_rotation(humanoid, "head", &nod, 1), FLOUNCE_OK);
  ASSERT_EQ(flounce_humanoid_set_hips_offset(humanoid, &offset, 1), FLOUNCE_OK);
  ASSERT_EQ(flounce_humanoid_set_root(humanoid, &root), FLOUNCE_OK);
  ASSERT_EQ(flounce_humanoid_set_expression(humanoid, "blinkLeft", 0.5F), FLOUNCE_OK);
  const float mouth = 0.75F;
  const double time = 3.0;
  const FlounceFrame under{.size = sizeof under,
                           .wind = {2, 0, 0},
                           .morph_weights = &mouth,
                           .morph_count = 1,
                           .time = &time};
  FlounceFrame frame{sizeof frame};
  ASSERT_EQ(flounce_humanoid_pose(humanoid, &under, &frame), FLOUNCE_OK);
  const Humanoid roles = load_figure("old.vrm").humanoid;
  EXPECT_NEAR(frame.pose[roles.at("head")].rotation.x, -q.x, 1e-6F);  // It faces -Z.
  EXPECT_NEAR(frame.pose[roles.at("hips")].position.y, 0.5F, 1e-6F);
  EXPECT_NEAR(frame.root.position.z, -1.0, 1e-6);
  EXPECT_EQ(std::tuple(frame.morph_weights[0], frame.morph_weights[1], frame.wind.x, frame.time),
            std::tuple(0.75F, 0.5F, 2.0F, &time));

  ASSERT_EQ(flounce_humanoid_clear(humanoid), FLOUNCE_OK);
  ASSERT_EQ(flounce_humanoid_pose(humanoid, nullptr, &frame), FLOUNCE_OK);
  EXPECT_NEAR(frame.pose[roles.at("hips")].position.y, 0.75F, 1e-6F);
}

TEST_F(CHumanoid, ListsItsExpressionsAndSuggestsANearName) {
  std::array<const char*, 8> names{};
  ASSERT_EQ(flounce_humanoid_get_expressions(humanoid, names.data(), names.size(), nullptr),
            FLOUNCE_OK);
  EXPECT_STREQ(names[1], "blinkLeft");
  EXPECT_EQ(flounce_humanoid_set_expression(humanoid, "blinkLef", 1), FLOUNCE_NOT_FOUND);
  EXPECT_THAT(flounce_last_error(), HasSubstr("did you mean \"blinkLeft\""));
  FlounceQuat rotation{};
  EXPECT_EQ(flounce_humanoid_set_rotation(humanoid, "leftHnad", &rotation, 1), FLOUNCE_NOT_FOUND);
  EXPECT_THAT(flounce_last_error(), HasSubstr("did you mean \"leftHand\""));
  rotation.x = NAN;
  EXPECT_EQ(flounce_humanoid_set_rotation(humanoid, "head", &rotation, 1), FLOUNCE_BAD_INPUT);
}

TEST(CTracking, CountsWhatIsBadAndChecksItsOptions) {
  FlouncePoseTrack* track = nullptr;
  ASSERT_EQ(flounce_pose_track_create(0.1, &track), FLOUNCE_OK);
  const FlounceFrame bad{.size = sizeof bad, .wind = {NAN, 0, 0}};
  FlounceTrackingCounters counters{sizeof counters};
  EXPECT_EQ(flounce_pose_track_add(track, 0.0, &bad), FLOUNCE_OK);
  EXPECT_EQ(flounce_pose_track_get_counters(track, &counters), FLOUNCE_OK);
  EXPECT_EQ(std::tuple(counters.samples, counters.bad, counters.mistimed), std::tuple(1U, 1U, 0U));
  EXPECT_EQ(flounce_pose_track_set_smoothing(track, -1), FLOUNCE_BAD_INPUT);
  flounce_pose_track_destroy(track);

  const double too_long = 5.0;
  const FlounceVmcOptions options{.size = sizeof options, .delay = &too_long};
  FlounceVmcDecoder* decoder = nullptr;
  EXPECT_EQ(flounce_vmc_decoder_create(&options, &decoder), FLOUNCE_BAD_INPUT);
  EXPECT_THAT(flounce_last_error(), HasSubstr("delay"));
}

}  // namespace
}  // namespace flounce::testing
