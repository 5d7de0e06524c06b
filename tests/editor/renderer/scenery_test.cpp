// What cloth, paths and weather are turned into. Nothing here needs a display.
#include <gmock/gmock.h>

#include <algorithm>

#include "renderer/palette.hpp"
#include "renderer/stage_drawing.hpp"
#include "support/files.hpp"

namespace flounce::editor {
namespace {

class Scenery : public ::testing::Test {
 protected:
  void run_for(double seconds) {
    for (int frame = 1; frame <= seconds * 60.0; ++frame) {
      stage.advance_to(frame / 60.0);
    }
  }

  Stage stage{
      *load_input(testing::source_file("samples/pendulum/pendulum.rig.json"), {.clip = "nod"})};
  StageDrawing drawing;
};

TEST_F(Scenery, GridsDifferInColourShowTheirPinsAndHaveARigidGhost) {
  const Cloth flag{.name = "a",
                   .grid = ClothGrid{.bone = "Hat1",
                                     .offset = {.rotation = glm::vec3(90, 0, 0)},
                                     .resolution = {4, 3}},
                   .pins = {{.side = GridSide::top}}};
  Rig rig{.cloths = {flag, flag}};
  rig.cloths[1].name = "b";
  ASSERT_FALSE(stage.set_rig(0, rig).has_errors());
  run_for(0.4);
  const DrawList& list = drawing.draw(stage, {.ghost = true, .cloth = true});
  EXPECT_EQ(std::ranges::count(list.on_top.dots, palette::pin, &Dot::color), 2 * 4);
  EXPECT_EQ(list.on_top.dots.size(), 2U * 12);
  const std::vector<DrawnCloth>& cloths = list.figures.at(0).cloths;
  EXPECT_NE(cloths.at(0).color, cloths.at(1).color);

  const std::span shown = cloths[0].vertices.positions;
  const std::span ghost = list.figures.at(1).cloths.at(0).vertices.positions;
  EXPECT_LT(glm::distance(ghost[0], shown[0]), 1e-3F) << "a pin is where the animation has it";
  EXPECT_NEAR(glm::distance(ghost[0], ghost[11]), std::hypot(0.5F, 0.5F), 1e-4F);
  EXPECT_GT(ghost[11].y - shown[11].y, 0.05F);
}

TEST_F(Scenery, APathHasItsPointsAndAxesThatRoll) {
  const Path path{.points = {{{0, 1, 0}}, {{0, 1, 2}}, {{0, 1, 4}}}, .roll = 90.0F};
  ASSERT_TRUE(stage.set_motion(0, {.path = path}).empty());
  EXPECT_TRUE(drawing.draw(stage, {}).in_scene.lines.empty());
  const std::vector<Dot> dots =
      drawing.draw(stage, {.paths = true, .selected_points = {1}}).on_top.dots;
  ASSERT_EQ(dots.size(), 3U);
  EXPECT_EQ(dots[1].position, path.points[1].position);
  EXPECT_EQ(dots[1].color, palette::selected);

  const std::vector<Line> axes = drawing.draw(stage, {.path_axes = true}).in_scene.lines;
  const auto up = std::ranges::find(axes, palette::axis_y, &Line::color);
  ASSERT_NE(up, axes.end());
  EXPECT_LT(glm::distance(glm::normalize(up->to - up->from), {-1, 0, 0}), 1e-5);
}

TEST_F(Scenery, RainStreaksAlongItsFallAndTheMostOfEachQuantityIsRed) {
  ASSERT_TRUE(
      stage.set_environment({.particles = {{.preset = ParticlePreset::rain, .count = 200}, {}}})
          .empty());
  run_for(0.5);
  std::vector<Particle> drops;
  stage.particles()[0].read(drops);
  const std::vector<ParticleBatch> batches = drawing.draw(stage, {}).particles;
  EXPECT_TRUE(batches.at(0).streaks);
  EXPECT_FALSE(batches.at(1).streaks);
  const ParticleSprite first = batches[0].sprites.at(0);
  EXPECT_LT(glm::distance(batches[0].origin + glm::dvec3(first.position), drops[0].position), 1e-5);
  EXPECT_LT(first.axis.y, -0.05F);

  for (const auto& [coloring, quantity] : {std::pair(ParticleColoring::speed, &Particle::speed),
                                           {ParticleColoring::force, &Particle::force},
                                           {ParticleColoring::age, &Particle::age}}) {
    const std::vector<ParticleSprite>& sprites =
        drawing.draw(stage, {.particles = coloring}).particles[0].sprites;
    const auto [least, most] = std::ranges::minmax_element(drops, {}, quantity);
    EXPECT_LT(sprites[least - drops.begin()].color.r, 0.5F);
    EXPECT_LT(sprites[most - drops.begin()].color.b, 0.5F);
  }
}

}  // namespace

}  // namespace flounce::editor
