#include <gmock/gmock.h>

#include <limits>

#include "flounce/limits.hpp"
#include "flounce/rig.hpp"

namespace flounce {
namespace {

using ::testing::HasSubstr;

template <typename Value>
std::string faults(const Value& value) {
  return to_string(validate(value));
}

TEST(Validate, AcceptsDefaults) {
  const Rig rig{.bodies = {{.name = "a"}, {.name = "b"}},
                .constraints = {{.a = "a", .b = "b"}},
                .body_chains = {{.name = "hair", .roots = {"Hair"}}},
                .tissues = {{.name = "belly"}}};
  EXPECT_EQ(faults(rig), "");
}

TEST(Validate, NamesEachValueOutOfRange) {
  Rig rig{.bodies = {{.name = "a", .mass = 10'001.0F, .restitution = -0.5F}}};
  rig.settings.gravity.y = std::numeric_limits<float>::infinity();
  EXPECT_EQ(faults(rig),
            "settings.gravity: must be a finite number\n"
            "bodies[0].mass: 10001 is out of range: 0 to 10000\n"
            "bodies[0].restitution: -0.5 is out of range: 0 to 1\n");
}

TEST(Validate, ChecksOnlyTheFieldsOfAShapesType) {
  EXPECT_EQ(faults(Shape{.type = ShapeType::box, .radius = 0.0F}), "");
  EXPECT_THAT(faults(Shape{.type = ShapeType::sphere, .radius = 0.0F}),
              HasSubstr("radius: 0 is out"));
  EXPECT_THAT(faults(Shape{.type = static_cast<ShapeType>(99)}), HasSubstr("type: expected"));
}

TEST(Validate, KeepsPlanesAndInsidesKinematic) {
  for (const Shape& shape :
       {Shape{.type = ShapeType::plane}, Shape{.type = ShapeType::sphere, .inside = true}}) {
    EXPECT_THAT(faults(Body{.name = "a", .shape = shape}), HasSubstr("kinematic"));
    EXPECT_EQ(faults(Body{.name = "a", .shape = shape, .mass = 0.0F}), "");
  }
}

TEST(Validate, RefusesEmptyAndRepeatedNames) {
  EXPECT_EQ(faults(Rig{.bodies = {{.name = "a"}, {}, {.name = "a"}}}),
            "bodies[1].name: is required, and must not be empty\n"
            "bodies[2].name: \"a\" is already the name of bodies[0]\n");
}

TEST(Validate, RefusesWhatCannotBeBuilt) {
  EXPECT_THAT(faults(Constraint{.a = "x", .b = "x"}), HasSubstr("to itself"));
  EXPECT_THAT(faults(BodyChain{.name = "hair"}), HasSubstr("needs bones"));
  EXPECT_THAT(faults(Rig{.version = 2}), HasSubstr("newer Flounce"));
  EXPECT_THAT(faults(Rig{.extras = "{oops"}), HasSubstr("extras: bad JSON"));
  EXPECT_THAT(faults(Body{.name = "a", .offset = {.rotation = glm::quat(0, 0, 0, 0)}}),
              HasSubstr("length 0"));
}

TEST(Validate, EnforcesLimits) {
  EXPECT_EQ(faults(Rig{.bodies = std::vector<Body>(limits::bodies + 1)}),
            "bodies: 8193 are too many; the limit is 8192\n");
  EXPECT_THAT(
      faults(Rig{.tissues = {{.name = "a", .joints = 40'000}, {.name = "b", .joints = 40'000}}}),
      HasSubstr("80000 soft joints are too many"));
}

TEST(Validate, WarnsOfASpringOnALockedAxis) {
  Constraint joint{.a = "a", .b = "b", .angular = {.stiffness = glm::vec3(5.0F)}};
  EXPECT_THAT(faults(joint),
              HasSubstr("angular.stiffness: warning: a spring on a locked axis (X, Y, Z)"));
  joint.angular.upper = {10, 0, 10};
  EXPECT_THAT(faults(joint), HasSubstr("locked axis (Y)"));
  joint.angular.stiffness.y = 0.0F;
  EXPECT_EQ(faults(joint), "");
}

TEST(Validate, WarnsOfAChainsSpringOnlyIfItIsLockedThroughout) {
  BodyChain chain{.name = "hair", .roots = {"Hair"}};
  chain.along = {{"constraint.angular.stiffness", {glm::vec3(0.0F), glm::vec3(1.0F)}}};
  EXPECT_THAT(faults(chain), HasSubstr("constraint.angular.stiffness: warning"));
  chain.along.push_back({"constraint.angular.upper", {glm::vec3(0.0F), glm::vec3(30.0F)}});
  EXPECT_EQ(faults(chain), "");
}

TEST(Validate, ChecksValuesAlongAChain) {
  BodyChain chain{.name = "hair", .roots = {"Hair"}};
  chain.along = {{"body.group", {glm::vec3(1.0F)}},
                 {"body.mass", {glm::vec3(1.0F), glm::vec3(-1.0F)}}};
  EXPECT_EQ(faults(chain),
            "body.mass: -1 is out of range: 0 to 10000\n"
            "body.group: is not a number that can vary along a chain\n");
}

TEST(SampleAlong, SpreadsValuesEvenly) {
  BodyChain chain;
  chain.along = {{"body.mass", {glm::vec3(4.0F), glm::vec3(2.0F), glm::vec3(1.0F)}},
                 {"body.radius", {glm::vec3(0.5F)}},
                 {"constraint.angular.upper", {{0, 10, 20}, {40, 10, 0}}},
                 {"constraint.swingSpan", {{0, 100, 0}, {100, 0, 0}}}};
  const BodyChain sample = sample_along(chain, 0.75F);
  EXPECT_FLOAT_EQ(sample.body.mass, 1.5F);
  EXPECT_FLOAT_EQ(sample.radius, 0.5F);
  EXPECT_EQ(sample.constraint.angular.upper, glm::vec3(30, 10, 5));
  EXPECT_EQ(sample.constraint.swing_span, glm::vec2(75, 25));
  EXPECT_TRUE(sample.along.empty());
  EXPECT_EQ(sample_along(chain, 0.0F).body.mass, 4.0F);
  EXPECT_EQ(sample_along(chain, 1.0F).body.mass, 1.0F);
}

}  // namespace
}  // namespace flounce
