// Outlines, measured in pixels.
#include <gmock/gmock.h>

#include <glm/ext/matrix_transform.hpp>

#include "pictures.hpp"

namespace flounce::editor {
namespace {

/// A black card with a back. Its normals point left and right, as at the rim of a round body.
Model slab(Material material) {
  material.base_color = {0, 0, 0, 1};
  Model model = card(material);
  Mesh& mesh = model.meshes[0];
  mesh.normals = {{-1, 0, 0}, {1, 0, 0}, {1, 0, 0}, {-1, 0, 0}};
  mesh.triangles.insert(mesh.triangles.end(), {{0, 2, 1}, {0, 3, 2}});
  return model;
}

Material outlined(OutlineWidth mode, float width) {
  return {.mtoon = MToon{.shade_color = glm::vec3(0),
                         .outline_mode = mode,
                         .outline_width = width,
                         .outline_color = {1, 0, 0},
                         .outline_lighting_mix = 0}};
}

class Outlines : public Pixels {
 protected:
  Outlines() {
    camera = {.target = {0, 1, 0}, .yaw = 0, .pitch = 0, .distance = 3, .size = camera.size};
  }

  /// How much red is in the right half of the middle row; pixels.
  double red_width(const Model& model, Figure figure = {}) {
    const std::vector<Transform> pose = rest_pose(model);
    figure.model = std::make_shared<Model>(model);
    figure.pose = pose;
    image = draw(DrawList{.figures = {figure}, .background = glm::vec4(0, 0, 1, 1)});
    double sum = 0.0;
    for (int x = 80; x < 160; ++x) {
      sum += image.pixelColor(x, 80).redF();
    }
    return sum;
  }
  [[nodiscard]] double pixels(double metres) const {
    return metres / camera.pixel_size(camera.target);
  }

  static constexpr double sample = 0.25;  ///< Four to a pixel.
  QImage image;
};

TEST_F(Outlines, AWorldWidthIsInMetresAndGrowsWithTheFigure) {
  const Model model = slab(outlined(OutlineWidth::world, 0.1F));
  EXPECT_NEAR(red_width(model), pixels(0.1), sample);
  EXPECT_EQ(at(image, {0.4, 1, 0}), Qt::black);
  EXPECT_NEAR(red_width(model, {.metres_per_unit = 0.5F}), pixels(0.05), sample);
  camera.distance = 8;
  camera.target.y = 2;
  EXPECT_NEAR(red_width(model, {.to_world = glm::scale(glm::dmat4(1), {-2, 2, 2})}), pixels(0.2),
              sample);
  EXPECT_EQ(red_width(slab(outlined(OutlineWidth::none, 0.1F))), 0.0);
}

TEST_F(Outlines, AScreenWidthIsAFractionOfTheHeightUntilTheFigureIsFarOff) {
  const Model model = slab(outlined(OutlineWidth::screen, 0.05F));
  for (const double distance : {2.5, 3.5}) {
    camera.distance = distance;
    EXPECT_NEAR(red_width(model), 0.05 * 160, sample);
  }
  camera.distance = 10;
  EXPECT_NEAR(red_width(model), pixels(0.05 * 2), sample);
}

TEST_F(Outlines, MToonScalesItsWidthByTheImagesGreenAndMixesInTheLighting) {
  Material material = outlined(OutlineWidth::world, 0.2F);
  MToon toon = material.mtoon.value_or(MToon());
  toon.outline_width_texture = 0;
  material.mtoon = toon;
  Model model = slab(material);
  model.textures = {halves({255, 102, 0}, {255, 102, 0})};
  EXPECT_NEAR(red_width(model), pixels(0.2 * 0.4), sample);

  toon.outline_lighting_mix = 0.75F;
  model.materials[0].mtoon = toon;
  red_width(model);
  EXPECT_NEAR(at(image, {0.54, 1, 0}).redF(), 1.055 * std::pow(0.25, 1 / 2.4) - 0.055, 0.005);
}

TEST_F(Outlines, MmdsEdgeHasAWidthAtEachVertexAndFollowsMorphsAndCloth) {
  const MmdColors colors{
      .diffuse = {0, 0, 0, 1}, .outline_color = {1, 0, 0, 1}, .outline_width = 30};
  Model model = slab({.blended = true, .mmd = MmdShading{colors, true}});
  Mesh& mesh = model.meshes[0];
  const double whole = 30 * (pixels(0.0006) + 160.0 / 800);
  EXPECT_NEAR(red_width(model), whole, sample);
  mesh.outline_widths = {1, 0.5F, 0.5F, 1};
  EXPECT_NEAR(red_width(model), whole / 2, sample);

  const glm::vec3 shift(-0.3F, 0, 0);
  model.morphs = {{"aside"}};
  mesh.morph_targets = {{.positions = std::vector(4, shift)}};
  model.material_morphs = {
      {.multiplies = true, .colors = {.outline_color = {1, 1, 1, 0.5F}, .outline_width = 2}}};
  const std::array weights{1.0F};
  EXPECT_NEAR(red_width(model, {.morph_weights = weights}), 0.5 * whole, sample);
  EXPECT_NEAR(at(image, {0.24, 1, 0}).red(), 128, 1);

  // Vertex 4 halves the right edge, as subdividing would.
  const ClothMesh cloth{
      .pieces = {{0, 0, 5, {{0, 1, 4}, {4, 2, 3}, {0, 4, 3}, {1, 0, 4}, {2, 4, 3}, {4, 0, 3}}}},
      .uvs = std::vector(5, glm::vec2(0)),
      .colors = std::vector(5, glm::vec4(1))};
  std::vector<glm::vec3> positions = mesh.positions;
  positions.emplace_back(0.5F, 1, 0);
  for (glm::vec3& position : positions) {
    position += shift;
  }
  std::vector<glm::vec3> normals = mesh.normals;
  normals.emplace_back(1, 0, 0);
  EXPECT_NEAR(red_width(model, {.cloths = {{&cloth, {positions, normals}}}}), whole / 2, sample);
  EXPECT_EQ(at(image, {0.22, 1, 0}), Qt::red);
}

}  // namespace
}  // namespace flounce::editor
