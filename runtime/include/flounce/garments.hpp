#pragma once

#include <compare>
#include <memory>
#include <vector>

#include "flounce/autorig.hpp"
#include "flounce/blueprint.hpp"

// Making cloth of the garment that someone points at, in the library flounce::stage.
namespace flounce {

/// One of a model's triangles.
struct MeshTriangle {
  Index mesh = 0;
  Index triangle = 0;

  auto operator<=>(const MeshTriangle&) const = default;
};

/// A skirt, a coat or a cape, with its linings and trims. A plain value.
struct FoundGarment {
  Cloth cloth;                          ///< Names it, chooses it and pins it.
  std::vector<MeshTriangle> triangles;  ///< Rising.
};

/// Finds the garments of a model that wears a rig. It is for one thread at a time.
class GarmentFinder {
 public:
  GarmentFinder(const ModelFile& file, Rig rig);
  GarmentFinder(const GarmentFinder&) = delete;
  GarmentFinder& operator=(const GarmentFinder&) = delete;
  ~GarmentFinder();

  /// Null for the body, and for what is cloth already. The answer lasts as long as the finder.
  [[nodiscard]] const FoundGarment* find(MeshTriangle triangle);

  /// The rig with that garment as its last cloth, in place of the strands that moved it, and with
  /// colliders that hold the skin.
  [[nodiscard]] AutoRig make_cloth(const FoundGarment& garment) const;

 private:
  struct Impl;

  std::unique_ptr<Impl> impl_;
};

/// What a cloth's `mesh`, `material`, `bones` and `pieces` choose, rising; none after a mistake in
/// them. Any thread may call it.
[[nodiscard]] std::vector<MeshTriangle> triangles_of(const Cloth& cloth, const Model& model);

/// For each of a cloth's vertices, the `max_distance` that its strokes paint over; m. Where it has
/// none, that is the side of a square of its area. Any thread may call it.
[[nodiscard]] std::vector<float> unpainted_distances(const Blueprint& blueprint, Index cloth);

}  // namespace flounce
