// From the particles to what a host reads: vertices, targets and contacts.
#include <algorithm>

#include "cloth/cloth_layer.hpp"

namespace flounce {

void ClothLayer::write_vertices(const LayerInput& input, float t, std::span<const float> weights) {
  for (std::size_t cloth = 0; cloth < sheets_.size(); ++cloth) {
    Sheet& sheet = sheets_[cloth];
    for (const Index collider : sheet.state.near_cloth) {
      shown_[collider] = PosedShape(input.colliders[collider]);
    }
    show_cloth(
        {*sheet.layout, sheet.parameters, sheet.state,
         pose_cloth(*sheet.layout, input, sheet.posed), shown_, input.pose.root, t, weights[cloth]},
        sheet.output);
    add_vertex_offsets(sheet, input);
  }
  for (Sheet& sheet : sheets_) {
    for (const auto [vertex, cloth, source] : sheet.layout->borrowed) {
      sheet.output.positions[vertex] = sheets_[cloth].output.positions[source];
      sheet.output.normals[vertex] = sheets_[cloth].output.normals[source];
    }
  }
}

/// Cloth goes with the flesh under it, and so keeps its distance from that.
void ClothLayer::add_vertex_offsets(Sheet& sheet, const LayerInput& input) const {
  const glm::mat3 to_model = glm::inverse(input.pose.root.linear);
  const std::vector<SurfaceAttachment>& sources = sheet.layout->sources;
  for (const ClothPiece& piece : sheet.layout->mesh.pieces) {
    if (piece.mesh >= input.vertex_offsets.size()) {
      continue;
    }
    const Mesh& mesh = model_.meshes[piece.mesh];
    const VertexOffsets& offsets = input.vertex_offsets[piece.mesh];
    const auto add = [&](Index vertex, Index source, float fraction) {
      glm::mat3 linear(0.0F);
      for (const auto& [skin_bone, weight] : mesh.influences_of(source)) {
        const SkinBone& skin = mesh.skin[skin_bone];
        linear += input.bones[skin.bone].linear * glm::mat3(skin.inverse_bind) * weight;
      }
      linear = to_model * linear;
      glm::vec3& normal = sheet.output.normals[vertex];
      sheet.output.positions[vertex] += linear * offsets.positions[source] * fraction;
      normal = direction_or(
          normal * glm::length(linear[0]) + linear * offsets.normals[source] * fraction, normal);
    };
    const auto own_count = static_cast<Index>(offsets.positions.size());
    for (Index vertex = 0; vertex < own_count; ++vertex) {
      if (offsets.positions[vertex] != glm::vec3(0.0F)) {
        add(piece.first_vertex + vertex, vertex, 1.0F);
      }
    }
    // The rest were made by subdividing.
    for (Index vertex = own_count; own_count > 0 && vertex < piece.vertex_count; ++vertex) {
      const SurfaceAttachment& blend = sources[piece.first_vertex + vertex];
      for (int corner = 0; corner < 3 && blend.weights[corner] > 0.0F; ++corner) {
        const Index source = blend.vertices[corner] - sources[piece.first_vertex].vertices.x;
        if (offsets.positions[source] != glm::vec3(0.0F)) {
          add(piece.first_vertex + vertex, source, blend.weights[corner]);
        }
      }
    }
  }
}

ClothVertices ClothLayer::vertices(Index cloth) const {
  const Sheet& sheet = sheets_[cloth];
  const std::size_t count = sheet.layout->mesh.rest_positions.size();
  return {std::span(sheet.output.positions).first(count),
          std::span(sheet.output.normals).first(count)};
}

void ClothLayer::read_targets(Index cloth, const LayerInput& input,
                              std::vector<glm::vec3>& targets) const {
  const ClothLayout& layout = *sheets_[cloth].layout;
  std::vector<BoneMotion> motions(layout.bones.size());
  const bool has_proxy = !layout.drawn.empty();
  std::vector<simd::Vectors> points(has_proxy ? layout.drawn.size() : layout.blocks);
  skin_cloth(has_proxy ? layout.drawn_binding : layout.binding, pose_cloth(layout, input, motions),
             points);
  targets.resize(layout.mesh.rest_positions.size());
  for (Index vertex = 0; vertex < targets.size(); ++vertex) {
    const auto [block, lane] = simd::slot_of(has_proxy ? vertex : layout.particle_of(vertex));
    targets[vertex] = points[block].get(lane);
  }
}

void ClothLayer::read_contacts(Index part, std::span<const MovingShape> shapes,
                               std::vector<ContactReport>& contacts) const {
  constexpr float slop = 1e-4F;  // m.
  const Sheet& sheet = sheets_[part];
  for (const NearCollider& near : sheet.state.near_particles.all()) {
    const MovingShape& shape = shapes[near.collider];
    for (std::size_t lane = 0; lane < simd::block_size; ++lane) {
      if ((near.lanes >> lane & 1U) == 0) {
        continue;
      }
      const glm::vec3 point(sheet.state.points[simd::Slot{near.block, lane}.index()]);
      const auto [distance, normal] =
          nearest_surface(Collider{shape.geometry, {shape.position, shape.rotation}}, point);
      if (distance < sheet.parameters.thicknesses[near.block][lane] + slop) {
        contacts.push_back({.position = point - normal * distance,
                            .normal = normal,
                            .depth = near.allows_overlap ? 0.0F : std::max(-distance, 0.0F),
                            .collider = near.collider});
      }
    }
  }
}

}  // namespace flounce
