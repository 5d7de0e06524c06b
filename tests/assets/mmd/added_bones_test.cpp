#include "flounce/added_bones.hpp"

#include <gmock/gmock.h>

#include <map>

#include "mmd_files.hpp"

namespace flounce::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::Pair;

constexpr Index ribbon_bone = 2;

/// The pendulum, with a ribbon of three rows that is rigid on its tip, and IK from its last bone.
pmx::Document ribboned(Index bone_count) {
  pmx::Document file = pendulum_pmx();
  while (file.bones.size() < bone_count) {
    file.bones.push_back({"spare" + std::to_string(file.bones.size()), {1, 0, 0}, 0});
  }
  file.bones.back().ik = IkChain{.end = ribbon_bone, .iterations = 7, .links = {{1}}};
  for (const float y : {6.0F, 4.0F, 2.0F}) {
    for (const float x : {0.0F, 1.0F}) {
      file.vertices.push_back({{x, y, 3}, {0, 0, -1}, {}, {ribbon_bone, 0, 0, 0}, {1, 0, 0, 0}});
    }
  }
  file.corners = {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5};
  file.materials = {{.name = "ribbon", .shading = {.shared_toon = 3}, .corner_count = 12}};
  file.morphs = {{.name = "wide", .vertices = {{5, {1, 0, 0}}}}};
  return file;
}

/// A joint at each row.
RigidLock ribbon_of(const Model& model) {
  RigidLock lock{.name = "Ribbon", .bone = *find_bone(model, "tip")};
  for (const float y : {6.0F, 4.0F, 2.0F}) {
    lock.joints.push_back(glm::vec3(0.5F, y, -3.0F) * mmd_unit);
  }
  for (Index vertex = 0; vertex < model.meshes.at(0).positions.size(); ++vertex) {
    lock.vertices.push_back(
        {0, vertex, (6.0F - model.meshes[0].positions[vertex].y / mmd_unit) / 2});
  }
  return lock;
}

std::string with_ribbon_bones(const std::string& extension, const std::string& bytes) {
  ScratchFolder folder;
  const Avatar avatar = *load_avatar(folder.write("model" + extension, bytes));
  const Result<ModelWithBones> made =
      add_bones(avatar, avatar.rig_file.rig, ribbon_of(avatar.blueprint.model()));
  EXPECT_EQ(to_string(made.diagnostics), "");
  EXPECT_EQ(made->extension, extension);
  const Result<Avatar> copy = load_avatar(folder.write("copy" + extension, made->bytes),
                                          folder.write("copy.rig.json", to_json(made->rig)));
  EXPECT_EQ(copy->blueprint.strands().size(), 1U);
  return made->bytes;
}

std::map<std::string, float> weights_of(const pmx::Document& file, Index vertex) {
  std::map<std::string, float> weights;
  for (int slot = 0; slot < 4; ++slot) {
    if (const float weight = file.vertices[vertex].weights[slot]; weight > 1e-4F) {
      weights[file.bones.at(file.vertices[vertex].bones.at(slot)).name] += weight;
    }
  }
  return weights;
}

void expect_chain(const pmx::Document& copy, Index first) {
  ASSERT_EQ(copy.bones.size(), first + 3);
  for (Index joint = 0; joint < 3; ++joint) {
    const pmx::Bone& bone = copy.bones[first + joint];
    EXPECT_EQ(bone.name, "Ribbon1_" + std::to_string(joint + 1));
    EXPECT_EQ(bone.parent, joint == 0 ? ribbon_bone : first + joint - 1);
    EXPECT_LT(glm::distance(bone.position,
                            glm::vec3(0.5F, 6.0F - 2.0F * static_cast<float>(joint), 3.0F)),
              1e-5F);
  }
  // Two bones share the skin at their joint.
  const auto half = FloatNear(0.5F, 1e-5F);
  EXPECT_THAT(weights_of(copy, 1), ElementsAre(Pair("Ribbon1_1", half), Pair("tip", half)));
  EXPECT_THAT(weights_of(copy, 3), ElementsAre(Pair("Ribbon1_1", half), Pair("Ribbon1_2", half)));
  EXPECT_THAT(weights_of(copy, 5), ElementsAre(Pair("Ribbon1_2", FloatNear(1.0F, 1e-5F))));
}

/// All but the chain and the weights, written out.
std::string rest_of(pmx::Document file, Index bone_count) {
  file.bones.resize(bone_count);
  for (pmx::Vertex& vertex : file.vertices) {
    vertex.bones = {};
    vertex.weights = {};
  }
  return pmx_bytes(file);
}

TEST(BonesAddedToMmd, APmxKeepsAllElseInEveryLayout) {
  // The 129th bone needs a second byte in every index of a bone.
  for (const auto& [bone_count, layout] :
       {std::pair<Index, PmxLayout>(4, {}),
        {4, {.utf16 = false, .index_bytes = 4, .extra_uvs = 2, .weight_kind = 3}},
        {125, {.index_bytes = 1, .weight_kind = 0}},
        {126, {.index_bytes = 1, .weight_kind = 1}}}) {
    SCOPED_TRACE(bone_count);
    const std::string bytes = pmx_bytes(ribboned(bone_count), layout);
    const pmx::Document copy = pmx::parse(with_ribbon_bones(".pmx", bytes));
    expect_chain(copy, bone_count);
    EXPECT_EQ(rest_of(copy, bone_count), rest_of(pmx::parse(bytes), bone_count));
  }
}

TEST(BonesAddedToMmd, APmdKeepsAllElseWithEnglishNamesOrNone) {
  for (const bool has_english : {false, true}) {
    const std::string bytes = pmd_bytes(ribboned(4), has_english);
    const pmx::Document copy = pmx::parse_pmd(with_ribbon_bones(".pmd", bytes));
    expect_chain(copy, 4);
    EXPECT_EQ(copy.bodies.size(), 2U);
    EXPECT_EQ(rest_of(copy, 4), rest_of(pmx::parse_pmd(bytes), 4));
  }
}

TEST(BonesAddedToMmd, AFileThatHasChangedSinceIsRefused) {
  ScratchFolder folder;
  const Avatar avatar = *load_avatar(folder.write("model.pmx", pmx_bytes(ribboned(4))));
  folder.write("model.pmx", pmx_bytes(ribboned(5)));
  const Result<ModelWithBones> made = add_bones(avatar, {}, ribbon_of(avatar.blueprint.model()));
  EXPECT_FALSE(made);
  EXPECT_THAT(to_string(made.diagnostics), ::testing::HasSubstr("has changed since it was loaded"));
}

}  // namespace
}  // namespace flounce::testing
