// Cloth that is cut from a model's mesh, and mistakes in a rig's cloths.
#include "cloth/sheet.hpp"
#include "flounce/rig_file.hpp"

namespace flounce::testing {
namespace {

using ::testing::HasSubstr;

/// Half of a flared skirt below the neck, of 7 × 5 vertices. The hand has a share of its hem.
Mesh skirt_half(float from, Index material) {
  Mesh mesh{.name = "Skirt", .node = 0, .material = material, .influences_per_vertex = 2};
  mesh.skin = {{1, to_matrix({{0.0F, -1.5F, 0.0F}})}, {2, to_matrix({{-0.5F, -1.5F, 0.0F}})}};
  for (Index vertex = 0; vertex < 35; ++vertex) {
    const auto [row, column] = std::div(static_cast<int>(vertex), 7);
    const float down = static_cast<float>(row) / 4.0F;
    const float angle = from + pi * static_cast<float>(column) / 6.0F;
    const glm::vec3 out(std::sin(angle), 0.0F, std::cos(angle));
    mesh.positions.push_back(out * (0.15F + 0.25F * down) +
                             glm::vec3(0.0F, 1.5F - 0.5F * down, 0.0F));
    mesh.normals.push_back(out);
    mesh.uvs.emplace_back(column, row);
    mesh.influences.insert(mesh.influences.end(), {{0, 1.0F - down / 2.0F}, {1, down / 2.0F}});
    if (row > 0 && column > 0) {
      mesh.triangles.insert(mesh.triangles.end(),
                            {{vertex, vertex - 7, vertex - 8}, {vertex, vertex - 8, vertex - 1}});
    }
  }
  return mesh;
}

Model skirt_model() {
  Model model = hanger_model();
  model.materials = {{"front"}, {"back"}};
  model.meshes = {skirt_half(0.0F, 0), skirt_half(pi, 1)};
  return model;
}

Cloth skirt_cloth() { return {.name = "skirt", .mesh = "Skirt", .pins = {{.above = 1.49F}}}; }

TEST(MeshCloth, KeepsItsCurvedShapeWithNoGravity) {
  for (const int halvings : {0, 2}) {
    Cloth cloth = skirt_cloth();
    cloth.subdivide = halvings;
    cloth.bend_stiffness = 100.0F;
    Sheet sheet(cloth, {}, {.gravity = glm::vec3(0.0F)}, skirt_model());
    EXPECT_LT(sheet.stirring(2.0), 1e-5) << halvings;
  }
}

TEST(MeshCloth, FallsIntoFoldsWithItsSeamsShut) {
  Cloth cloth = skirt_cloth();
  cloth.subdivide = 1;
  Sheet sheet(cloth, {}, {}, skirt_model());
  const std::vector<ClothPiece>& pieces = sheet.mesh().pieces;
  ASSERT_EQ(pieces.size(), 2U);
  EXPECT_EQ(pieces[1].vertex_count, 13U * 9U);
  EXPECT_EQ(pieces[1].triangles.size(), 4U * 48U);
  EXPECT_EQ(sheet.mesh().pinned.size(), 2U * 13U);
  EXPECT_EQ(sheet.mesh().uvs[35], glm::vec2(1.0F, 0.5F));
  sheet.animate = [](Player& self) { self.root = zigzag(std::min(self.time, 2.0)); };
  sheet.play(11.0);  // Its swing dies away about threefold a second, from 0.1 m at 4 s.
  const auto [positions, normals] = sheet.character.cloth_vertices(0);
  EXPECT_GT(sheet.sag(), 0.02);
  EXPECT_EQ(positions[34], positions[pieces[1].first_vertex + 28]);
  EXPECT_EQ(normals[34], normals[pieces[1].first_vertex + 28]);
  EXPECT_LT(sheet.stirring(1.0), 5e-4);
}

TEST(MeshCloth, NormalsFaceAsModelledOnBothSidesOfADoubledMesh) {
  Model model = skirt_model();
  model.meshes[1] = model.meshes[0];
  for (glm::uvec3& triangle : model.meshes[1].triangles) {
    std::swap(triangle.x, triangle.y);
  }
  for (glm::vec3& normal : model.meshes[1].normals) {
    normal = -normal;
  }
  const Sheet sheet(skirt_cloth(), {}, {}, model);
  const std::span<const glm::vec3> normals = sheet.character.cloth_vertices(0).normals;
  EXPECT_LT(glm::distance(normals[17], glm::normalize(glm::vec3(2.0F, 1.0F, 0.0F))), 0.1F);
  EXPECT_EQ(normals[35 + 17], -normals[17]);
  EXPECT_LT(glm::distance(Sheet(square(3, {})).character.cloth_vertices(0).normals[4],
                          {0.0F, 0.0F, 1.0F}),
            1e-4F);
}

TEST(MeshCloth, PinsFollowSkinningAndAMaterialChoosesThePrimitives) {
  Cloth cloth = skirt_cloth();
  cloth.material = "back";
  cloth.pins = {{.bone = "Hand", .min_weight = 0.5F}, {.position = glm::vec3(0.0F, 1.5F, -0.15F)}};
  Sheet sheet(cloth, {}, {}, skirt_model());
  EXPECT_EQ(sheet.mesh().pieces.at(0).mesh, 1U);
  EXPECT_EQ(sheet.mesh().pinned, (std::vector<Index>{0, 28, 29, 30, 31, 32, 33, 34}));
  sheet.animate = [](Player& self) {
    self.pose[2].position.y = static_cast<float>(1.5 + 0.2 * self.time);
  };
  sheet.play(1.0, 90.0);
  EXPECT_NEAR(sheet.in_model()[30].y, 1.1, 1e-6);
}

TEST(MeshCloth, AMaximumDistanceOfZeroFollowsMorphs) {
  Model model = skirt_model();
  model.morphs = {{"Lift"}};
  model.meshes.pop_back();
  model.meshes[0].morph_targets = {{0, std::vector(35, glm::vec3(0.0F, 0.1F, 0.0F))}};
  Cloth cloth = skirt_cloth();
  cloth.max_distance = Profile{0.0F};
  Sheet sheet(cloth, {}, {}, model);
  const std::array weights{0.5F};
  for (int frame = 0; frame < 10; ++frame) {
    sheet.character.update({.morph_weights = std::span(weights).first(frame > 3 ? 1 : 0)},
                           1.0 / 60.0);
  }
  EXPECT_NEAR(sheet.in_model()[30].y, 1.05, 1e-5);
}

TEST(MeshCloth, AVertexOnASliverGoesWithItsNeighbours) {
  Model model = skirt_model();
  Mesh& mesh = model.meshes[0];
  mesh.positions.push_back((mesh.positions[30] + mesh.positions[31]) / 2.0F);
  mesh.normals.push_back(mesh.normals[30]);
  mesh.uvs.emplace_back(0.0F);
  mesh.influences.insert(mesh.influences.end(), {{0, 1.0F}, {1, 0.0F}});
  mesh.triangles.emplace_back(30, 35, 31);
  Sheet sheet(skirt_cloth(), {}, {.gravity = {10.0F, 0.0F, 0.0F}}, model);
  sheet.play(1.0);
  EXPECT_GT(glm::distance(sheet.in_model()[35], glm::dvec3(mesh.positions[35])), 0.05);
  EXPECT_LT(glm::distance(sheet.in_model()[35], sheet.in_model()[30]), 0.25);
}

TEST(MeshCloth, AGreatFanHangsFromItsHub) {
  constexpr Index spokes = 300;
  Mesh disc{.name = "Skirt", .node = 0, .positions = {{0.0F, 1.5F, 0.0F}}, .skin = {{}}};
  for (Index spoke = 0; spoke < spokes; ++spoke) {
    const float angle = 2.0F * pi * static_cast<float>(spoke) / spokes;
    disc.positions.emplace_back(std::sin(angle), 1.48F, std::cos(angle));
    disc.triangles.emplace_back(0, spoke + 1, (spoke + 1) % spokes + 1);
  }
  disc.normals.assign(spokes + 1, {0.0F, 1.0F, 0.0F});
  disc.influences.assign(spokes + 1, {0, 1.0F});
  Model model = hanger_model();
  model.meshes = {disc};
  Sheet sheet(skirt_cloth(), {}, {}, model);
  sheet.play(2.0);
  EXPECT_LT(sheet.middle().y, 1.2);
  for (Index rim = 1; rim <= spokes; ++rim) {
    EXPECT_NEAR(glm::distance(sheet.in_model()[rim], sheet.in_model()[0]), 1.0, 0.1);
  }
}

// Its two ends touch but are skinned apart, so a free vertex lies just where its pin does.
TEST(MeshCloth, AClosedBandFallsOpenAndHangsItsLength) {
  constexpr Index sides = 12;
  constexpr float radius = 0.1F;
  Mesh band{.name = "Skirt", .node = 0};
  band.skin = {{1, to_matrix({{0.0F, -1.5F, 0.0F}})}, {0}};
  for (Index vertex = 0; vertex < 2 * (sides + 1); ++vertex) {
    const Index side = vertex / 2;
    const float angle = 2.0F * pi * static_cast<float>(side % sides) / sides;
    const glm::vec3 out(0.0F, std::cos(angle), std::sin(angle));
    band.positions.push_back(out * radius + glm::vec3(vertex % 2 == 0 ? 0.0F : 0.05F, 1.4F, 0.0F));
    band.normals.push_back(out);
    band.influences.push_back({side == 0 ? 0U : 1U, 1.0F});
    if (side > 0 && vertex % 2 == 1) {
      band.triangles.insert(band.triangles.end(),
                            {{vertex, vertex - 2, vertex - 3}, {vertex, vertex - 3, vertex - 1}});
    }
  }
  Model model = hanger_model();
  model.meshes = {band};
  Sheet sheet(
      {.name = "band", .mesh = "Skirt", .pins = {{.bone = "Neck"}}, .bend_stiffness = 1e-4F}, {},
      {}, model);
  sheet.play(4.0);
  EXPECT_NEAR(sheet.sag(), 2.0 * sides * radius * std::sin(pi / sides), 0.01);
  EXPECT_NEAR(glm::distance(sheet.in_model()[2 * sides], sheet.in_model().back()), 0.05, 0.001);
}

std::string mistakes_in(const std::string& cloths) {
  const Result<RigFile> file = parse_rig(R"({"version": 1, "cloths": [)" + cloths + "]}");
  return to_string(file.diagnostics.has_errors()
                       ? file.diagnostics
                       : compile(file->rig, std::make_shared<Model>(skirt_model())).diagnostics);
}

TEST(ClothFile, NamesEachMistake) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("mesh": "Skrit")", R"(cloths[0].mesh: no mesh "Skrit"; did you mean "Skirt"?)"},
      {R"("mesh": "Skirt", "grid": {})", "not both"},
      {R"("mesh": "Skirt", "pins": ["top"])", "cloths[0].pins[0]: only a grid has sides"},
      {R"("mesh": "Skirt", "rods": ["top"])", "only a grid has rods"},
      {R"("mesh": "Skirt", "pins": [{"above": 2}])",
       "pins[0]: pins no vertex; the nearest is at [0, 1.5, 0.15]"},
      {R"("mesh": "Skirt", "pins": [{"bone": "Hand", "minWeight": 0.9}])", "on the bone is 0.5"},
      {R"("mesh": "Skirt"}, {"name": "b", "material": "back")", R"(is already the cloth "a")"},
      {R"("grid": {"bone": "Nek"}, "pins": [{"bone": "Hnad"}])", R"(pins[0].bone: no bone "Hnad")"},
      {R"("grid": {}, "pins": ["topleft"])", R"(did you mean "topLeft"?)"},
      {R"("grid": {}, "pins": [{"above": 1, "bone": "Hand"}])", "just one of"},
      {R"("grid": {}, "rods": ["topLeft"])", R"(rods[0]: expected "top", "bottom")"},
      {R"("grid": {}, "colliders": ["arm"])", R"(no body or group "arm")"},
      {R"("grid": {"resolution": [2.5, 3]})", "whole number"},
      {R"("grid": {"resolution": [1, 3]})", "1 is out of range"},
      {R"("grid": {"resolution": 1000000})", "the limit is 1000000"},
      {R"("grid": {"resolution": 900}}, {"name": "b", "grid": {"resolution": 900})",
       "the limit is 1000000"},
  };
  for (const auto& [fields, message] : cases) {
    EXPECT_THAT(mistakes_in(R"({"name": "a", )" + fields + "}"), HasSubstr(message));
  }
}

TEST(ClothFile, IsSavedAsItWasWritten) {
  const Result<RigFile> file = parse_rig(
      R"({"version": 1, "cloths": [{"name": "a", "grid": {"size": [2, 1], "resolution": [4, 3]},
      "pins": ["topLeft", {"above": 0}, {"position": [0, 0, 0], "radius": 1}], "rods": ["left"], "maxDistance": [0, 0.5]}]})");
  ASSERT_EQ(to_string(file.diagnostics), "");
  const std::string text = to_json(file->rig);
  EXPECT_THAT(text, HasSubstr(R"("topLeft",)"));
  EXPECT_EQ(parse_rig(text)->rig, file->rig);
}

}  // namespace
}  // namespace flounce::testing
