// The last update's pose and skin, in the forms that hosts draw from.
#include <algorithm>

#include "character/character_impl.hpp"

namespace flounce {

std::span<const Transform> Character::pose() const { return impl_->clock.pose(); }

VertexOffsets Character::vertex_offsets(Index mesh) const {
  return impl_->layers->tissues().vertex_offsets(mesh);
}

ClothVertices Character::cloth_vertices(Index cloth) const {
  return impl_->layers->cloths().vertices(cloth);
}

std::span<const float> Character::morph_weights() const {
  return impl_->clock.shown().morph_weights;
}

WorldTransform Character::root() const {
  return to_world_transform(impl_->clock.shown().root.world);
}

std::span<const glm::mat4> Character::Impl::shown_matrices() {
  matrices.resize(clock.pose().size());
  model_matrices(layers->blueprint().model(), clock.pose(), matrices);
  return matrices;
}

std::span<const BoneFrame> Character::Impl::shown_frames() {
  frames.clear();
  for (const Bone& bone : layers->blueprint().model().bones) {
    const BoneFrame parent = bone.parent == no_index ? shown_root() : frames[bone.parent];
    frames.push_back(parent.child(clock.pose()[frames.size()]));
  }
  return frames;
}

bool Character::write_local_pose(std::span<Transform> bones) const {
  if (bones.size() < pose().size()) {
    return false;
  }
  std::ranges::copy(pose(), bones.begin());
  return true;
}

bool Character::write_model_pose(std::span<Transform> bones) const {
  if (!write_local_pose(bones)) {
    return false;
  }
  const std::span<const glm::mat4> matrices = impl_->shown_matrices();
  for (std::size_t bone = 0; bone < matrices.size(); ++bone) {
    const Index parent = blueprint().model().bones[bone].parent;
    if (parent == no_index) {
      continue;
    }
    const glm::vec3 signs = signs_of(bones[parent].scale);
    const BoneFrame frame{.linear = matrices[bone]};
    bones[bone] = {matrices[bone][3],
                   bones[parent].rotation * mirrored(bones[bone].rotation, signs),
                   frame.scale() * signs * signs_of(bones[bone].scale)};
  }
  return true;
}

bool Character::write_model_matrices(std::span<glm::mat4> bones) const {
  if (bones.size() < pose().size()) {
    return false;
  }
  model_matrices(blueprint().model(), pose(), bones);
  return true;
}

bool Character::write_skinning_matrices(std::span<const SkinBone> skin,
                                        std::span<glm::mat4> matrices) const {
  const auto is_unknown = [&](const SkinBone& entry) { return entry.bone >= pose().size(); };
  if (matrices.size() < skin.size() || std::ranges::any_of(skin, is_unknown)) {
    return false;
  }
  const std::span<const glm::mat4> bones = impl_->shown_matrices();
  std::ranges::transform(skin, matrices.begin(), [&](const SkinBone& entry) {
    return bones[entry.bone] * entry.inverse_bind;
  });
  return true;
}

bool Character::write_vertices(Index mesh, std::span<glm::vec3> positions,
                               std::span<glm::vec3> normals) const {
  const Mesh& source = blueprint().model().meshes[mesh];
  const std::size_t count = source.positions.size();
  if (positions.size() < count || (!normals.empty() && normals.size() < count)) {
    return false;
  }
  skin_mesh(source, {impl_->shown_matrices(), morph_weights(), vertex_offsets(mesh)}, positions,
            normals);
  return true;
}

}  // namespace flounce
