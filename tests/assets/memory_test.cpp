// Loading what the host has read, or has had Assimp read.
#include <assimp/Importer.hpp>
#include <map>

#include "assets/gltf/packed_square.hpp"
#include "assets/posing.hpp"
#include "assets/puppet.hpp"
#include "assets/side_files.hpp"
#include "support/files.hpp"

namespace flounce::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Result<ModelFile> load_among(const std::string& name,
                             const std::map<std::string, std::string>& files) {
  const auto read = [&](const std::string& wanted) {
    return files.contains(wanted) ? std::optional(to_bytes(files.at(wanted))) : std::nullopt;
  };
  return load_model_from_memory({name, to_bytes(files.at(name)), read});
}

TEST(FromMemory, AGltfAsksTheHostForItsBuffersAndNeverTheDisk) {
  const PackedSquare square;
  const auto naming = [&](const std::string& uri) {
    return std::string(square.json)
        .replace(square.json.find("[{},"), 4, R"([{"uri":")" + uri + "\"},");
  };
  const ModelFile file = or_fail(
      load_among("a.gltf", {{"a.gltf", naming("my%20data.bin")}, {"my data.bin", square.binary}}));
  EXPECT_EQ(file.model->meshes.at(0).positions, square.positions);
  ScratchFolder folder;
  const std::string on_disk = folder.write("data.bin", square.binary).string();
  EXPECT_THAT(to_string(load_among("a.gltf", {{"a.gltf", naming(on_disk)}}).diagnostics),
              HasSubstr("the host has no such file"));
}

TEST(FromMemory, AnObjGetsItsMaterialsAndImagesFromTheHost) {
  const ModelFile file = or_fail(load_among(
      "a.obj", {{"a.obj", "mtllib a.mtl\nusemtl fur\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
                {"a.mtl", "newmtl fur\nmap_Kd maps\\fur.png\n"},
                {"maps/fur.png", "pixels"}}));
  EXPECT_EQ(file.model->textures.at(0).bytes, to_bytes("pixels"));
}

TEST(FromMemory, AClipIsRetargetedAsFromAFile) {
  const ModelFile file = or_fail(load_among("a.vrm", {{"a.vrm", Puppet{}.gltf("VRMC_vrm")}}));
  const Puppet dancer{.size = 2.0F, .step = {0, 0, 1}};
  const Clip clip = or_fail(load_clips_from_memory({"a.bvh", to_bytes(dancer.bvh())}, file)).at(0);
  EXPECT_THAT(Posed(*file.model, clip, 1.0).position("hips"), is_near(glm::vec3(0, 1, 0.5), 1e-4F));
  EXPECT_THAT(to_string(load_clips_from_memory({"a.bvh"}, file).diagnostics),
              HasSubstr("a.bvh: the file is empty"));
}

TEST(FromAssimp, AScenesPolygonsAreTriangulated) {
  constexpr std::string_view square = "o square\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nf 1 2 3 4\n";
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFileFromMemory(square.data(), square.size(), 0, "obj");
  ASSERT_NE(scene, nullptr);
  const Mesh mesh =
      or_fail(load_assimp_scene(*scene, {}, {.model_scale = 0.5F})).model->meshes.at(0);
  EXPECT_EQ(mesh.positions.at(2), glm::vec3(1, 1, 0));
  EXPECT_THAT(mesh.triangles, ElementsAre(glm::uvec3(0, 1, 2), glm::uvec3(0, 2, 3)));
}

}  // namespace
}  // namespace flounce::testing
