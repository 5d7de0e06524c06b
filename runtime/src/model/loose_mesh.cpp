#include "model/loose_mesh.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "base/math.hpp"

namespace flounce {
namespace {

/// Heaviest first, adding up to 1; empty if there is no weight.
void normalise(std::vector<Influence>& influences) {
  std::erase_if(influences, [](const Influence& influence) {
    return influence.weight <= 0.0F || !std::isfinite(influence.weight);
  });
  std::ranges::sort(influences, {}, [](const Influence& influence) {
    return std::pair(-influence.weight, influence.skin_bone);
  });
  float total = 0.0F;
  for (const Influence& influence : influences) {
    total += influence.weight;
  }
  for (Influence& influence : influences) {
    influence.weight /= total;
  }
}

void pack_influences(Mesh& mesh, std::vector<std::vector<Influence>>& weights) {
  weights.resize(mesh.positions.size());
  const auto node_slot = static_cast<Index>(mesh.skin.size());
  for (std::vector<Influence>& influences : weights) {
    normalise(influences);
    if (influences.empty()) {
      mesh.skin.resize(node_slot + 1, {.bone = mesh.node});
      influences.push_back({node_slot, 1.0F});
    }
    mesh.influences_per_vertex = std::max(mesh.influences_per_vertex, influences.size());
  }
  for (std::vector<Influence>& influences : weights) {
    influences.resize(mesh.influences_per_vertex, {influences.front().skin_bone, 0.0F});
    mesh.influences.insert(mesh.influences.end(), influences.begin(), influences.end());
  }
}

/// Calls `visit(array, entries_per_vertex)` on every per-vertex array that is in use.
template <typename Visit>
void for_each_array(Mesh& mesh, const Visit& visit) {
  const auto visit_used = [&](auto& array, std::size_t width) {
    if (!array.empty()) {
      visit(array, width);
    }
  };
  visit_used(mesh.positions, 1);
  visit_used(mesh.normals, 1);
  visit_used(mesh.uvs, 1);
  visit_used(mesh.colors, 1);
  visit_used(mesh.influences, mesh.influences_per_vertex);
  for (MorphTarget& target : mesh.morph_targets) {
    visit_used(target.positions, 1);
    visit_used(target.normals, 1);
  }
}

template <typename Value>
std::string_view bytes_of(const Value& first, std::size_t count = 1) {
  return {reinterpret_cast<const char*>(&first), count * sizeof(Value)};
}

/// Joins vertices that agree in everything, so seams, creases and weights survive.
void weld(Mesh& mesh) {
  std::unordered_map<std::string, Index> welded_by_contents;
  std::vector<Index> welded(mesh.positions.size());
  std::vector<std::size_t> kept;
  std::string contents;
  for (std::size_t vertex = 0; vertex < welded.size(); ++vertex) {
    contents.clear();
    for_each_array(mesh, [&](const auto& array, std::size_t width) {
      contents += bytes_of(array[vertex * width], width);
    });
    const auto [entry, is_new] =
        welded_by_contents.try_emplace(contents, static_cast<Index>(kept.size()));
    welded[vertex] = entry->second;
    if (is_new) {
      kept.push_back(vertex);
    }
  }
  for_each_array(mesh, [&](auto& array, std::size_t width) {
    for (std::size_t entry = 0; entry < kept.size() * width; ++entry) {
      array[entry] = array[kept[entry / width] * width + entry % width];
    }
    array.resize(kept.size() * width);
    array.shrink_to_fit();
  });
  for (glm::uvec3& corners : mesh.triangles) {
    corners = {welded[corners.x], welded[corners.y], welded[corners.z]};
  }
}

/// Weighted by area, and shared by all vertices in one place so that UV seams do not show.
std::vector<glm::vec3> smooth_normals(const Mesh& mesh) {
  std::unordered_map<std::string_view, glm::dvec3> sums;
  for (const glm::uvec3& corners : mesh.triangles) {
    const glm::dvec3 origin = mesh.positions[corners.x];
    const glm::dvec3 area = glm::cross(glm::dvec3(mesh.positions[corners.y]) - origin,
                                       glm::dvec3(mesh.positions[corners.z]) - origin);
    for (int corner = 0; corner < 3; ++corner) {
      sums[bytes_of(mesh.positions[corners[corner]])] += area;
    }
  }
  std::vector<glm::vec3> normals;
  normals.reserve(mesh.positions.size());
  for (const glm::vec3& position : mesh.positions) {
    const glm::vec3 normal = glm::normalize(sums[bytes_of(position)]);
    normals.push_back(is_finite(normal) ? normal : glm::vec3(0.0F, 1.0F, 0.0F));
  }
  return normals;
}

void repair_normals(Mesh& mesh) {
  mesh.normals.resize(mesh.positions.size(), glm::vec3(0.0F));
  std::vector<glm::vec3> smooth;
  for (std::size_t vertex = 0; vertex < mesh.normals.size(); ++vertex) {
    glm::vec3& normal = mesh.normals[vertex];
    normal = glm::normalize(glm::dvec3(normal));
    if (!is_finite(normal)) {
      if (smooth.empty()) {
        smooth = smooth_normals(mesh);
      }
      normal = smooth[vertex];
    }
  }
}

}  // namespace

Mesh finish_mesh(LooseMesh loose, Welding welding) {
  Mesh& mesh = loose.mesh;
  pack_influences(mesh, loose.weights);
  // Adding 0 turns -0 into 0, after which equal vectors have equal bytes.
  for (std::vector<glm::vec3>* vectors : {&mesh.positions, &mesh.normals}) {
    for (glm::vec3& vector : *vectors) {
      vector += 0.0F;
    }
  }
  if (welding == Welding::join_equal_vertices) {
    weld(mesh);
  }
  repair_normals(mesh);
  return std::move(mesh);
}

}  // namespace flounce
