#include <gmock/gmock.h>

#include "base/math.hpp"
#include "tissue/flesh.hpp"

namespace flounce::testing {
namespace {

using ::testing::HasSubstr;

TEST(Region, JointsSpreadEvenlyOnFineAndCoarseMeshes) {
  // A ball of radius r on a sphere's surface holds an area of πr².
  const double spacing = std::sqrt(pi * 0.18 * 0.18 / (0.866 * 64));
  for (const int cells : {3, 20}) {
    const std::vector<SoftJointState> joints = Flesh(soft_rig(), ball_model(cells)).joints();
    ASSERT_EQ(joints.size(), 64U);
    for (const SoftJointState& joint : joints) {
      double nearest = 1.0;
      for (const SoftJointState& other : joints) {
        nearest = &other == &joint ? nearest
                                   : std::min(nearest, glm::distance(joint.target, other.target));
      }
      EXPECT_NEAR(nearest / spacing, 0.9, 0.3) << cells;
      EXPECT_NEAR(joint.rim, glm::distance(joint.target, {ball_radius, 0, 0}) / 0.18, 1e-5);
    }
  }
}

TEST(Region, OnTrianglesTooVastToHalveIsRefusedOrStaysFinite) {
  for (const float stretch : {1e7F, 4e9F, 1e19F}) {
    Model model = ball_model(3);
    for (glm::vec3& position : model.meshes[0].positions) {
      position.y *= stretch;
    }
    const Result<Blueprint> made = compile(soft_rig(), std::make_shared<const Model>(model));
    if (made) {
      Flesh flesh(soft_rig(), model);
      flesh.shake();
      EXPECT_TRUE(std::isfinite(flesh.largest_offset())) << stretch;
    } else {
      EXPECT_THAT(to_string(made.diagnostics), ::testing::HasSubstr("the region is empty"));
    }
  }
}

// There, rounding alone parts two corners by a distance whose square overflows.
TEST(Region, AtTheEndOfAFloatsRangeIsRefused) {
  Model model = ball_model(3);
  model.bones[0].rest.position.x = 3e38F;
  model.meshes[0].influences[0].weight *= 0.9999999F;
  EXPECT_FALSE(compile(soft_rig(), std::make_shared<const Model>(model)));
}

TEST(Region, ListedJointsStayWhereTheyAreListed) {
  const std::vector<glm::vec3> listed{{0.1F, 0.1F, 0.0F}, {0.15F, 0.0F, 0.0F}};
  Rig rig = soft_rig();
  rig.tissues[0].joints = listed;
  const std::vector<SoftJointState> joints = Flesh(rig).joints();
  ASSERT_EQ(joints.size(), 2U);
  EXPECT_LT(farthest_apart(listed, std::array<glm::vec3, 2>{joints[0].target, joints[1].target}),
            1e-6F);
}

TEST(Region, ByBonesMovesOnlyTheirSkin) {
  Model model = ball_model();
  model.bones.push_back({"Front", 0});
  Mesh& mesh = model.meshes[0];
  mesh.skin.push_back({1});
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    mesh.influences[vertex].skin_bone = mesh.positions[vertex].x > 0.05F ? 1 : 0;
  }
  Flesh flesh({.tissues = {{.name = "front", .region = {.bones = {"Front"}}}}}, model);
  flesh.shake();
  const std::vector<glm::vec3> skin = flesh.skin();
  for (std::size_t vertex = 0; vertex < skin.size(); ++vertex) {
    ASSERT_EQ(skin[vertex] != mesh.positions[vertex], mesh.influences[vertex].skin_bone == 1);
    ASSERT_EQ(std::ranges::binary_search(flesh.character.blueprint().soft_vertices(0), vertex),
              mesh.influences[vertex].skin_bone == 1);
  }
}

/// The ball as two meshes of one name: its +X side in felt, and the rest in silk.
Model two_material_ball() {
  Model model = ball_model();
  model.materials.push_back({"Silk"});
  Mesh silk = model.meshes[0];
  const std::ptrdiff_t side = std::ssize(silk.triangles) / 6;
  silk.material = 1;
  silk.triangles.erase(silk.triangles.begin(), silk.triangles.begin() + side);
  model.meshes[0].triangles.resize(side);
  model.meshes.push_back(silk);
  return model;
}

TEST(Region, SpansMeshesOrKeepsToAMaterialAndTheSeamStaysShut) {
  for (const std::string material : {"", "Felt"}) {
    Rig rig = soft_rig();
    rig.tissues[0].material = material;
    const Model model = two_material_ball();
    Flesh flesh(rig, model);
    flesh.shake();
    EXPECT_GT(flesh.largest_offset(), 0.003F);
    const auto felt = flesh.character.vertex_offsets(0).positions;
    const auto silk = flesh.character.vertex_offsets(1).positions;
    EXPECT_EQ(silk.empty(), !material.empty());
    const std::vector<glm::vec3>& positions = model.meshes[0].positions;
    const std::size_t side = positions.size() / 6;
    int shared = 0;
    for (std::size_t own = 0; own < side; ++own) {
      for (std::size_t other = side; other < positions.size(); ++other) {
        if (glm::distance(positions[own], positions[other]) < 1e-6F) {
          ++shared;
          ASSERT_LT(glm::distance(felt[own], silk.empty() ? glm::vec3(0.0F) : silk[other]), 1e-6F);
        }
      }
    }
    EXPECT_GT(shared, 80);
  }
}

TEST(Region, TargetsFollowAMorph) {
  Model model = ball_model();
  model.morphs = {{"Swell"}};
  model.meshes[0].morph_targets = {{0, model.meshes[0].positions}};
  Flesh flesh(soft_rig(), model);
  flesh.morphs = {0.2F};
  flesh.run(3.0);
  EXPECT_NEAR(glm::length(flesh.joints()[0].target), 1.2 * ball_radius, 5e-4);
  EXPECT_LT(flesh.largest_offset(), 1e-4F);
}

TEST(Region, TheBindSpaceAndOverlapDoNotChangeADent) {
  const auto dent = [](const Rig& rig, const Model& model) {
    Flesh flesh(rig, model);
    flesh.press(sphere(0.06F), 0.06, 0.04);
    return flesh.skin()[pole];
  };
  Model centimetres = ball_model();
  Mesh& mesh = centimetres.meshes[0];
  const Transform bind{{}, from_euler_degrees({90.0F, 30.0F, 0.0F}), glm::vec3(0.01F)};
  mesh.skin[0].inverse_bind = to_matrix(bind);
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    mesh.normals[vertex] = glm::conjugate(bind.rotation) * mesh.normals[vertex];
    mesh.positions[vertex] = mesh.normals[vertex] * ball_radius * 100.0F;
  }
  Rig twice = soft_rig();
  twice.tissues.push_back(twice.tissues[0]);
  twice.tissues[1].name = "twin";
  const glm::vec3 plain = dent(soft_rig(), ball_model());
  EXPECT_NEAR(dent(soft_rig(), centimetres).x, plain.x, 1e-3F);
  EXPECT_LT(glm::distance(dent(twice, ball_model()), plain), 1e-5F);
}

TEST(Region, MistakesAreReportedTogetherWithTheirPlaces) {
  Rig rig{.bodies = {{.name = "hand", .bone = "Middle", .mass = 0.0F}}};
  rig.tissues = {{.name = "a", .mesh = "Bal"},
                 {.name = "b", .material = "Flet", .colliders = {{"hnad"}}},
                 {.name = "c", .region = {"Midle"}},
                 {.name = "d", .region = {"Middle", {1.0F, 0.0F, 0.0F}}}};
  const auto model = std::make_shared<Model>(ball_model(4));
  const std::string errors = to_string(compile(rig, model).diagnostics);
  for (const char* expected :
       {R"(tissues[0].mesh: no mesh "Bal"; did you mean "Ball"?)", "tissues[1].material: no",
        "tissues[1].colliders[0]: no body or group", "tissues[2].region.bone: no bone",
        "tissues[3].region: the region is empty"}) {
    EXPECT_THAT(errors, HasSubstr(expected));
  }
  rig.tissues = {{.name = "a", .joints = 40'000}, {.name = "b", .joints = 40'000}};
  EXPECT_THAT(to_string(compile(rig, model).diagnostics), HasSubstr("soft joints"));
}

}  // namespace
}  // namespace flounce::testing
