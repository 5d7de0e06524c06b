#pragma once

#include <gtest/gtest.h>

#include <random>

#include "collision/geometry.hpp"
#include "collision/hull.hpp"
#include "support/rigs.hpp"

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
  // Two spherical caps, and the frustum between their rims.
  const auto tapered = [](double large, double small, double height) {
    const double sine = (large - small) / height;
    const double cosine_squared = 1.0 - sine * sine;
    const auto cap = [](double radius, double depth) {
      return pi * depth * depth * (radius - depth / 3.0);
    };
    return cap(large, large * (1.0 + sine)) + cap(small, small * (1.0 - sine)) +
           pi / 3.0 * height * cosine_squared * cosine_squared *
               (large * large + large * small + small * small);
  };
  return {
      {"sphere", {.type = ShapeType::sphere, .radius = 0.4F}, ball(0.4)},
      {"box", {.type = ShapeType::box, .size = {0.4F, 0.7F, 1.0F}}, 0.28},
      {"capsule", capsule, ball(0.25) + pi * 0.0625 * 0.6},
      {"scaled_capsule", capsule, ball(0.5) + pi * 0.25 * 0.3, {4.0F, -0.5F, 1.0F}},
      {"cylinder", {.type = ShapeType::cylinder, .radius = 0.3F, .height = 0.8F}, pi * 0.09 * 0.8},
      {"narrowing", tapered_capsule(0.35F, 0.1F, 0.7F), tapered(0.35, 0.1, 0.7)},
      {"widening", tapered_capsule(0.02F, 0.4F, 0.45F), tapered(0.4, 0.02, 0.45)},
      {"scaled_taper",
       tapered_capsule(0.2F, 0.1F, 0.4F),
       tapered(0.4, 0.2, 0.6),
       {4.0F, -1.5F, 1.0F}},
      {"even_taper", tapered_capsule(0.25F, 0.25F, 0.6F), ball(0.25) + pi * 0.0625 * 0.6},
      {"start_holds_end", tapered_capsule(0.5F, 0.1F, 0.2F), ball(0.5)},
      {"end_holds_start", tapered_capsule(0.1F, 0.5F, 0.2F), ball(0.5)},
      {"end_touches_within", tapered_capsule(0.5F, 0.25F, 0.25F), ball(0.5)},
      {"taper_of_no_height", tapered_capsule(0.1F, 0.5F, 0.0F), ball(0.5)},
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
