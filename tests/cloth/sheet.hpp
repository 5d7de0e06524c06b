#pragma once

#include <gmock/gmock.h>

#include "support/rigs.hpp"

// A cloth on a small model, and ways to measure it.
namespace flounce::testing {

using Points = std::vector<glm::dvec3>;

/// `Root`, `Neck` 1.5 m above it, and `Hand` beside that.
Model hanger_model();

/// An upright square of `side` m that hangs from the neck.
Cloth square(int resolution, const std::vector<GridSide>& pins, float side = 1.0F);

/// A level square with no pins, whose middle is at `middle`.
Cloth level_square(int resolution, const glm::vec3& middle, float side = 1.0F);

/// A kinematic body that is placed in the world.
Body obstacle(const Shape& shape, const Placement& place);

/// Plays the first cloth of a rig.
class Sheet : public Player {
 public:
  explicit Sheet(const Cloth& cloth, std::vector<Body> bodies = {}, const Settings& settings = {},
                 const Model& model = hanger_model());

  void add_prop(const Shape& shape, const WorldTransform& place);

  [[nodiscard]] const ClothMesh& mesh() const { return character.blueprint().cloth_mesh(0); }
  [[nodiscard]] Points in_world() const;
  [[nodiscard]] Points in_model() const;
  [[nodiscard]] glm::dvec3 middle() const;  ///< The mean vertex, in the world.
  /// How far the vertex that has dropped most is below its place at rest; m.
  [[nodiscard]] double sag() const;
  /// Of the grid's most stretched row or column edge, as a share of its length.
  [[nodiscard]] double worst_stretch() const;
  /// The furthest that a vertex gets from where it is now, in the model, while it plays on.
  [[nodiscard]] double stirring(double seconds);

 private:
  std::vector<Prop> shapes_;
};

/// The greatest distance between twins; infinite if a number is not finite.
double farthest_apart(const Points& first, const Points& second);

}  // namespace flounce::testing
