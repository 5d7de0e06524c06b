// Files whose nodes would overflow Assimp's stack, or keep it busy for long.
#include <cstdint>

#include "assets/posing.hpp"
#include "support/files.hpp"

namespace flounce::testing {
namespace {

using ::testing::HasSubstr;

template <typename Number>
std::string raw(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

Result<ModelFile> load_bytes(const std::string& name, const std::string& bytes) {
  return load_model(ScratchFolder().write(name, bytes));
}

std::string refusal_of(const std::string& name, const std::string& bytes) {
  const Result<ModelFile> result = load_bytes(name, bytes);
  EXPECT_FALSE(result);
  return to_string(result.diagnostics);
}

TEST(Hierarchy, AColladaNodeMayBeUsedTwiceButNotWithinItself) {
  const auto collada = [](const std::string& in_library) {
    return R"(<COLLADA version="1.4.1"><library_nodes><node id="arm">)" + in_library +
           R"(</node></library_nodes><library_visual_scenes><visual_scene id="s">
              <node name="arm"><instance_node url="#arm"/></node>
              <node><instance_node url = '#arm'/></node></visual_scene></library_visual_scenes>
              <scene><instance_visual_scene url="#s"/></scene></COLLADA>)";
  };
  EXPECT_EQ(or_fail(load_bytes("a.dae", collada("<node/>"))).model->bones.size(), 6U);
  EXPECT_THAT(refusal_of("a.dae", collada(R"(<instance_node url="#arm"/>)")),
              HasSubstr("own ancestor"));
}

// Each file is damaged past its count, which shows that the count is checked first.
TEST(Hierarchy, BonesAreCountedBeforeTheyAreRead) {
  std::string gltf = R"({"scenes": [{"nodes": [0, 1]}], "nodes": [)";
  std::string bvh = "HIERARCHY\n";
  for (int bone = 0; bone < 70'000; ++bone) {
    gltf += bone == 0 ? R"({"name": "],[", "children": [1, 2]})" : ",7";
    bvh += "{}";
  }
  const std::string pmx = "PMX " + raw(2.0F) + std::string("\x08\x01\0\1\1\1\1\1\1", 9) +
                          std::string(32, '\0') + raw(70'000) + std::string(28 * 70'000, '\xFF');
  for (const auto& [name, bytes] : {std::pair("a.bvh", bvh), {"a.pmx", pmx}}) {
    EXPECT_THAT(refusal_of(name, bytes), HasSubstr("has 70000 bones; the limit is 65535")) << name;
  }
  EXPECT_THAT(refusal_of("a.gltf", gltf), HasSubstr("nodes: too many items; the limit is 65535"));
}

}  // namespace
}  // namespace flounce::testing
