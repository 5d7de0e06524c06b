// A glTF file made ready to take an animation. Every index in it keeps its meaning, so that its
// extensions hold whether they are known here or not.
#include <algorithm>
#include <numeric>

#include "bake/cloth_parts.hpp"
#include "bake/figure_file.hpp"
#include "bake/original_parts.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

/// A primitive that shares its vertices kept only its own on loading. One with no indices was
/// welded, and its triangles kept their order.
std::vector<Index> mesh_vertices_of(const GltfDocument& document, const GltfJson& primitive,
                                    const Mesh& mesh) {
  const std::size_t count =
      document.entry("accessors", primitive.at("attributes").at("POSITION")).at("count");
  if (!mesh.file_vertices.empty()) {
    require_unchanged(mesh.file_vertices.back() < count);
    std::vector<Index> own(count, no_index);
    for (Index vertex = 0; vertex < mesh.file_vertices.size(); ++vertex) {
      own[mesh.file_vertices[vertex]] = vertex;
    }
    return own;
  }
  if (primitive.contains("indices")) {
    require_unchanged(count == mesh.positions.size());
    return {};
  }
  constexpr int separate_triangles = 4;
  const bool separate = primitive.value("mode", separate_triangles) == separate_triangles;
  require_unchanged(mesh.triangles.size() == (separate ? count / 3 : count - 2));
  std::vector<Index> welded;
  for (const glm::uvec3& corners : mesh.triangles) {
    if (separate || welded.empty()) {  // In a strip or a fan, only the last corner is new.
      welded.insert(welded.end(), {corners.x, corners.y});
    }
    welded.push_back(corners.z);
  }
  welded.resize(count, 0);
  return welded;
}

void find_parts(const GltfDocument& document, const Model& model, FigureFile& file) {
  Model reread;
  const std::vector<GltfNode> nodes = read_gltf_nodes(document, reread);
  require_unchanged(std::ranges::equal(reread.bones, model.bones, {}, &Bone::name, &Bone::name) &&
                    reread.morphs.size() == model.morphs.size());
  file.bone_nodes.resize(nodes.size());
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    file.bone_nodes[nodes[index].bone] = index;
    const GltfJson& node = document.entry("nodes", index);
    if (!nodes[index].in_scene || !node.contains("mesh")) {
      continue;
    }
    std::vector<Index>& morphs = file.node_morphs[index];
    morphs.resize(nodes[index].morph_count);
    std::iota(morphs.begin(), morphs.end(), nodes[index].first_morph);
    const GltfJson& primitives = list_in(document.entry("meshes", node.at("mesh")), "primitives");
    for (std::size_t primitive = 0; primitive < primitives.size(); ++primitive) {
      if (has_triangles(document, primitives[primitive])) {
        file.places.push_back({index, primitive});
      }
    }
  }
  require_unchanged(file.places.size() == model.meshes.size());
}

/// Whatever in a list refers to the mesh comes to refer to its copy too.
void repeat_for_copy(GltfJson& list, const GltfJson& mesh, std::size_t copy) {
  for (std::size_t index = 0, count = list.size(); index < count; ++index) {
    if (GltfJson entry = list[index]; entry.is_object() && entry["mesh"] == mesh) {
      entry["mesh"] = copy;
      list.push_back(std::move(entry));
    }
  }
}

void unshare_mesh(FigureFile& file, std::size_t node) {
  GltfJson& root = file.glb.root;
  const GltfJson mesh = file.node(node).at("mesh");
  const auto holds_it = [&](const GltfJson& other) {
    return other.contains("mesh") && other.at("mesh") == mesh;
  };
  if (std::count_if(root["nodes"].begin(), root["nodes"].end(), holds_it) == 1) {
    return;
  }
  const std::size_t copy = file.glb.append("meshes", file.mesh_of(node));
  file.node(node)["mesh"] = copy;

  // VRM 0.x names meshes where 1.0 names nodes.
  using Pointer = GltfJson::json_pointer;
  const Pointer groups("/extensions/VRM/blendShapeMaster/blendShapeGroups");
  std::vector<Pointer> lists{Pointer("/extensions/VRM/firstPerson/meshAnnotations")};
  for (std::size_t group = 0; root.contains(groups / group); ++group) {
    lists.push_back(groups / group / "binds");
  }
  for (const Pointer& list : lists) {
    if (root.contains(list) && root[list].is_array()) {
      repeat_for_copy(root[list], mesh, copy);
    }
  }
}

}  // namespace

void require_unchanged(bool is_unchanged) {
  if (!is_unchanged) {
    throw BadFile("the file has changed since it was loaded; open it again");
  }
}

Glb copy_document(const GltfDocument& document, const AllowedFolders& folders,
                  Diagnostics& diagnostics) {
  Glb glb;
  glb.root = document.root();
  GltfUses uses = find_uses(document.root());
  copy_images(document, folders, uses, glb, diagnostics);
  copy_buffers(document, folders, uses, glb, diagnostics);
  return glb;
}

FigureFile copy_original_file(GltfDocument original, const ModelFile& source,
                              std::span<const SoftGroup> soft, const AllowedFolders& folders,
                              Diagnostics& diagnostics) {
  const Model& model = *source.model;
  FigureFile file{.metres_per_unit = source.metres_per_unit};
  const GltfDocument& document = file.original.emplace(std::move(original));
  find_parts(document, model, file);
  file.glb = copy_document(document, folders, diagnostics);
  for (const SoftGroup& group : soft) {
    for (const SoftMesh& each : group) {
      if (each.mesh == no_index) {
        continue;
      }
      PrimitivePlace& place = file.places[each.mesh];
      unshare_mesh(file, place.node);
      place.mesh_vertices =
          mesh_vertices_of(document, file.primitive(place), model.meshes[each.mesh]);
      if (!each.parents.empty()) {
        subdivide_primitive(file, document, each);
      }
    }
  }
  return file;
}

}  // namespace flounce
