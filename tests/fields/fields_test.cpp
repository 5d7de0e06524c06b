#include "flounce/fields.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <limits>

#include "flounce/rig_file.hpp"

namespace flounce {
namespace {

using ::testing::HasSubstr;

/// A valid value that the field does not hold now, built from `number` where it takes numbers.
FieldValue other_value(const Field& field, double number) {
  switch (field.info->kind) {
    case FieldKind::boolean:
      return field.value != FieldValue(true);
    case FieldKind::text:
      return "髪 \"" + field.path + "\"";
    case FieldKind::choice:
      return field.info->choices[field.value == FieldValue(field.info->choices[1]) ? 0 : 1];
    case FieldKind::pair:
      return Numbers{number, 0.5};
    case FieldKind::vector:
    case FieldKind::axes:
    case FieldKind::numbers:
    case FieldKind::profile:
      return Numbers{number, 0.5, 0.25};
    case FieldKind::rotation:
      return Numbers{number, 0.5, 0.25, 1.0};
    case FieldKind::names:
      return Names{"x", "y"};
    case FieldKind::name_lists:
      return std::vector<Names>{{"x", "y"}, {"z", "w"}};
    case FieldKind::points:
    case FieldKind::count_or_points:
      return std::vector<Numbers>{{number, 0, 0}, {0, 1, 0}};
    default:
      return field.info->range.min >= 1.0 ? field.info->range.min + number : number;
  }
}

/// Calls `check` with a view of each part of a rig that has every type of shape and constraint.
void for_each_view(const std::function<void(Rig&, FieldView)>& check) {
  Rig rig{.body_chains = {{.name = "six", .roots = {"A"}},
                          {.name = "cone",
                           .chains = {{"B", "C"}},
                           .constraint = {.type = ConstraintType::cone_twist}}},
          .strands = {{.name = "hair", .roots = {"D"}}},
          .tissues = {{.name = "belly", .center = TissueCenter{}}}};
  for (const ShapeType type : {ShapeType::capsule, ShapeType::box, ShapeType::mesh}) {
    rig.bodies.push_back(
        {.name = std::to_string(rig.bodies.size()), .shape = {type}, .mass = 0.0F});
  }
  for (const ConstraintType type :
       {ConstraintType::six_dof, ConstraintType::cone_twist, ConstraintType::distance}) {
    rig.constraints.push_back(
        {.type = type, .a = "0", .b = "1", .frame_a = Placement{}, .frame_b = Placement{}});
  }
  const auto each = [&](auto& parts) {
    for (auto& part : parts) {
      check(rig, FieldView(part));
    }
  };
  check(rig, FieldView(rig.settings));
  each(rig.bodies);
  each(rig.constraints);
  each(rig.body_chains);
  each(rig.strands);
  each(rig.tissues);
}

TEST(Fields, EveryFieldIsSetReadBackSavedAndLoaded) {
  int tried = 0;
  for_each_view([&](Rig& rig, FieldView view) {
    for (const Field& field : view.list()) {
      if (!field.in_use || field.info->kind == FieldKind::object) {
        continue;
      }
      SCOPED_TRACE(field.path);
      // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the view changes the rig.
      const Rig before = rig;
      const FieldValue value = other_value(field, 0.75);
      ASSERT_EQ(to_string(view.set(field.path, value)), "");
      EXPECT_TRUE(view.get(field.path) == value);
      EXPECT_FALSE(rig == before);
      EXPECT_TRUE(parse_rig(to_json(rig))->rig == rig) << to_json(rig);
      ASSERT_EQ(to_string(view.set(field.path, field.value)), "");
      EXPECT_TRUE(rig == before);
      ++tried;
    }
  });
  EXPECT_GT(tried, 250);
}

TEST(Fields, ListsAreReachedResizedAndErasedByPath) {
  Cloth cloth{.pins = {{.above = 1.0F}, {.bone = "Neck"}}};
  FieldView view(cloth);
  EXPECT_TRUE(view.get("pins") == FieldValue(2.0));
  EXPECT_EQ(std::ranges::count(view.list(), "pins[1].minWeight", &Field::path), 1);
  EXPECT_EQ(to_string(view.set("pins[1].minWeight", 0.25)), "");
  EXPECT_TRUE(view.at("pins[1]").value_or(view).get("minWeight") == FieldValue(0.25));
  for (const char* absent :
       {"pins[2]", "pins[", "pins[x]", "pins[0]x", "name[0]", "pins", "grid"}) {
    EXPECT_FALSE(view.at(absent) || view.erase(absent)) << absent;
  }
  EXPECT_TRUE(view.set("pins", -1.0).has_errors());
  EXPECT_TRUE(view.set("pins[0]", 1.0).has_errors());
  EXPECT_TRUE(view.erase("pins[0]"));
  EXPECT_EQ(to_string(view.set("pins", 2.0)), "");
  EXPECT_TRUE(cloth.pins == (std::vector<Pin>{{.bone = "Neck", .min_weight = 0.25F}, {}}));
}

TEST(Fields, EveryNumberRefusesNanAndInfinity) {
  for_each_view([](Rig& rig, FieldView view) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the view changes the rig.
    const Rig before = rig;
    for (const Field& field : view.list()) {
      for (const double bad :
           {std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::infinity()}) {
        if (field.info->range.max > 0.0) {
          EXPECT_THAT(to_string(view.set(field.path, other_value(field, bad))), HasSubstr("finite"))
              << field.path;
        }
      }
    }
    EXPECT_TRUE(rig == before);
  });
}

TEST(Fields, DescribeThemselves) {
  Body body{.shape = {.type = ShapeType::sphere, .radius = 0.3F}};
  const std::vector<Field> fields = FieldView(body).list();
  const Field& radius = *std::ranges::find(fields, "shape.radius", &Field::path);
  EXPECT_EQ(radius.info->unit, "m");
  EXPECT_EQ(std::get<double>(radius.value), 0.3);
  EXPECT_EQ(std::get<double>(radius.default_value), 0.05);
  EXPECT_TRUE(radius.in_use);
  EXPECT_FALSE(std::ranges::find(fields, "shape.size", &Field::path)->in_use);
}

TEST(Fields, RefuseUnknownPathsAndWrongKinds) {
  Body body;
  FieldView view(body);
  EXPECT_THAT(to_string(view.set("shape.raduis", 1.0)),
              HasSubstr("did you mean \"shape.radius\"?"));
  EXPECT_THAT(to_string(view.set("mass", true)), HasSubstr("expected a number"));
  EXPECT_THAT(to_string(view.set("mass", FieldValue())), HasSubstr("expected a number"));
  EXPECT_THAT(to_string(view.set("mass", Along{{{1.0}}})), HasSubstr("expected a number"));
  EXPECT_FALSE(view.get("mass.x"));
  EXPECT_TRUE(body == Body());
}

TEST(Fields, AddAndRemoveOptionalObjects) {
  Constraint joint;
  FieldView view(joint);
  EXPECT_FALSE(view.get("frameA.position"));
  ASSERT_TRUE(view.set("frameA", true).empty());
  ASSERT_TRUE(view.set("frameA.position", Numbers{1, 2, 3}).empty());
  EXPECT_TRUE(joint.frame_a == Placement({1, 2, 3}));
  ASSERT_TRUE(view.set("frameA", false).empty());
  EXPECT_FALSE(joint.frame_a);
}

TEST(Fields, VaryAlongAChainInSortedOrder) {
  BodyChain chain;
  FieldView view(chain);
  ASSERT_TRUE(view.set("constraint.angular.upper", Along{{{5.0}, {1.0, 2.0, 3.0}}}).empty());
  ASSERT_TRUE(view.set("body.mass", Along{{{2.0}, {1.0}}}).empty());
  EXPECT_TRUE(chain.along == std::vector<AlongChain>(
                                 {{"body.mass", {glm::vec3(2.0F), glm::vec3(1.0F)}},
                                  {"constraint.angular.upper", {glm::vec3(5.0F), {1, 2, 3}}}}));
  ASSERT_TRUE(view.set("body.mass", 3.0).empty());
  EXPECT_EQ(chain.along.size(), 1);
  EXPECT_EQ(chain.body.mass, 3.0F);
}

}  // namespace
}  // namespace flounce
