#include "clipping/looseness.hpp"

#include <algorithm>

#include "compile/blueprint_data.hpp"

namespace flounce::clipping {
namespace {

std::vector<Looseness> vertices_by_bones(const Mesh& mesh, std::span<const Part> movers) {
  std::vector<Looseness> vertices(mesh.positions.size());
  for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
    float heaviest = 0.0F;
    for (const auto& [skin_bone, weight] : mesh.influences_of(vertex)) {
      const Part mover = movers[mesh.skin[skin_bone].bone];
      if (mover.index != no_index) {
        vertices[vertex].weight += weight;
        vertices[vertex].part = weight > heaviest ? mover : vertices[vertex].part;
        heaviest = std::max(heaviest, weight);
      }
    }
  }
  return vertices;
}

void mark_cloth(const Blueprint& blueprint, Index cloth, Index first_vertex,
                std::span<Looseness> vertices) {
  const ClothMesh& mesh = blueprint.cloth_mesh(cloth);
  for (Index vertex = 0; vertex < vertices.size(); ++vertex) {
    if (mesh.is_free(first_vertex + vertex)) {
      vertices[vertex] = {1.0F, {PartKind::cloth, cloth}};
    }
  }
}

}  // namespace

std::vector<Part> movers_of_bones(const Blueprint& blueprint) {
  const BlueprintData& data = blueprint.data();
  std::vector<Part> movers(data.rest.size());
  for (const StrandJoint& joint : data.strands.joints) {
    if (joint.swings) {
      movers[joint.bone] = {PartKind::strand, joint.strand};
    }
  }
  for (Index bone = 0; bone < movers.size(); ++bone) {
    const Index parent = data.model->bones[bone].parent;
    if (const Index body = data.graph.driver_of_bone[bone]; body != no_index) {
      const auto holds = [&](const IndexRange& island) { return island.contains(body); };
      movers[bone] = {PartKind::body, std::ranges::find_if(data.graph.islands, holds)->begin};
    } else if (movers[bone].index == no_index && parent != no_index) {
      movers[bone] = movers[parent];
    }
  }
  return movers;
}

std::vector<Looseness> looseness_of(const Drawable& drawable, const Blueprint& blueprint,
                                    std::span<const Part> movers) {
  std::vector<Looseness> vertices;
  if (drawable.mesh != no_index) {
    vertices = vertices_by_bones(blueprint.model().meshes[drawable.mesh], movers);
  }
  vertices.resize(drawable.vertex_count);
  for (Index cloth = 0; cloth < blueprint.cloths().size(); ++cloth) {
    for (const ClothPiece& piece : blueprint.cloth_mesh(cloth).pieces) {
      if (piece.mesh == drawable.mesh && (drawable.cloth == no_index || drawable.cloth == cloth)) {
        mark_cloth(blueprint, cloth, piece.first_vertex, vertices);
      }
    }
  }
  std::vector<Looseness> triangles;
  triangles.reserve(drawable.triangles.size());
  for (const glm::uvec3& corners : drawable.triangles) {
    const std::array own{vertices[corners.x], vertices[corners.y], vertices[corners.z]};
    triangles.push_back({(own[0].weight + own[1].weight + own[2].weight) / 3.0F,
                         std::ranges::max(own, {}, &Looseness::weight).part});
  }
  return triangles;
}

}  // namespace flounce::clipping
