#include <gmock/gmock.h>

#include "each_chain.hpp"

namespace flounce::testing {
namespace {

using ::testing::HasSubstr;

std::vector<std::byte> snapshot_of(const Player& player) {
  std::vector<std::byte> bytes;
  player.character.snapshot(bytes);
  return bytes;
}

TEST_P(EachChain, CarriesOnFromASnapshotInAnotherCharacter) {
  Player first = zigzag_chain(layer_rig());
  first.character.set_scale({0.5F, 0.6F, -0.5F});
  first.character.set_bone_scale(first.bone("Hair3"), glm::vec3(1.5F));
  first.play(0.9, 47.0);
  Player second = zigzag_chain(layer_rig());
  second.play(0.2);
  ASSERT_EQ(to_string(second.character.restore(snapshot_of(first))), "");
  second.time = first.time;
  EXPECT_TRUE(identical(first, second));
  EXPECT_EQ(second.character.scale(), first.character.scale());
  first.play(1.0);
  second.play(1.0);
  EXPECT_TRUE(identical(first, second));
}

TEST_P(EachChain, KeepsItsSpeedWhenRestoredAtAnotherStepRate) {
  Player first = zigzag_chain(layer_rig());
  first.play(0.9);
  Player second = zigzag_chain(layer_rig());
  second.play(0.0);
  ASSERT_TRUE(second.character.set_settings({.step_rate = 240.0F}).empty());
  ASSERT_TRUE(second.character.restore(snapshot_of(first)).empty());
  second.time = first.time;
  ASSERT_TRUE(first.character.set_settings({.step_rate = 240.0F}).empty());
  first.play(0.2);
  second.play(0.2);
  EXPECT_LT(glm::distance(first.position("Hair8"), second.position("Hair8")), 1e-5);
}

TEST(Snapshot, ThatDoesNotFitIsRefusedAndChangesNothing) {
  Player source = zigzag_chain();
  source.play(0.5);
  const std::vector<std::byte> good = snapshot_of(source);
  const auto refusal = [](const Rig& rig, std::span<const std::byte> bytes,
                          const std::function<void(Character&)>& prepare = {}) {
    Player player = zigzag_chain(rig);
    Player untouched = zigzag_chain(rig);
    for (Player* each : {&player, &untouched}) {
      if (prepare) {
        prepare(each->character);
      }
      each->play(0.2);
    }
    const Diagnostics diagnostics = player.character.restore(bytes);
    player.play(0.2);
    untouched.play(0.2);
    EXPECT_TRUE(identical(player, untouched));
    return to_string(diagnostics);
  };
  const auto flipped = [&](std::size_t place) {
    std::vector<std::byte> bytes = good;
    bytes[place] ^= std::byte{1};
    return bytes;
  };
  Rig heavier = chain_rig();
  heavier.body_chains[0].body.mass = 0.06F;
  EXPECT_THAT(refusal(heavier, good), HasSubstr("another rig"));
  EXPECT_THAT(refusal(chain_rig(), {}), HasSubstr("not a snapshot"));
  EXPECT_THAT(refusal(chain_rig(), flipped(8)), HasSubstr("another build"));
  EXPECT_THAT(refusal(chain_rig(), flipped(good.size() / 2)), HasSubstr("damaged"));
  EXPECT_THAT(refusal(chain_rig(), std::span(good).first(100)), HasSubstr("cut short"));
  EXPECT_THAT(
      refusal(chain_rig(), good,
              [](Character& character) { character.set_props({{{"ball", sphere(0.1F)}}}); }),
      HasSubstr("0 props, and there are now 1"));
}

}  // namespace
}  // namespace flounce::testing
