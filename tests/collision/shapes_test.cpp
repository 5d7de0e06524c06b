// A shape's formulas are written independently of one another, so each is a check on the rest.
#include <hwy/highway.h>

#include <algorithm>

#include "collision/facets.hpp"
#include "collision/lanes.hpp"
#include "collision/specimens.hpp"
#include "flounce/fields.hpp"

namespace flounce::testing {
namespace {

std::vector<Specimen> all_specimens() {
  std::vector<Specimen> all = bounded_specimens();
  for (Specimen specimen : bounded_specimens()) {
    if (is_round(specimen.shape.type)) {
      specimen.name += "_container";
      specimen.shape.inside = true;
      all.push_back(specimen);
    }
  }
  all.push_back({"plane", {.type = ShapeType::plane}});
  all.push_back({"empty"});
  return all;
}

std::vector<Facet> facets_of(const Geometry& geometry) {
  std::vector<Facet> facets;
  visit_facets(geometry, most_sides, [&](const Facet& facet) { facets.push_back(facet); });
  return facets;
}

TEST(Shapes, EveryTypeHasASpecimen) {
  Body body;
  const std::vector<Specimen> all = all_specimens();
  const std::vector<Field> fields = FieldView(body).list();
  const Field& types = *std::ranges::find(fields, "shape.type", &Field::path);
  for (std::size_t type = 0; type < types.info->choices.size(); ++type) {
    const auto is_of_type = [&](const Specimen& specimen) {
      return specimen.shape.type == static_cast<ShapeType>(type);
    };
    EXPECT_TRUE(std::ranges::any_of(all, is_of_type)) << types.info->choices[type];
  }
}

class BoundedShape : public ::testing::TestWithParam<Specimen> {
 protected:
  [[nodiscard]] float distance(const glm::vec3& point) const {
    return nearest_surface(geometry, point).distance;
  }
  /// How far the shape extends along a unit direction.
  [[nodiscard]] float extent(const glm::vec3& direction) const {
    return glm::dot(support(geometry, direction), direction);
  }

  Geometry geometry = GetParam().geometry();
  Dice dice;
};

// A convex shape's signed distance is the greatest of n·p − extent(n) over unit n, at its normal.
TEST_P(BoundedShape, DistanceAgreesWithTheSupportPoints) {
  for (int trial = 0; trial < 2000; ++trial) {
    const glm::vec3 point = dice.point();
    const auto [found, normal] = nearest_surface(geometry, point);
    ASSERT_NEAR(glm::length(normal), 1.0F, 1e-5F);
    ASSERT_NEAR(found, glm::dot(normal, point) - extent(normal), 1e-5F);
    if (geometry.type == ShapeType::mesh && found > 0.0F) {
      continue;  // Only a lower bound.
    }
    const glm::vec3 other = dice.direction();
    ASSERT_GE(found, glm::dot(other, point) - extent(other) - 1e-5F);
    ASSERT_NEAR(distance(point - normal * found), 0.0F, 1e-5F);
  }
}

TEST_P(BoundedShape, SupportPointsLieOnTheSurfaceAndWithinItsReach) {
  float furthest = 0.0F;
  for (int trial = 0; trial < 2000; ++trial) {
    const glm::vec3 point = support(geometry, dice.direction() * 3.0F);
    ASSERT_NEAR(distance(point), 0.0F, 1e-5F);
    furthest = std::max(furthest, glm::length(point));
  }
  EXPECT_LE(furthest, geometry.reach + 1e-6F);
  EXPECT_GT(furthest, geometry.reach * 0.995F);
}

// Quasi-Monte Carlo integration, by an additive recurrence on the root of x⁴ = x + 1.
TEST_P(BoundedShape, MassPropertiesAreThoseOfThePointsInside) {
  constexpr int samples = 500'000;
  const glm::dvec3 stride = glm::pow(glm::dvec3(1.2207440846057595), {-1.0, -2.0, -3.0});
  const glm::dvec3 low = -glm::vec3(extent({-1, 0, 0}), extent({0, -1, 0}), extent({0, 0, -1}));
  const glm::dvec3 size = glm::dvec3(extent({1, 0, 0}), extent({0, 1, 0}), extent({0, 0, 1})) - low;
  double filled = 0.0;
  glm::dvec3 first(0.0);
  glm::dvec3 second(0.0);
  for (int sample = 0; sample < samples; ++sample) {
    if (const glm::dvec3 point = low + size * glm::fract(stride * static_cast<double>(sample));
        distance(point) < 0.0F) {
      filled += 1.0;
      first += point;
      second += point * point;
    }
  }
  const MassProperties mass = mass_properties(geometry);
  EXPECT_NEAR(mass.volume / GetParam().volume, 1.0, 1e-5);
  EXPECT_NEAR(filled / samples * size.x * size.y * size.z / mass.volume, 1.0, 0.003);
  for (int axis = 0; axis < 3; ++axis) {
    EXPECT_NEAR(first[axis] / filled, mass.centroid[axis], 1e-3);
    const double inertia = (second[(axis + 1) % 3] + second[(axis + 2) % 3]) / filled;
    EXPECT_NEAR(unit_inertia(geometry)[axis] / inertia, 1.0, 0.003);
  }
}

// A chord of 15° cuts 1.1% from a circle's area, and a ball is cut both ways.
TEST_P(BoundedShape, FacetsCloseRoundItsVolumeAndCastItsShadow) {
  const std::vector<Facet> facets = facets_of(geometry);
  double volume = 0.0;
  for (const Facet& facet : facets) {
    volume += glm::dot(facet[0], glm::cross(facet[1], facet[2])) / 6.0;
    ASSERT_GT(glm::length(glm::cross(facet[1] - facet[0], facet[2] - facet[0])), 0.0F);
    for (const glm::vec3& corner : facet) {
      ASSERT_NEAR(distance(corner), 0.0F, 1e-5F);
    }
  }
  EXPECT_NEAR(volume / GetParam().volume, 0.985, 0.0151);
  for (int trial = 0; trial < 20; ++trial) {
    const glm::vec3 direction = trial == 0 ? glm::vec3(0.0F, 1.0F, 0.0F) : dice.direction();
    glm::dvec2 back_and_front(0.0);
    for (const Facet& facet : facets) {
      const float area = twice_shadow(facet, direction) / 2.0F;
      back_and_front[area > 0.0F ? 1 : 0] += std::abs(area);
    }
    EXPECT_NEAR(back_and_front[0], back_and_front[1], 1e-5);
    EXPECT_NEAR(back_and_front[0] / shadow_area(geometry, direction), 0.99, 0.0101);
  }
}

TEST_P(BoundedShape, EdgesLieOnItAndSpanIt) {
  std::vector<glm::vec3> ends;
  visit_edges(geometry, most_sides, [&](const glm::vec3& from, const glm::vec3& to) {
    ends.insert(ends.end(), {from, to});
  });
  for (const glm::vec3& end : ends) {
    ASSERT_NEAR(distance(end), 0.0F, 1e-5F);
  }
  for (int side = 0; side < 6; ++side) {
    const glm::vec3 direction = glm::mat3(side < 3 ? 1.0F : -1.0F)[side % 3];
    const auto height = [&](const glm::vec3& end) { return glm::dot(end, direction); };
    EXPECT_NEAR(height(std::ranges::max(ends, {}, height)), extent(direction), 0.005F);
  }
}

TEST_P(BoundedShape, ResizedInAMirrorIsItsMirrorImage) {
  for (const glm::vec3 signs : {glm::vec3(1, -1, 1), glm::vec3(-1, 1, 1), glm::vec3(-1.0F)}) {
    Specimen scaled = GetParam();
    scaled.scale *= signs * 2.0F;
    for (const Geometry& image : {resized(geometry, 2.0F, signs), scaled.geometry()}) {
      for (int trial = 0; trial < 50; ++trial) {
        const glm::vec3 point = dice.point();
        ASSERT_NEAR(nearest_surface(image, point * signs * 2.0F).distance, 2.0F * distance(point),
                    1e-5F);
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Each, BoundedShape, ::testing::ValuesIn(bounded_specimens()),
                         ::testing::PrintToStringParamName());

class AnyShape : public BoundedShape {
 protected:
  /// Some are points, and some lie along the shape's axis or cross it.
  std::pair<glm::vec3, glm::vec3> segment(std::size_t kind) {
    const glm::vec3 from = dice.point();
    const glm::vec3 to = dice.point();
    const std::array ends{from, glm::vec3(from.x, to.y, from.z), glm::vec3(-from.x, to.y, -from.z)};
    return {from, kind < ends.size() ? ends[kind] : to};
  }

  /// Outside a hull, lanes blend the normals of the faces that are at least half as high as the
  /// highest.
  [[nodiscard]] bool blends_normals(float height) const {
    return geometry.type == ShapeType::mesh && height > 0.0F;
  }

  void expect_lanes_to_agree(const Collider& collider) {
    LaneQueries queries;
    for (std::size_t lane = 0; lane < queries.size(); ++lane) {
      const auto [from, to] = segment(lane);
      queries[lane] = {collider.pose * from, collider.pose * to};
    }
    query_in_lanes(collider, queries);
    const Rigid to_own = inverse(collider.pose);
    for (const LaneQuery& query : queries) {
      const SurfacePoint surface = nearest_surface(collider, query.from);
      ASSERT_NEAR(query.at_start.distance, surface.distance, 1e-5F);
      ASSERT_LT(glm::distance(query.at_start.normal, surface.normal),
                blends_normals(surface.distance) ? std::sqrt(2.0F) : 1e-3F);
      ASSERT_NEAR(query.least_distance,
                  nearest_surface(collider, glm::mix(query.from, query.to, query.t)).distance,
                  1e-5F);
      const float least = segment_distance(geometry, to_own * query.from, to_own * query.to);
      const float ten_halvings = glm::distance(query.from, query.to) * 0x1.1p-11F;
      ASSERT_NEAR(query.least_distance, least,
                  1e-5F + ten_halvings + (blends_normals(least) ? least : 0.0F));
    }
  }
};

TEST_P(AnyShape, SegmentQueryFindsTheLeastOfManySamples) {
  for (std::size_t trial = 0; trial < 300; ++trial) {
    const auto [from, to] = segment(trial % 10);
    float least = distance(from);
    for (int sample = 1; sample <= 500; ++sample) {
      least = std::min(least, distance(glm::mix(from, to, static_cast<float>(sample) / 500.0F)));
    }
    const float t = nearest_t(geometry, from, to);
    ASSERT_TRUE(t >= 0.0F && t <= 1.0F) << t;
    ASSERT_LE(segment_distance(geometry, from, to), least + 2e-4F) << trial;
  }
}

TEST_P(AnyShape, LanesAgreeWithScalarOnEveryTarget) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    for (int trial = 0; trial < 30; ++trial) {
      expect_lanes_to_agree({geometry, {dice.point(), dice.rotation()}});
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

INSTANTIATE_TEST_SUITE_P(Each, AnyShape, ::testing::ValuesIn(all_specimens()),
                         ::testing::PrintToStringParamName());

TEST(Shapes, AContainerIsItsShapeInsideOut) {
  Dice dice;
  for (const Specimen& specimen : all_specimens()) {
    Geometry solid = specimen.geometry();
    solid.inside = false;
    for (int trial = 0; trial < 50 && specimen.shape.inside; ++trial) {
      const glm::vec3 point = dice.point();
      const SurfacePoint found = nearest_surface(specimen.geometry(), point);
      EXPECT_EQ(found.distance, -nearest_surface(solid, point).distance);
      EXPECT_EQ(found.normal, -nearest_surface(solid, point).normal);
    }
  }
}

TEST(Shapes, ATaperedCapsuleHasItsRadiusBelowAndItsEndRadiusAbove) {
  const Geometry tapered =
      make_geometry(tapered_capsule(0.4F, 0.1F, 0.5F), nullptr, glm::vec3(1.0F));
  EXPECT_NEAR(nearest_surface(tapered, {0.0F, -1.0F, 0.0F}).distance, 0.35F, 1e-6F);
  EXPECT_NEAR(nearest_surface(tapered, {0.0F, 1.0F, 0.0F}).distance, 0.65F, 1e-6F);
  // The flank leans by asin(0.3 / 0.5), and passes the origin at the mean radius.
  const SurfacePoint flank = nearest_surface(tapered, {0.8F, 0.6F, 0.0F});
  EXPECT_NEAR(flank.distance, 0.75F, 1e-6F);
  EXPECT_LT(glm::distance(flank.normal, {0.8F, 0.6F, 0.0F}), 1e-6F);
}

TEST(Shapes, APlaneFacesUpAndAnEmptyShapeIsNowhere) {
  const Geometry plane = make_geometry({.type = ShapeType::plane}, nullptr, glm::vec3(1.0F));
  EXPECT_EQ(nearest_surface(plane, {5.0F, -2.0F, 7.0F}).distance, -2.0F);
  EXPECT_EQ(nearest_surface(plane, {5.0F, -2.0F, 7.0F}).normal, glm::vec3(0.0F, 1.0F, 0.0F));
  ASSERT_EQ(facets_of(plane).size(), 2U);
  for (const Facet& facet : facets_of(plane)) {
    EXPECT_GT(twice_shadow(facet, {0.0F, 1.0F, 0.0F}), 0.0F);
  }
  EXPECT_GT(nearest_surface(Geometry{}, glm::vec3(0.0F)).distance, 1e30F);
  EXPECT_TRUE(facets_of({}).empty());
  EXPECT_EQ(mass_properties({}).volume, 0.0F);
}

}  // namespace
}  // namespace flounce::testing
