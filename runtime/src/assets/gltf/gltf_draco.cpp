// Assimp decodes Draco. It is given a glTF of the one primitive and nothing else.
#include "assets/assimp/assimp_import.hpp"
#include "assets/gltf/gltf_parts.hpp"

namespace flounce {
namespace {

constexpr const char* draco_extension = "KHR_draco_mesh_compression";

/// Assimp gives weights only for a skin, so this is one of the right size with dummy joints.
void add_dummy_skin(std::size_t joint_count, GltfJson& root, std::string& buffer) {
  const std::size_t offset = (buffer.size() + 3) / 4 * 4;
  buffer.resize(offset + joint_count * sizeof(glm::mat4));
  root["bufferViews"].push_back(
      {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", buffer.size() - offset}});
  root["nodes"][0]["skin"] = 0;
  root["skins"][0]["inverseBindMatrices"] = root["accessors"].size();
  root["accessors"].push_back(
      {{"bufferView", 1}, {"componentType", float_code}, {"count", joint_count}, {"type", "MAT4"}});
  for (std::size_t joint = 1; joint <= joint_count; ++joint) {
    root["nodes"].push_back(GltfJson::object());
    root["skins"][0]["joints"].push_back(joint);
  }
}

}  // namespace

const GltfJson& draco_of(const GltfJson& primitive) {
  return object_in(object_in(primitive, "extensions"), draco_extension);
}

LooseMesh decode_draco(const GltfDocument& document, const GltfJson& primitive,
                       std::size_t joint_count) {
  const GltfJson& draco = draco_of(primitive);
  std::string buffer(document.view_bytes(draco.at("bufferView")));
  GltfJson root = {{"asset", {{"version", "2.0"}}}, {"extensionsUsed", {draco_extension}}};
  root["scene"] = 0;
  root["scenes"][0]["nodes"][0] = 0;
  root["nodes"][0]["mesh"] = 0;
  root["bufferViews"][0] = {{"buffer", 0}, {"byteLength", buffer.size()}};

  // Draco fills the accessors that it covers; they hold no data of their own.
  const auto describe = [&](const GltfJson& index, std::size_t width) {
    const GltfJson& accessor = document.entry("accessors", index);
    root["accessors"].push_back({{"componentType", whole_in(accessor, "componentType")},
                                 {"count", document.count_of(index, width)},
                                 {"type", accessor_type(width)}});
    return root["accessors"].size() - 1;
  };
  GltfJson copy = {{"mode", whole_in(primitive, "mode", 4)}};
  copy["extensions"][draco_extension]["bufferView"] = 0;
  const GltfJson& attributes = primitive.at("attributes");
  for (const auto& [name, width] : {std::pair("POSITION", std::size_t{3}),
                                    {"NORMAL", 3},
                                    {"TEXCOORD_0", 2},
                                    {"COLOR_0", color_width(document, primitive)},
                                    {"JOINTS_0", 4},
                                    {"WEIGHTS_0", 4}}) {
    if (attributes.contains(name) && object_in(draco, "attributes").contains(name)) {
      copy["extensions"][draco_extension]["attributes"][name] = whole_in(draco["attributes"], name);
      copy["attributes"][name] = describe(attributes.at(name), width);
    }
  }
  if (primitive.contains("indices")) {
    copy["indices"] = describe(primitive.at("indices"), 1);
  }
  root["meshes"][0]["primitives"][0] = copy;
  if (joint_count > 0) {
    add_dummy_skin(joint_count, root, buffer);
  }
  root["buffers"][0] = {{"uri", "draco.bin"}, {"byteLength", buffer.size()}};

  const std::string text = root.dump();
  const AssimpImport import("draco.gltf", {{"draco.gltf", text}, {"draco.bin", buffer}});
  if (import.scene().mNumMeshes != 1) {
    throw BadFile("its Draco data holds no mesh");
  }
  return read_geometry(*import.scene().mMeshes[0]);
}

}  // namespace flounce
