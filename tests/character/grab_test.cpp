// Hands and poses.
#include "each_chain.hpp"
#include "each_layer.hpp"
#include "support/allocations.hpp"

namespace flounce::testing {
namespace {

constexpr glm::dvec3 hair_root(0.0, 1.5, -0.1);
constexpr Part hair{PartKind::strand, 0};

class HeldChain : public EachChain {
 protected:
  /// It stands out straight against gravity, and springs back in a few frames.
  [[nodiscard]] static Rig stiff_rig() {
    Rig rig = layer_rig();
    if (is_strand()) {
      rig.strands[0].stiffness = {4.0F};
    } else {
      rig.body_chains[0].constraint.angular.stiffness = glm::vec3(2.0F);
    }
    return rig;
  }

  /// The part that ends at `Hair<link>`.
  [[nodiscard]] static Part part_at(const Player& player, int link) {
    return is_strand() ? hair
                       : Part{PartKind::body, player.body("hair.Hair" + std::to_string(link - 1))};
  }

  static void take(Player& player, int link, Index hand = 0) {
    ASSERT_TRUE(player.character.grab(part_at(player, link),
                                      player.position("Hair" + std::to_string(link)), hand));
  }
};

TEST_P(HeldChain, EndsAtTheHandHoweverStiffAtAnyRate) {
  for (const double fps : {30.0, 60.0, 144.0}) {
    for (const glm::dvec3 target : {glm::dvec3(0.3, 1.3, -0.1), glm::dvec3(-0.1, 1.25, -0.3)}) {
      Player player(chain_model(), stiff_rig());
      player.play(0.5, fps);
      take(player, 8);
      player.character.drag(target);
      player.play(1.5, fps);
      player.play(0.5, fps,
                  [&] { ASSERT_LT(glm::distance(player.position("Hair8"), target), 0.002); });
    }
  }
}

TEST_P(HeldChain, KeepsUpWithAHandInAFastVehicle) {
  Player player(chain_model(), stiff_rig());
  glm::dvec3 hand(0.0);
  player.animate = [&](Player& self) {
    self.root.position.z = 30.0 * self.time;
    hand = self.root.position + glm::dvec3(0.2 + 0.05 * std::sin(3.0 * self.time), 1.25, -0.1);
    self.character.drag(hand);
  };
  player.play(2.0);
  take(player, 8);
  player.play(2.0);
  player.play(2.0, 60.0, [&] { ASSERT_LT(glm::distance(player.position("Hair8"), hand), 0.01); });
}

TEST_P(HeldChain, PointsAtAHandOutOfReachAndHoldsStill) {
  Player player(chain_model(), layer_rig());
  player.play(0.5);
  take(player, 8);
  player.character.drag(hair_root + glm::dvec3(3.0, -4.0, 0.0));
  player.play(3.0);
  player.play(0.5, 60.0, [&] {
    ASSERT_LT(glm::distance(player.position("Hair8"), hair_root + glm::dvec3(0.24, -0.32, 0.0)),
              0.02);
  });
}

TEST_P(HeldChain, IsHeldInTwoPlacesAndEachHandLetsGoAlone) {
  Player player(chain_model(), layer_rig());
  player.play(0.5);
  take(player, 8, 0);
  take(player, 4, max_hands - 1);
  const glm::dvec3 middle(0.1, 1.34, -0.1);
  const glm::dvec3 end(0.28, 1.29, -0.1);
  player.character.drag(end, 0);
  player.character.drag(middle, max_hands - 1);
  player.play(2.0);
  EXPECT_LT(glm::distance(player.position("Hair4"), middle), 0.005);
  EXPECT_LT(glm::distance(player.position("Hair8"), end), 0.005);
  player.character.release(0);
  player.play(2.0);
  EXPECT_LT(glm::distance(player.position("Hair4"), middle), 0.005);
  EXPECT_GT(glm::distance(player.position("Hair8"), end), 0.03);
  EXPECT_FALSE(player.character.grab(part_at(player, 8), end, max_hands));
}

TEST_P(HeldChain, LeftPosedItRidesTheHeadThroughSnapshotsAndANewBlueprint) {
  Player player(chain_model(), layer_rig());
  player.play(0.5);
  EXPECT_FALSE(player.character.leave_posed());
  take(player, 8);
  player.character.drag({0.25, 1.25, -0.1});
  player.play(1.0);
  ASSERT_TRUE(player.character.leave_posed());
  player.character.drag({9.0, 9.0, 9.0});  // The hand is empty.

  std::vector<std::byte> bytes;
  player.character.snapshot(bytes);
  player.character.reset();
  ASSERT_TRUE(player.character.restore(bytes).empty());
  player.character.set_blueprint(must_compile(layer_rig(), chain_model()));
  player.animate = [start = player.time](Player& self) {
    const double part = std::min(self.time - start, 1.0);
    self.root.position.x = 5.0 * part;
    self.pose[self.bone("Head")].rotation = from_euler_degrees({0.0, 90.0 * part, 0.0});
  };
  player.play(3.0);
  // A quarter turn about Y takes (x, z) to (z, -x).
  EXPECT_LT(glm::distance(player.position("Hair8"), {4.9, 1.25, -0.25}), 0.002);

  player.character.unpose(part_at(player, 8));
  player.play(15.0);
  EXPECT_LT(glm::distance(player.position("Hair8"), {4.9, 1.1, 0.0}), 0.002);
}

TEST_P(HeldChain, StaysInTheHandUnderANewBlueprint) {
  Player player(chain_model(), layer_rig());
  player.play(0.5);
  take(player, 8, 2);
  const glm::dvec3 hand(0.25, 1.25, -0.1);
  player.character.drag(hand, 2);
  player.play(2.0);
  player.character.set_blueprint(must_compile(layer_rig(), chain_model()));
  player.play(0.5, 60.0, [&] { ASSERT_LT(glm::distance(player.position("Hair8"), hand), 0.002); });
}

TEST_P(HeldChain, AHandTakesUpAPoseThatItGrabs) {
  Player player(chain_model(), layer_rig());
  player.play(0.5);
  take(player, 8);
  player.character.drag({0.25, 1.25, -0.1});
  player.play(1.0);
  ASSERT_TRUE(player.character.leave_posed());
  take(player, 8, 1);
  player.character.release(1);
  player.play(15.0);
  EXPECT_LT(glm::distance(player.position("Hair8"), {0.0, 1.1, -0.1}), 0.002);
}

INSTANTIATE_TEST_SUITE_P(Both, HeldChain, ::testing::Values(PartKind::body, PartKind::strand),
                         layer_name);

TEST(HeldStrand, ReadsItsAngleItsStretchAndWhatHoldsIt) {
  Rig rig = strand_rig();
  rig.strands[0].stretch = {0.5F};
  rig.strands[0].gravity_scale = {0.0F};
  Player player(chain_model(), rig);
  Character& character = player.character;
  player.play(0.5);
  EXPECT_LT(character.strand_state(0).angle, 1e-3F);
  EXPECT_FALSE(character.strand_state(0).is_held);

  // Four links of 5 cm reach 28 cm, level.
  ASSERT_TRUE(character.grab(hair, player.position("Hair4")));
  character.drag(hair_root + glm::dvec3(0.28, 0.0, 0.0));
  player.play(3.0);
  const StrandState held = character.strand_state(0);
  EXPECT_NEAR(held.angle, pi / 2.0F, 0.1F);
  EXPECT_NEAR(held.stretch, 0.4F, 0.02F);
  EXPECT_TRUE(held.is_held && !held.is_posed);
  std::vector<StrandJointState> joints;
  character.strand_joints(0, joints);
  EXPECT_EQ(std::ranges::count(joints, true, &StrandJointState::is_held), 4);

  ASSERT_TRUE(character.leave_posed());
  EXPECT_TRUE(character.strand_state(0).is_posed && !character.strand_state(0).is_held);
  character.reset();
  EXPECT_FALSE(character.strand_state(0).is_posed);
}

TEST(HeldStrand, BucklesWhenItsEndIsPushedStraightUp) {
  Player player(chain_model(), strand_rig());
  player.play(0.5);
  ASSERT_TRUE(player.character.grab(hair, player.position("Hair8")));
  player.character.drag({0.0, 1.25, -0.1});
  player.play(1.0);
  EXPECT_LT(glm::distance(player.position("Hair8"), {0.0, 1.25, -0.1}), 0.002);
}

TEST(HeldStrand, GoesRoundAColliderAndStillReachesTheHand) {
  Player player(chain_model(), strand_rig());
  const glm::dvec3 ball(0.09, 1.36, -0.1);
  ASSERT_TRUE(player.character.set_props({{{"ball", sphere(0.06F)}}}).empty());
  player.props = {{ball}};
  player.play(0.5);
  ASSERT_TRUE(player.character.grab(hair, player.position("Hair8")));
  glm::dvec3 hand(0.0);
  player.animate = [&](Player& self) {
    hand = glm::mix(glm::dvec3(0.0, 1.1, -0.1), glm::dvec3(0.22, 1.26, -0.1),
                    std::min(self.time - 0.5, 1.0));
    self.character.drag(hand);
  };
  player.play(3.0);
  EXPECT_LT(glm::distance(player.position("Hair8"), hand), 0.005);
  for (int link = 0; link <= 8; ++link) {
    EXPECT_GT(glm::distance(player.position("Hair" + std::to_string(link)), ball),
              0.06 + 0.01 / 2.0);
  }
}

class HeldPart : public EachLayer {};

TEST_P(HeldPart, TakesEveryHandAndPoseWithoutAllocatingAndThenNoMore) {
  Player player = moving({});
  player.play(0.2);
  const Part part{GetParam(), GetParam() == PartKind::body ? player.body("hair.Hair7") : 0};
  const auto far_apart = [](Index index) { return glm::dvec3(1.0 + index, 1.0, 0.0); };
  ASSERT_TRUE(player.character.grab(part, far_apart(0)));
  player.play(0.1);
  const std::size_t before = allocation_count();
  for (Index pose = 0; pose <= max_poses; ++pose) {
    ASSERT_TRUE(player.character.grab(part, far_apart(pose)));
    EXPECT_EQ(player.character.leave_posed(), pose < max_poses);
  }
  for (Index hand = 0; hand < max_hands; ++hand) {
    ASSERT_TRUE(player.character.grab(part, -far_apart(hand), hand));
  }
  player.play(1.0);
  EXPECT_EQ(allocation_count(), before);
  EXPECT_EQ(player.character.counters().recoveries, 0U);
}

INSTANTIATE_TEST_SUITE_P(All, HeldPart,
                         ::testing::Values(PartKind::body, PartKind::strand, PartKind::tissue,
                                           PartKind::cloth),
                         layer_name);

}  // namespace
}  // namespace flounce::testing
