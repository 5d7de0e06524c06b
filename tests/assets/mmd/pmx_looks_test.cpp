// How a PMX is skinned and shaded.
#include <numbers>

#include "mmd_files.hpp"

namespace flounce::testing {
namespace {

using glm::vec3;
using glm::vec4;
using ::testing::ElementsAre;

/// Where a vertex goes that is 1 unit from a joint and weighted half and half, as the joint twists
/// by a right angle about Y; from the joint, in the file's units.
vec3 twisted_vertex(int weight_kind, const std::array<vec3, 3>& spherical = {}) {
  pmx::Document file = triangle_pmx();
  file.bones = {{"upper", {0, 0, 0}}, {"lower", {0, 5, 0}, 0}};
  file.vertices[0] = {.position = {1, 5, 0},
                      .bones = {0, 1, 0, 0},
                      .weights = {0.5F, 0.5F, 0, 0},
                      .spherical = spherical};
  const ModelFile loaded = or_fail(load_pmx(file, {.weight_kind = weight_kind}));
  const Clip twist{
      .bones = {
          {1, {}, {.times = {0}, .values = {glm::angleAxis(glm::radians(90.0F), vec3(0, 1, 0))}}}}};
  return Posed(*loaded.model, twist).vertices().at(0) / mmd_unit - vec3(0, 5, 0);
}

TEST(PmxSkin, SphericalAndDualQuaternionVerticesKeepTheirDistanceFromATwist) {
  const vec3 halfway = vec3(1, 0, -1) / std::numbers::sqrt2_v<float>;
  EXPECT_THAT(twisted_vertex(1), is_near(vec3(0.5, 0, -0.5), 1e-5F)) << "a linear blend pinches";
  EXPECT_THAT(twisted_vertex(3, {{{0, 5, 0}, {0, 4, 0}, {0, 6, 0}}}), is_near(halfway, 1e-5F));
  EXPECT_THAT(twisted_vertex(4), is_near(halfway, 1e-5F));
}

// Each bone carries the point halfway from C to its own R: here (-1, 0, 0) and (1, 0, 0).
TEST(PmxSkin, ASphericalVertexsCentreFollowsItsTwoAnchors) {
  const vec3 centre = (vec3(-1, 0, 0) + vec3(0, 0, -1)) / 2.0F;
  EXPECT_THAT(twisted_vertex(3, {{{0, 5, 0}, {-2, 5, 0}, {2, 5, 0}}}),
              is_near(centre + vec3(1, 0, -1) / std::numbers::sqrt2_v<float>, 1e-5F));
}

TEST(PmxMaterial, KeepsItsShadingAndIsLitByItsAmbientColour) {
  pmx::Document file = triangle_pmx();
  file.textures = {"shine.spa", "ramp.bmp"};
  file.vertices[0].outline_width = 0.5F;
  file.materials[0].shading = {.colors = {.diffuse = {0, 0, 0, 1},
                                          .ambient = vec3(1),
                                          .outline_color = {1, 0, 0, 1},
                                          .outline_width = 2},
                               .has_outline = true,
                               .sphere_map = SphereMap::add,
                               .sphere_texture = 0,
                               .toon_texture = 1};
  const ModelFile loaded = or_fail(load_pmx(file));
  const Model& model = *loaded.model;
  EXPECT_EQ(model.materials.at(0).base_color, vec4(1));
  const MmdShading shading = model.materials[0].mmd.value_or(MmdShading());
  EXPECT_TRUE(shading.has_outline);
  EXPECT_EQ(shading.colors.outline_color, vec4(1, 0, 0, 1));
  EXPECT_EQ(shading.colors.outline_width, 2.0F);
  EXPECT_EQ(model.textures.at(shading.sphere_texture).file.filename(), "shine.spa");
  EXPECT_EQ(model.textures.at(shading.toon_texture).file.filename(), "ramp.bmp");
  EXPECT_THAT(model.meshes.at(0).outline_widths, ElementsAre(0.5F, 1.0F, 1.0F));
}

TEST(PmxMaterial, MorphsMultiplyAndThenAddAndAGroupWeighsThem) {
  pmx::Document file = triangle_pmx();
  file.materials[0].shading.colors.diffuse.a = 0.8F;
  file.morphs = {
      {.name = "show", .materials = {{.material = 0, .colors = {.diffuse = {0, 0, 0, 0.2F}}}}},
      {.name = "fade", .materials = {{.multiplies = true, .colors = {.diffuse = {1, 1, 1, 0}}}}},
      {.name = "half", .members = {{1, 0.5F}}}};
  const ModelFile loaded = or_fail(load_pmx(file));
  const auto alpha = [&](const std::vector<float>& weights) {
    return morphed_material(*loaded.model, 0, weights).base_color.a;
  };
  EXPECT_FLOAT_EQ(alpha({0, 0, 0}), 0.8F);
  EXPECT_FLOAT_EQ(alpha({0.5F, 0.75F, 0}), 0.8F * 0.25F + 0.1F);
  EXPECT_FLOAT_EQ(alpha({0, 0, 1}), 0.4F);
}

TEST(PmxMaterial, AUvMorphMovesItsVertexInTheImage) {
  pmx::Document file = triangle_pmx();
  file.morphs = {{.name = "scroll", .uvs = {{1, {0.5F, -0.5F}}}}};
  std::vector<glm::vec2> uvs(3);
  morph_uvs(or_fail(load_pmx(file)).model->meshes.at(0), std::array{0.5F}, uvs);
  EXPECT_THAT(uvs,
              ElementsAre(glm::vec2(0.25F, 0.75F), glm::vec2(0.5F, 0.5F), glm::vec2(0.25F, 0.75F)));
}

TEST(Pmx, OpensWhateverFollowsItsSignatureAndKeepsItsNumbersAndComment) {
  pmx::Document file = triangle_pmx();
  file.corners = {2, 0, 1};
  std::string bytes = pmx_bytes(file);
  bytes[3] = '\xA0';
  const ModelFile loaded = or_fail(load_model_from_memory({"", std::as_bytes(std::span(bytes))}));
  EXPECT_THAT(loaded.model->meshes.at(0).file_vertices, ElementsAre(2, 0, 1));
  EXPECT_EQ(loaded.licence.terms.at(0).value, "a comment");
}

}  // namespace
}  // namespace flounce::testing
