#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include <array>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "assets/gltf/gltf_files.hpp"

namespace flounce::testing {
namespace {

using glm::vec3;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST_F(Gltf, CubicKeysFollowThePolynomialTheyWereTakenFrom) {
  // x = t³ at t = 1 and 3, with slopes 3t².
  add<float>("SCALAR", 2, {1, 3});
  add<float>("VEC3", 6, {9, 9, 9, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 9, 9, 9});
  const ModelFile file = or_fail(load_model(
      write(R"("nodes": [{}])" + animate("translation", "CUBICSPLINE")), {.model_scale = 0.5F}));
  for (const double time : {0.0, 1.0, 1.3, 2.0, 2.9, 3.0, 7.0}) {
    EXPECT_THAT(Posed(*file.model, file.clips.at(0), time).pose[0].position,
                is_near(vec3(0.5 * std::pow(std::clamp(time, 1.0, 3.0), 3), 0, 0), 1e-5F));
  }
  EXPECT_EQ(file.clips[0].duration, 3.0);
}

TEST_F(Gltf, StepKeysHoldUntilTheirTime) {
  add<float>("SCALAR", 2, {0, 0.1F});
  add<float>("VEC3", 2, {1, 1, 1, 2, 2, 2});
  const ModelFile file = or_fail(load_model(write(R"("nodes": [{}])" + animate("scale", "STEP"))));
  EXPECT_EQ(Posed(*file.model, file.clips.at(0), 0.099).pose[0].scale, vec3(1));
  EXPECT_EQ(Posed(*file.model, file.clips.at(0), 0.1).pose[0].scale, vec3(2));
}

TEST_F(Gltf, QuantisedRotationsTurnEvenlyTheShortWay) {
  add<float>("SCALAR", 2, {0, 1});
  add<std::int16_t>("VEC4", 2, {0, 0, 0, 32767, 0, 0, -23170, -23170},
                    R"("componentType": 5122, "normalized": true)");
  const ModelFile file =
      or_fail(load_model(write(R"("nodes": [{}])" + animate("rotation", "LINEAR"))));
  const float angle = glm::radians(90.0F / 4);
  EXPECT_THAT(Posed(*file.model, file.clips.at(0), 0.25).pose[0].rotation * vec3(1, 0, 0),
              is_near(vec3(std::cos(angle), std::sin(angle), 0), 1e-4F));
}

TEST_F(Gltf, RepeatedAndMissingNamesMapByIndex) {
  add<float>("SCALAR", 1, {0});
  add<float>("VEC3", 1, {0, 7, 0});
  const std::string nodes = R"("nodes": [{"name": "Tip"}, {"name": "Tip"},
      {"name": "Left", "children": [1]}, {"children": [0]}])";
  const ModelFile file = or_fail(load_model(write(nodes + animate("translation", "LINEAR"))));
  const Posed posed(*file.model, file.clips.at(0));
  EXPECT_EQ(posed.position("Left/Tip"), vec3(0));
  EXPECT_EQ(posed.position("nodes[3]/Tip"), vec3(0, 7, 0));

  const std::string reordered = R"("nodes": [{"name": "Tip"}, {"name": "Tip"},
      {"name": "nodes[3]", "children": [0]}, {"name": "Left", "children": [1]}])";
  const auto clips =
      or_fail(load_clips(write(reordered + animate("translation", "LINEAR")), *file.model));
  EXPECT_EQ(Posed(*file.model, clips.at(0)).position("nodes[3]/Tip"), vec3(0, 7, 0));
}

TEST_F(Gltf, MorphTracksPlayOnSparseAndEmptyTargets) {
  add<float>("SCALAR", 2, {0, 2});
  add<float>("SCALAR", 4, {0, 1, 1, 0});
  add_triangle();
  add<std::uint32_t>("SCALAR", 1, {2}, R"("componentType": 5125)");
  add<float>("VEC3", 1, {0, 0, 4});
  const ModelFile file = or_fail(load_model(write(
      R"("nodes": [{"mesh": 0}], "meshes": [{"name": "Face", "weights": [0.5, 0],
         "extras": {"targetNames": ["smile"]}, "primitives": [{"attributes": {"POSITION": 2},
         "targets": [{"POSITION": 5}, {"POSITION": 6}]}]}])" +
          animate("weights", "LINEAR"),
      R"(, {"type": "VEC3", "count": 3, "componentType": 5126, "sparse": {"count": 1,
            "indices": {"bufferView": 3, "componentType": 5125}, "values": {"bufferView": 4}}},
           {"type": "VEC3", "count": 3, "componentType": 5126})")));
  EXPECT_EQ(file.model->morphs.at(0).name, "smile");
  EXPECT_EQ(file.model->morphs.at(0).rest_weight, 0.5F);
  EXPECT_EQ(file.model->morphs.at(1).name, "Face[1]");
  const Posed posed(*file.model, file.clips.at(0), 0.5);
  EXPECT_THAT(posed.morphs, ElementsAre(0.25F, 0.75F));
  EXPECT_THAT(posed.vertices(), ElementsAre(vec3(0), vec3(1, 0, 0), vec3(0, 1, 1)));
}

TEST_F(Gltf, SkinsKeepByteWeightsBeyondTheFirstFour) {
  const std::string bytes = R"("componentType": 5121)";
  const std::string shares = bytes + R"(, "normalized": true)";
  add_triangle();
  add<std::uint8_t>("VEC4", 3, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, bytes);
  add<std::uint8_t>("VEC4", 3, {255, 0, 0, 0, 204, 0, 0, 0, 0, 0, 0, 0}, shares);
  add<std::uint8_t>("VEC4", 3, {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, bytes);
  add<std::uint8_t>("VEC4", 3, {0, 0, 0, 0, 51, 0, 0, 0, 255, 0, 0, 0}, shares);
  const ModelFile file = or_fail(load_model(write(R"("skins": [{"joints": [1, 2]}],
      "nodes": [{"mesh": 0, "skin": 0, "translation": [9, 9, 9]}, {"name": "Same"},
                {"name": "Same", "translation": [0, 0, 5]}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2,
                                                 "JOINTS_1": 3, "WEIGHTS_1": 4}}]}])")));
  EXPECT_THAT(Posed(*file.model).vertices(),
              ElementsAre(vec3(0), is_near(vec3(1, 0, 1), 1e-6F), vec3(0, 1, 5)));
}

TEST_F(Gltf, PrimitivesKeepTheMeshNameAndTheirMaterials) {
  add_triangle();
  add<float>("VEC2", 3, {0, 0.25F, 1, 0, 0, 1});
  const ModelFile file = or_fail(load_model(write(R"(
      "nodes": [{"mesh": 0, "matrix": [-2,0,0,0, 0,1,0,0, 0,0,1,0, 0,3,0,1]}],
      "images": [{"uri": "lost\\fur.png"}], "textures": [{"source": 0}],
      "materials": [{"name": "Fur", "alphaMode": "MASK", "doubleSided": true,
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 1], "baseColorTexture": {"index": 0}}}],
      "meshes": [{"name": "Body", "primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 0}},
        {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}])")));
  const Model& model = *file.model;
  ASSERT_EQ(model.meshes.size(), 2U);
  EXPECT_EQ(model.meshes[0].name + model.meshes[1].name, "BodyBody");
  EXPECT_EQ(model.meshes[0].material, no_index);
  EXPECT_EQ(model.meshes[0].colors.at(1), glm::vec4(1, 0, 0, 1));
  EXPECT_EQ(model.meshes[0].normals.at(0), vec3(0, 0, 1));
  EXPECT_EQ(model.meshes[1].uvs.at(0), glm::vec2(0, 0.25F));
  EXPECT_EQ(Posed(model).vertices().at(1), vec3(-2, 3, 0));
  const Material& fur = model.materials.at(model.meshes[1].material);
  EXPECT_EQ(fur.name, "Fur");
  EXPECT_EQ(fur.base_color, glm::vec4(1, 0.5F, 0, 1));
  EXPECT_EQ(fur.alpha_cutoff, 0.5F);
  EXPECT_TRUE(fur.double_sided);
  EXPECT_EQ(model.textures.at(fur.base_color_texture).file, folder.path() / "データ/lost/fur.png");
}

TEST_F(Gltf, DamageIsNamed) {
  add<float>("VEC3", 4'000, {0, 0, 0});
  const std::string mesh = R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": )";
  EXPECT_THAT(error_of(mesh + R"({"POSITION": 0}}]}])"), HasSubstr("4000 elements"));
  EXPECT_THAT(error_of(mesh + R"({"POSITION": 1}}]}])",
                       R"(, {"type": "VEC3", "count": 4000000000, "componentType": 5126})"),
              HasSubstr("too many for this file"));
  EXPECT_THAT(error_of(R"("nodes": [{"children": [4]}])"), HasSubstr("nodes[4], which does not"));
  EXPECT_THAT(error_of(R"("nodes": [{"children": [0]}])"), HasSubstr("its own ancestor"));
  EXPECT_THAT(error_of(R"("nodes": [{"scale": "big"}])"), HasSubstr("not valid glTF"));
  EXPECT_THAT(error_of(R"("nodes": oops)"), HasSubstr("GLTF:2: bad JSON"));
  EXPECT_THAT(error_of(R"("extras": )" + std::string(70, '[')), HasSubstr("limit of 64 levels"));
}

TEST_F(Gltf, AnIntegerMayHaveAFractionOnlyIfItIsZero) {
  add_triangle();
  const ModelFile file = or_fail(load_model(write(R"("nodes": [{"mesh": 0.0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0.0}, "material": 0.0}]}],
    "images": [{"uri": "skin.png"}], "textures": [{"source": 0.0}],
    "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1.0, 0.5, 0.0, 1.0],
                                            "baseColorTexture": {"index": 0.0}}}])")));
  EXPECT_EQ(file.model->materials.at(0).base_color, glm::vec4(1.0F, 0.5F, 0.0F, 1.0F));
  EXPECT_THAT(error_of(R"("nodes": [{"children": [1.5]}, {}])"), HasSubstr("a whole number"));
  EXPECT_THAT(error_of(R"("nodes": [{"children": ["1"]}, {}])"), HasSubstr("a whole number"));
}

TEST_F(Gltf, ACountOrACodeThatFitsNoIntegerIsNamedWithItsPlace) {
  add_triangle();
  const auto mesh = [](const std::string& more) {
    return R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 1})" +
           more + "}]}]";
  };
  const std::string accessor = R"(, {"bufferView": 0, "type": "VEC3", "count": 3, )";
  EXPECT_THAT(
      error_of(mesh(""), accessor + R"("componentType": 1e19})"),
      HasSubstr(R"(meshes[0].primitives[0]: accessors[1]: "componentType" must be a whole)"));
  EXPECT_THAT(error_of(mesh(""), accessor + R"("componentType": 5126, "byteOffset": -0.5})"),
              HasSubstr(R"("byteOffset" must be a whole number from 0, not -0.5)"));
  EXPECT_THAT(error_of(mesh(R"(, "mode": 3e38)"), accessor + R"("componentType": 5126})"),
              HasSubstr(R"(meshes[0].primitives[0]: "mode" must be)"));
}

TEST_F(Gltf, ASmallFileCannotAskForEndlessMemory) {
  add_triangle();
  const auto many = [](const std::string& item, int count) {
    std::string list = "[" + item;
    while (--count > 0) {
      list += "," + item;
    }
    return list + "]";
  };
  EXPECT_THAT(
      error_of(R"("nodes": )" + many(R"({"mesh": 0})", 2000) +
               R"(, "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "targets": )" +
               many("{}", 2000) + "}]}]"),
      HasSubstr("the vertices and keys so far are too many for this file"));
  EXPECT_THAT(
      error_of(R"("nodes": [{}], "animations": [{"samplers": [{"input": 1, "output": 2}],
                          "channels": )" +
                   many(R"({"sampler": 0, "target": {"node": 0, "path": "scale"}})", 1000) + "}]",
               R"(, {"type": "SCALAR", "count": 99999, "componentType": 5126},
                            {"type": "VEC3", "count": 99999, "componentType": 5126})"),
      HasSubstr("animations[0]: the vertices and keys so far are too many"));
  folder.write("big.bin", std::string(1U << 20U, ' '));
  const auto repeats = folder.write(
      "a.gltf", R"({"asset": {}, "buffers": )" + many(R"({"uri": "big.bin"})", 9999) + "}");
  EXPECT_THAT(to_string(load_model(repeats).diagnostics), HasSubstr("repeat the same data"));
}

TEST_F(Gltf, StripsAndFansKeepTheirWinding) {
  add<float>("VEC3", 4, {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
  add<std::uint8_t>("SCALAR", 4, {0, 1, 3, 2}, R"("componentType": 5121)");
  const ModelFile file = or_fail(load_model(write(R"("nodes": [{"mesh": 0}], "meshes": [{
      "primitives": [{"mode": 5, "attributes": {"POSITION": 0}},
                     {"mode": 6, "attributes": {"POSITION": 0}, "indices": 1}]}])")));
  using Corners = glm::uvec3;
  EXPECT_THAT(file.model->meshes.at(0).triangles, ElementsAre(Corners(0, 1, 2), Corners(2, 1, 3)));
  EXPECT_THAT(file.model->meshes.at(1).triangles, ElementsAre(Corners(0, 1, 3), Corners(0, 3, 2)));
}

TEST_F(Gltf, AnUnknownAnimationPathGivesAWarning) {
  add<float>("SCALAR", 1, {0});
  add<float>("VEC3", 1, {0, 7, 0});
  const Result<ModelFile> file = load_model(write(R"("nodes": [{}])" + animate("scael", "STEP")));
  ASSERT_TRUE(file);
  EXPECT_THAT(
      to_string(file.diagnostics),
      HasSubstr(R"(animations[0].channels[0].target.path: warning: the path "scael" is not )"
                R"(known, so it is not played; did you mean "scale"?)"));
}

// One triangle, whose texture coordinates are normalised integers, and whose vertices have a joint
// in each of two sets.
TEST_F(Gltf, DracoGivesQuantisedAttributesAndEverySetOfWeights) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const auto add_attribute = [&](auto kind, draco::DataType type, const auto& values) {
    const std::size_t width = values.size() / 3;
    const int id = builder.AddAttribute(kind, static_cast<std::int8_t>(width), type);
    builder.SetAttributeValuesForFace(id, draco::FaceIndex(0), values.data(), &values[width],
                                      &values[2 * width]);
  };
  using Kind = draco::GeometryAttribute;
  add_attribute(Kind::POSITION, draco::DT_FLOAT32, std::array<float, 9>{0, 0, 0, 1, 0, 0, 0, 1, 0});
  add_attribute(Kind::TEX_COORD, draco::DT_UINT8, std::array<std::uint8_t, 6>{0, 0, 255, 0, 0, 51});
  for (const auto& [joint, weight] : {std::pair<std::uint8_t, float>(0, 0.75F), {1, 0.25F}}) {
    add_attribute(Kind::GENERIC, draco::DT_UINT8,
                  std::array<std::uint8_t, 12>{joint, 0, 0, 0, joint, 0, 0, 0, joint});
    add_attribute(Kind::GENERIC, draco::DT_FLOAT32,
                  std::array<float, 12>{weight, 0, 0, 0, weight, 0, 0, 0, weight});
  }
  draco::EncoderBuffer packed;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());

  const std::string attributes = R"("attributes": {"POSITION": 0, "TEXCOORD_0": 1, "JOINTS_0": 2,
      "WEIGHTS_0": 3, "JOINTS_1": 4, "WEIGHTS_1": 5})";
  const std::string set = R"({"type": "VEC4", "count": 3, "componentType": 5121},
      {"type": "VEC4", "count": 3, "componentType": 5126})";
  const auto load = [&](std::size_t size) {
    folder.write("packed.bin", std::string_view(packed.data(), size));
    return load_model(folder.write(
        "packed.gltf", R"({"asset": {"version": "2.0"},
        "nodes": [{"mesh": 0, "skin": 0}, {}, {}], "skins": [{"joints": [1, 2]}],
        "buffers": [{"uri": "packed.bin"}], "bufferViews": [{"buffer": 0, "byteLength": )" +
                           std::to_string(size) + R"(}], "accessors": [
        {"type": "VEC3", "count": 3, "componentType": 5126},
        {"type": "VEC2", "count": 3, "componentType": 5121, "normalized": true},)" +
                           set + "," + set + R"(], "meshes": [{"primitives": [{)" + attributes +
                           R"(, "extensions": {"KHR_draco_mesh_compression": {"bufferView": 0, )" +
                           attributes + "}}}]}]}"));
  };
  const ModelFile file = or_fail(load(packed.size()));
  const Mesh& mesh = file.model->meshes.at(0);
  ASSERT_EQ(mesh.positions.size(), 3U);
  EXPECT_EQ(mesh.triangles.size(), 1U);
  for (std::size_t vertex = 0; vertex < 3; ++vertex) {
    EXPECT_EQ(mesh.uvs.at(vertex), glm::vec2(mesh.positions[vertex]) * glm::vec2(1.0F, 0.2F));
    ASSERT_EQ(mesh.influences_of(vertex).size(), 2U);
    EXPECT_EQ(mesh.influences_of(vertex)[1].skin_bone, 1U);
    EXPECT_EQ(mesh.influences_of(vertex)[1].weight, 0.25F);
  }
  EXPECT_THAT(to_string(load(packed.size() / 2).diagnostics),
              HasSubstr("primitives[0]: its Draco data is damaged"));
}

TEST_F(Gltf, BracketsInTextAreNotNesting) {
  const std::string name = std::string(70, '[');
  const ModelFile file = or_fail(load_model(write(R"("nodes": [{"name": "\")" + name + "\"}]")));
  EXPECT_EQ(file.model->bones.at(0).name, '"' + name);
}

TEST_F(Gltf, AChainMayReachTheBoneLimitAndNoFurther) {
  std::string nodes = R"("nodes": [)";
  for (int child = 1; child < 65'535; ++child) {
    nodes += R"({"children": [)" + std::to_string(child) + "]},";
  }
  EXPECT_EQ(or_fail(load_model(write(nodes + "{}]"))).model->bones.size(), 65'535U);
  EXPECT_THAT(error_of(nodes + "{}, {}]"), HasSubstr("the limit is 65535"));
}

}  // namespace
}  // namespace flounce::testing
