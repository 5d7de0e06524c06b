#include "flounce/rig_merge.hpp"

#include <gmock/gmock.h>

#include "flounce/host.hpp"
#include "outfits/wardrobe.hpp"

namespace flounce::testing {
namespace {

TEST(MergeRigs, PartsAreAddedOrTakeTheirNamesakesPlaces) {
  Rig base{.constraints = {{.a = "a", .b = "b"}},
           .strands = {{.name = "hair", .roots = {"A"}}, {.name = "tail", .roots = {"B"}}},
           .humanoid = {{"head", "Top"}, {"hips", "Middle"}}};
  base.settings.step_rate = 60.0F;
  Rig more{.constraints = {{.a = "b", .b = "c"}},
           .strands = {{.name = "ears", .roots = {"C"}}, {.name = "hair", .roots = {"D"}}},
           .humanoid = {{"neck", "Top"}}};
  more.settings.gravity.y = -3.0F;
  Rig both{.constraints = {base.constraints[0], more.constraints[0]},
           .strands = {more.strands[1], base.strands[1], more.strands[0]},
           .humanoid = {{"neck", "Top"}, {"hips", "Middle"}}};
  both.settings = {.gravity = {0.0F, -3.0F, 0.0F}, .step_rate = 60.0F};
  EXPECT_EQ(merge_rigs(base, more), both);
}

TEST(ExtendBlueprint, NewPartsMayNameOldOnesAndMistakesHaveTheirOwnLines) {
  const Blueprint base = belle().blueprint;
  const Blueprint more = must(extend_blueprint(
      base,
      R"({"version": 1, "strands": [{"name": "toe", "roots": ["LeftFoot"], "colliders": ["Head"]}]})"));
  EXPECT_EQ(more.strands().size(), base.strands().size() + 1);
  const Result<Blueprint> wrong = extend_blueprint(
      base, "{\"version\": 1, \"strands\": [\n{\"name\": \"toe\", \"roots\": [\"LeftFot\"]}]}",
      "more.json");
  EXPECT_FALSE(wrong.value);
  EXPECT_THAT(to_string(wrong.diagnostics),
              ::testing::StartsWith("more.json:2: strands[0].roots[0]: no bone"));
}

}  // namespace
}  // namespace flounce::testing
