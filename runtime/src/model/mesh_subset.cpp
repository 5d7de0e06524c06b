#include "model/mesh_subset.hpp"

#include <algorithm>

namespace flounce {

Mesh mesh_subset(const Mesh& mesh, std::span<const Index> vertices) {
  Mesh subset{.influences_per_vertex = mesh.influences_per_vertex};
  std::vector<Index> new_vertices(mesh.positions.size(), no_index);
  std::vector<Index> new_bones(mesh.skin.size(), no_index);
  const auto use = [&](Index& bone) {
    if (new_bones[bone] == no_index) {
      new_bones[bone] = static_cast<Index>(subset.skin.size());
      subset.skin.push_back(mesh.skin[bone]);
    }
    bone = new_bones[bone];
  };
  for (const Index vertex : vertices) {
    new_vertices[vertex] = static_cast<Index>(subset.positions.size());
    subset.positions.push_back(mesh.positions[vertex]);
    for (const Influence& influence : mesh.influences_of(vertex)) {
      use(subset.influences.emplace_back(influence).skin_bone);
    }
  }
  for (SphericalVertex spherical : mesh.spherical_vertices) {
    spherical.vertex = new_vertices[spherical.vertex];
    if (spherical.vertex != no_index) {
      std::ranges::for_each(spherical.skin_bones, use);
      subset.spherical_vertices.push_back(spherical);
    }
  }
  for (const Index vertex : mesh.dual_quaternion_vertices) {
    if (new_vertices[vertex] != no_index) {
      subset.dual_quaternion_vertices.push_back(new_vertices[vertex]);
    }
  }
  std::vector<glm::vec3> offsets;
  for (const MorphTarget& target : mesh.morph_targets) {
    offsets.assign(vertices.size(), glm::vec3(0.0F));
    for (const auto& [vertex, offset] : target.positions.entries()) {
      if (new_vertices[vertex] != no_index) {
        offsets[new_vertices[vertex]] = offset;
      }
    }
    subset.morph_targets.push_back({target.morph, offsets});
  }
  return subset;
}

bool is_visible(const Model& model, const Mesh& mesh) {
  if (mesh.material == no_index) {
    return true;
  }
  constexpr float faintest = 0.01F;
  const Material& material = model.materials[mesh.material];
  return material.base_color.a >=
         std::max(material.alpha_cutoff, material.blended ? faintest : 0.0F);
}

}  // namespace flounce
