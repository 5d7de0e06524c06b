// Cloth against solids, and against itself.
#include "cloth/sheet.hpp"
#include "collision/geometry.hpp"
#include "collision/hull.hpp"

namespace flounce::testing {
namespace {

Shape capsule(float radius, float height) {
  return {.type = ShapeType::capsule, .radius = radius, .height = height};
}

/// From the nearest of the points to a shape's surface.
double clearance(const Points& points, const Shape& shape, const Placement& place) {
  Diagnostics diagnostics;
  const auto hull = shape.points.empty() ? nullptr : make_hull(shape.points, "", diagnostics);
  const Collider collider{make_geometry(shape, hull.get(), glm::vec3(1.0F)),
                          {place.position, to_quaternion(place.rotation)}};
  double least = HUGE_VAL;
  for (const glm::dvec3& point : points) {
    least = std::min<double>(least, nearest_surface(collider, point).distance);
  }
  return least;
}

/// Points spread finely over every triangle.
Points surface_of(const Sheet& sheet) {
  constexpr int parts = 12;
  const Points vertices = sheet.in_world();
  Points points;
  for (const glm::uvec3& corners : sheet.mesh().pieces[0].triangles) {
    for (int first = 0; first <= parts; ++first) {
      for (int second = 0; first + second <= parts; ++second) {
        points.push_back(glm::dmat3(vertices[corners.x], vertices[corners.y], vertices[corners.z]) *
                         glm::dvec3(first, second, parts - first - second) / double{parts});
      }
    }
  }
  return points;
}

/// How far the cloth is in front of a place, along Z.
double lead_over(const Sheet& sheet, const glm::dvec3& place) {
  return std::ranges::min(surface_of(sheet), {},
                          [&](const glm::dvec3& point) {
                            return std::hypot(point.x - place.x, point.y - place.y);
                          })
             .z -
         place.z;
}

TEST(Dropped, EndsOutsideEveryShapeByItsThickness) {
  const Placement lying{.rotation = glm::vec3(0.0F, 0.0F, 90.0F)};
  const std::vector<std::pair<Shape, Placement>> solids{
      {sphere(0.25F), {}},
      {capsule(0.2F, 0.5F), lying},
      // Its flank is level.
      {tapered_capsule(0.25F, 0.15F, 0.5F),
       {.rotation = glm::vec3(0.0F, 0.0F, glm::degrees(std::acos(0.2F)))}},
      {box({0.5F, 0.3F, 0.4F}), {}},
      {{.type = ShapeType::cylinder, .radius = 0.25F, .height = 0.3F}, {}},
      {{.type = ShapeType::mesh,
        .points =
            {{0.3F, 0.2F, 0.2F}, {-0.3F, 0.2F, 0.2F}, {0.0F, 0.2F, -0.35F}, {0.0F, -0.3F, 0.0F}}},
       {}},
      {{.type = ShapeType::plane}, {}}};
  for (const auto& [shape, place] : solids) {
    for (const bool is_prop : {false, true}) {
      SCOPED_TRACE(std::to_string(static_cast<int>(shape.type)) + (is_prop ? " prop" : " body"));
      const Cloth cloth = level_square(20, {0.0F, 0.5F, 0.0F});
      Sheet sheet(cloth, is_prop ? std::vector<Body>{} : std::vector{obstacle(shape, place)});
      if (is_prop) {
        sheet.add_prop(shape, {place.position, to_quaternion(place.rotation)});
      }
      sheet.play(8.0);
      EXPECT_NEAR(clearance(sheet.in_world(), shape, place), cloth.thickness, 1e-3);
      EXPECT_GT(clearance(surface_of(sheet), shape, place), -1e-3);
      EXPECT_LT(sheet.worst_stretch(), cloth.max_stretch + 0.01);
      EXPECT_LT(sheet.stirring(1.0), 2e-3);
      std::vector<Contact> contacts;
      sheet.character.contacts(contacts);
      ASSERT_FALSE(contacts.empty());
      EXPECT_EQ(contacts[0].part, (Part{PartKind::cloth, 0}));
      EXPECT_EQ(contacts[0].other, (Part{is_prop ? PartKind::prop : PartKind::body, 0}));
    }
  }
}

TEST(Dropped, ACoarseClothComesToRestToo) {
  for (const int resolution : {6, 8, 10}) {
    Sheet sheet(level_square(resolution, {0.0F, 0.5F, 0.0F}));
    sheet.add_prop(sphere(0.2F), {});
    sheet.play(10.0);
    EXPECT_GT(clearance(surface_of(sheet), sphere(0.2F), {}), 0.0);
    EXPECT_LT(sheet.stirring(4.0), 5e-4) << resolution;
  }
}

TEST(Dropped, SlidesOnASlopeOnlyPastTheFrictionAngle) {
  for (const float friction : {0.2F, 0.6F}) {
    for (const float beyond : {-1.0F, 1.0F}) {
      const float slope = glm::degrees(std::atan(friction)) + beyond;
      Cloth cloth = level_square(6, {0.0F, 0.01F, 0.0F}, 0.4F);
      cloth.friction = friction;
      Sheet sheet(cloth);
      sheet.root.rotation = from_euler_degrees({0.0F, 0.0F, slope});
      sheet.add_prop({.type = ShapeType::plane}, sheet.root);
      sheet.play(1.0);
      if (beyond < 0.0F) {
        EXPECT_LT(sheet.stirring(2.0), 1e-4) << friction;
      } else {
        EXPECT_GT(sheet.stirring(2.0), 0.05) << friction;
      }
    }
  }
}

TEST(Dropped, RidesAMovingSolid) {
  Sheet sheet(level_square(6, {0.0F, 0.11F, 0.0F}, 0.4F));
  sheet.add_prop(box({1.0F, 0.2F, 1.0F}), {});
  sheet.animate = [](Player& self) {
    self.props[0].position.x = 0.2 * (1.0 - std::cos(self.time));
  };
  sheet.play(3.0);
  EXPECT_NEAR(sheet.middle().x, sheet.props[0].position.x, 5e-3);
}

TEST(CoarseCloth, LetsNoCapsuleBetweenItsVertices) {
  // Upright between two columns, end on through the middle of a triangle, and a small box.
  const std::vector<std::pair<Shape, glm::vec3>> solids{{capsule(0.04F, 0.6F), glm::vec3(0.0F)},
                                                        {capsule(0.02F, 0.6F), glm::vec3(0.0F)},
                                                        {capsule(0.04F, 0.3F), {90.0F, 0.0F, 0.0F}},
                                                        {box(glm::vec3(0.06F)), glm::vec3(0.0F)}};
  for (const auto& [shape, turn] : solids) {
    for (const double speed : {0.3, 3.0}) {
      SCOPED_TRACE(std::to_string(shape.radius) + " at " + std::to_string(speed));
      Sheet sheet(square(6, {GridSide::top}));
      sheet.add_prop(shape, {{0.04, 1.02, -0.3}, from_euler_degrees(turn)});
      sheet.animate = [speed](Player& self) {
        self.props[0].position.z = std::min(speed * self.time - 0.3, 0.15);
      };
      sheet.play(4.0);
      const Placement place{sheet.props[0].position, turn};
      EXPECT_GT(clearance(surface_of(sheet), shape, place),
                shape.type == ShapeType::box ? -0.015 : -0.002);
      EXPECT_GT(lead_over(sheet, sheet.props[0].position), 0.0);
    }
  }
}

TEST(Colliders, AFastLegStaysUnderTheClothAsShown) {
  for (const double fps : {30.0, 144.0}) {
    const Shape leg = capsule(0.06F, 0.5F);
    Sheet sheet(square(24, {GridSide::top}));
    sheet.add_prop(leg, {{0.0, 1.0, -0.3}});
    sheet.animate = [](Player& self) {
      self.props[0].position.z = std::min(6.0 * self.time - 0.3, 0.15);
    };
    sheet.play(2.0, fps, [&] {
      ASSERT_GT(clearance(sheet.in_world(), leg, {sheet.props[0].position}), 0.0) << sheet.time;
    });
    EXPECT_GT(lead_over(sheet, sheet.props[0].position), 0.0);
  }
}

TEST(Colliders, AnOverlapAtRestIsAllowedUnlessTheyAreNamed) {
  for (const int resolution : {6, 24}) {
    Cloth cloth = square(resolution, {GridSide::top});
    const std::vector bodies{obstacle(sphere(0.2F), {{0.0F, 1.0F, -0.15F}})};
    const Settings weightless{.gravity = glm::vec3(0.0F)};
    EXPECT_LT(Sheet(cloth, bodies, weightless).stirring(1.0), 1e-5);
    cloth.colliders = {{"obstacle"}};
    Sheet named(cloth, bodies);
    named.play(3.0, 60.0, [&] { ASSERT_LT(named.middle().z, 0.15) << "thrown"; });
    EXPECT_GT(clearance(surface_of(named), bodies[0].shape, bodies[0].offset), 0.0);
    cloth.colliders = std::vector<std::string>{};
    EXPECT_LT(Sheet(cloth, bodies, weightless).stirring(1.0), 1e-5);
  }
}

TEST(Colliders, ADynamicBodyPushesIt) {
  const Body ball{.name = "ball",
                  .offset = {{0.0F, 1.0F, -0.2F}},
                  .shape = sphere(0.1F),
                  .external_force = {0.0F, 10.0F, 0.3F}};
  Sheet sheet(square(16, {GridSide::top}), {ball});
  sheet.play(1.5);
  EXPECT_GT(sheet.state("ball").transform.position.z, 0.05);
  EXPECT_GT(lead_over(sheet, sheet.state("ball").transform.position), 0.0);
  EXPECT_GT(clearance(sheet.in_world(), ball.shape, {sheet.state("ball").transform.position}), 0.0);
}

TEST(Colliders, AnInsideShapeKeepsItIn) {
  Shape bowl = sphere(0.5F);
  bowl.inside = true;
  Sheet sheet(level_square(10, glm::vec3(0.0F), 0.4F), {obstacle(bowl, {})});
  sheet.play(3.0);
  EXPECT_LT(sheet.middle().y, -0.4);
  EXPECT_NEAR(clearance(sheet.in_world(), bowl, {}), Cloth{}.thickness, 1e-3);
}

/// The least distance between vertices that are not neighbours, once it has fallen edgewise.
double gap_of_a_heap(bool self_collision, float thickness) {
  constexpr int side = 20;
  Cloth cloth = square(side, {}, 0.6F);
  cloth.self_collision = self_collision;
  cloth.thickness = thickness;
  Sheet sheet(cloth);
  sheet.add_prop({.type = ShapeType::plane}, {{0.0, 0.7, 0.0}});
  sheet.play(5.0);
  const Points points = sheet.in_world();
  double least = HUGE_VAL;
  for (int first = 0; first < side * side; ++first) {
    EXPECT_LT(points[first].y, 0.85);
    for (int second = 0; second < first; ++second) {
      if (std::abs(first / side - second / side) > 1 ||
          std::abs(first % side - second % side) > 1) {
        least = std::min(least, glm::distance(points[first], points[second]));
      }
    }
  }
  EXPECT_LT(sheet.stirring(1.0), 2e-3) << thickness;
  return least;
}

/// How many times an edge passes through a triangle that it has no corner of.
int crossings_in(const Sheet& sheet) {
  const Points points = sheet.in_world();
  const std::vector<glm::uvec3>& triangles = sheet.mesh().pieces[0].triangles;
  int count = 0;
  for (const glm::uvec3& own : triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      const Index from = own[corner];
      const Index to = own[(corner + 1) % 3];
      count += static_cast<int>(std::ranges::count_if(triangles, [&](const glm::uvec3& other) {
        if (glm::any(glm::equal(other, glm::uvec3(from))) ||
            glm::any(glm::equal(other, glm::uvec3(to)))) {
          return false;
        }
        const glm::dvec3 origin = points[other.x];
        const glm::dvec3 shares =
            glm::inverse(glm::dmat3(points[from] - points[to], points[other.y] - origin,
                                    points[other.z] - origin)) *
            (points[from] - origin);
        return shares.x > 0.0 && shares.x < 1.0 && shares.y > 0.0 && shares.z > 0.0 &&
               shares.y + shares.z < 1.0;
      }));
    }
  }
  return count;
}

TEST(SelfCollision, ACrashLeavesNoEdgeThroughATriangle) {
  for (const bool self_collision : {true, false}) {
    Cloth cloth = square(16, {}, 0.6F);
    cloth.self_collision = self_collision;
    Sheet sheet(cloth);
    sheet.root.rotation = from_euler_degrees({4.0F, 20.0F, 10.0F});
    sheet.add_prop({.type = ShapeType::plane}, {{0.0, 0.6, 0.0}});
    sheet.play(self_collision ? 3.0 : 0.5);
    EXPECT_EQ(crossings_in(sheet) == 0, self_collision);
  }
}

TEST(Cloth, AFineCapeIsNotStretchedOverAnArm) {
  std::vector<Body> limbs;
  for (const float x : {-0.22F, 0.0F, 0.22F}) {
    limbs.push_back({.name = "limb" + std::to_string(limbs.size()),
                     .bone = "Neck",
                     .offset = {{x, -0.3F, 0.17F}},
                     .shape = {ShapeType::capsule, x == 0.0F ? 0.13F : 0.04F, 0.4F},
                     .mass = 0.0F});
  }
  const Cloth cape{.name = "cape",
                   .grid = ClothGrid{"Neck", {}, {0.56F, 0.93F}, glm::ivec2(101)},
                   .pins = {{.side = GridSide::top}},
                   .density = 1.0F,
                   .thickness = 0.005F};
  Sheet sheet(cape, limbs);
  sheet.character.set_medium(Medium::none);
  double worst = 0.0;
  sheet.animate = [&](Player& self) {
    const double ease = std::min(self.time, 1.0);
    self.root.position =
        ease * glm::dvec3(0.4 * std::sin(5.0 * self.time), 0.1 * std::sin(11.0 * self.time),
                          0.3 * std::sin(3.7 * self.time));
    self.root.rotation = from_euler_degrees({0.0, ease * 70.0 * std::sin(4.0 * self.time), 0.0});
    worst = std::max(worst, sheet.worst_stretch());
  };
  sheet.play(4.0);
  EXPECT_LT(worst, cape.max_stretch + 0.01);
}

// Whether a whip tangles it is chance, so several capes are tried, each a hair wider.
TEST(SelfCollision, AWhippedCapeHangsFreeAgain) {
  for (int cape = 0; cape < 8; ++cape) {
    const glm::vec2 size(0.6F + 1e-4F * static_cast<float>(cape), 0.9F);
    Sheet sheet({.name = "cape",
                 .grid = ClothGrid{"Neck", {}, size, glm::ivec2(20)},
                 .pins = {{.side = GridSide::top}},
                 .self_collision = true});
    sheet.character.set_medium(Medium::none);
    sheet.animate = [](Player& self) {
      const double time = self.time;
      const double vigour = 2.0 * std::clamp(std::min(time, 3.0 - time), 0.0, 1.0);
      self.root.position =
          vigour * glm::dvec3(0.4 * std::sin(5.0 * time), 0.1 * std::sin(11.0 * time),
                              0.3 * std::sin(3.7 * time));
      self.root.rotation = from_euler_degrees({0.0, vigour * 70.0 * std::sin(4.0 * time), 0.0});
    };
    sheet.play(6.0);
    EXPECT_EQ(crossings_in(sheet), 0) << cape;
  }
}

TEST(SelfCollision, KeepsFoldsTwoThicknessesApart) {
  for (const float thickness : {0.005F, 0.012F}) {
    EXPECT_GT(gap_of_a_heap(true, thickness), 1.8 * thickness);
  }
  EXPECT_LT(gap_of_a_heap(false, 0.012F), 0.012);
}

}  // namespace
}  // namespace flounce::testing
