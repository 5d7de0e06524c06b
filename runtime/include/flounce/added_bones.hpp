#pragma once

#include <memory>
#include <string>
#include <vector>

#include "flounce/garments.hpp"
#include "flounce/input.hpp"

// Giving bones to hair that has none, in the library flounce::stage.
namespace flounce {

/// A lock of hair, a tail or a ribbon that is rigid on one bone, and the chain that would suit it.
/// A plain value.
struct RigidLock {
  /// How far down the chain one of its vertices is, in bones. It is negative above the first joint.
  struct Vertex {
    Index mesh = 0;
    Index index = 0;
    float along = 0.0F;
  };

  std::string name;               ///< Such as "Hair".
  Index bone = 0;                 ///< The one that holds it.
  std::vector<glm::vec3> joints;  ///< From root to tip, in the model's axes at rest; m.
  std::vector<Vertex> vertices;
  std::vector<MeshTriangle> triangles;  ///< Rising.
};

/// Finds the rigid locks of a model that wears a rig. It is for one thread at a time.
class LockFinder {
 public:
  LockFinder(const ModelFile& file, const Rig& rig);
  LockFinder(const LockFinder&) = delete;
  LockFinder& operator=(const LockFinder&) = delete;
  ~LockFinder();

  /// Null for the body, and for what has a chain already. The answer lasts as long as the finder.
  [[nodiscard]] const RigidLock* find(MeshTriangle triangle);

 private:
  struct Impl;

  std::unique_ptr<Impl> impl_;
};

/// A plain value, which owns its bytes.
struct ModelWithBones {
  std::string bytes;      ///< The whole file. OutputFile writes it safely.
  std::string extension;  ///< ".vrm", ".pmx" or ".pmd" as the model is, or else ".glb".
  Rig rig;                ///< With a strand on the new bones as its last, and colliders.
};

/// Makes a copy of the avatar's model in memory, with the lock skinned to a new chain. A glTF, a
/// PMX or a PMD is read again, and keeps all else; the last two name their textures, so write them
/// beside the model. Any other format becomes glTF, with a warning. `rig` takes the place of the
/// avatar's. Any thread may call it.
[[nodiscard]] Result<ModelWithBones> add_bones(const Avatar& avatar, Rig rig,
                                               const RigidLock& lock);

}  // namespace flounce
