// glTF is read here, by index. Assimp joins nodes by name, which need not be unique, makes every
// key linear, and misreads quantised, strided and empty accessors.
#include <algorithm>
#include <array>
#include <glm/gtc/type_ptr.hpp>

#include "assets/gltf/gltf_parts.hpp"
#include "assets/units.hpp"
#include "assets/vrm/vrm_entry.hpp"
#include "base/math.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

Transform rest_of(const GltfJson& node) {
  if (node.contains("matrix")) {
    return to_transform(glm::make_mat4(node.at("matrix").get<std::array<float, 16>>().data()));
  }
  return {glm::make_vec3(node.value("translation", std::array{0.0F, 0.0F, 0.0F}).data()),
          glm::normalize(
              gltf_rotation(node.value("rotation", std::array{0.0F, 0.0F, 0.0F, 1.0F}).data())),
          glm::make_vec3(node.value("scale", std::array{1.0F, 1.0F, 1.0F}).data())};
}

/// The default scene's roots, then the nodes that are in no tree of it: a skin may use those.
std::vector<std::size_t> find_roots(const GltfDocument& document, std::vector<GltfNode>& nodes) {
  const GltfJson& root = document.root();
  std::vector<bool> placed(nodes.size());
  for (const GltfJson& node : list_in(root, "nodes")) {
    for (const GltfJson& child : list_in(node, "children")) {
      placed[document.index_into("nodes", child)] = true;
    }
  }
  std::vector<std::size_t> roots;
  const bool has_scene = !list_in(root, "scenes").empty();
  if (has_scene) {
    for (const GltfJson& index :
         list_in(document.entry("scenes", whole_in(root, "scene", 0)), "nodes")) {
      const std::size_t node = document.index_into("nodes", index);
      nodes[node].in_scene = true;
      if (!placed[node]) {
        placed[node] = true;
        roots.push_back(node);
      }
    }
  }
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (!placed[node]) {
      nodes[node].in_scene = !has_scene;
      roots.push_back(node);
    }
  }
  return roots;
}

std::vector<GltfNode> read_bones(const GltfDocument& document, Model& model) {
  const GltfJson& sources = list_in(document.root(), "nodes");
  std::vector<GltfNode> nodes(sources.size());
  std::vector<Index> parents(sources.size(), no_index);
  std::vector<std::size_t> pending = find_roots(document, nodes);
  std::ranges::reverse(pending);
  while (!pending.empty()) {
    const std::size_t node = pending.back();
    pending.pop_back();
    if (nodes[node].bone != no_index) {
      throw BadFile(indexed("nodes", node) + " has two parents, or is its own ancestor");
    }
    nodes[node].bone = static_cast<Index>(model.bones.size());
    model.bones.push_back(at_place(indexed("nodes", node), [&] {
      return Bone{document.name_of("nodes", node), parents[node], rest_of(sources[node])};
    }));
    const GltfJson& children = list_in(sources[node], "children");
    for (std::size_t place = children.size(); place-- > 0;) {
      const std::size_t child = pending.emplace_back(children[place].get<std::size_t>());
      parents[child] = nodes[node].bone;
      nodes[child].in_scene = nodes[child].in_scene || nodes[node].in_scene;
    }
  }
  if (model.bones.size() != nodes.size()) {
    throw BadFile("a node is its own ancestor");
  }
  return nodes;
}

/// Each node has morphs of its own, as each is animated apart.
void read_morphs(const GltfDocument& document, const GltfJson& source, GltfNode& node,
                 Model& model) {
  const GltfJson& mesh = document.entry("meshes", source.at("mesh"));
  const std::string mesh_name =
      document.name_of("meshes", document.index_into("meshes", source.at("mesh")));
  const GltfJson* names = &list_in(object_in(mesh, "extras"), "targetNames");
  for (const GltfJson& primitive : list_in(mesh, "primitives")) {
    node.morph_count = std::max(node.morph_count, list_in(primitive, "targets").size());
    if (names->empty()) {  // VRM 0.x keeps them on the primitives.
      names = &list_in(object_in(primitive, "extras"), "targetNames");
    }
  }
  const GltfJson& weights = list_in(source.contains("weights") ? source : mesh, "weights");
  node.first_morph = static_cast<Index>(model.morphs.size());
  for (std::size_t slot = 0; slot < node.morph_count; ++slot) {
    model.morphs.push_back({slot < names->size() && (*names)[slot].is_string()
                                ? (*names)[slot].get<std::string>()
                                : indexed(mesh_name, slot),
                            slot < weights.size() ? weights[slot].get<float>() : 0.0F});
  }
}

SourceModel read_document(const GltfDocument& document, const LoadOptions& options,
                          Diagnostics& diagnostics) {
  const GltfJson& root = document.root();
  diagnostics.append(document.warnings());
  check_gltf_size(document);
  SourceModel source{.format = gltf_format, .metres_per_unit = 1.0F};
  const std::vector<GltfNode> nodes = read_gltf_nodes(document, source.model);
  read_gltf_meshes(document, nodes, source.model, diagnostics);
  read_gltf_materials(document, source.model, diagnostics);
  for (std::size_t index = 0; index < list_in(root, "animations").size(); ++index) {
    source.clips.push_back(read_gltf_clip(document, index, nodes, diagnostics));
  }
  read_vrm_humanoid(root, nodes, source, diagnostics);
  read_vrm_constraints(root, nodes, source.model, diagnostics);
  source.licence = read_licence(root);
  read_vrm_springs(root, nodes, options.model_scale.value_or(1.0F), source);
  return source;
}

}  // namespace

std::vector<GltfNode> read_gltf_nodes(const GltfDocument& document, Model& model) {
  std::vector<GltfNode> nodes = read_bones(document, model);
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    if (const GltfJson& node = document.entry("nodes", index);
        nodes[index].in_scene && node.contains("mesh")) {
      at_place(indexed("nodes", index), [&] { read_morphs(document, node, nodes[index], model); });
    }
  }
  return nodes;
}

SourceModel read_gltf(const SideFiles& files, std::string_view bytes, const LoadOptions& options,
                      Diagnostics& diagnostics) {
  try {
    return read_document(GltfDocument(files, bytes), options, diagnostics);
  } catch (const OldGltf&) {
    if (bytes.starts_with("glTF")) {
      throw BadFile("this is binary glTF 1, which cannot be read; convert it to glTF 2");
    }
    return read_with_assimp(files, bytes, diagnostics);
  } catch (const GltfJson::exception& fault) {
    throw BadFile(explain(fault));
  }
}

}  // namespace flounce
