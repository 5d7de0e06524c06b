#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "flounce/glm.hpp"

// Plain values that own what they hold: any threads may read one while none writes it.
namespace flounce {

enum class ShapeType : std::uint8_t {
  empty,
  sphere,
  box,
  capsule,
  cylinder,
  mesh,
  plane,
  tapered_capsule
};

/// Whether it is a sphere swept along a segment. Only such a shape reads `Shape::inside`.
[[nodiscard]] constexpr bool is_round(ShapeType type) {
  switch (type) {
    case ShapeType::sphere:
    case ShapeType::capsule:
    case ShapeType::tapered_capsule:
      return true;
    case ShapeType::empty:
    case ShapeType::box:
    case ShapeType::cylinder:
    case ShapeType::mesh:
    case ShapeType::plane:
      break;
  }
  return false;
}

/// Whether it reads `Shape::height` and `Shape::to`.
[[nodiscard]] constexpr bool has_height(ShapeType type) {
  switch (type) {
    case ShapeType::capsule:
    case ShapeType::tapered_capsule:
    case ShapeType::cylinder:
      return true;
    case ShapeType::empty:
    case ShapeType::sphere:
    case ShapeType::box:
    case ShapeType::mesh:
    case ShapeType::plane:
      break;
  }
  return false;
}

/// A collision shape, centred on its body. Each type reads only its own fields.
struct Shape {
  ShapeType type = ShapeType::empty;
  float radius = 0.05F;           ///< Sphere, capsules, cylinder; m.
  float height = 0.1F;            ///< Capsules, cylinder: the straight part, along Y; m.
  std::string to;                 ///< Capsules, cylinder: a bone to reach to, in place of `height`.
  glm::vec3 size{0.1F};           ///< Box: full lengths; m.
  std::string file;               ///< Mesh: an OBJ file. Loading an avatar reads it into `points`.
  std::vector<glm::vec3> points;  ///< Mesh: the shape is their convex hull; m.
  /// Kinematic sphere or capsules: keeps soft joints in, and bodies ignore it.
  bool inside = false;
  /// A tapered capsule is the convex hull of two spheres, `height` apart. One of `radius` is toward
  /// −Y, or with `to` at the body's own bone. One of this radius is at the other end; m.
  float end_radius = 0.03F;

  bool operator==(const Shape&) const = default;
};

}  // namespace flounce
