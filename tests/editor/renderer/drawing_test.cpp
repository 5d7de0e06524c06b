// The camera, framing and what a stage is turned into. Nothing here needs a display.
#include <gmock/gmock.h>

#include <algorithm>
#include <glm/trigonometric.hpp>

#include "capture/framing.hpp"
#include "renderer/palette.hpp"
#include "renderer/stage_drawing.hpp"
#include "support/files.hpp"

namespace flounce::editor {
namespace {

using ::testing::IsEmpty;
using ::testing::SizeIs;

const Camera far_camera{.target = {1e5, 2.0, -1e5}, .yaw = 70.0, .pitch = -25.0, .distance = 4.0};

Stage sample(const std::string& name, double seconds, const InputOptions& options = {}) {
  Stage stage(
      *load_input(testing::source_file("samples/" + name + "/" + name + ".scene.json"), options));
  for (int frame = 1; frame <= seconds * 60.0; ++frame) {
    stage.advance_to(frame / 60.0);
  }
  return stage;
}

template <typename Mark>
std::ptrdiff_t count(const std::vector<Mark>& marks, const glm::vec4& color) {
  return std::ranges::count_if(
      marks, [&](const Mark& mark) { return glm::vec3(mark.color) == glm::vec3(color); });
}

TEST(Camera, ProjectsThroughALensOf30Degrees) {
  const Camera camera{.yaw = 90.0, .pitch = 0.0, .distance = 2.0, .size = {800.0, 600.0}};
  const double top = 2.0 * std::tan(glm::radians(15.0));
  EXPECT_LT(glm::distance(camera.eye(), {2.0, 0.0, 0.0}), 1e-12);
  EXPECT_LT(glm::distance(camera.project({0.0, top, -top}), {700.0, 0.0}), 1e-9);
  EXPECT_NEAR(camera.pixel_size({1.0, 5.0, 5.0}), top / 600.0, 1e-12);
}

TEST(Camera, RaysPassThroughTheirPixelsFarFromTheOrigin) {
  const Ray ray = far_camera.ray({123.0, 654.0});
  EXPECT_NEAR(glm::length(ray.direction), 1.0, 1e-12);
  EXPECT_LT(glm::distance(far_camera.project(ray.origin + 3.0 * ray.direction), {123.0, 654.0}),
            1e-6);
}

TEST(Camera, PanningCarriesTheSceneWithThePointer) {
  Camera camera = far_camera;
  camera.pan({30.0, -20.0});
  EXPECT_LT(glm::distance(camera.project(far_camera.target), {510.0, 340.0}), 1e-6);
}

TEST(Camera, FramesABallByTheNarrowerSide) {
  Camera camera{.size = {300.0, 900.0}};
  camera.frame({{5.0, 6.0, 7.0}, 0.01});
  const double radius = camera.focal_length() * std::tan(std::asin(0.01 / camera.distance));
  EXPECT_EQ(camera.target, glm::dvec3(5.0, 6.0, 7.0));
  EXPECT_LT(radius, 150.0);
  EXPECT_GT(radius, 135.0);
}

TEST(Framing, FillsItsShareOfTheTighterSide) {
  const std::vector<glm::dvec3> points{{1e5, 0.0, 0.3}, {1e5 + 0.2, 2.0, -0.4}, {1e5, 1.0, 0.5}};
  Framing framing(far_camera, 0.8);
  framing.include(points);
  EXPECT_NEAR(framing.camera().project(points[0]).y, 0.9 * 720.0, 1e-6);
  EXPECT_NEAR(framing.camera().project(points[1]).y, 0.1 * 720.0, 1e-6);
}

TEST(StageDrawing, DrawsOnlyTheFigureUnlessAsked) {
  StageDrawing drawing;
  const Stage stage = sample("mascot", 0.0);
  const DrawList& list = drawing.draw(stage, {});
  EXPECT_THAT(list.figures, SizeIs(1));
  EXPECT_THAT(list.in_scene.triangles, IsEmpty()) << "the ground is no solid";
  EXPECT_THAT(list.on_top.lines, IsEmpty());
  EXPECT_THAT(list.on_top.dots, IsEmpty());
}

TEST(StageDrawing, ColoursBodiesByKindAndLightsTheSelection) {
  StageDrawing drawing;
  const Stage stage = sample("pendulum", 0.0);
  const Marks solid = drawing.draw(stage, {.colliders = ColliderStyle::solid_on_top}).on_top;
  const Marks wire = drawing.draw(stage, {.colliders = ColliderStyle::wireframe}).on_top;
  EXPECT_GT(count(solid.triangles, palette::kinematic_body), 0);
  EXPECT_GT(count(solid.triangles, palette::dynamic_body), 0);
  EXPECT_GT(count(wire.lines, palette::kinematic_body), 0);
  EXPECT_THAT(wire.triangles, IsEmpty());

  const Part tip{PartKind::body,
                 stage.characters()[0].blueprint().find(PartKind::body, "tip").value_or(0)};
  const Marks lit = drawing.draw(stage, {.selected_parts = {tip}}).on_top;
  EXPECT_EQ(count(lit.lines, palette::selected), count(wire.lines, palette::dynamic_body));
  EXPECT_THAT(lit.lines, SizeIs(count(wire.lines, palette::dynamic_body)));
}

TEST(StageDrawing, AGhostIsTheAnimationWithItsBoneScales) {
  const InputOptions options{.bone_scales = {{"Head", glm::vec3(0.5F)}}};
  const Stage physics = sample("mascot", 0.5, options);
  Stage alone = sample("mascot", 0.0, options);
  alone.characters()[0].set_weight(0.0F);
  alone.advance_to(0.5);

  StageDrawing drawing;
  const Figure ghost = drawing.draw(physics, {.ghost = true}).figures.at(1);
  EXPECT_TRUE(ghost.ghost);
  EXPECT_EQ(ghost.tissue, nullptr);
  for (std::size_t bone = 0; bone < ghost.pose.size(); ++bone) {
    const Transform& expected = alone.characters()[0].pose()[bone];
    EXPECT_LT(glm::distance(ghost.pose[bone].scale, expected.scale), 1e-5F);
    EXPECT_NEAR(std::abs(glm::dot(ghost.pose[bone].rotation, expected.rotation)), 1.0F, 1e-5F);
  }
}

TEST(StageDrawing, ABallIsSmoothAndItsDentIsRed) {
  StageDrawing drawing;
  const Stage stage = sample("plush", 2.0);
  const DrawList& list = drawing.draw(stage, {.joints = JointColoring::depth});
  const glm::dvec3 ball = stage.input(0).props[0].position;
  ASSERT_FALSE(list.in_scene.triangles.empty());
  for (const Triangle& triangle : list.in_scene.triangles) {
    // A face's own normal is up to 10° off.
    const glm::vec3 outward = glm::normalize(triangle.corners[0] - ball);
    EXPECT_GT(glm::dot(triangle.normals[0], outward), std::cos(glm::radians(4.0F)));
  }
  const Dot reddest =
      std::ranges::min(list.on_top.dots, {}, [](const Dot& dot) { return dot.color.b; });
  EXPECT_LT(reddest.color.b, 0.6F);
  EXPECT_LT(glm::distance(reddest.position, ball), 0.1);
}

TEST(StageDrawing, BoundsFollowScaleAndMirroring) {
  const Ball plain = bounds_of(sample("mascot", 0.0));
  const Ball large = bounds_of(sample("mascot", 0.0, {.scale = glm::vec3(-3.0F, 3.0F, 3.0F)}));
  EXPECT_NEAR(large.radius, 3.0 * plain.radius, 1e-3);
  EXPECT_LT(glm::distance(large.center, plain.center * glm::dvec3(-3.0, 3.0, 3.0)), 1e-3);
}

TEST(StageDrawing, ShowsStrandsAndTheirLinksWhenAskedOrSelected) {
  StageDrawing drawing;
  const Stage stage = sample("skirt", 0.0);
  const Marks shown = drawing.draw(stage, {.strands = true}).on_top;
  EXPECT_GE(count(shown.lines, palette::strand), 12 * 4);
  EXPECT_EQ(count(shown.lines, palette::strand_link), 12 * 4);
  EXPECT_THAT(drawing.draw(stage, {.constraints = true}).on_top.lines, IsEmpty());
  const Marks lit = drawing.draw(stage, {.selected_parts = {{PartKind::strand, 0}}}).on_top;
  EXPECT_EQ(count(lit.lines, palette::selected), std::ssize(shown.lines));
}

}  // namespace
}  // namespace flounce::editor
