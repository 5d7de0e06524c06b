// Files whose nodes would overflow Assimp's stack, or keep it busy for long.
#include <cstdint>

#include "assets/posing.hpp"
#include "support/files.hpp"

namespace flounce::testing {
namespace {

using ::testing::HasSubstr;
using Links = std::vector<std::pair<std::uint64_t, std::uint64_t>>;  // A child and its parent.

Links chain_of(std::uint64_t count) {
  Links links;
  for (std::uint64_t node = 1; node <= count; ++node) {
    links.emplace_back(node, node - 1);
  }
  return links;
}

std::string text_fbx(const Links& links) {
  std::string objects;
  std::string connections;
  for (const auto& [child, parent] : links) {
    const std::string id = std::to_string(child);
    objects.append("Model: ").append(id).append(", \"Model::b{\", \"LimbNode\" {\n}\n");
    connections.append("C: \"OO\",").append(id).append(",").append(std::to_string(parent)) += '\n';
  }
  return "; FBX 7.4.0 {\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n" + objects +
         "}\nConnections: {\n" + connections + "}\n";
}

template <typename Number>
std::string raw(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

/// Records whose end is given as 0 hold no others; the rest are never closed.
class BinaryFbx {
 public:
  void add(const std::string& name, const std::string& values, std::uint32_t end = 0) {
    const auto size = static_cast<std::uint32_t>(values.size());
    const auto own_end = static_cast<std::uint32_t>(bytes.size() + 13 + name.size() + size);
    bytes += raw(end > 0 ? end : own_end) + raw(1U) + raw(size) + static_cast<char>(name.size()) +
             name + values;
  }

  std::string bytes = std::string("Kaydara FBX Binary  \0\x1A\0", 23) + raw(7400U);
};

Result<ModelFile> load_bytes(const std::string& name, const std::string& bytes) {
  return load_model(ScratchFolder().write(name, bytes));
}

std::string refusal_of(const std::string& name, const std::string& bytes) {
  const Result<ModelFile> result = load_bytes(name, bytes);
  EXPECT_FALSE(result);
  return to_string(result.diagnostics);
}

TEST(Hierarchy, AnFbxChainMayReachItsLimitAndNoFurther) {
  EXPECT_EQ(or_fail(load_bytes("a.fbx", text_fbx(chain_of(4096)))).model->bones.size(), 4096U);
  const std::string longer = text_fbx(chain_of(4097));
  EXPECT_THAT(refusal_of("a.fbx", longer), HasSubstr("longer than the limit of 4096"));
  EXPECT_THAT(refusal_of("a.unknown", longer), HasSubstr("longer than the limit of 4096"));
}

TEST(Hierarchy, FbxLinksThatLoopOrMultiplyAreRefused) {
  EXPECT_THAT(refusal_of("a.fbx", text_fbx({{1, 0}, {2, 1}, {1, 2}})), HasSubstr("own ancestor"));
  Links twice = chain_of(40);
  std::ranges::copy(chain_of(40), std::back_inserter(twice));
  EXPECT_THAT(refusal_of("a.fbx", text_fbx(twice)), HasSubstr("the limit is 65535"));
}

TEST(Hierarchy, ABinaryFbxIsCheckedAlike) {
  BinaryFbx chain;
  BinaryFbx nest;
  for (const auto& [child, parent] : chain_of(4097)) {
    chain.add("Model", 'L' + raw(child));
    chain.add("C", 'S' + raw(2U) + "OOL" + raw(child) + 'L' + raw(parent));
    nest.add("Objects", "", UINT32_MAX);
  }
  EXPECT_THAT(refusal_of("a.fbx", chain.bytes), HasSubstr("longer than the limit of 4096"));
  EXPECT_THAT(refusal_of("a.fbx", nest.bytes), HasSubstr("deeper than 1024 levels"));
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
