#include <assimp/Importer.hpp>

#include "c_api/pair.hpp"

namespace flounce::testing {
namespace {

TEST(CApiModel, AHostsAssimpSceneIsCopied) {
  constexpr std::string_view triangle = "o a\nv 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n";
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFileFromMemory(triangle.data(), triangle.size(), 0, "obj");
  const auto model = own(flounce_model_destroy, flounce_model_load_assimp_scene, scene, 0.5F);
  importer.FreeScene();
  EXPECT_EQ(list_of<FlounceMesh>(flounce_model_get_meshes, model.get()).at(0).positions[1].x, 1.0F);
}

}  // namespace
}  // namespace flounce::testing
