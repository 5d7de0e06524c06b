#include "collision/manifold.hpp"

#include <algorithm>

#include "collision/specimens.hpp"

namespace flounce::testing {
namespace {

glm::vec3 support_of(const Collider& collider, const glm::vec3& direction) {
  return collider.pose *
         support(collider.geometry, glm::conjugate(collider.pose.rotation) * direction);
}

/// The most that GJK's margin, 4% of the smaller shape's `size`, takes off a corner; m.
float rounding_of(const Geometry& geometry, float size) {
  const float margin = 0.04F * size;
  if (geometry.type == ShapeType::mesh) {
    const float arm = geometry.reach + glm::length(mass_properties(geometry).centroid);
    return margin * (arm / half_thickness(geometry) - 1.0F);
  }
  return is_round(geometry) ? 0.0F : margin * (std::sqrt(3.0F) - 1.0F);
}

/// Two convex shapes whose support points face each other along a direction are as far apart as
/// those points. The shapes are turned at random.
void expect_known_gap(const Specimen& first, const Specimen& second, float gap, Dice& dice) {
  const glm::vec3 normal = dice.direction();
  Collider a{first.geometry(), {glm::vec3(0.0F), dice.rotation()}};
  const Collider b{second.geometry(), {dice.point(), dice.rotation()}};
  a.pose.position = support_of(b, normal) + normal * gap - support_of(a, -normal);
  Manifold manifold;
  find_manifold(a, b, 0.5F, manifold);
  SCOPED_TRACE(first.name + " on " + second.name);
  const auto is_exact = [](const Collider& round, const Collider& other) {
    return is_round(round.geometry) && other.geometry.type != ShapeType::mesh;
  };
  if (!is_exact(a, b) && !is_exact(b, a)) {
    const float size = std::min(a.geometry.reach, b.geometry.reach);
    ASSERT_GT(manifold.distance(), gap - 0.01F * size);
    ASSERT_LT(manifold.distance(),
              gap + rounding_of(a.geometry, size) + rounding_of(b.geometry, size));
    return;
  }
  ASSERT_NEAR(manifold.distance(), gap, 2e-4F);
  const ContactPoint nearest =
      std::ranges::min(manifold.points(), {}, [](const ManifoldPoint& point) {
        return point.contact.distance;
      }).contact;
  ASSERT_GT(glm::dot(nearest.normal, normal), 0.99F);
  ASSERT_NEAR(nearest_surface(a, nearest.position).distance, 0.0F, 1e-3F);
}

TEST(Manifold, FindsTheGapBetweenEveryPairOfShapes) {
  Dice dice;
  for (const Specimen& first : bounded_specimens()) {
    for (const Specimen& second : bounded_specimens()) {
      for (int trial = 0; trial < 20; ++trial) {
        expect_known_gap(first, second, 0.02F, dice);
      }
    }
  }
}

TEST(Manifold, APlaneMeetsEachShapeAtItsSupportPoint) {
  Dice dice;
  const Collider plane{make_geometry({.type = ShapeType::plane}, nullptr, glm::vec3(1.0F))};
  for (const Specimen& specimen : bounded_specimens()) {
    for (int trial = 0; trial < 20; ++trial) {
      const Collider shape{specimen.geometry(), {{0.0F, 0.3F, 0.0F}, dice.rotation()}};
      Manifold manifold;
      find_manifold(shape, plane, 1.0F, manifold);
      ASSERT_NEAR(manifold.distance(), support_of(shape, {0.0F, -1.0F, 0.0F}).y, 1e-5F) << specimen;
    }
  }
}

TEST(Manifold, CapsulesSideBySideAreHeldAtBothEnds) {
  const auto capsule = [](float height) {
    return make_geometry({.type = ShapeType::capsule, .radius = 0.1F, .height = height}, nullptr,
                         glm::vec3(1.0F));
  };
  Manifold manifold;
  find_manifold({capsule(0.4F), {{0.2F, 0.0F, 0.0F}}}, {capsule(1.0F)}, 0.01F, manifold);
  // The nearest point stands for an end that is within 2.5% of the length from it.
  for (const float end : {-0.2F, 0.2F}) {
    EXPECT_TRUE(std::ranges::any_of(manifold.points(), [&](const ManifoldPoint& point) {
      return glm::distance(point.contact.position, {0.1F, end, 0.0F}) <= 0.025F * 0.4F;
    }));
  }
}

TEST(Manifold, HoldsAnEdgeThatCrossesAFaceAtBothSides) {
  const auto block = [](const glm::vec3& size) {
    return make_geometry({.type = ShapeType::box, .size = size}, nullptr, glm::vec3(1.0F));
  };
  // A plank, 2 cm wide, lies across the ridge of a long beam and is rocked a little to one side.
  const Collider beam{block({0.4F, 0.1F, 0.1F}),
                      {{0.0F, -0.05F * std::sqrt(2.0F), 0.0F}, from_euler_degrees({45, 0, 0})}};
  const Collider plank{block({0.02F, 0.01F, 0.06F}),
                       {{0.0F, 0.004F, 0.0F}, from_euler_degrees({0, 0, 2})}};
  Manifold manifold;
  find_manifold(plank, beam, 0.002F, manifold);
  const auto [left, right] = std::ranges::minmax(
      manifold.points(), {}, [](const ManifoldPoint& point) { return point.contact.position.x; });
  EXPECT_LT(left.contact.position.x, -0.005F);
  EXPECT_GT(right.contact.position.x, 0.005F);
}

TEST(Manifold, ACapsulesEndOnAnEdgeIsPushedThroughItsCentre) {
  constexpr float radius = 0.05F;
  const Collider box{
      make_geometry({.type = ShapeType::box, .size = glm::vec3(0.2F)}, nullptr, glm::vec3(1.0F))};
  const Geometry capsule = make_geometry(
      {.type = ShapeType::capsule, .radius = radius, .height = 0.1F}, nullptr, glm::vec3(1.0F));
  for (int degrees = 1; degrees < 90; ++degrees) {
    const glm::quat turn = from_euler_degrees({0, 0, -degrees});
    const glm::vec3 normal = turn * glm::vec3(0.0F, 1.0F, 0.0F);
    // A resting contact's gap is hardly more than rounding.
    const glm::vec3 centre = glm::vec3(0.1F, 0.1F, 0.0F) + normal * (capsule.reach + 1e-7F);
    Manifold manifold;
    find_manifold({capsule, {centre, turn}}, box, 0.002F, manifold);
    ASSERT_EQ(manifold.points().size(), 1U) << degrees;
    EXPECT_LT(glm::distance(manifold.points()[0].contact.normal, normal), 1e-4F) << degrees;
  }
}

}  // namespace
}  // namespace flounce::testing
