#include <hwy/highway.h>

#include <map>

#include "collision/collider.hpp"
#include "tissue/flesh.hpp"
#include "tissue/tissue_blueprint.hpp"

namespace flounce::testing {
namespace {

Flesh poked(const Rig& rig) {
  Flesh flesh(rig);
  flesh.press(sphere(0.06F), 0.06, 0.04);
  return flesh;
}

/// The share of the volume lost without pressure that pressure gives back.
double given_back(const Rig& rig) {
  Rig slack = rig;
  slack.tissues[0].mesh_pressure = false;
  const double without = poked(slack).volume();
  return (poked(rig).volume() - without) / (Flesh().volume() - without);
}

/// From the skin to the prop at their closest; negative where skin is inside.
float gap(const Flesh& flesh, const Geometry& geometry) {
  float least = 1.0F;
  for (const glm::vec3& point : flesh.skin()) {
    const Collider prop{geometry, {flesh.prop.position, flesh.prop.rotation}};
    least = std::min(least, nearest_surface(prop, point).distance);
  }
  return least;
}

float sharpest_fold_degrees(const Flesh& flesh) {
  const std::vector<glm::vec3> skin = flesh.skin();
  std::map<std::pair<Index, Index>, glm::vec3> faces;
  float cosine = 1.0F;
  for (const glm::uvec3& c : flesh.mesh().triangles) {
    const glm::vec3 normal =
        glm::normalize(glm::cross(skin[c.y] - skin[c.x], skin[c.z] - skin[c.x]));
    for (int edge = 0; edge < 3; ++edge) {
      const auto other = faces.emplace(std::minmax(c[edge], c[(edge + 1) % 3]), normal).first;
      cosine = std::min(cosine, glm::dot(normal, other->second));
    }
  }
  return glm::degrees(std::acos(cosine));
}

TEST(Poke, PressureGivesBackTheVolume) {
  Rig rig = soft_rig();
  const double share = given_back(rig);
  EXPECT_NEAR(share, 0.95, 0.15);
  EXPECT_LT(given_back(soft_rig(0.09F)), share);
  rig.tissues[0].pressure_multiplier.value = 0.0F;
  EXPECT_NEAR(given_back(rig), 0.0, 1e-6);
}

TEST(Poke, SkinMeetsThePropSmoothlyAndRecovers) {
  Flesh flesh = poked(soft_rig());
  const std::vector<glm::vec3>& rest = flesh.mesh().positions;
  EXPECT_NEAR(gap(flesh, {ShapeType::sphere, 0.06F}), 0.0F, 0.005F);
  EXPECT_LT(sharpest_fold_degrees(flesh), 30.0F);
  const std::vector<glm::vec3> skin = flesh.skin();
  for (std::size_t vertex = 0; vertex < rest.size(); ++vertex) {
    if (glm::distance(rest[vertex], {ball_radius, 0.0F, 0.0F}) > 0.18F) {
      ASSERT_EQ(skin[vertex], rest[vertex]);
    }
  }
  flesh.run(1.0);
  EXPECT_LT(farthest_apart(skin, flesh.skin()), 1e-4F);
  std::vector<Contact> contacts;
  flesh.character.contacts(contacts);
  ASSERT_FALSE(contacts.empty());
  EXPECT_LT(contacts[0].normal.x, 0.0F);
  flesh.prop.position.x = 0.3;
  flesh.run(3.0);
  EXPECT_LT(flesh.largest_offset(), 5e-4F);
}

TEST(Poke, SeamsStayShutAndNormalsFollowTheFaces) {
  const Flesh flesh = poked(soft_rig());
  const std::vector<glm::vec3>& rest = flesh.mesh().positions;
  std::vector<glm::vec3> normals;
  const std::vector<glm::vec3> skin = flesh.skin(&normals);
  std::vector<glm::vec3> faces(skin.size(), glm::vec3(0.0F));
  for (const glm::uvec3& c : flesh.mesh().triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      faces[c[corner]] += glm::cross(skin[c.y] - skin[c.x], skin[c.z] - skin[c.x]);
    }
  }
  for (std::size_t a = 0; a < rest.size(); ++a) {
    glm::vec3 welded(0.0F);
    for (std::size_t b = 0; b < rest.size(); ++b) {
      if (glm::distance(rest[a], rest[b]) < 1e-6F) {
        welded += faces[b];
        ASSERT_LT(glm::distance(skin[a], skin[b]), 1e-6F);
        ASSERT_LT(glm::distance(normals[a], normals[b]), 1e-4F);
      }
    }
    ASSERT_GT(glm::dot(normals[a], glm::normalize(welded)), std::cos(glm::radians(3.0F)));
  }
}

TEST(Poke, ASmallRegionFormsNoLip) {
  for (const glm::vec3& point : poked(soft_rig(0.09F)).skin()) {
    ASSERT_LT(glm::length(point), ball_radius + 0.005F);
  }
}

TEST(Poke, SkinDoesNotCloseOverAFingertip) {
  for (const float region : {0.09F, 0.18F}) {
    for (const float radius : {0.01F, 0.02F}) {
      Flesh flesh(soft_rig(region));
      flesh.press(sphere(radius), radius, 0.04);
      EXPECT_NEAR(flesh.skin()[pole].x, ball_radius - 0.04F, 0.005F) << region << " " << radius;
      const std::vector<glm::vec3> held = flesh.skin();
      flesh.run(0.25);
      EXPECT_LT(farthest_apart(held, flesh.skin()), 1e-4F) << region << " " << radius;
    }
  }
}

TEST(Poke, SkinRestsOnATaperedCapsulesFlank) {
  // Turned so that its flank faces the ball squarely, at its mean radius from its origin.
  Flesh flesh;
  flesh.prop.rotation = from_euler_degrees({0.0F, 0.0F, glm::degrees(std::asin(0.2F))});
  flesh.press(tapered_capsule(0.08F, 0.02F, 0.3F), 0.05, 0.02);
  EXPECT_NEAR(flesh.skin()[pole].x, ball_radius - 0.02F, 0.005F);
  const std::vector<glm::vec3> held = flesh.skin();
  flesh.run(1.0);
  EXPECT_LT(farthest_apart(held, flesh.skin()), 1e-4F);
}

TEST(Poke, EveryShapeDentsAlikeOnEveryTarget) {
  // A frustum. A sharp tip would not do: it slips between vertices, as rounding decides.
  const std::vector<glm::vec3> hull{{0.05F, -0.05F, 0.05F},  {-0.05F, -0.05F, 0.05F},
                                    {0.0F, -0.05F, -0.05F},  {0.02F, 0.05F, 0.015F},
                                    {-0.02F, 0.05F, 0.015F}, {0.0F, 0.05F, -0.025F}};
  const std::vector<std::pair<Shape, double>> shapes{
      {sphere(0.05F), 0.05},
      {{.type = ShapeType::capsule}, 0.1},
      {tapered_capsule(0.08F, 0.05F, 0.1F), 0.1},
      {{.type = ShapeType::box}, 0.05},
      {{.type = ShapeType::cylinder}, 0.05},
      {{.type = ShapeType::plane}, 0.0},
      {{.type = ShapeType::mesh, .points = hull}, 0.05}};
  for (const auto& [shape, reach] : shapes) {
    std::vector<glm::vec3> widest;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      SCOPED_TRACE(std::string(hwy::TargetName(target)) + " " + std::to_string(int(shape.type)));
      hwy::SetSupportedTargetsForTest(target);
      Flesh flesh;
      flesh.prop.rotation = from_euler_degrees({0.0F, 0.0F, 90.0F});  // Its +Y faces the ball.
      flesh.press(shape, reach, 0.02);
      hwy::SetSupportedTargetsForTest(0);
      EXPECT_NEAR(flesh.skin()[pole].x, ball_radius - 0.02F, 0.005F);
      widest = widest.empty() ? flesh.skin() : widest;
      EXPECT_EQ(farthest_apart(widest, flesh.skin()), 0.0F);
    }
  }
}

void expect_formulas(const Tissue& tissue, const SoftJointState& joint) {
  const auto curve = [](float cause, const Response& positive, const Response& negative) {
    const auto [effect, s] = cause > 0.0F ? positive : negative;
    const double x = std::min(std::abs(cause), 1.0F);
    return effect * (s * x + (1 - s) * std::pow(x, 4) / (std::pow(x, 4) + std::pow(1 - x, 4)));
  };
  const std::array live{joint.spring,
                        joint.damper,
                        joint.mass,
                        joint.distance_limit,
                        joint.pressure_multiplier,
                        joint.collider_radius,
                        joint.collider_depth,
                        joint.collider_friction};
  for (std::size_t name = 0; name < live.size(); ++name) {
    const TissueParameter& p = tissue.*parameter::members[name];
    const double effects = curve(joint.depth, p.depth_in, p.depth_out) +
                           curve(joint.distortion, p.stretching, p.compression);
    const double base =
        p.value.value_or(0.0F) * std::lerp(p.gradient.front(), p.gradient.back(), joint.rim);
    const double expected = name == parameter::depth
                                ? base + effects * tissue.collider_radius.value.value_or(0.0F)
                                : base * std::clamp(1.0 + effects, 0.25, 4.0);
    ASSERT_NEAR(live[name], expected, 1e-4 * std::abs(expected) + 1e-6) << name;
  }
  ASSERT_LE(glm::distance(joint.position, joint.target), joint.distance_limit + 1e-6);
}

TEST(LiveValues, FollowTheFormulasAndSurviveExtremeEffects) {
  for (const float effect : {0.3F, 5.0F, -5.0F}) {
    SCOPED_TRACE(effect);
    Rig rig = soft_rig();
    Tissue& tissue = rig.tissues[0];
    tissue.collider_radius.value = 0.03F;
    for (const auto member : parameter::members) {
      tissue.*member = {(tissue.*member).value, {1.0F, 0.6F},   {effect, 0.0F},
                        {effect, 0.5F},         {effect, 1.0F}, {effect, 0.2F}};
    }
    Flesh flesh(rig);
    const auto check_and_swing = [&](double time) {
      for (const SoftJointState& joint : flesh.joints()) {
        ASSERT_NO_FATAL_FAILURE(expect_formulas(tissue, joint));
      }
      flesh.root.position = swing(time);
    };
    flesh.run(1.0, check_and_swing);
    flesh.press(sphere(0.06F), 0.06, 0.02);
    flesh.run(1.0, check_and_swing);
    flesh.prop.position.x = 1.0;
    flesh.run(8.0);
    EXPECT_LT(flesh.largest_offset(), 1e-4F);
    EXPECT_EQ(flesh.character.counters().recoveries, 0U);
  }
}

TEST(LiveValues, EveryFieldChangesTheSkin) {
  const auto outcome = [](const Tissue& tissue) {
    Flesh flesh({.tissues = {tissue}}, ball_model(8));
    flesh.press(sphere(0.06F), 0.06, 0.04);
    flesh.shake();
    return flesh.skin();
  };
  const Tissue plain = soft_rig().tissues[0];
  std::vector<Tissue> edits;
  const auto edit = [&]() -> Tissue& { return edits.emplace_back(plain); };
  edit().joints = 40;
  edit().center = TissueCenter{"Middle", {0.1F, 0.05F, 0.0F}};
  edit().link_stiffness = 5.0F;
  edit().depth_range = 0.02F;
  edit().distortion_range = 0.02F;
  edit().mesh_pressure = false;
  edit().depth_physics = false;
  edit().local_distortion = false;
  for (const auto member : parameter::members) {
    (edit().*member).value = 0.01F;
    for (const auto response : {&TissueParameter::depth_in, &TissueParameter::depth_out,
                                &TissueParameter::compression, &TissueParameter::stretching}) {
      (edit().*member).*response = {-5.0F, 1.0F};
    }
  }
  const std::vector<glm::vec3> before = outcome(plain);
  for (std::size_t index = 0; index < edits.size(); ++index) {
    EXPECT_GT(farthest_apart(before, outcome(edits[index])), 0.0F) << index;
  }
}

TEST(Bodies, OverlapAtRestIsAllowedUnlessTheBodyIsNamed) {
  Rig rig = soft_rig();
  rig.bodies = {{.name = "rib",
                 .bone = "Middle",
                 .offset = {{0.11F, 0.0F, 0.0F}},
                 .shape = sphere(0.05F),
                 .mass = 0.0F,
                 .group = "trunk"}};
  Flesh allowed(rig);
  allowed.run(1.0);
  EXPECT_LT(allowed.largest_offset(), 1e-4F);
  rig.tissues[0].colliders = {{"trunk"}};
  Flesh named(rig);
  named.run(1.0);
  EXPECT_GT(named.largest_offset(), 0.009F);
}

TEST(Bodies, AnInsideSphereKeepsSkinIn) {
  Rig rig = soft_rig();
  rig.bodies = {
      {.name = "bowl", .offset = {{-0.17F, 0.0F, 0.0F}}, .shape = sphere(0.3F), .mass = 0.0F}};
  rig.bodies[0].shape.inside = true;
  rig.tissues[0].colliders = {{"bowl"}};
  Flesh flesh(rig);
  flesh.run(2.0);
  EXPECT_NEAR(flesh.skin()[pole].x, 0.3F - 0.17F, 0.005F);
}

TEST(Bodies, TissueDoesNotPushTheBodiesThatCarryIt) {
  Rig rig = soft_rig();
  rig.settings.gravity = {};
  rig.bodies = {{.name = "core", .bone = "Middle", .shape = sphere(ball_radius + 0.01F)},
                {.name = "stud", .offset = {{0.18F, 0.0F, 0.0F}}, .shape = sphere(0.05F)}};
  rig.constraints = {{.a = "core", .b = "stud"}};
  rig.tissues[0].colliders = {{"core", "stud"}};
  Flesh flesh(rig);
  flesh.run(1.0);
  EXPECT_GT(flesh.largest_offset(), 0.005F);
  EXPECT_LT(glm::length(flesh.character.pose()[0].position), 1e-6F);  // Momentum is kept.
}

TEST(Bodies, TissueIsStillCheckedWhenItsCarrierIsInError) {
  Rig rig = soft_rig();
  rig.bodies = {{.name = "core", .bone = "Middle"}, {.name = "lost", .bone = "Nowhere"}};
  rig.tissues[0].colliders = {{"nothing"}};
  EXPECT_EQ(compile(rig, std::make_shared<const Model>(ball_model())).diagnostics.size(), 2U);
}

TEST(Bodies, TissueBearsTheWeightOfADynamicBody) {
  for (const float mass : {0.02F, 0.3F}) {
    Rig rig = soft_rig();
    rig.settings.gravity = {-10.0F, 0.0F, 0.0F};
    rig.bodies = {
        {.name = "weight", .offset = {{0.22F, 0.0F, 0.0F}}, .shape = sphere(0.05F), .mass = mass}};
    rig.bodies.push_back({.name = "guide", .bone = "Middle", .mass = 0.0F});
    rig.constraints = {{.a = "guide", .b = "weight"}};
    rig.constraints[0].linear.lower.x = -1.0F;
    rig.constraints[0].linear.upper.x = 1.0F;
    Flesh flesh(rig);
    flesh.run(5.0);
    const BodyState body = flesh.character.body_state(
        flesh.character.blueprint().find(PartKind::body, "weight").value_or(0));
    EXPECT_NEAR(body.transform.position.x, 0.18, 0.02) << mass;
    EXPECT_LT(glm::length(body.linear_velocity), 0.005F) << mass;
  }
}

}  // namespace
}  // namespace flounce::testing
