#include "mmd_files.hpp"

namespace flounce::testing {
namespace {

using glm::vec3;
using ::testing::HasSubstr;

const std::string left_knee = "\x8D\xB6\x82\xD0\x82\xB4";  // 左ひざ.

Result<ModelFile> load_pmd(std::string_view bytes) {
  return load_model_from_memory({"model.pmd", std::as_bytes(std::span(bytes))});
}

/// A skinned, morphed triangle on the pendulum.
pmx::Document whole_model() {
  pmx::Document file = pendulum_pmx();
  const pmx::Document triangle = triangle_pmx();
  file.vertices = triangle.vertices;
  file.vertices[1].weights = {0.25F, 0.75F, 0, 0};
  file.corners = triangle.corners;
  file.materials = {{.corner_count = 3}};
  file.morphs = {{.name = "smile", .vertices = {{2, {0, 1, 0}}}}};
  file.bones.push_back({.name = "heir",
                        .parent = 0,
                        .inheritance = Inheritance{.source = 1, .rotation_share = 0.5F}});
  return file;
}

TEST(Pmd, PlaysAsItsPmxDoes) {
  const ModelFile pmd = or_fail(load_pmd(pmd_bytes(whole_model())));
  const ModelFile pmx = or_fail(load_pmx(whole_model()));
  EXPECT_EQ(pmd.format, "PMD");
  EXPECT_EQ(pmd.embedded_physics, "PMD bodies and joints");
  EXPECT_EQ(pmd.embedded_rig, pmx.embedded_rig);
  const Vmd motion{.bones = {{"arm", 0, {0, 0, 0}, glm::angleAxis(1.0F, vec3(0, 0, 1))}},
                   .morphs = {{"smile", 0, 0.5F}}};
  const Posed ours(*pmd.model, or_fail(load_vmd(motion, *pmd.model)).at(0));
  const Posed twin(*pmx.model, or_fail(load_vmd(motion, *pmx.model)).at(0));
  EXPECT_EQ(ours.pose, twin.pose);
  EXPECT_NEAR(glm::angle(ours.pose.at(3).rotation), 0.5F, 1e-5F);
  EXPECT_EQ(ours.vertices(), twin.vertices());
  EXPECT_NE(ours.vertices(), Posed(*pmd.model).vertices());
}

TEST(Pmd, AKneeIsKnownByItsNameAndBendsOnlyForward) {
  const pmx::Document leg{
      .bones = {
          {"hip", {0, 10, 0}},
          {left_knee, {0, 5, 0}, 0},
          {"ankle", {0, 0, 0}, 1},
          {.name = "goal",
           .ik = IkChain{.end = 2, .iterations = 40, .greatest_turn = 2.0F, .links = {{1}, {0}}}}}};
  const ModelFile file = or_fail(load_pmd(pmd_bytes(leg)));
  const Posed posed(*file.model,
                    or_fail(load_vmd({.bones = {{"goal", 0, {0, 4, 0}}}}, *file.model)).at(0));
  EXPECT_THAT(posed.position("左ひざ"),
              is_near(vec3(0, 7, 4) * mmd_unit, 0.005F));  // Sides of 3, 4 and 5.
}

TEST(Pmd, AStarPartsAnImageFromItsSphereMap) {
  pmx::Document file = whole_model();
  file.textures = {"a.bmp*b.spa"};
  file.materials[0].texture = 0;
  file.materials[0].shading.shared_toon = 3;
  const Result<ModelFile> loaded = load_pmd(pmd_bytes(file));
  const Model& model = *loaded->model;
  const MmdShading shading = model.materials.at(0).mmd.value_or(MmdShading());
  EXPECT_EQ(model.textures.at(model.materials[0].base_color_texture).file, "a.bmp");
  EXPECT_EQ(model.textures.at(shading.sphere_texture).file, "b.spa");
  EXPECT_EQ(shading.sphere_map, SphereMap::add);
  EXPECT_EQ(shading.shared_toon, 3);
  EXPECT_THAT(to_string(loaded.diagnostics), HasSubstr("textures are missing"));
}

TEST(Pmd, MayEndBeforeItsLaterPartsButNotWithinOne) {
  const std::string bytes = pmd_bytes(whole_model());
  const std::size_t physics = 4 + 2 * 83 + 4 + 124;
  EXPECT_EQ(or_fail(load_pmd(bytes.substr(0, bytes.size() - physics))).embedded_physics, "");
  EXPECT_EQ(or_fail(load_pmd(bytes.substr(0, bytes.size() - physics - 1007))).model->morphs.size(),
            1U);
  EXPECT_THAT(to_string(load_pmd(bytes.substr(0, bytes.size() - 1)).diagnostics),
              HasSubstr("joints, at byte"));
  EXPECT_THAT(to_string(load_pmd(bytes.substr(0, 300)).diagnostics),
              HasSubstr("vertices, at byte"));
}

}  // namespace
}  // namespace flounce::testing
