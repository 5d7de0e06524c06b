#pragma once

#include <memory>
#include <optional>
#include <string>

#include "flounce/added_bones.hpp"
#include "renderer/camera.hpp"
#include "renderer/marks.hpp"

namespace flounce::editor {

class Workspace;

/// The tools that take a part of the model's meshes: a garment, to make it cloth, and a lock of
/// hair, to give it bones. Each shows what a click along the ray would take. A click gives its
/// news.
class MeshTools {
 public:
  explicit MeshTools(Workspace& workspace) : workspace_(workspace) {}

  /// Call when the rig or the model has changed.
  void forget();

  void light_garment(const Ray& ray, Marks& marks);
  [[nodiscard]] std::string make_cloth(const Ray& ray);

  void light_lock(const Ray& ray, Marks& marks);
  [[nodiscard]] std::string add_bones(const Ray& ray);

 private:
  /// What the pointer came to rest on. It holds while the figure moves on, so that a click takes
  /// what is lit.
  struct Aim {
    Ray ray;
    Index cloth = no_index;
    std::optional<MeshTriangle> triangle{};
    std::optional<const FoundGarment*> garment{};  ///< Unset until it is sought.
    std::optional<const RigidLock*> lock{};        ///< Likewise.
  };

  Aim& aim(const Ray& ray);
  [[nodiscard]] const FoundGarment* garment_at(const Ray& ray);
  [[nodiscard]] const RigidLock* lock_at(const Ray& ray);
  void light(std::span<const MeshTriangle> triangles, Marks& marks) const;

  Workspace& workspace_;
  std::unique_ptr<GarmentFinder> garments_;
  std::unique_ptr<LockFinder> locks_;
  std::optional<Aim> aim_;
};

}  // namespace flounce::editor
