#pragma once

#include <gtest/gtest.h>

#include <random>

#include "collision/geometry.hpp"
#include "collision/hull.hpp"
#include "flounce/transform.hpp"

namespace flounce::testing {

/// A shape about a metre across, and its volume from a formula.
struct Specimen {
  std::string name;
  Shape shape;
  double volume = 0.0;
  glm::vec3 scale{1.0F};

  /// A hull is kept for as long as the program runs.
  [[nodiscard]] Geometry geometry() const {
    static std::vector<std::shared_ptr<const Hull>> hulls;
    Diagnostics diagnostics;
    hulls.push_back(shape.points.empty() ? nullptr : make_hull(shape.points, "", diagnostics));
    return make_geometry(shape, hulls.back().get(), scale);
  }

  friend std::ostream& operator<<(std::ostream& stream, const Specimen& specimen) {
    return stream << specimen.name;
  }
};

inline std::vector<Specimen> bounded_specimens() {
  const auto ball = [](double radius) { return 4.0 / 3.0 * pi * radius * radius * radius; };
  const Shape wedge{
      .type = ShapeType::mesh,
      .points = {
          {-0.2F, -0.2F, -0.2F}, {0.8F, -0.2F, -0.2F}, {-0.2F, 0.7F, -0.2F}, {-0.2F, -0.2F, 0.6F}}};
  const Shape capsule{.type = ShapeType::capsule, .radius = 0.25F, .height = 0.6F};
  return {
      {"sphere", {.type = ShapeType::sphere, .radius = 0.4F}, ball(0.4)},
      {"box", {.type = ShapeType::box, .size = {0.4F, 0.7F, 1.0F}}, 0.28},
      {"capsule", capsule, ball(0.25) + pi * 0.0625 * 0.6},
      {"scaled_capsule", capsule, ball(0.5) + pi * 0.25 * 0.3, {4.0F, -0.5F, 1.0F}},
      {"cylinder", {.type = ShapeType::cylinder, .radius = 0.3F, .height = 0.8F}, pi * 0.09 * 0.8},
      {"hull", wedge, 0.12},
      {"mirrored_hull", wedge, 0.09, {-1.0F, 1.5F, 0.5F}},
  };
}

/// The same numbers with any standard library.
class Dice {
 public:
  /// In the cube from −1 to 1.
  glm::vec3 point() { return {number(), number(), number()}; }
  glm::vec3 direction() { return glm::normalize(point()); }
  glm::quat rotation() { return from_euler_degrees(point() * 180.0F); }

 private:
  float number() { return static_cast<float>(engine_() >> 8U) * 0x1p-23F - 1.0F; }

  std::mt19937 engine_{1};
};

}  // namespace flounce::testing
