#include "bake/cloth_parts.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "assets/gltf/gltf_primitive.hpp"
#include "bake/nodes.hpp"
#include "bake/primitives.hpp"
#include "base/math.hpp"

namespace flounce {
namespace {

/// Copies attributes that the model does not keep, such as tangents, to a subdivided mesh.
class AttributeCopier {
 public:
  AttributeCopier(Glb& glb, const SoftMesh& soft, const PrimitivePlace& place)
      : glb_(glb), soft_(soft), mesh_vertices_(place.mesh_vertices) {}

  /// `is_tangent` keeps a direction of unit length, and a sign.
  std::size_t copy(const std::vector<double>& stored, std::size_t width, AccessorUse use,
                   bool is_tangent = false) {
    std::vector values(soft_.shape.positions.size() - soft_.parents.size(), glm::vec4(0.0F));
    for (std::size_t at = 0; at < stored.size(); ++at) {
      const std::size_t vertex =
          mesh_vertices_.empty() ? at / width : mesh_vertices_.at(at / width);
      if (vertex != no_index) {
        values.at(vertex)[static_cast<int>(at % width)] = static_cast<float>(stored[at]);
      }
    }
    add_middles(values, soft_.parents);
    std::vector<float> numbers;
    for (glm::vec4 value : values) {
      if (is_tangent) {
        value = {direction_or(value, {1.0F, 0.0F, 0.0F}), value.w < 0.0F ? -1.0F : 1.0F};
      }
      numbers.insert(numbers.end(), glm::value_ptr(value), glm::value_ptr(value) + width);
    }
    return glb_.add_floats(numbers, width, use);
  }

 private:
  Glb& glb_;
  const SoftMesh& soft_;
  const std::vector<Index>& mesh_vertices_;
};

/// The model numbers a skin's bones as the file does, and adds one for vertices with no weight.
std::vector<Index> own_joints(const GltfDocument& original, const GltfJson& node,
                              const Mesh& mesh) {
  std::vector<Index> joints;
  if (node.contains("skin")) {
    const std::size_t count = original.entry("skins", node.at("skin")).at("joints").size();
    for (Index slot = 0; slot < mesh.skin.size(); ++slot) {
      joints.push_back(slot < count ? slot : 0);
    }
  }
  return joints;
}

/// VRM 0.x has a second list of materials, which must stay in step with glTF's. Null without it.
GltfJson* vrm_materials(GltfJson& root) {
  const GltfJson::json_pointer list("/extensions/VRM/materialProperties");
  const bool in_step = root.contains(list) && root[list].is_array() &&
                       root[list].size() == list_in(root, "materials").size();
  return in_step ? &root[list] : nullptr;
}

std::size_t add_plain_material(Glb& glb, const Material& material) {
  if (GltfJson* shaders = vrm_materials(glb.root)) {
    GltfJson entry = {{"name", material.name}, {"shader", "VRM_USE_GLTFSHADER"}};
    for (const char* key :
         {"floatProperties", "vectorProperties", "textureProperties", "keywordMap", "tagMap"}) {
      entry[key] = GltfJson::object();
    }
    shaders->push_back(std::move(entry));
  }
  return glb.append("materials", describe_material(material));
}

std::size_t users_of(const GltfJson& root, const GltfJson& material) {
  std::size_t users = 0;
  for (const GltfJson& mesh : list_in(root, "meshes")) {
    for (const GltfJson& primitive : list_in(mesh, "primitives")) {
      users += primitive.contains("material") && primitive.at("material") == material ? 1 : 0;
    }
  }
  return users;
}

}  // namespace

void subdivide_primitive(FigureFile& file, const GltfDocument& original, const SoftMesh& soft) {
  PrimitivePlace& place = file.places[soft.mesh];
  Mesh shape = soft.shape;
  shape.uvs.clear();  // They may be any of the file's sets, so all of those are copied instead.
  GltfJson fresh =
      write_primitive(file.glb, shape, own_joints(original, file.node(place.node), soft.shape),
                      file.metres_per_unit);
  GltfJson& attributes = fresh["attributes"];
  GltfJson& primitive = file.primitive(place);
  const GltfPrimitive source(original, primitive);
  AttributeCopier copier(file.glb, soft, place);
  for (const auto& [name, accessor] : primitive.at("attributes").items()) {
    if (!attributes.contains(name) && !name.starts_with("JOINTS_") &&
        !name.starts_with("WEIGHTS_")) {
      const std::size_t width = width_of(original, accessor);
      attributes[name] = copier.copy(source.numbers(name, width), width, AccessorUse::attribute,
                                     name == "TANGENT");
    }
  }
  for (const GltfJson& target : list_in(primitive, "targets")) {
    GltfJson copy;
    for (const auto& [name, accessor] : target.items()) {
      if (attributes.contains(name)) {
        const std::size_t width = width_of(original, accessor);
        copy[name] =
            copier.copy(original.numbers<double>(accessor, width), width,
                        name == "POSITION" ? AccessorUse::positions : AccessorUse::attribute);
      }
    }
    fresh["targets"].push_back(
        copy.is_null() ? write_still_target(file.glb, soft.shape.positions.size()) : copy);
  }
  primitive.erase("mode");
  if (primitive.contains("extensions")) {
    primitive["extensions"].erase("KHR_draco_mesh_compression");
  }
  primitive.update(fresh);
  place.mesh_vertices.clear();
}

PrimitivePlace add_grid(FigureFile& file, const Mesh& grid) {
  constexpr glm::vec4 linen(0.8F, 0.78F, 0.72F, 1.0F);
  Glb& glb = file.glb;
  GltfJson primitive = write_primitive(glb, grid, {}, file.metres_per_unit);
  primitive["material"] =
      add_plain_material(glb, {.name = grid.name, .base_color = linen, .double_sided = true});
  const std::size_t node =
      add_node(glb, grid.name,
               grid.node == no_index ? std::nullopt : std::optional(file.bone_nodes[grid.node]));
  file.node(node)["mesh"] =
      glb.append("meshes", {{"name", unused_name(list_in(glb.root, "meshes"), grid.name)},
                            {"primitives", GltfJson::array({std::move(primitive)})}});
  file.node_morphs[node];
  return {node};
}

void show_both_sides(FigureFile& file, const PrimitivePlace& place) {
  GltfJson& root = file.glb.root;
  GltfJson& primitive = file.primitive(place);
  if (!primitive.contains("material")) {
    primitive["material"] = add_plain_material(file.glb, {.name = "Cloth", .double_sided = true});
  }
  std::size_t material = primitive["material"];
  if (root["materials"][material].value("doubleSided", false)) {
    return;
  }
  GltfJson* shaders = vrm_materials(root);
  if (users_of(root, material) > 1) {
    if (shaders != nullptr) {
      shaders->push_back(GltfJson((*shaders)[material]));
    }
    material = file.glb.append("materials", root["materials"][material]);
    primitive["material"] = material;
  }
  root["materials"][material]["doubleSided"] = true;
  if (shaders != nullptr &&
      object_in((*shaders)[material], "floatProperties").contains("_CullMode")) {
    (*shaders)[material]["floatProperties"]["_CullMode"] = 0;
  }
}

}  // namespace flounce
