#include "pair.hpp"
#include "support/allocations.hpp"

namespace flounce::testing {
namespace {

TEST(CTouch, APropSetAndItsMasksAreAsInCpp) {
  Pair pair;
  const auto set = own(flounce_prop_set_destroy, flounce_prop_set_create);
  PropSet twin;
  ok(flounce_character_share_prop_set(pair.c, set.get()));
  pair.cpp.share_props(twin);
  const FlouncePart cape = mascot().part(FLOUNCE_PART_CLOTH, "cape");
  ok(flounce_character_set_prop_mask(pair.c, cape, FLOUNCE_GROUP_WORLD));
  pair.cpp.set_prop_mask({PartKind::cloth, cape.index}, world_group);
  FlounceGroups mask = 0;
  ok(flounce_character_get_prop_mask(pair.c, cape, &mask));
  EXPECT_EQ(mask, world_group);
  pair.play(10);

  auto ball = sized<FlounceProp>();
  ball.type = FLOUNCE_SHAPE_SPHERE;
  ball.radius = 0.1F;
  FlounceWorldTransform place{.position = {0.0, 0.3, -0.25}};
  FlouncePropHandle handle{};
  ok(flounce_prop_set_add(set.get(), &ball, &place, &handle));
  const PropHandle own_handle =
      twin.add({"", {.type = ShapeType::sphere, .radius = 0.1F}}, {{0.0, 0.3, -0.25}})
          .value.value_or(PropHandle{});
  pair.play(20);
  EXPECT_FALSE(list_of<FlounceContact>(flounce_character_get_contacts, pair.c).empty());

  ball.radius = 0.15F;
  ball.groups = 4;
  ok(flounce_prop_set_change(set.get(), handle, &ball));
  twin.set(own_handle, {"", {.type = ShapeType::sphere, .radius = 0.15F}, 4});
  place.position.x = 0.05;
  ok(flounce_prop_set_move(set.get(), handle, &place));
  twin.move(own_handle, {{0.05, 0.3, -0.25}});
  pair.play(20);
  place.position.x = -0.2;
  ok(flounce_prop_set_teleport(set.get(), handle, &place));
  twin.teleport(own_handle, {{-0.2, 0.3, -0.25}});
  pair.play(20);
  ok(flounce_prop_set_remove(set.get(), handle));
  twin.remove(own_handle);
  pair.play(5);
  EXPECT_TRUE(pair.agrees());
  EXPECT_TRUE(
      failed(flounce_prop_set_move(set.get(), handle, &place), FLOUNCE_NOT_FOUND, "removed"));
}

TEST(CTouch, AFramesPropWithNoRotationIsUnturned) {
  Pair pair;
  const FlounceProp ball{.size = sizeof ball, .type = FLOUNCE_SHAPE_SPHERE, .radius = 0.1F};
  ok(flounce_character_set_props(
      pair.c, own(flounce_props_destroy, flounce_props_create, &ball, std::size_t{1}).get()));
  pair.cpp.set_props({{{"", {.type = ShapeType::sphere, .radius = 0.1F}}}});
  const FlounceWorldTransform place{.position = {0.0, 0.3, -0.25}};
  const std::array<WorldTransform, 1> twin_places{{{{0.0, 0.3, -0.25}}}};
  pair.frame.props = &place;
  pair.frame.prop_count = 1;
  pair.input.props = twin_places;
  pair.play(20);
  EXPECT_TRUE(pair.agrees());
  auto counters = sized<FlounceCounters>();
  ok(flounce_character_get_counters(pair.c, &counters));
  EXPECT_EQ(counters.bad_inputs, 0U);
}

TEST(CTouch, HandsAndPosesAreAsInCpp) {
  Pair pair;
  pair.play(10);
  const FlouncePart tail = mascot().part(FLOUNCE_PART_STRAND, "tail");
  const FlouncePoint point{0.0, 0.3, -0.5};
  const FlouncePoint target{0.2, 0.3, -0.4};
  EXPECT_TRUE(failed(flounce_character_leave_posed(pair.c, 3), FLOUNCE_BAD_INPUT, "holds nothing"));
  for (const Index hand : {3U, 4U}) {
    ok(flounce_character_grab_with(pair.c, hand, tail, &point));
    ok(flounce_character_drag_with(pair.c, hand, &target));
    pair.cpp.grab({PartKind::strand, tail.index}, {0.0, 0.3, -0.5}, hand);
    pair.cpp.drag({0.2, 0.3, -0.4}, hand);
  }
  pair.play(20);
  ok(flounce_character_leave_posed(pair.c, 3));
  ok(flounce_character_release_with(pair.c, 4));
  pair.cpp.leave_posed(3);
  pair.cpp.release(4);
  pair.play(20);
  auto state = sized<FlounceStrandState>();
  ok(flounce_character_get_strand_state(pair.c, tail.index, &state));
  EXPECT_TRUE(state.is_posed == 1 && state.is_held == 0);
  EXPECT_EQ(state.angle, pair.cpp.strand_state(tail.index).angle);
  ok(flounce_character_unpose(pair.c, tail));
  pair.cpp.unpose({PartKind::strand, tail.index});
  pair.play(10);
  EXPECT_TRUE(pair.agrees());
}

TEST(CTouch, TwoCharactersTouchAndAreReadWithoutAllocating) {
  const std::array owners{character_of(mascot().blueprint.get()),
                          character_of(mascot().blueprint.get())};
  const std::array characters{owners[0].get(), owners[1].get()};
  std::array frames{sized<FlounceFrame>(), sized<FlounceFrame>()};
  frames[1].root.position.x = 0.25;
  std::vector contacts(4096, sized<FlounceContact>());
  std::size_t count = 0;
  const auto play = [&](int left) {
    for (; left > 0; --left) {
      ok(flounce_share_colliders(characters.data(), 2));
      ok(flounce_update_all(characters.data(), frames.data(), 2, 1.0 / 60.0, nullptr, nullptr));
      ok(flounce_character_get_contacts(characters[0], contacts.data(), contacts.size(), &count));
    }
  };
  const auto count_touches = [&] {
    return std::ranges::count(std::span(contacts).first(count), 1U, &FlounceContact::character);
  };
  play(60);
  const std::size_t before = allocation_count();
  play(30);
  EXPECT_EQ(allocation_count(), before);
  EXPECT_GT(count_touches(), 0);
  ok(flounce_character_set_collider_groups(characters[1], 0));
  play(1);
  EXPECT_EQ(count_touches(), 0);
}

}  // namespace
}  // namespace flounce::testing
