// glTF as exporters and optimisers write it.
#include <cmath>

#include "assets/gltf/gltf_files.hpp"
#include "assets/gltf/packed_square.hpp"

namespace flounce::testing {
namespace {

using glm::vec2;
using glm::vec3;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// One node, with one primitive.
std::string mesh_of(const std::string& primitive) {
  return R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [{)" + primitive + "}]}]";
}

TEST_F(Gltf, MeshoptViewsAreDecodedAndDamageIsNamed) {
  PackedSquare square;
  square.json.replace(square.json.find("[{},"), 4, R"([{"uri":"packed.bin"},)");
  folder.write("packed.bin", square.binary);
  const Mesh mesh = or_fail(load_model(folder.write("a.gltf", square.json))).model->meshes.at(0);
  EXPECT_EQ(mesh.positions, square.positions);
  EXPECT_THAT(mesh.normals.at(3), is_near(vec3(0, 0.6, 0.8), 0.02F));
  EXPECT_THAT(mesh.triangles, ElementsAre(glm::uvec3(0, 1, 2), glm::uvec3(2, 1, 3)));
  square.binary[0] = 0;
  folder.write("packed.bin", square.binary);
  EXPECT_THAT(to_string(load_model(folder.path() / "a.gltf").diagnostics),
              HasSubstr("bufferViews[0]: its meshopt data is damaged"));
}

TEST_F(Gltf, WhatItRequiresAndWeLackIsNamed) {
  EXPECT_THAT(error_of(R"("nodes": [{}], "extensionsRequired": ["ACME_squash"])"),
              HasSubstr(R"(requires the extension "ACME_squash")"));
  EXPECT_THAT(to_string(load_model(folder.write("a.gltf",
                                                R"({"asset": {"version": "3.0"}, "nodes": [{}]})"))
                            .diagnostics),
              HasSubstr(R"(needs glTF "3.0")"));
  open(R"("nodes": [{}], "extensionsUsed": ["ACME_squash"])");
  EXPECT_EQ(said, "");
}

TEST_F(Gltf, PrimitivesThatShareVerticesHoldOnlyTheirOwnAndOnlyWhatMoves) {
  add<float>("VEC3", 5, {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 2, 2, 0});
  add<float>("VEC3", 5, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 7});
  add<std::uint8_t>("SCALAR", 3, {0, 1, 2}, R"("componentType": 5121)");
  add<std::uint8_t>("SCALAR", 3, {4, 1, 3}, R"("componentType": 5121)");
  const std::string shared =
      R"("attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}], "indices": )";
  const ModelFile file = open(mesh_of(shared + "2}, {" + shared + "3"));
  const std::vector<Mesh>& meshes = file.model->meshes;
  EXPECT_THAT(meshes.at(0).file_vertices, ElementsAre(0, 1, 2));
  EXPECT_THAT(meshes.at(1).file_vertices, ElementsAre(1, 3, 4));
  EXPECT_THAT(meshes[1].triangles, ElementsAre(glm::uvec3(2, 0, 1)));
  EXPECT_THAT(meshes[0].morph_targets.at(0).positions.entries(), IsEmpty());
  EXPECT_THAT(meshes[1].morph_targets.at(0).positions.dense(),
              ElementsAre(vec3(0), vec3(0), vec3(0, 0, 7)));
  EXPECT_EQ(meshes[1].morph_targets[0].positions.entries().size(), 1U);
}

// In full, these offsets would take 1.4 GB.
TEST_F(Gltf, ManyPrimitivesAndSparseMorphsOverALargeBufferOpen) {
  add<std::uint16_t>("SCALAR", 3, {7, 8, 29'999}, R"("componentType": 5123)");
  add<float>("VEC3", 1, {0, 0, 1});
  std::string targets = R"({"POSITION": 3})";
  for (int target = 1; target < 400; ++target) {
    targets += R"(,{"POSITION": 3})";
  }
  std::string primitives;
  for (int primitive = 0; primitive < 10; ++primitive) {
    primitives += (primitive > 0 ? "}, {" : "") +
                  (R"("attributes": {"POSITION": 2}, "indices": 0, "targets": [)" + targets + "]");
  }
  const std::string large = R"(, {"type": "VEC3", "count": 30000, "componentType": 5126)";
  const ModelFile file = open(mesh_of(primitives), large + "}" + large + R"(, "sparse": {"count": 1,
      "indices": {"bufferView": 0, "componentType": 5123}, "values": {"bufferView": 1}}})");
  EXPECT_THAT(file.model->meshes.at(9).morph_targets.at(399).positions.dense(),
              ElementsAre(vec3(0, 0, 1), vec3(0), vec3(0)));
}

class GltfMaterial : public Gltf {
 protected:
  /// A coloured triangle with two sets of UVs, in that material.
  ModelFile dressed(const std::string& material, const std::string& texture = R"("source": 0)") {
    add_triangle();
    add<float>("VEC2", 3, {0, 0, 0, 0, 0, 0});
    add<float>("VEC2", 3, {1, 1, 1, 1, 1, 1});
    folder.write("データ/a.webp", "RIFF");
    return open(
        mesh_of(
            R"("attributes": {"POSITION": 0, "COLOR_0": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}, "material": 0)") +
        R"(, "images": [{"uri": "a.webp"}, {"uri": "lost.png"}], "samplers": [{"wrapS": 33071, "wrapT": 33648}],
                "textures": [{)" +
        texture + R"(}], "materials": [{)" + material + "}]");
  }
};

TEST_F(GltfMaterial, AnImageHasItsOwnSetTransformAndWrap) {
  const ModelFile file = dressed(
      R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1, "extensions":
      {"KHR_texture_transform": {"offset": [0.5, 0], "scale": [2, 3], "rotation": 1.5707963}}}})",
      R"("source": 0, "sampler": 0)");
  const Material& material = file.model->materials.at(0);
  EXPECT_EQ(file.model->meshes.at(0).uvs.at(0), vec2(1));
  EXPECT_THAT(material.uv_transform * vec3(1), is_near(vec3(0.5 + 3, -2, 1), 1e-5F));
  EXPECT_THAT(material.wrap, ElementsAre(TextureWrap::clamp, TextureWrap::mirror));
}

TEST_F(GltfMaterial, SpecularGlossinessGivesItsDiffuseAndWebpItsImage) {
  const ModelFile file = dressed(R"("extensions": {"KHR_materials_pbrSpecularGlossiness":
      {"diffuseFactor": [0, 1, 0, 1], "diffuseTexture": {"index": 0}}})",
                                 R"("extensions": {"EXT_texture_webp": {"source": 0}})");
  const Material& material = file.model->materials.at(0);
  EXPECT_EQ(material.base_color, glm::vec4(0, 1, 0, 1));
  EXPECT_EQ(file.model->textures.at(material.base_color_texture).file.filename(), "a.webp");
  EXPECT_EQ(said, "");
}

TEST_F(GltfMaterial, MToonKeepsItsParametersAndIgnoresVertexColours) {
  const ModelFile file =
      dressed(R"("extensions": {"KHR_materials_unlit": {}, "VRMC_materials_mtoon":
      {"shadeColorFactor": [1, 0, 0], "shadeMultiplyTexture": {"index": 0}, "outlineWidthMode": "worldCoordinates",
       "outlineWidthFactor": 0.25}})",
              R"("source": 1)");
  const MToon toon = file.model->materials.at(0).mtoon.value_or(MToon());
  EXPECT_EQ(toon.shade_color, vec3(1, 0, 0));
  EXPECT_EQ(toon.shade_texture, 0U);
  EXPECT_EQ(toon.outline_mode, OutlineWidth::world);
  EXPECT_EQ(toon.outline_width, 0.25F);
  EXPECT_FALSE(file.model->materials[0].unlit);
  EXPECT_THAT(file.model->meshes.at(0).colors, IsEmpty());
  EXPECT_THAT(
      said, HasSubstr("warning: textures are missing, so their materials are plain: \"lost.png\""));
}

// Unity's colours are sRGB, its outline is in centimetres, and its V counts from the bottom.
TEST_F(Gltf, AnOldVrmsMToonIsPutInVersion1sTerms) {
  add_triangle();
  const ModelFile file = open(mesh_of(R"("attributes": {"POSITION": 0}, "material": 0)") + R"(,
      "materials": [{}], "extensions": {"VRM": {"materialProperties": [{"shader": "VRM/MToon",
        "keywordMap": {"_ALPHATEST_ON": true},
        "floatProperties": {"_Cutoff": 0.25, "_OutlineWidthMode": 1, "_OutlineWidth": 2},
        "vectorProperties": {"_ShadeColor": [0.5, 0, 1, 1], "_MainTex": [0, 0.25, 1, 0.5]}}]}})");
  const Material& material = file.model->materials.at(0);
  const MToon toon = material.mtoon.value_or(MToon());
  EXPECT_THAT(toon.shade_color, is_near(vec3(std::pow(0.555 / 1.055, 2.4), 0, 1), 1e-5F));
  EXPECT_EQ(toon.outline_mode, OutlineWidth::world);
  EXPECT_FLOAT_EQ(toon.outline_width, 0.02F);
  EXPECT_EQ(material.alpha_cutoff, 0.25F);
  EXPECT_EQ(material.uv_transform * vec3(0, 1, 1), vec3(0, 1 - 0.25, 1));
}

// Unity's screen is 2 high.
TEST_F(Gltf, AnOldVrmKeepsItsScreenOutlineAndItsRenderQueue) {
  add_triangle();
  const auto read = [&](const std::string& properties) {
    return open(mesh_of(R"("attributes": {"POSITION": 0}, "material": 0)") +
                R"(, "materials": [{}], "extensions": {"VRM": {"materialProperties": [{)" +
                properties + "}]}}")
        .model->materials.at(0);
  };
  const MToon brow =
      read(R"("shader": "VRM/MToon", "renderQueue": 3500, "keywordMap": {"_ALPHABLEND_ON": true},
      "floatProperties": {"_OutlineWidthMode": 2, "_OutlineWidth": 1})")
          .mtoon.value_or(MToon());
  EXPECT_FLOAT_EQ(brow.outline_width, 0.005F);
  EXPECT_EQ(brow.render_queue_offset, 500);
  const Material veil = read(R"("shader": "VRM/UnlitTransparentZWrite", "renderQueue": -1)");
  EXPECT_TRUE(veil.unlit && veil.blended);
  EXPECT_TRUE(veil.mtoon.value_or(MToon()).transparent_with_z_write);
  EXPECT_EQ(veil.mtoon.value_or(MToon()).render_queue_offset, 0);
}

TEST_F(Gltf, AnAnimationPointerMovesItsNode) {
  add<float>("SCALAR", 1, {0});
  add<float>("VEC3", 1, {1, 0, 0});
  const ModelFile file =
      open(R"("nodes": [{}, {"name": "b"}], "animations": [{"samplers": [{"input": 0, "output": 1}],
      "channels": [{"sampler": 0, "target": {"path": "pointer",
        "extensions": {"KHR_animation_pointer": {"pointer": "/nodes/1/translation"}}}}]}])");
  EXPECT_EQ(Posed(*file.model, file.clips.at(0)).position("b"), vec3(1, 0, 0));
}

TEST_F(Gltf, MinusOneMeansNone) {
  add_triangle();
  const ModelFile file =
      open(mesh_of(R"("attributes": {"POSITION": 0, "NORMAL": -1}, "material": -1,
                                         "targets": [{"POSITION": 0, "NORMAL": -1, "TANGENT": -1}])"));
  EXPECT_EQ(file.model->meshes.at(0).normals.at(0), vec3(0, 0, 1));
  EXPECT_EQ(file.model->meshes[0].morph_targets.at(0).positions[1], vec3(1, 0, 0));
  EXPECT_THAT(said, HasSubstr("attributes.NORMAL: warning: -1 is taken to mean none"));
}

TEST_F(Gltf, ANumberThatIsNotFiniteCostsOnlyItself) {
  add<float>("SCALAR", 3, {0, 1, 2});
  add<float>("VEC3", 3, {0, 0, 0, NAN, 0, 0, 2, 0, 0});
  add_triangle();
  const ModelFile file =
      open(mesh_of(R"("attributes": {"POSITION": 2}, "targets": [{"POSITION": 1}])") +
           R"(, "extras": {"cutoff": NaN, "far": -Infinity})" + animate("translation", "LINEAR"));
  EXPECT_THAT(file.model->meshes.at(0).morph_targets.at(0).positions.dense(),
              ElementsAre(vec3(0), vec3(0), vec3(2, 0, 0)));
  EXPECT_EQ(Posed(*file.model, file.clips.at(0), 1.0).pose[0].position, vec3(1, 0, 0));
  for (const char* warning : {"NaN", "offsets that are not finite", "keys that are not finite"}) {
    EXPECT_THAT(said, HasSubstr(warning));
  }
}

}  // namespace
}  // namespace flounce::testing
