#include "cloth/backstops.hpp"

#include <algorithm>

#include "model/mesh_subset.hpp"
#include "model/skin_binder.hpp"

namespace flounce {
namespace {

// Fractions of the model's size.
constexpr float backstop_reach = 0.06F;
constexpr float backstop_radius = 0.035F;

/// For each vertex of each mesh, whether a cloth moves it.
std::vector<std::vector<bool>> find_free_vertices(const Model& model,
                                                  std::span<const ClothLayout> cloths) {
  std::vector<std::vector<bool>> is_free;
  is_free.reserve(model.meshes.size());
  for (const Mesh& mesh : model.meshes) {
    is_free.emplace_back(mesh.positions.size());
  }
  for (const ClothLayout& cloth : cloths) {
    for (const ClothPiece& piece : cloth.mesh.pieces) {
      for (Index vertex = 0; piece.mesh != no_index && vertex < is_free[piece.mesh].size();
           ++vertex) {
        is_free[piece.mesh][vertex] =
            is_free[piece.mesh][vertex] || cloth.mesh.is_free(piece.first_vertex + vertex);
      }
    }
  }
  return is_free;
}

}  // namespace

BodySkin::BodySkin(const Skeleton& skeleton, const std::vector<bool>& is_swung,
                   std::span<const ClothLayout> cloths)
    : skeleton_(skeleton) {
  const Model& model = skeleton.model;
  std::vector<Index> meshes;
  for (Index mesh = 0; mesh < model.meshes.size(); ++mesh) {
    if (is_visible(model, model.meshes[mesh])) {
      meshes.push_back(mesh);
    }
  }
  skin_ = rest_skin(model, skeleton.rest, meshes);
  const std::vector<std::vector<bool>> is_free = find_free_vertices(model, cloths);
  const auto moves = [&](Index vertex) {
    const SkinVertex& own = skin_.vertices[vertex];
    const Mesh& mesh = model.meshes[own.mesh];
    return is_free[own.mesh][own.index] ||
           std::ranges::any_of(mesh.influences_of(own.index), [&](const Influence& influence) {
             return influence.weight > 0.0F && is_swung[mesh.skin[influence.skin_bone].bone];
           });
  };
  std::erase_if(skin_.triangles, [&](const glm::uvec3& corners) {
    return moves(corners.x) || moves(corners.y) || moves(corners.z);
  });
  tree_ = TriangleTree(skin_.triangles, skin_.positions);
  tree_.refit(skin_.positions, pose_);
}

void BodySkin::bind_backstops(ClothLayout& layout) const {
  if (skin_.triangles.empty()) {
    return;
  }
  constexpr float least_cosine = 0.7F;  // Between the skin's normal and the way to the particle.
  const float size = pose_.boxes.front().longest_side();
  std::vector<SurfaceAttachment> centres(layout.spare(), {.weights = glm::vec3(0.0F)});
  std::vector<simd::Floats> radii(layout.blocks);
  bool has_any = false;
  for (Index particle = 0; particle < layout.spare(); ++particle) {
    const auto way_from = [&](const TrianglePoint& point) {
      return direction_or(
          layout.rest[particle] - tree_.corners(pose_, point.triangle) * point.barycentric, {});
    };
    const auto faces_it = [&](const TrianglePoint& point) {
      const glm::vec3 normal = doubled_area(skin_.positions, skin_.triangles[point.triangle]);
      return glm::dot(way_from(point), normal) > least_cosine * glm::length(normal);
    };
    const float reach = layout.is_free(particle) ? backstop_reach * size : 0.0F;
    const TrianglePoint under = tree_.nearest(pose_, layout.rest[particle], reach, faces_it);
    if (under.triangle != no_index) {
      const auto [block, lane] = simd::slot_of(particle);
      radii[block][lane] = backstop_radius * size;
      centres[particle] = {skin_.triangles[under.triangle], under.barycentric,
                           way_from(under) * -radii[block][lane]};
      has_any = true;
    }
  }
  if (has_any) {
    layout.backstop_radii = std::move(radii);
    layout.backstop_binding =
        SkinBinder(skeleton_.model, skeleton_.rest, skin_, layout.bones).bind(centres);
  }
}

}  // namespace flounce
