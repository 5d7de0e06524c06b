#include "bake/nodes.hpp"

#include <map>

#include "base/text.hpp"

namespace flounce {

std::vector<std::size_t> parents_of_nodes(const GltfJson& root) {
  const GltfJson& nodes = list_in(root, "nodes");
  std::vector<std::size_t> parents(nodes.size(), no_node);
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    for (const GltfJson& child : list_in(nodes[node], "children")) {
      parents.at(child.get<std::size_t>()) = node;
    }
  }
  return parents;
}

bool is_node_within(std::span<const std::size_t> parents, std::size_t node, std::size_t top) {
  while (node != no_node && node != top) {
    node = parents[node];
  }
  return node == top;
}

void set_transform(GltfJson& node, const Transform& transform, float metres_per_unit) {
  const Transform none;
  node.erase("matrix");
  if (transform.position != none.position) {
    node["translation"] = numbers_of(transform.position / metres_per_unit);
  }
  if (const glm::quat& q = transform.rotation; q != none.rotation) {
    node["rotation"] = numbers_of(glm::clamp(glm::vec3(q.x, q.y, q.z), -1.0F, 1.0F));
    node["rotation"].push_back(widen(glm::clamp(q.w, -1.0F, 1.0F)));
  }
  if (transform.scale != none.scale) {
    node["scale"] = numbers_of(transform.scale);
  }
}

std::size_t add_node(Glb& glb, const std::string& name, std::optional<std::size_t> parent) {
  const std::size_t node = glb.append("nodes", {{"name", unused_name(glb.root["nodes"], name)}});
  if (parent) {
    glb.root["nodes"][*parent]["children"].push_back(node);
  } else if (!list_in(glb.root, "scenes").empty()) {
    glb.root["scenes"][glb.root.value("scene", std::size_t{0})]["nodes"].push_back(node);
  }
  return node;
}

std::vector<std::size_t> add_roots(Glb& glb, const std::string& name) {
  using Indices = std::vector<std::size_t>;
  std::map<std::size_t, Indices> scenes_by_top;
  for (std::size_t node = 0; node < glb.root["nodes"].size(); ++node) {
    scenes_by_top[node];
  }
  for (std::size_t scene = 0; scene < list_in(glb.root, "scenes").size(); ++scene) {
    for (const GltfJson& node : list_in(glb.root["scenes"][scene], "nodes")) {
      scenes_by_top.at(node).push_back(scene);
    }
    glb.root["scenes"][scene].erase("nodes");
  }
  for (const GltfJson& node : glb.root["nodes"]) {
    for (const GltfJson& child : list_in(node, "children")) {
      scenes_by_top.erase(child.get<std::size_t>());
    }
  }
  std::map<Indices, Indices> tops_by_scenes;
  for (const auto& [top, scenes] : scenes_by_top) {
    tops_by_scenes[scenes].push_back(top);
  }
  Indices roots;
  for (const auto& [scenes, tops] : tops_by_scenes) {
    roots.push_back(
        glb.append("nodes", {{"name", unused_name(glb.root["nodes"], name)}, {"children", tops}}));
    for (const std::size_t scene : scenes) {
      glb.root["scenes"][scene]["nodes"].push_back(roots.back());
    }
  }
  return roots;
}

}  // namespace flounce
