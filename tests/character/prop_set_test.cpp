// Props that come and go, and collision groups.
#include "each_layer.hpp"
#include "support/allocations.hpp"

namespace flounce::testing {
namespace {

PropHandle add(PropSet& set, const Prop& prop, const glm::dvec3& place) {
  return set.add(prop, {place}).value.value_or(PropHandle{});
}

class WithPropSet : public EachLayer {
 protected:
  [[nodiscard]] static Part part_of(const Player& player) {
    return {GetParam(), GetParam() == PartKind::body ? player.body("hair.Hair0") : 0};
  }

  [[nodiscard]] static bool touches(const Player& player, PropHandle handle) {
    std::vector<Contact> contacts;
    player.character.contacts(contacts);
    return std::ranges::count(contacts, Part{PartKind::prop, handle.index}, &Contact::other) > 0;
  }
};

TEST_P(WithPropSet, APropActsAsInAListWhileOthersComeAndGo) {
  const auto path = [place = touching()](double time) {
    return place + glm::dvec3(0.3 * std::max(1.0 - time, 0.0), 0.0, 0.0);
  };
  Player listed = moving([&](Player& self) { self.props = {{path(self.time)}}; });
  ASSERT_TRUE(listed.character.set_props({{{"ball", sphere(0.05F)}}}).empty());

  PropSet set;
  PropHandle other = add(set, {"first", sphere(0.2F)}, {5.0, 0.0, 0.0});
  const PropHandle ball = add(set, {"ball", sphere(0.05F)}, path(0.0));
  Player shared = moving([&](Player& self) {
    EXPECT_TRUE(set.move(ball, {path(self.time)}));
    EXPECT_TRUE(set.remove(other));
    other = add(set, {"other", box(glm::vec3(0.2F))}, {5.0 + self.time, 0.0, 0.0});
  });
  shared.character.share_props(set);
  EXPECT_LT(play_apart(listed, shared, 2.0), 1e-4);
  EXPECT_TRUE(touches(shared, ball));
  EXPECT_EQ(shared.character.name_of({PartKind::prop, ball.index}), "ball");
}

TEST_P(WithPropSet, OneThatIsAddedGrownAndRemovedIsMetAndForgotten) {
  Player alone = moving({});
  Player player = moving({});
  PropSet set;
  player.character.share_props(set);
  play_apart(alone, player, 5.0);
  const glm::dvec3 outward =
      GetParam() == PartKind::tissue ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 0, 1);
  const PropHandle ball = add(set, {"ball", sphere(0.01F)}, touching() + outward * 0.03);
  EXPECT_LT(play_apart(alone, player, 2.0), 1e-4);
  ASSERT_TRUE(set.set(ball, {"ball", sphere(0.08F)}).empty());
  EXPECT_GT(play_apart(alone, player, 2.0), 0.005);
  EXPECT_TRUE(touches(player, ball));
  ASSERT_TRUE(set.remove(ball));
  play_apart(alone, player, 30.0);
  EXPECT_LT(play_apart(alone, player, 0.1), 1e-3);
  EXPECT_FALSE(touches(player, ball));
}

TEST_P(WithPropSet, OnlyTheGroupsInAMaskAreMet) {
  constexpr PropGroups hands = 4U;
  PropSet set;
  add(set, {"ball", sphere(0.05F), hands}, touching());
  const auto moved_by = [&](PropGroups whole, PropGroups own) {
    Player alone = moving({});
    Player player = moving({});
    player.character.share_props(set);
    player.character.set_prop_mask(whole);
    EXPECT_TRUE(player.character.set_prop_mask(part_of(player), own));
    player.character.set_blueprint(player.character.blueprint());
    return play_apart(alone, player, 1.0);
  };
  EXPECT_GT(moved_by(all_groups, hands), 0.005);
  EXPECT_LT(moved_by(~hands, all_groups), 1e-6);
  EXPECT_LT(moved_by(all_groups, ~hands), 1e-6);
}

TEST_P(WithPropSet, OneThatAppearsInsideEasesItOut) {
  Player player = moving({});
  PropSet set;
  player.character.share_props(set);
  player.play(3.0);
  const PropHandle ball = add(set, {"ball", sphere(0.06F)}, touching());
  std::vector<glm::dvec3> last = shape_of(player);
  double fastest = 0.0;
  player.play(1.5, 120.0, [&] {
    const std::vector<glm::dvec3> now = shape_of(player);
    // Skin is drawn outside a prop at once, and moves no further than that.
    for (std::size_t point = 0; GetParam() != PartKind::tissue && point < now.size(); ++point) {
      fastest = std::max(fastest, glm::distance(now[point], last[point]) * 120.0);
    }
    last = now;
  });
  EXPECT_LT(fastest, 6.0 / 4.0);  // To be out in one step takes 6 m/s.
  EXPECT_TRUE(touches(player, ball));
}

TEST_P(WithPropSet, AnUpdateAllocatesNothingOnceItHasRoom) {
  PropSet set;
  const glm::dvec3 place = touching();
  PropHandle ball = add(set, {"ball", sphere(0.05F)}, place);
  Player player = moving([&](Player& self) {
    set.move(ball, {place + glm::dvec3(0.01 * std::sin(self.time), 0.0, 0.0)});
  });
  player.character.share_props(set);
  player.play(1.0);
  set.remove(ball);
  ball = add(set, {"block", box(glm::vec3(0.08F))}, place);
  const std::size_t before = allocation_count();
  player.play(1.0);
  EXPECT_EQ(allocation_count(), before);
}

INSTANTIATE_TEST_SUITE_P(All, WithPropSet,
                         ::testing::Values(PartKind::body, PartKind::strand, PartKind::tissue,
                                           PartKind::cloth),
                         layer_name);

TEST(PropSet, AStaleHandleNamesNothingAndABadPropIsRefused) {
  PropSet set;
  const PropHandle first = add(set, {"first", sphere(0.1F)}, {});
  ASSERT_TRUE(set.remove(first));
  const PropHandle second = add(set, {"second", sphere(0.1F)}, {});
  EXPECT_EQ(second.index, first.index);
  EXPECT_EQ(set.handle_at(first.index), second);
  EXPECT_FALSE(set.move(first, {}) || set.teleport(first, {}) || set.remove(first));
  EXPECT_TRUE(set.set(first, {}).has_errors());
  EXPECT_EQ(set.find({}), nullptr);

  EXPECT_EQ(set.set(second, {"second", sphere(-1.0F)})[0].path, "shape.radius");
  EXPECT_FALSE(set.move(second, {{std::nan(""), 0.0, 0.0}}));
  EXPECT_FALSE(set.add({"lost", sphere(0.1F)}, {{std::nan(""), 0.0, 0.0}}));
  EXPECT_EQ(*set.find(second), (Prop{"second", sphere(0.1F)}));
}

TEST(PropSet, OneThatIsTeleportedHitsNothingOnTheWay) {
  for (const bool teleports : {true, false}) {
    Player player(chain_model(), strand_rig());
    PropSet set;
    const PropHandle ball = add(set, {"ball", sphere(0.05F)}, {-0.2, 1.2, -0.1});
    player.character.share_props(set);
    player.play(0.5);
    const WorldTransform beyond{{0.2, 1.2, -0.1}};
    ASSERT_TRUE(teleports ? set.teleport(ball, beyond) : set.move(ball, beyond));
    player.play(0.05);
    EXPECT_EQ(std::abs(player.position("Hair8").x) < 1e-6, teleports);
  }
}

TEST(PropSet, ASnapshotFromBeforeItGrewIsRestored) {
  Player player(chain_model(), strand_rig());
  PropSet set;
  player.character.share_props(set);
  player.play(0.1);
  std::vector<std::byte> bytes;
  player.character.snapshot(bytes);
  add(set, {"ball", sphere(0.05F)}, {0.03, 1.15, -0.1});
  player.play(0.5);
  const glm::dvec3 pushed = player.position("Hair8");
  ASSERT_LT(pushed.x, -0.01);
  ASSERT_TRUE(player.character.restore(bytes).empty());
  EXPECT_NEAR(player.position("Hair8").x, 0.0, 1e-6);
  player.play(0.5);
  EXPECT_EQ(player.position("Hair8"), pushed);
}

TEST(PropSet, AHullThatIsRemovedLastsUntilTheNextUpdate) {
  Player player(chain_model(), strand_rig());
  PropSet set;
  const Shape rock{.type = ShapeType::mesh,
                   .points = {{0.1F, 0, 0}, {0, 0.1F, 0}, {0, 0, 0.1F}, glm::vec3(-0.1F)}};
  const PropHandle handle = add(set, {"rock", rock}, {});
  player.character.share_props(set);
  player.play(0.1);
  set.remove(handle);
  std::vector<DebugTriangle> triangles;
  player.character.debug_triangles(triangles);
  EXPECT_EQ(triangles.size(), 4U);
  player.play(0.1);
  player.character.debug_triangles(triangles);
  EXPECT_TRUE(triangles.empty());
}

TEST(Finger, SinksIntoHairThatItPinsAndDoesNotShootItOut) {
  constexpr double speed = 0.1;  // m/s.
  Rig rig = strand_rig();
  rig.bodies = {{.name = "back",
                 .bone = "Head",
                 .offset = {{0.0F, -0.2F, 0.0F}},
                 .shape = box({0.4F, 0.6F, 0.18F}),
                 .mass = 0.0F}};
  Player player(chain_model(), rig);
  ASSERT_TRUE(player.character.set_props({{{"hand", sphere(0.04F)}}}).empty());
  player.animate = [](Player& self) {
    self.props = {{{0.002, 1.32, -0.16 + speed * std::min(self.time, 0.5)}}};
  };
  player.play(0.0);
  glm::dvec3 last = player.position("Hair4");
  player.play(1.0, 120.0, [&] {
    const glm::dvec3 now = player.position("Hair4");
    // Its own bone, and the one above, may each swing at the opening speed and twice the hand's.
    ASSERT_LT(glm::distance(now, std::exchange(last, now)) * 120.0, 2.0 * (0.4 + 2.0 * speed));
    ASSERT_LT(now.z, -0.1 + 1e-3);
  });
}

TEST(Finger, TouchesAVrmStrandBetweenItsTips) {
  Player player(
      arm_model({0.0F, -0.3F, 0.0F}),
      {.strands = {
           {.name = "hair", .roots = {"Base"}, .radius = {0.01F}, .collide_segments = false}}});
  const Shape finger{.type = ShapeType::capsule, .radius = 0.01F, .height = 0.08F};
  ASSERT_TRUE(player.character.set_props({{{"finger", finger}}}).empty());
  player.animate = [](Player& self) {
    self.props = {{{-0.05 + 0.1 * std::min(self.time, 1.0), -0.15, 0.0},
                   from_euler_degrees({90.0, 0.0, 0.0})}};
  };
  player.play(2.0);
  // The bone is a tangent to the circle of both radii about the finger.
  const double angle = std::atan2(0.05, 0.15) + std::asin(0.02 / std::hypot(0.05, 0.15));
  EXPECT_NEAR(player.position("Tip").x, 0.3 * std::sin(angle), 1e-3);
}

}  // namespace
}  // namespace flounce::testing
