#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "flounce/fields.hpp"
#include "support/rigs.hpp"

// Every field of the rig must change some output. The fields come from the table, so a new one
// fails here until it does.
namespace flounce::testing {
namespace {

/// A ball that swings, slides and bounces against a wall, with every kind of rule in force.
Rig busy_rig(ConstraintType type, ShapeType shape) {
  Rig rig;
  rig.bodies = {
      {.name = "base", .bone = "Head", .shape = sphere(0.17F), .mass = 0.0F},
      {.name = "tip", .bone = "Hair2", .shape = {.type = shape}, .collides_with = {{"default"}}},
      {.name = "wall",
       .bone = "Root",
       .offset = {{0.2F, 1.4F, -0.1F}},
       .shape = box({0.2F, 1, 1}),
       .mass = 0.0F,
       .restitution = 0.8F},
      {.name = "spare", .bone = "Root", .mass = 0.0F}};
  rig.bodies[1].shape.points = {{0.05F, 0, 0}, {0, 0.05F, 0}, {0, 0, 0.05F}, glm::vec3(-0.03F)};
  Constraint joint{.type = type,
                   .a = "base",
                   .b = "tip",
                   .linear = within(0.01F),
                   .angular = within(20.0F),
                   .swing_span = glm::vec2(60.0F),
                   .relaxation = 0.5F};
  joint.linear.stiffness = glm::vec3(200.0F);
  joint.angular.stiffness = joint.linear.motor_max_force = glm::vec3(0.5F);
  joint.angular.motor_max_force = glm::vec3(0.02F);
  rig.constraints = {joint};
  rig.body_chains = chain_rig().body_chains;
  rig.body_chains[0].roots = {"Ear0", "Tail0"};
  return rig;
}

std::vector<Transform> outcome(const Rig& rig) {
  Model model = chain_model();
  add_chain(model, "Ear", 0, {0.08F, 1.5F, 0.3F}, {0.0F, -0.05F, 0.0F}, 3);
  add_chain(model, "Tail", 0, {0.08F, 1.5F, 0.33F}, {0.0F, -0.07F, 0.0F}, 3);
  Player player(model, rig);
  player.character.set_scale(glm::vec3(0.9F));
  player.character.set_props(std::array{Prop{"floor", {.type = ShapeType::plane}}});
  player.animate = [](Player& self) {
    // At the end a floor rises through all the chains.
    self.props = {{{0.0, std::max(0.0, 10.0 * (self.time - 1.45)), 0.0}}};
    self.root = zigzag(self.time);
    self.wind.x = 1.0F;
    self.root.position.z += self.time > 1.0 ? 0.7 : 0.0;
    self.root.rotation =
        from_euler_degrees({0.0, 30.0 * self.time + (self.time > 1.3 ? 45 : 0), 0.0});
  };
  player.play(1.6);
  return {player.character.pose().begin(), player.character.pose().end()};
}

/// Values to try for a field, at least one of which differs from what it holds.
std::vector<FieldValue> alternatives(const Field& field) {
  const std::map<std::string, std::string> names{{"bone", "Hair3"},
                                                 {"to", "Hair5"},
                                                 {"a", "spare"},
                                                 {"group", "other"},
                                                 {"inertiaBone", "Root"}};
  const auto near = [&](double number) { return number == 0.0 ? 0.02 : number * 0.6; };
  switch (field.info->kind) {
    case FieldKind::boolean:
    case FieldKind::object:
      return {true, false};
    case FieldKind::choice:
      return {field.info->choices.begin(), field.info->choices.end()};
    case FieldKind::text:
      return {names.at(field.info->key)};
    case FieldKind::names:
      return {field.info->key == "roots" ? Names{"Ear0"} : Names{}};
    case FieldKind::name_lists:
      return {std::vector<Names>{{"Hair5", "Hair8"}}};
    case FieldKind::points:
      return {std::vector<Numbers>{{0.1, 0, 0}, {0, 0.1, 0}, {0, 0, 0.1}, {-0.1, -0.1, -0.1}}};
    case FieldKind::number:
      return {near(std::get<double>(field.value)), 20.0};
    default: {
      Numbers numbers = std::get<Numbers>(field.value);
      std::ranges::transform(numbers, numbers.begin(), near);
      return {numbers, Numbers(numbers.size(), 0.0)};
    }
  }
}

/// Tries each field of one part, in each of the rigs where it is in use.
template <typename Select>
void expect_every_field_to_matter(const std::vector<Rig>& rigs, const Select& select,
                                  const Names& labels) {
  std::map<std::string, bool> matters;
  for (Rig rig : rigs) {
    const std::vector<Transform> before = outcome(rig);
    for (const Field& field : FieldView(select(rig)).list()) {
      const bool group = field.info->kind == FieldKind::object && !field.info->optional;
      if (group || std::ranges::count(labels, field.path) > 0 || matters[field.path]) {
        continue;
      }
      for (const FieldValue& value : alternatives(field)) {
        Rig changed = rig;
        if (field.in_use && FieldView(select(changed)).set(field.path, value).empty() &&
            !validate(changed).has_errors() && outcome(changed) != before) {
          matters[field.path] = true;
        }
      }
    }
  }
  EXPECT_GE(matters.size(), 6U);
  for (const auto& [path, changes] : matters) {
    EXPECT_TRUE(changes) << path;
  }
}

TEST(EveryField, OfTheSettingsMatters) {
  expect_every_field_to_matter({busy_rig(ConstraintType::six_dof, ShapeType::sphere)},
                               [](Rig& rig) -> Settings& { return rig.settings; }, {});
}

// A hull's file is read by the loader, and `inside` acts on tissue: each is tested there. So is
// `allowOverlap`, which is for kinematic bodies.
TEST(EveryField, OfABodyMatters) {
  std::vector<Rig> rigs;
  for (const ShapeType shape :
       {ShapeType::capsule, ShapeType::box, ShapeType::mesh, ShapeType::tapered_capsule}) {
    rigs.push_back(busy_rig(ConstraintType::six_dof, shape));
    rigs.back().bodies[2].collides_with = {{"default"}};
  }
  rigs.back().bodies[2].allow_overlap = true;
  expect_every_field_to_matter(rigs, [](Rig& rig) -> Body& { return rig.bodies[1]; },
                               {"name", "shape.file", "shape.inside", "allowOverlap"});
}

TEST(EveryField, OfAConstraintMatters) {
  std::vector<Rig> rigs{busy_rig(ConstraintType::six_dof, ShapeType::sphere),
                        busy_rig(ConstraintType::cone_twist, ShapeType::sphere)};
  rigs.push_back(rigs[0]);
  rigs[2].constraints[0].frame_a = Placement{};
  rigs[2].constraints[0].frame_b = Placement{{0.0F, 0.1F, 0.1F}};
  expect_every_field_to_matter(rigs, [](Rig& rig) -> Constraint& { return rig.constraints[0]; },
                               {"name", "b"});
}

TEST(EveryField, OfABodyChainMatters) {
  std::vector<Rig> rigs(3, busy_rig(ConstraintType::six_dof, ShapeType::sphere));
  rigs[0].body_chains[0].constraint = rigs[0].constraints[0];
  rigs[0].body_chains[0].constraint.angular = within(3.0F);
  rigs[0].body_chains[0].constraint.angular.stiffness = glm::vec3(0.01F);
  rigs[0].body_chains[0].constraint.angular.motor_max_force = glm::vec3(1e-3F);
  rigs[0].body_chains[0].constraint.linear.motor_max_force = glm::vec3(0.05F);
  rigs[0].body_chains[0].body.collides_with = {{"default"}};
  rigs[0].bodies[2].collides_with = {{"default"}};
  rigs[1].bodies[2].allow_overlap = true;
  rigs[1].body_chains[0].constraint = {
      .type = ConstraintType::cone_twist, .swing_span = glm::vec2(20.0F), .relaxation = 0.5F};
  rigs[2].body_chains[0].roots.clear();
  rigs[2].body_chains[0].chains = {{"Ear0", "Ear3"}};
  expect_every_field_to_matter(rigs, [](Rig& rig) -> BodyChain& { return rig.body_chains[0]; },
                               {"name"});
}

// `over` needs a second strand, and is tested with skirts.
TEST(EveryField, OfAStrandMatters) {
  std::vector<Rig> rigs(2, busy_rig(ConstraintType::six_dof, ShapeType::sphere));
  for (Rig& rig : rigs) {
    rig.body_chains.clear();
    rig.bodies[3].shape = sphere(0.02F);
    rig.bodies[3].offset = {{0.045F, 1.41F, 0.32F}};
    rig.strands = {{.name = "ears",
                    .roots = {"Ear0", "Tail0"},
                    .gravity_direction = glm::vec3(0.5F, -1.0F, 0.0F),
                    .max_angle = {20.0F}}};
  }
  rigs[1].strands[0].roots.clear();
  rigs[1].strands[0].chains = {{"Ear0", "Ear3"}};
  expect_every_field_to_matter(rigs, [](Rig& rig) -> Strand& { return rig.strands[0]; },
                               {"name", "over"});
}

}  // namespace
}  // namespace flounce::testing
