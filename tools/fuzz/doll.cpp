#include "doll.hpp"

#include <cstdint>
#include <cstdlib>

#include "assets/mmd/mmd_files.hpp"
#include "glb_parts.hpp"

namespace flounce::fuzz {
namespace {

class DollBuffer {
 public:
  /// Adds an accessor, with a buffer view of the same number.
  template <typename Value>
  void add(const std::vector<Value>& values, int component, const std::string& type,
           const std::string& more = "") {
    const std::string comma = count_ > 0 ? "," : "";
    const std::size_t size = values.size() * sizeof(Value);
    views_ += comma + R"({"buffer":0,"byteOffset":)" + std::to_string(bytes_.size()) +
              R"(,"byteLength":)" + std::to_string(size) + R"(,"byteStride":)" +
              std::to_string(sizeof(Value)) + "}";
    accessors_ += comma + R"({"bufferView":)" + std::to_string(count_++) +
                  R"(,"byteOffset":0,"componentType":)" + std::to_string(component) +
                  R"(,"count":)" + std::to_string(values.size()) + R"(,"type":")" + type + '"' +
                  more + "}";
    bytes_.append(reinterpret_cast<const char*>(values.data()), size);
  }

  [[nodiscard]] std::string glb(const std::string& members) const {
    return GlbParts{R"({"asset":{"version":"2.0"},"buffers":[{"byteLength":)" +
                        std::to_string(bytes_.size()) + R"(}],"bufferViews":[)" + views_ +
                        R"(],"accessors":[)" + accessors_ + "]," + members + "}",
                    bytes_}
        .joined();
  }

 private:
  std::string bytes_;
  std::string views_;
  std::string accessors_;
  int count_ = 0;
};

/// Accessors 0 to 4: a dome of 4 by 4 vertices, their normals, UVs, joints and triangles.
void add_dome(DollBuffer& buffer) {
  constexpr int side = 4;
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<glm::vec2> uvs;
  std::vector<std::uint16_t> corners;
  for (int vertex = 0; vertex < side * side; ++vertex) {
    const glm::vec2 uv = glm::vec2(glm::ivec2(vertex % side, vertex / side)) / (side - 1.0F);
    normals.push_back(glm::normalize(glm::vec3(2.0F * uv - 1.0F, 1.0F)));
    positions.push_back(0.2F * normals.back() + glm::vec3(0, 1, 0));
    uvs.push_back(uv);
    if (uv.x < 1.0F && uv.y < 1.0F) {
      for (const int offset : {0, 1, side, 1, side + 1, side}) {
        corners.push_back(static_cast<std::uint16_t>(vertex + offset));
      }
    }
  }
  buffer.add(positions, 5126, "VEC3");
  buffer.add(normals, 5126, "VEC3");
  buffer.add(uvs, 5126, "VEC2");
  buffer.add(std::vector(positions.size(), glm::u8vec4(0, 1, 0, 0)), 5121, "VEC4");
  buffer.add(corners, 5123, "SCALAR");
}

testing::ScratchFolder& doll_folder() {
  static testing::ScratchFolder folder;
  if (static bool is_filled = false; !std::exchange(is_filled, true)) {
    folder.write("doll.glb", doll_glb());
    folder.write("doll.rig.json", doll_rig());
    folder.write("doll.scene.json", doll_scene());
    folder.write("dancer.pmx", doll_pmx());
    folder.write("dancer.vmd", doll_vmd());
    folder.write("hull.obj", "v 0 0 0\nv 0.1 0 0\nv 0 0.1 0\nv 0 0 0.1\n");
  }
  return folder;
}

}  // namespace

std::string doll_glb(std::string_view extensions) {
  DollBuffer buffer;
  add_dome(buffer);
  buffer.add(std::vector(16, glm::u8vec4(200, 55, 0, 0)), 5121, "VEC4", R"(,"normalized":true)");
  buffer.add(std::vector(16, glm::vec3(0, 0, 0.01F)), 5126, "VEC3",
             R"(,"sparse":{"count":2,"indices":{"bufferView":4,"componentType":5123},)"
             R"("values":{"bufferView":1}})");
  buffer.add(std::vector(2, glm::translate(glm::mat4(1.0F), {0, -1, 0})), 5126, "MAT4");
  buffer.add(std::vector{0.0F, 0.05F}, 5126, "SCALAR");
  buffer.add(std::vector{glm::vec4(0, 0, 0, 1), glm::vec4(0, 0.6F, 0, 0.8F)}, 5126, "VEC4");
  buffer.add(std::vector(6, glm::vec3(1.0F)), 5126, "VEC3");
  return buffer.glb(R"("scene":0,"scenes":[{"nodes":[0,8,9]}],"nodes":[
{"name":"Hips","translation":[0,1,0],"children":[1,5]},
{"name":"Head","translation":[0,0.1,0],"rotation":[0,0,0,1],"scale":[1,1,1],"children":[2]},
{"name":"Hair1","translation":[0,0.2,-0.1],"children":[3]},
{"name":"Hair2","translation":[0,-0.1,-0.02],"children":[4]},
{"name":"Hair3","translation":[0,-0.1,0]},
{"name":"Tail1","matrix":[1,0,0,0,0,1,0,0,0,0,1,0,0,-0.1,-0.1,1],"children":[6]},
{"name":"Tail2","translation":[0,-0.1,-0.05],"children":[7]},
{"name":"Tail3","translation":[0,-0.1,0],"extensions":{"VRMC_node_constraint":{"constraint":
{"roll":{"source":1,"rollAxis":"Y","weight":0.5}}}}},
{"name":"Body","mesh":0,"skin":0,"weights":[0.5]},
{"name":"Cape","mesh":1,"translation":[0,0,-0.3],"extensions":{"VRMC_node_constraint":{"constraint":
{"aim":{"source":4,"aimAxis":"PositiveZ"}}}}}],
"skins":[{"joints":[0,1],"inverseBindMatrices":7}],
"meshes":[{"name":"Body","extras":{"targetNames":["smile"]},"primitives":[{"indices":4,"material":0,
"attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2,"COLOR_0":5,"JOINTS_0":3,"WEIGHTS_0":5,
"JOINTS_1":3,"WEIGHTS_1":5},"targets":[{"POSITION":6,"NORMAL":6}]}]},
{"name":"Cape","primitives":[{"mode":4,"indices":4,"material":1,"attributes":{"POSITION":0}}]}],
"materials":[{"name":"skin","alphaMode":"MASK","alphaCutoff":0.5,"doubleSided":true,
"pbrMetallicRoughness":{"baseColorFactor":[1,1,1,1],"baseColorTexture":{"index":0,"texCoord":0}}},
{"alphaMode":"BLEND","pbrMetallicRoughness":{"baseColorTexture":{"index":1,"extensions":
{"KHR_texture_transform":{"offset":[0,1],"rotation":1,"texCoord":1}}}},
"extensions":{"VRMC_materials_mtoon":{"shadeMultiplyTexture":{"index":2}}}}],
"textures":[{"source":0,"sampler":0},{"source":1},{"source":2}],"samplers":[{"wrapS":10497}],
"images":[{"bufferView":3,"mimeType":"image/png"},{"uri":"data:image/png;base64,AAAA"},
{"uri":"cape.png"}],
"animations":[{"name":"wave","samplers":[{"input":8,"output":9,"interpolation":"LINEAR"},
{"input":8,"output":10,"interpolation":"CUBICSPLINE"},{"input":8,"output":8,"interpolation":"STEP"}],
"channels":[{"sampler":0,"target":{"node":1,"path":"rotation"}},
{"sampler":1,"target":{"node":5,"path":"scale"}},{"sampler":1,"target":{"node":7,"path":"translation"}},
{"sampler":2,"target":{"path":"pointer","extensions":{"KHR_animation_pointer":{"pointer":"/nodes/8/weights/0"}}}},
{"sampler":2,"target":{"node":8,"path":"weights"}}]}],"extensions":{)" +
                    std::string(extensions) + "}");
}

std::string doll_rig() {
  return R"({"version":1,"model":"doll.glb","settings":{"stepRate":60},"bodies":[
{"name":"head","bone":"Head","mass":0,"shape":{"type":"sphere","radius":0.13}},
{"name":"hand","bone":"Hips","mass":0,"offset":{"position":[0,0,0.22]},"shape":{"type":"box"}},
{"name":"bell","offset":{"position":[0.15,1.1,0]},"shape":{"type":"mesh","file":"hull.obj"}}],
"constraints":[{"type":"coneTwist","a":"head","b":"bell","collideConnected":true},
{"type":"distance","a":"hand","b":"bell","linear":{"upper":0.3}}],
"bodyChains":[{"name":"tail","roots":["Tail1"],"constraint":{"angular":{"lower":-30,"upper":30}}}],
"strands":[{"name":"hair","roots":["Hair1"],"colliders":["head"]}],
"tissues":[{"name":"belly","mesh":"Body","joints":4,"colliders":["hand"],
"region":{"bone":"Hips","position":[0,0,0.2],"radius":0.2}}],
"cloths":[{"name":"cape","mesh":"Cape","pins":[{"above":1.1}],"selfCollision":true}]})";
}

std::string doll_scene() {
  return R"({"version":1,"duration":1,"characters":[{"rig":"doll.rig.json","clip":"wave",
"morphs":{"smile":1},"boneScales":{"Head":1.5},"motion":{"keys":[{"time":0,"position":[0,0,0]},
{"time":0.02,"position":[0.01,0,0],"teleport":"keep"}]}}],
"props":[{"name":"ball","shape":{"type":"sphere"},"motion":{"path":{"loop":true,"speed":1,"points":[
{"position":[0,1,0.2]},{"position":[1,1,0]},{"position":[0,1,-1]}]}}}],
"environment":{"ground":0.7,"wind":{"layers":[{"height":0,"velocity":[1,0,0]}],
"turbulence":{"strength":1}},"particles":[{"name":"snow","preset":"snow","count":8,"cohesion":1}]}})";
}

pmx::Document doll_document() {
  pmx::Document file = testing::triangle_pmx();
  const pmx::Document pendulum = testing::pendulum_pmx();
  file.format = "PMX 2.1";
  file.textures = {"skin.png"};
  file.materials[0].texture = 0;
  file.bones = pendulum.bones;
  file.bones.push_back({.name = "goal",
                        .position = {1, 7, 0},
                        .ik = IkChain{.end = 2,
                                      .iterations = 4,
                                      .greatest_turn = 1.0F,
                                      .links = {{1, AngleBounds{{-1, 0, 0}, {1, 0, 0}}}, {0}}}});
  file.bones.push_back({.name = "heir",
                        .parent = 0,
                        .after_physics = true,
                        .inheritance = Inheritance{.source = 1, .rotation_share = 0.5F}});
  file.morphs = {{.name = "smile", .vertices = {{0, {0, 1, 0}}}},
                 {.name = "nod", .bones = {{1, {0, 1, 0}}}},
                 {.name = "both", .members = {{0}, {1}}},
                 {.name = "push", .pushes_bodies = true},
                 {.name = "scroll", .uvs = {{0, {0.5F, 0}}}},
                 {.name = "fade", .materials = {{.material = 0}}}};
  file.bodies = pendulum.bodies;
  file.bodies.push_back(file.bodies[1]);
  file.bodies[2].shape = pmx::BodyShape::capsule;
  file.bodies[2].mask = file.bodies[1].mask = 1;
  file.joints = pendulum.joints;
  file.joints[0].angular_upper = file.joints[0].angular_spring = glm::vec3(1.0F);
  file.joints.push_back({.kind = pmx::JointKind::hinge, .a = 1, .b = 2});
  file.soft_bodies = {"jelly"};
  return file;
}

std::string doll_pmx(bool is_utf16) {
  return testing::pmx_bytes(
      doll_document(),
      is_utf16 ? testing::PmxLayout{}
               : testing::PmxLayout{.utf16 = false, .index_bytes = 1, .weight_kind = 3});
}

std::string doll_vmd() {
  return testing::vmd_bytes({.bones = {{"root"}, {"root", 2, {1, 0, 0}}, {"goal", 1, {0, 1, 1}}},
                             .morphs = {{"both", 0, 0.0F}, {"both", 2, 1.0F}},
                             .ik = {{"goal", 1, 0.0F}}});
}

std::filesystem::path write_beside_doll(std::string_view name, std::string_view bytes) {
  return doll_folder().write(name, bytes);
}

std::filesystem::path beside_doll(std::string_view name) { return doll_folder().path() / name; }

const Avatar& doll() {
  static const Avatar avatar = testing::or_fail(load_avatar(beside_doll("doll.glb")));
  return avatar;
}

}  // namespace flounce::fuzz
