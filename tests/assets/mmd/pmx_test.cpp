#include "base/math.hpp"
#include "flounce/blueprint.hpp"
#include "mmd_files.hpp"

namespace flounce::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

/// Something of every kind.
pmx::Document full_pmx() {
  pmx::Document file = pendulum_pmx();
  const pmx::Document triangle = triangle_pmx();
  file.format = "PMX 2.1";
  file.vertices = triangle.vertices;
  file.corners = triangle.corners;
  file.materials = triangle.materials;
  file.textures = {"skin.png"};
  file.bones.push_back({.name = "goal",
                        .inheritance = Inheritance{.source = 0, .rotation_share = 1},
                        .ik = IkChain{.end = 2, .links = {{1, AngleBounds{}}}}});
  file.morphs = {{.name = "vertex", .vertices = {{1, {0, 1, 0}}}},
                 {.name = "bone", .bones = {{1, {0, 1, 0}}}},
                 {.name = "group", .members = {{0, 0.5F}}},
                 {.name = "material"},
                 {.name = "kick", .pushes_bodies = true}};
  file.soft_bodies = {"veil"};
  return file;
}

TEST(Pmx, IsRightHandedAndInMetresInEveryLayout) {
  for (const PmxLayout& layout : {PmxLayout{true, 1, 0}, {false, 2, 1}, {true, 4, 4}}) {
    const ModelFile file = or_fail(load_pmx(triangle_pmx(), layout));
    const Posed posed(*file.model);
    EXPECT_EQ(file.format, "PMX 2.0");
    EXPECT_EQ(file.embedded_physics, "");
    EXPECT_THAT(posed.position("先"), is_near(glm::vec3(0, 0.48, -0.16), 1e-6));
    const std::vector<glm::vec3> points = posed.vertices();
    EXPECT_THAT(points.at(2), is_near(glm::vec3(0.4, 0, -0.08), 1e-6));
    const Mesh& mesh = file.model->meshes.at(0);
    const glm::uvec3 face = mesh.triangles.at(0);
    EXPECT_GT(glm::cross(points[face.y] - points[face.x], points[face.z] - points[face.x]).z, 0);
    EXPECT_EQ(mesh.normals[0], glm::vec3(0, 0, 1));
    EXPECT_EQ(mesh.uvs[0], glm::vec2(0.25, 0.75));
    EXPECT_EQ(mesh.name, "肌");
  }
}

TEST(Pmx, AVertexIndexOfOneByteIsUnsigned) {
  pmx::Document file = triangle_pmx();
  file.vertices.resize(256, file.vertices[2]);
  file.corners[2] = 255;
  EXPECT_EQ(or_fail(load_pmx(file, {.index_bytes = 1})).model->meshes.size(), 1U);
}

TEST(Pmx, EveryKindOfWeightMovesItsVertex) {
  pmx::Document file = triangle_pmx();
  file.vertices[0].bones = {1, 0, 1, no_index};
  file.vertices[0].weights = {0.25F, 0.5F, 0.25F, 0.0F};
  const std::array tip_shares{1.0F, 0.25F, 0.5F, 0.25F, 0.5F};
  for (int kind = 0; kind < 5; ++kind) {
    const ModelFile loaded = or_fail(load_pmx(file, {.weight_kind = kind}));
    const Clip lift{.bones = {{1, {.times = {0}, .values = {{0, 1.4F, 0}}}}}};
    EXPECT_NEAR(Posed(*loaded.model, lift).vertices()[0].y, tip_shares.at(kind), 1e-6) << kind;
  }
}

TEST(Pmx, AParentMayComeAfterItsChild) {
  pmx::Document file = triangle_pmx();
  file.bones = {{"child", {1, 2, 3}, 1}, {"parent", {1, 0, 0}}};
  const ModelFile loaded = or_fail(load_pmx(file));
  EXPECT_EQ(loaded.model->bones.at(1).name, "child");
  EXPECT_THAT(Posed(*loaded.model).position("child"),
              is_near(glm::vec3(1, 2, -3) * mmd_unit, 1e-6));
  EXPECT_EQ(loaded.model->meshes.at(0).skin.at(0).bone, 0U);
}

TEST(Pmx, MorphsAndTheirGroupsReachEveryMeshOfAVertex) {
  pmx::Document file = triangle_pmx();
  file.corners = {0, 1, 2, 1, 0, 2};
  file.materials.push_back({.name = "back", .corner_count = 3});
  file.morphs = {{.name = "both", .members = {{1, 0.5F}, {2, 2.0F}}},
                 {.name = "out", .vertices = {{1, {0, 0, 4}}}},
                 {.name = "up", .vertices = {{1, {0, 1, 0}}}}};
  const ModelFile loaded = or_fail(load_pmx(file));
  Posed posed(*loaded.model);
  posed.morphs = {1, 0, 1};
  const glm::vec3 moved = glm::vec3(0, 5 + 2 + 1, -1 - 2) * mmd_unit;
  EXPECT_THAT(posed.vertices(0)[1], is_near(moved, 1e-6));
  EXPECT_THAT(posed.vertices(1)[0], is_near(moved, 1e-6));
}

TEST(Pmx, TexturesAreFoundAsWindowsWouldFindThem) {
  ScratchFolder folder;
  std::filesystem::create_directory(folder.path() / "Tex");
  const auto nested = folder.write("Tex/髪.PNG", "image");
  const auto moved = folder.write("eye.bmp", "image");
  pmx::Document file = triangle_pmx();
  file.textures = {"toon.bmp", R"(tex\髪.png)", R"(C:\Users\artist\Eye.bmp)", "gone.png"};
  file.materials = {
      {"hair", {{.diffuse = {0, 1, 1, 0.5F}, .ambient = {0.5F, 1, 1}}}, true, true, 1, 3},
      {.name = "eye", .texture = 2},
      {.name = "skin", .texture = 3}};
  const Result<ModelFile> loaded = load_model(folder.write("MODEL.PMX", pmx_bytes(file)));
  ASSERT_THAT(to_string(loaded.diagnostics), ::testing::EndsWith("plain: \"gone.png\"\n"));
  const Model& model = *loaded->model;
  EXPECT_EQ(model.textures.at(model.materials[0].base_color_texture).file, nested);
  EXPECT_EQ(model.textures.at(model.materials[1].base_color_texture).file, moved);
  EXPECT_NEAR(model.materials[0].base_color.r, std::pow(0.555 / 1.055, 2.4), 1e-4);
  EXPECT_EQ(model.materials[0].base_color.a, 0.5F);
  EXPECT_TRUE(model.materials[0].double_sided);
  EXPECT_FALSE(model.materials[1].double_sided);
}

TEST(Pmx, ABadIndexCostsOnlyItsPart) {
  const auto warnings_after = [](const auto& spoil) {
    pmx::Document file = full_pmx();
    spoil(file);
    const Result<ModelFile> loaded = load_pmx(file);
    EXPECT_TRUE(loaded);
    EXPECT_EQ(loaded.diagnostics.size(), 1U) << to_string(loaded.diagnostics);
    return to_string(loaded.diagnostics);
  };
  EXPECT_THAT(warnings_after([](auto& file) { file.corners[1] = 3; }),
              AllOf(HasSubstr("materials[0]"), HasSubstr("has faces on vertices that do not")));
  EXPECT_THAT(warnings_after([](auto& file) { file.vertices[1].bones[0] = 4; }),
              HasSubstr("weights on bones that do not exist"));
  EXPECT_THAT(warnings_after([](auto& file) { file.materials[0].texture = 1; }),
              HasSubstr("names a texture"));
  EXPECT_THAT(warnings_after([](auto& file) { file.bones[3].parent = 4; }),
              HasSubstr("bones[3]: warning: \"goal\" has a parent"));
  EXPECT_THAT(warnings_after([](auto& file) { file.bones[3].parent = 3; }),
              HasSubstr("becomes a root"));
  EXPECT_THAT(warnings_after([](auto& file) { file.bones[3].inheritance = {0, 9, 1.0F}; }),
              HasSubstr("inherits nothing"));
  EXPECT_THAT(warnings_after([](auto& file) { file.bones[3].ik = IkChain{.end = 9}; }),
              HasSubstr("the IK is left out"));
  EXPECT_THAT(warnings_after([](auto& file) { file.bones[3].ik = {0, 2, 1, 1.0F, {{9}}}; }),
              HasSubstr("the link is left out"));
  EXPECT_THAT(warnings_after([](auto& file) { file.morphs[3].vertices = {{3}}; }),
              HasSubstr("moves a vertex that does not exist"));
  EXPECT_THAT(warnings_after([](auto& file) { file.morphs[1].bones = {{4}}; }),
              HasSubstr("moves a bone that does not exist"));
  EXPECT_THAT(warnings_after([](auto& file) { file.morphs[2].members = {{2}}; }),
              HasSubstr("or another group"));
}

TEST(Pmx, CutAtAnyLengthItIsRefusedWithThePlace) {
  const std::string whole = pmx_bytes(full_pmx());
  pmx::Document hard = full_pmx();
  hard.soft_bodies.clear();
  const std::size_t before_soft_bodies = pmx_bytes(hard).size() - 4;  // Some 2.1 files end there.
  ScratchFolder folder;
  for (std::size_t size = 1; size <= whole.size(); ++size) {
    const Result<ModelFile> loaded = load_model(folder.write("cut.pmx", whole.substr(0, size)));
    if (size == whole.size() || size == before_soft_bodies) {
      ASSERT_TRUE(loaded) << to_string(loaded.diagnostics);
    } else {
      ASSERT_FALSE(loaded) << size;
      ASSERT_THAT(loaded.diagnostics[0].message,
                  AllOf(HasSubstr("at byte"), HasSubstr("cut short")));
    }
  }
}

TEST(Pmx, WhatDoesNotAddUpIsRefused) {
  ScratchFolder folder;
  const auto error_with = [&](std::size_t offset, const std::string& patch) {
    const std::string bytes = pmx_bytes(triangle_pmx()).replace(offset, patch.size(), patch);
    return to_string(load_model(folder.write("bad.pmx", bytes)).diagnostics);
  };
  constexpr std::size_t vertex_count = 17 + 4 * 4 + 2 * (5 + 9);
  EXPECT_THAT(error_with(0, "Pmm"), HasSubstr("not a PMX file"));
  EXPECT_THAT(error_with(6, "\x40"), HasSubstr("the version is 3"));
  EXPECT_THAT(error_with(11, "\x03"), HasSubstr("1, 2 or 4 bytes, not 3"));
  EXPECT_THAT(error_with(vertex_count, "\xFF\xFF\xFF\x7F"),
              HasSubstr("claims 2147483647 vertices"));
  EXPECT_THAT(error_with(vertex_count + 6, "\xC0\x7F"), HasSubstr("position is not finite"));
  EXPECT_THAT(error_with(vertex_count + 36, "\x05"),
              HasSubstr("vertices[0], at byte 98: there is no kind of weight 5"));
  pmx::Document file = triangle_pmx();
  file.materials[0].corner_count = 6;
  EXPECT_THAT(to_string(load_pmx(file).diagnostics), HasSubstr("claims 6 face corners"));
}

TEST(Pmx, WithAnyByteSpoiledItIsRefusedOrGivesARigThatCompiles) {
  const std::string whole = pmx_bytes(full_pmx());
  ScratchFolder folder;
  for (std::size_t offset = 0; offset < whole.size(); ++offset) {
    for (const char spoiled : {'\x7F', '\xFF'}) {
      std::string bytes = whole;
      bytes[offset] = spoiled;
      if (const Result<ModelFile> file = load_model(folder.write("spoiled.pmx", bytes))) {
        const Result<Blueprint> blueprint = compile(file->embedded_rig, file->model);
        ASSERT_TRUE(blueprint) << offset << ": " << to_string(blueprint.diagnostics);
      } else {
        ASSERT_THAT(file.diagnostics[0].message, ::testing::Not(HasSubstr("memory"))) << offset;
      }
    }
  }
}

TEST(Pmx, PhysicsThatARigLacksIsNamed) {
  EXPECT_THAT(to_string(or_fail(load_pmx(full_pmx())).import_warnings),
              AllOf(HasSubstr("\"veil\" is a soft body"), HasSubstr("\"kick\" is an impulse")));
}

TEST(Pmx, IkThatWouldNeverFinishAFrameIsRefused) {
  pmx::Document file = pendulum_pmx();
  file.bones.push_back(
      {.name = "goal",
       .ik = IkChain{.end = 2, .iterations = 256, .links = std::vector<IkLink>(70'000, {1})}});
  EXPECT_THAT(to_string(load_pmx(file).diagnostics), HasSubstr("bones in each frame"));
}

}  // namespace
}  // namespace flounce::testing
