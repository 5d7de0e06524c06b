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

template <typename Value>
std::vector<Value> selected(const std::vector<Value>& values, std::span<const Index> kept,
                            std::size_t width = 1) {
  std::vector<Value> chosen(values.empty() ? 0 : kept.size() * width);
  for (std::size_t entry = 0; entry < chosen.size(); ++entry) {
    chosen[entry] = values[kept[entry / width] * width + entry % width];
  }
  return chosen;
}

/// Keeps some vertices, by rising number. `places` has the new number of every old vertex, which
/// for one that is not kept is that of its twin, or no_index.
Mesh with_vertices(const Mesh& mesh, std::span<const Index> kept, std::span<const Index> places,
                   std::vector<glm::uvec3> triangles) {
  const auto select_sparse = [&]<typename Value>(const SparseVector<Value>& offsets) {
    std::vector<typename SparseVector<Value>::Entry> entries;
    for (const auto& [vertex, offset] : offsets.entries()) {
      if (places[vertex] != no_index && kept[places[vertex]] == vertex) {
        entries.push_back({places[vertex], offset});
      }
    }
    return SparseVector<Value>::of(offsets.empty() ? 0 : kept.size(), std::move(entries));
  };
  for (glm::uvec3& corners : triangles) {
    corners = {places[corners.x], places[corners.y], places[corners.z]};
  }
  Mesh part{.name = mesh.name,
            .node = mesh.node,
            .material = mesh.material,
            .positions = selected(mesh.positions, kept),
            .normals = selected(mesh.normals, kept),
            .uvs = selected(mesh.uvs, kept),
            .colors = selected(mesh.colors, kept),
            .triangles = std::move(triangles),
            .skin = mesh.skin,
            .influences_per_vertex = mesh.influences_per_vertex,
            .influences = selected(mesh.influences, kept, mesh.influences_per_vertex)};
  for (const auto& [morph, positions, normals, uvs] : mesh.morph_targets) {
    part.morph_targets.push_back(
        {morph, select_sparse(positions), select_sparse(normals), select_sparse(uvs)});
  }
  return part;
}

template <typename Value>
std::string_view bytes_of(const Value& first, std::size_t count = 1) {
  return {reinterpret_cast<const char*>(&first), count * sizeof(Value)};
}

/// For each vertex, the bytes of all that is known of it.
std::vector<std::string> contents_of(const Mesh& mesh) {
  std::vector<std::string> contents(mesh.positions.size());
  const auto add = [&](const auto& array, std::size_t width = 1) {
    for (std::size_t vertex = 0; vertex < array.size() / width; ++vertex) {
      contents[vertex] += bytes_of(array[vertex * width], width);
    }
  };
  add(mesh.positions);
  add(mesh.normals);
  add(mesh.uvs);
  add(mesh.colors);
  add(mesh.influences, mesh.influences_per_vertex);
  Index list = 0;
  const auto add_sparse = [&](const auto& offsets) {
    ++list;
    for (const auto& [vertex, offset] : offsets.entries()) {
      contents[vertex].append(bytes_of(list)).append(bytes_of(offset));
    }
  };
  for (const MorphTarget& target : mesh.morph_targets) {
    add_sparse(target.positions);
    add_sparse(target.normals);
    add_sparse(target.uvs);
  }
  return contents;
}

/// Joins vertices that agree in everything, so seams, creases and weights survive.
Mesh welded(const Mesh& mesh) {
  const std::vector<std::string> contents = contents_of(mesh);
  std::unordered_map<std::string_view, Index> places_by_contents;
  std::vector<Index> places;
  std::vector<Index> kept;
  for (Index vertex = 0; vertex < contents.size(); ++vertex) {
    const auto [entry, is_new] =
        places_by_contents.try_emplace(contents[vertex], static_cast<Index>(kept.size()));
    places.push_back(entry->second);
    if (is_new) {
      kept.push_back(vertex);
    }
  }
  return with_vertices(mesh, kept, places, mesh.triangles);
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

LooseMesh part_of(const LooseMesh& whole, std::vector<glm::uvec3> triangles) {
  std::vector<Index> places(whole.mesh.positions.size(), no_index);
  for (const glm::uvec3& corners : triangles) {
    places[corners.x] = places[corners.y] = places[corners.z] = 0;
  }
  std::vector<Index> kept;
  for (Index vertex = 0; vertex < places.size(); ++vertex) {
    if (places[vertex] != no_index) {
      places[vertex] = static_cast<Index>(kept.size());
      kept.push_back(vertex);
    }
  }
  LooseMesh part{with_vertices(whole.mesh, kept, places, std::move(triangles)),
                 selected(whole.weights, kept)};
  if (kept.size() < places.size()) {
    part.mesh.file_vertices = std::move(kept);
  }
  return part;
}

Mesh finish_mesh(LooseMesh loose, Welding welding) {
  Mesh& mesh = loose.mesh;
  pack_influences(mesh, loose.weights);
  // Adding 0 turns -0 into 0, after which equal vectors have equal bytes.
  for (std::vector<glm::vec3>* vectors : {&mesh.positions, &mesh.normals}) {
    for (glm::vec3& vector : *vectors) {
      vector += 0.0F;
    }
  }
  for (glm::vec2& uv : mesh.uvs) {
    uv = std::isfinite(uv.x + uv.y) ? uv : glm::vec2(0.0F);
  }
  if (welding == Welding::join_equal_vertices) {
    mesh = welded(mesh);
  }
  repair_normals(mesh);
  return std::move(mesh);
}

}  // namespace flounce
