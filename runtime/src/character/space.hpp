#pragma once

#include "environment/atmosphere.hpp"
#include "flounce/rig.hpp"
#include "model/bone_frame.hpp"

// A character is simulated in a space of its own: inertial, near its root, and at scale 1. Distance
// from the world's origin, uniform scale and mirroring are all dealt with here, so that no layer
// knows of them.
namespace flounce {

/// A position and a rotation, in doubles.
struct Place {
  glm::dvec3 position{0.0};
  glm::dquat rotation{1.0, 0.0, 0.0, 0.0};

  bool operator==(const Place&) const = default;
};

/// In the world.
struct Sphere {
  glm::dvec3 centre{0.0};
  double radius = 0.0;

  [[nodiscard]] bool holds(const Sphere& other) const {
    return glm::distance(centre, other.centre) + other.radius < radius;
  }
};

[[nodiscard]] Place to_place(const WorldTransform& transform);
[[nodiscard]] WorldTransform to_world_transform(const Place& place);
[[nodiscard]] bool is_valid(const Place& place);
[[nodiscard]] Place blend(const Place& from, const Place& to, double fraction);

/// Where `place` ends up if it rides along with something that jumps from `from` to `to`.
[[nodiscard]] Place carried(const Place& place, const Place& from, const Place& to);

/// A character's scale, split by who deals with it.
struct Sizing {
  double size = 1.0;
  glm::dvec3 mirror{1.0};   ///< -1 on each axis that is flipped.
  glm::vec3 stretch{1.0F};  ///< The uneven rest, which the layers see as a scale on the root.

  bool operator==(const Sizing&) const = default;
};

/// Beyond this, products of scales would overflow.
[[nodiscard]] inline bool is_valid_scale(const glm::vec3& scale) {
  return length_squared(scale) < 1e12F;
}

[[nodiscard]] Sizing split_scale(const glm::vec3& scale);
[[nodiscard]] bool is_valid(const Sizing& sizing);

/// The root at one time, in both spaces. That fixes how each maps to the other.
struct Root {
  Place world;
  Place simulated;
};

/// The root once it has moved to `world`. Simulation space sees only the fraction of that motion
/// which the rig should feel, and itself rides along with the rest.
[[nodiscard]] Root moved_to(const Root& root, const Place& world, const Sizing& sizing,
                            const RootInertia& inertia);

/// The frame that a model hangs from, if it stands at a place of simulation space.
[[nodiscard]] BoneFrame frame_at(const Place& simulated, const glm::vec3& scale);

/// Converts between the world and simulation space at one time.
class Space {
 public:
  Space(const Root& root, const Sizing& sizing);

  [[nodiscard]] glm::dvec3 to_world(const glm::dvec3& point) const;
  [[nodiscard]] WorldTransform to_world(const Rigid& pose) const;
  [[nodiscard]] glm::vec3 direction_to_world(const glm::vec3& direction) const;
  /// An angular velocity, which a mirror flips the other way.
  [[nodiscard]] glm::vec3 spin_to_world(const glm::vec3& spin) const;

  [[nodiscard]] glm::dvec3 from_world(const glm::dvec3& point) const;
  [[nodiscard]] Place from_world(const Place& place) const;
  /// Turns a direction from the world's axes.
  [[nodiscard]] glm::mat3 world_axes() const { return glm::transpose(axes_); }

  [[nodiscard]] Viewpoint viewpoint(double pace) const {
    return {to_world(glm::dvec3(0.0)), axes_, sizing_.size, pace};
  }

 private:
  Root root_;
  Sizing sizing_;
  glm::dmat3 axes_;  ///< Simulation space's, in the world; orthogonal.
};

}  // namespace flounce
