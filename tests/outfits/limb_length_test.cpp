// Sliders for the length of a limb, which reach a character as bones moved or scaled.
#include <gtest/gtest.h>

#include "outfits/wardrobe.hpp"
#include "support/allocations.hpp"

namespace flounce::testing {
namespace {

/// A thigh of 0.4 m below hips at 1 m, with a twist bone halfway if asked, and a tassel on its
/// knee.
Model leg_model(bool has_twist = false) {
  Model model;
  Index bone = add_bone(model, "Thigh", add_bone(model, "Hips", no_index, {0, 1, 0}), {});
  bone = has_twist ? add_bone(model, "Twist", bone, {0.0F, -0.2F, 0.0F}) : bone;
  bone = add_bone(model, "Knee", bone, {0.0F, has_twist ? -0.2F : -0.4F, 0.0F});
  add_bone(model, "Foot", bone, {0.0F, -0.4F, 0.0F});
  add_chain(model, "Tassel", bone, {0.2F, 0.0F, 0.0F}, {0.05F, 0.0F, 0.0F}, 3);
  return model;
}

Body on_thigh(const Shape& shape, float down = 0.0F) {
  return {.name = "thigh",
          .bone = "Thigh",
          .offset = {{0.0F, -down, 0.0F}},
          .shape = shape,
          .mass = 0.0F};
}

/// The lowest and highest points of the only collider; m.
glm::dvec2 heights_of(const Player& player) {
  std::vector<DebugTriangle> triangles;
  player.character.debug_triangles(triangles);
  glm::dvec2 range(10.0, -10.0);
  for (const DebugTriangle& triangle : triangles) {
    for (const auto& corner : triangle.corners) {
      range = {std::min<double>(range.x, corner.y), std::max<double>(range.y, corner.y)};
    }
  }
  return range;
}

TEST(LimbLength, EveryFormOfColliderFollowsAKneeThatIsMoved) {
  struct Case {
    Body body;
    glm::dvec2 heights;  ///< On a thigh of 0.5 m.
  };
  const Shape capsule{.type = ShapeType::capsule, .radius = 0.05F, .height = 0.32F};
  Shape reaching = capsule;
  reaching.to = "Knee";
  for (const auto& [body, heights] :
       {Case{on_thigh(reaching), {0.45, 1.05}}, Case{on_thigh(capsule, 0.2F), {0.5, 1.0}},
        Case{on_thigh(tapered_capsule(0.04F, 0.06F, 0.4F), 0.2F), {0.46, 1.06}},
        Case{on_thigh(sphere(0.05F), 0.32F), {0.55, 0.65}},
        Case{on_thigh(box({0.1F, 0.4F, 0.1F}), 0.2F), {0.5, 1.0}}}) {
    for (const bool has_twist : {false, true}) {
      Player player(leg_model(has_twist), {.bodies = {body}});
      player.play(0.1);
      const glm::dvec2 at_rest = heights_of(player);
      player.pose[player.bone("Knee")].position.y -= 0.1F;
      player.play(0.1);
      EXPECT_LT(glm::distance(heights_of(player), heights), 2e-3) << to_json({.bodies = {body}});
      player.pose = rest_pose(player.character.blueprint().model());
      player.play(0.1);
      EXPECT_EQ(heights_of(player), at_rest);
    }
  }
}

TEST(LimbLength, AScaleAlongTheBoneDoesTheSame) {
  Player player(leg_model(),
                {.bodies = {on_thigh({.type = ShapeType::capsule, .height = 0.32F}, 0.2F)}});
  player.character.set_bone_scale(player.bone("Thigh"), {1.0F, 1.25F, 1.0F});
  player.play(0.1);
  EXPECT_LT(glm::distance(heights_of(player), {0.5, 1.0}), 2e-3);
}

TEST(LimbLength, AHeadIsNoLimb) {
  Model model;
  add_bone(model, "Eye", add_bone(model, "Head", no_index, {0.0F, 1.5F, 0.0F}),
           {0.0F, 0.07F, 0.05F});
  Player player(model, {.bodies = {{.name = "head",
                                    .bone = "Head",
                                    .offset = {{0.0F, 0.07F, 0.0F}},
                                    .shape = sphere(0.1F),
                                    .mass = 0.0F}}});
  player.pose[1].position.y += 0.03F;
  player.play(0.1);
  EXPECT_NEAR(player.state("head").transform.position.y, 1.57, 1e-6);
}

TEST(LimbLength, ASliderThatIsSetGivesNoKickButALimbThatStretchesIsFelt) {
  const Rig rig{
      .bodies = {on_thigh({.type = ShapeType::capsule, .height = 0.4F}, 0.2F)},
      .strands = {
          {.name = "tassel", .roots = {"Tassel0"}, .drag = {0.1F}, .gravity_scale = {0.0F}}}};
  const auto swing = [&](const std::function<float(double)>& growth) {
    Player player(leg_model(), rig);
    player.animate = [&](Player& self) {
      self.pose[self.bone("Knee")].position.y = -0.4F - growth(self.time);
      self.pose[self.bone("Hips")].position.y = 1.0F + 2.0F * growth(self.time);
    };
    double furthest = 0.0;
    player.play(0.6, 60.0, [&] {
      furthest =
          std::max(furthest, std::abs(player.position("Tassel3").y - player.position("Knee").y));
    });
    return furthest;
  };
  EXPECT_LT(swing([](double time) { return time > 0.2 ? 0.08F : 0.0F; }), 1e-5);
  EXPECT_GT(swing([](double time) { return 0.08F * std::sin(15.0F * static_cast<float>(time)); }),
            0.01);
}

TEST(LimbLength, ItAllocatesNothingAndIsInASnapshot) {
  const Avatar avatar = belle();
  const Index knee = must(find_bone(avatar.blueprint.model(), "LeftLowerLeg"));
  const Performance performance(avatar, "walk");
  Character first(avatar.blueprint);
  Character second(avatar.blueprint);
  std::vector<std::byte> bytes;
  for (int frame = 0; frame < 30; ++frame) {
    std::vector<Transform> pose = performance.pose_at(frame / 60.0);
    pose[knee].position *= frame < 10 ? 1.0F : 1.2F;
    const std::size_t before = allocation_count();
    first.update({pose}, 1.0 / 60.0);
    EXPECT_TRUE(frame < 5 || allocation_count() == before);
    second.update({pose}, 1.0 / 60.0);
    if (frame == 15) {
      first.snapshot(bytes);
      second = Character(avatar.blueprint);
      ASSERT_TRUE(second.restore(bytes).empty());
    }
  }
  EXPECT_EQ(bone_places(first), bone_places(second));
}

}  // namespace
}  // namespace flounce::testing
