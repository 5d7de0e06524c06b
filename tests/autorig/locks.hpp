#pragma once

#include "autorig/puppet.hpp"
#include "flounce/added_bones.hpp"

namespace flounce::testing {

/// A puppet with twin tails that are rigid on its head: its last two meshes. Each hangs straight
/// down from `lock_top`, mirrored in X for the second.
inline constexpr glm::vec3 lock_top(0.13F, 1.58F, -0.1F);
inline constexpr float lock_length = 0.4F;

inline Model puppet_with_locks() {
  Puppet puppet;
  for (const float side : {1.0F, -1.0F}) {
    puppet.tube("Head", {0, -lock_length, 0}, 0.015F);
    for (glm::vec3& position : puppet.model.meshes.back().positions) {
      position += lock_top * glm::vec3(side, 1.0F, 1.0F) - glm::vec3(0.0F, 1.5F, 0.0F);
    }
  }
  return puppet.model;
}

/// The model as a glTF file, with bones in its last mesh.
inline Result<ModelWithBones> with_bones_in_last_mesh(const Model& model) {
  const auto file = std::make_shared<ModelFile>(
      ModelFile{.model = std::make_shared<Model>(model), .format = "a test"});
  LockFinder finder(*file, {});
  const RigidLock* lock = finder.find({static_cast<Index>(model.meshes.size() - 1), 200});
  if (lock == nullptr) {
    throw std::runtime_error("no lock was found");
  }
  return add_bones({.model_file = file, .blueprint = must_compile({}, model)}, {}, *lock);
}

}  // namespace flounce::testing
