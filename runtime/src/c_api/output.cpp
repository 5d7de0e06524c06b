// Poses and vertices, into the caller's buffers.
#include "c_api/handles.hpp"

namespace flounce::c_api {
namespace {

/// Takes VertexOffsets or ClothVertices.
template <typename Vertices>
void copy_vertices(const Vertices& source, const Output<FlounceVec3>& positions,
                   FlounceVec3* normals) {
  if (positions.make_room(source.positions.size())) {
    std::ranges::copy(twins(source.positions), positions.items);
    if (normals != nullptr) {
      std::ranges::copy(twins(source.normals), normals);
    }
  }
}

}  // namespace
}  // namespace flounce::c_api

using namespace flounce;
using namespace flounce::c_api;

FlounceStatus flounce_character_get_local_pose(const FlounceCharacter* character,
                                               FlounceTransform* bones, size_t capacity,
                                               size_t* count) {
  return call_on(character, __func__, [&](const Character& self) {
    Output{bones, capacity, count}.copy(twins(self.pose()));
  });
}

FlounceStatus flounce_character_get_model_pose(const FlounceCharacter* character,
                                               FlounceTransform* bones, size_t capacity,
                                               size_t* count) {
  return call_on(character, __func__, [&](const Character& self) {
    self.write_model_pose(twins(Output{bones, capacity, count}.room_for(self.pose().size())));
  });
}

FlounceStatus flounce_character_get_model_matrices(const FlounceCharacter* character,
                                                   FlounceMat4* bones, size_t capacity,
                                                   size_t* count) {
  return call_on(character, __func__, [&](const Character& self) {
    self.write_model_matrices(twins(Output{bones, capacity, count}.room_for(self.pose().size())));
  });
}

FlounceStatus flounce_character_get_skinning_matrices(const FlounceCharacter* character,
                                                      const FlounceSkinBone* skin,
                                                      size_t skin_count, FlounceMat4* matrices,
                                                      size_t capacity, size_t* count) {
  return call_on(character, __func__, [&](const Character& self) {
    const std::span entries = twins(need(skin, skin_count, "skin"));
    for (const SkinBone& entry : entries) {
      require_index(entry.bone, self.pose().size(), "bone");
    }
    self.write_skinning_matrices(entries,
                                 twins(Output{matrices, capacity, count}.room_for(skin_count)));
  });
}

FlounceStatus flounce_character_get_morph_weights(const FlounceCharacter* character, float* weights,
                                                  size_t capacity, size_t* count) {
  return call_on(character, __func__, [&](const Character& self) {
    Output{weights, capacity, count}.copy(self.morph_weights());
  });
}

FlounceStatus flounce_character_get_root(const FlounceCharacter* character,
                                         FlounceWorldTransform* root) {
  return call_on(character, __func__,
                 [&](const Character& self) { need(root, "root") = twin(self.root()); });
}

FlounceStatus flounce_character_get_vertex_offsets(const FlounceCharacter* character, uint32_t mesh,
                                                   FlounceVec3* positions, FlounceVec3* normals,
                                                   size_t capacity, size_t* count) {
  return call_on(character, __func__, [&](const Character& self) {
    require_index(mesh, self.blueprint().model().meshes.size(), "mesh");
    copy_vertices(self.vertex_offsets(mesh), {positions, capacity, count}, normals);
  });
}

FlounceStatus flounce_character_get_sparse_offsets(const FlounceCharacter* character, uint32_t mesh,
                                                   FlounceVec3* positions, FlounceVec3* normals,
                                                   size_t capacity, size_t* count) {
  return call_on(character, __func__, [&](const Character& self) {
    require_index(mesh, self.blueprint().model().meshes.size(), "mesh");
    const std::span<const Index> soft = self.blueprint().soft_vertices(mesh);
    const auto gather = [&](std::span<const glm::vec3> all, FlounceVec3* to) {
      std::ranges::transform(soft, to, [&](Index vertex) { return twins(all)[vertex]; });
    };
    if (Output{positions, capacity, count}.make_room(soft.size())) {
      gather(self.vertex_offsets(mesh).positions, positions);
      if (normals != nullptr) {
        gather(self.vertex_offsets(mesh).normals, normals);
      }
    }
  });
}

FlounceStatus flounce_character_get_vertices(const FlounceCharacter* character, uint32_t mesh,
                                             FlounceVec3* positions, FlounceVec3* normals,
                                             size_t capacity, size_t* count) {
  return call_on(character, __func__, [&](const Character& self) {
    const std::vector<Mesh>& meshes = self.blueprint().model().meshes;
    require_index(mesh, meshes.size(), "mesh");
    const std::span room =
        Output{positions, capacity, count}.room_for(meshes[mesh].positions.size());
    self.write_vertices(mesh, twins(room),
                        twins(std::span(normals, normals != nullptr ? room.size() : 0)));
  });
}

FlounceStatus flounce_character_get_cloth_vertices(const FlounceCharacter* character,
                                                   uint32_t cloth, FlounceVec3* positions,
                                                   FlounceVec3* normals, size_t capacity,
                                                   size_t* count) {
  return call_on(character, __func__, [&](const Character& self) {
    require_index(cloth, self.blueprint().cloths().size(), "cloth");
    copy_vertices(self.cloth_vertices(cloth), {positions, capacity, count}, normals);
  });
}
