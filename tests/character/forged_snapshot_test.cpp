// Anyone can make a checksum good, so the state itself must be checked.
#include <gmock/gmock.h>

#include <cstring>

#include "character/snapshot.hpp"
#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

/// A strand and a cloth that lie against a prop.
Player touching_a_prop() {
  Rig rig = strand_rig();
  rig.strands[0].roots = {"Hair6"};
  rig.cloths = {{.name = "flag", .grid = ClothGrid{.resolution = {2, 2}}}};
  Player player(chain_model(), rig);
  EXPECT_TRUE(player.character.set_props({{{"ball", sphere(0.1F)}}}).empty());
  player.props = {{{0.08, 1.12, -0.1}}};
  player.play(0.05);
  return player;
}

std::vector<Contact> contacts_of(const Character& character) {
  std::vector<Contact> contacts;
  character.contacts(contacts);
  return contacts;
}

// The `sanitize` preset sees what this reads out of range.
TEST(ForgedSnapshot, IsRefusedOrRunsWhateverPartIsOverwritten) {
  Player player = touching_a_prop();
  ASSERT_FALSE(contacts_of(player.character).empty());
  std::vector<std::byte> good;
  player.character.snapshot(good);
  std::size_t refused = 0;
  std::size_t tried = 0;
  for (const int filling : {0x42, 0xFF}) {  // As a float 48.6, and not a number.
    for (std::size_t at = sizeof(SnapshotHeader); at + 8 <= good.size(); at += 4, ++tried) {
      std::vector<std::byte> bytes = good;
      std::memset(&bytes[at], filling, 8);
      seal_snapshot(bytes);
      refused += player.character.restore(bytes).size();
      for (const Contact& contact : contacts_of(player.character)) {
        ASSERT_EQ(player.character.name_of(contact.other), "ball") << at;
      }
      player.character.warm_up(0.0);  // A snapshot may fairly hold one that is still to come.
      const std::uint64_t steps = player.character.counters().steps;
      player.update(1.0 / 120.0);
      ASSERT_LE(player.character.counters().steps - steps, 4U) << at;
    }
  }
  EXPECT_GT(refused, 0U);
  EXPECT_LT(refused, tried);
}

TEST(ForgedSnapshot, WithAnEndlessStepRateIsRefused) {
  Player player = touching_a_prop();
  std::vector<std::byte> bytes;
  player.character.snapshot(bytes);
  const std::array rate{player.character.settings().step_rate};
  const auto place = std::ranges::search(bytes, std::as_bytes(std::span(rate)));
  ASSERT_FALSE(place.empty());
  const float endless = std::numeric_limits<float>::infinity();
  std::memcpy(place.data(), &endless, sizeof endless);
  seal_snapshot(bytes);
  EXPECT_THAT(to_string(player.character.restore(bytes)),
              ::testing::HasSubstr("no character can be in"));
}

TEST(Contacts, LeaveOutAPropThatIsGone) {
  Player player = touching_a_prop();
  ASSERT_FALSE(contacts_of(player.character).empty());
  ASSERT_TRUE(player.character.set_props({}).empty());
  EXPECT_TRUE(contacts_of(player.character).empty());
}

}  // namespace
}  // namespace flounce::testing
