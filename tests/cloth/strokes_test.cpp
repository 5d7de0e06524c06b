#include "cloth/sheet.hpp"

namespace flounce::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatNear;

TEST(BrushStroke, IsWholeWithinHalfItsRadiusAndFadesToItsRim) {
  BrushStroke stroke{Painted::softness, Profile{1.0F, 0.6F}, 0.2F, 0.5F, {{0, 0, 0}, {1, 0, 0}}};
  const std::vector<glm::vec3> places{{0, 0.1F, 0}, {0.5F, 0, 0}, {0, 0.15F, 0}, {1.2F, 0.01F, 0}};
  const std::vector<float> unpainted(4, 0.2F);
  std::vector<float> values = unpainted;
  stroke.apply(places, unpainted, values);
  EXPECT_THAT(values, ElementsAre(FloatNear(0.6F, 1e-6F), FloatNear(0.5F, 1e-6F),
                                  FloatNear(0.4F, 1e-6F), 0.2F));
  stroke = {Painted::softness, std::nullopt, 3.0F, 1.0F, {{0, 0, 0}}};
  stroke.apply(places, unpainted, values);
  EXPECT_EQ(values, unpainted);
}

TEST(BrushStroke, PinsAndFreesTheSamePlacesAtAnyResolution) {
  for (const int resolution : {5, 21}) {
    Cloth cloth = square(resolution, {GridSide::top});
    cloth.strokes = {{.value = Profile{0.0F}, .radius = 0.33F, .points = {{0, 1.5F, 0}}},
                     {.value = Profile{1.0F}, .radius = 0.01F, .points = {{0, 1, 0}, {1, 1, 0}}}};
    const Sheet sheet(cloth);
    for (Index vertex = 0; vertex < sheet.mesh().rest_positions.size(); ++vertex) {
      const glm::vec3 place = sheet.mesh().rest_positions[vertex];
      EXPECT_EQ(!sheet.mesh().is_free(vertex),
                (place.y > 1.499F && std::abs(place.x) > 0.33F) ||
                    (std::abs(place.y - 1.0F) < 0.001F && place.x > -0.001F));
    }
  }
}

/// A level sheet that falls freely, painted along its left edge and slack enough to let that part
/// from the right.
Sheet painted_on_the_left(Cloth cloth, Painted field, float value) {
  cloth.stretch_stiffness = cloth.shear_stiffness = cloth.bend_stiffness = 0.0F;
  cloth.max_stretch = 100.0F;
  cloth.damping = 0.999F;
  cloth.strokes = {{field, Profile{value}, 0.2F, 1.0F, {{-0.5F, 0, -1}, {-0.5F, 0, 1}}}};
  Sheet sheet(cloth);
  sheet.play(3.0);
  return sheet;
}

TEST(BrushStroke, LimitsHowFarItsOwnPartStrays) {
  Cloth cloth = level_square(3, {0, 0, 0});
  EXPECT_LT(painted_on_the_left(cloth, Painted::max_distance, 0.03F).in_model()[5].y, -2.0);
  cloth.max_distance = Profile{0.1F};
  const Points points = painted_on_the_left(cloth, Painted::max_distance, 0.03F).in_model();
  EXPECT_NEAR(points[3].y, -0.03, 1e-4);
  EXPECT_NEAR(points[5].y, -0.1, 1e-4);
}

// It sinks until the pull toward its pose holds its weight: by g/k.
TEST(BrushStroke, SoftnessScalesThePullTowardThePoseByUpToThirty) {
  Cloth cloth = level_square(3, {0, 0, 0});
  cloth.pose_stiffness = 600.0F;
  for (const auto& [softness, stiffness] : {std::pair(0.0F, 18000.0), {1.0F, 20.0}}) {
    const Points points = painted_on_the_left(cloth, Painted::softness, softness).in_model();
    EXPECT_NEAR(points[3].y * stiffness, -10.0, 1.0);
    EXPECT_NEAR(points[5].y * 600.0, -10.0, 0.1);
  }
}

TEST(BrushStroke, SoftnessAllOverIsAnotherBendStiffness) {
  Cloth plain = level_square(9, {0, 0, 0}, 0.2F);
  plain.pins = {{.position = glm::vec3(0.0F), .radius = 0.04F}};
  Cloth painted = plain;
  painted.strokes = {{Painted::softness, Profile{0.0F}, 1.0F, 1.0F, {{0, 0, 0}}}};
  Cloth stiff = plain;
  stiff.bend_stiffness *= 30.0F;
  const auto settled = [](const Cloth& cloth) {
    Sheet sheet(cloth);
    sheet.play(1.0);
    return sheet.in_model();
  };
  EXPECT_LT(farthest_apart(settled(painted), settled(stiff)), 1e-4);
  EXPECT_GT(farthest_apart(settled(painted), settled(plain)), 0.01);
}

}  // namespace
}  // namespace flounce::testing
