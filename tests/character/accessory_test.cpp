#include <gmock/gmock.h>

#include "each_chain.hpp"
#include "support/allocations.hpp"

namespace flounce::testing {
namespace {

/// `Root`, and `Head` with a ball of 0.1 m that is 0.3 m below it.
Player wearer() {
  Model model;
  add_bone(model, "Head", add_bone(model, "Root", no_index, {}), {0.0F, 1.5F, 0.0F});
  return {model,
          {.bodies = {{.name = "chest",
                       .bone = "Head",
                       .offset = {{0.0F, -0.3F, 0.02F}},
                       .shape = sphere(0.1F),
                       .mass = 0.0F}}}};
}

/// The chain, with `Hair0` at `start` from its model's origin.
Player tassel(const Rig& rig, const glm::vec3& start) {
  Model model;
  add_chain(model, "Hair", add_bone(model, "Head", no_index, {}), start, {0, -0.05F, 0}, 8);
  return {model, rig};
}

glm::dvec3 shown(const Player& player, std::string_view bone) {
  return to_matrix(player.character.root(), player.character.scale()) *
         glm::dvec4(player.position_in_root(bone), 1.0);
}

void play_both(Player& first, Player& second, double seconds) {
  second.play(0.0);
  first.play(seconds, 60.0, [&] { second.update(1.0 / 60.0); });
}

TEST_P(EachChain, AsAnAccessoryMovesAsIfItWerePartOfItsWearer) {
  for (const glm::vec3 scale : {glm::vec3(1.0F), glm::vec3(-0.5F, 0.5F, 0.5F)}) {
    const auto animate = [](Player& self) {
      self.root = zigzag(self.time);
      self.pose[1].rotation = from_euler_degrees({0.0, 0.0, 10.0 * self.time});
    };
    Player whole(chain_model(), layer_rig());
    Player head(wearer().character.blueprint().model(), {});
    for (Player* player : {&whole, &head}) {
      player->animate = animate;
      player->character.set_scale(scale);
      player->play(0.0);
    }
    Player worn = tassel(layer_rig(), {});
    worn.root.position.z = -0.1;
    ASSERT_TRUE(worn.character.attach(head.character, head.bone("Head")).empty());
    for (int moment = 0; moment < 6; ++moment) {
      whole.play(0.25);
      play_both(head, worn, 0.25);
      EXPECT_LT(glm::distance(shown(worn, "Hair8"), whole.position("Hair8")), 1e-3);
    }
    EXPECT_EQ(worn.character.scale(), scale);
  }
}

TEST_P(EachChain, AsAnAccessoryHitsItsWearer) {
  for (const float size : {1.0F, 2.0F}) {
    Player head = wearer();
    head.character.set_bone_scale(head.bone("Head"), glm::vec3(size));
    head.play(0.0);
    Player worn = tassel(layer_rig(), {0.0F, 0.0F, -0.05F});
    ASSERT_TRUE(worn.character.attach(head.character, head.bone("Head")).empty());
    play_both(head, worn, 4.0);
    double nearest = 1.0;
    for (int link = 1; link <= 8; ++link) {
      nearest = std::min(nearest, glm::distance(shown(worn, "Hair" + std::to_string(link)),
                                                head.state("chest").transform.position));
    }
    // Links of 5 cm and radius 1 cm touch a ball of 10 cm, at worst by their middles.
    EXPECT_THAT(nearest / size, ::testing::AllOf(::testing::Gt(0.109), ::testing::Lt(0.114)));
    std::vector<Contact> contacts;
    worn.character.contacts(contacts);
    ASSERT_FALSE(contacts.empty());
    EXPECT_EQ(worn.character.name_of(contacts[0].other), "chest");

    const std::size_t before = allocation_count();
    head.update(1.0 / 60.0);
    worn.update(1.0 / 60.0);
    EXPECT_EQ(allocation_count(), before);

    worn.character.detach();
    worn.play(0.1);
    worn.character.contacts(contacts);
    EXPECT_TRUE(contacts.empty());
  }
}

TEST(Accessory, FollowsASmallTeleportAndAReset) {
  Player head = wearer();
  Player worn = tassel(chain_rig(), {0.0F, 0.0F, -0.3F});
  ASSERT_TRUE(worn.character.attach(head.character, 1).empty());
  head.play(0.0);
  play_both(head, worn, 0.5);
  head.root.position.x = 0.2;
  head.character.teleport();
  play_both(head, worn, 0.1);
  EXPECT_NEAR(shown(worn, "Hair8").x, 0.2, 1e-5);

  head.root.position.x = 0.3;
  play_both(head, worn, 0.05);
  ASSERT_LT(shown(worn, "Hair8").x, 0.28);
  head.character.reset();
  play_both(head, worn, 1.0 / 60.0);
  EXPECT_NEAR(shown(worn, "Hair8").x, 0.3, 1e-5);
}

TEST(Accessory, DoesNotFeelItsWearersChangeOfClip) {
  Rig rig = strand_rig();
  rig.strands[0].drag = {0.0F};
  Player head = wearer();
  Player worn = tassel(rig, {0.0F, 0.0F, -0.2F});
  ASSERT_TRUE(worn.character.attach(head.character, head.bone("Head")).empty());
  head.play(0.0);
  play_both(head, worn, 0.5);
  head.character.cut();
  head.animate = [](Player& self) {
    self.pose[0].position.x = 3.0F * static_cast<float>(self.time - 0.5);
  };
  play_both(head, worn, 0.1);
  EXPECT_LT(glm::distance(worn.position_in_root("Hair8"), {0.0, -0.4, -0.2}), 1e-3);
}

TEST(Accessory, TakesNoMotionOfItsWearerForAJump) {
  Player head = wearer();
  Player worn = tassel(strand_rig(), {0.0F, 0.0F, -0.2F});
  ASSERT_TRUE(worn.character.attach(head.character, head.bone("Head")).empty());
  head.animate = [](Player& self) {
    self.pose[1].position.x =
        static_cast<float>(0.4 * std::min(self.time, 1.0) * std::sin(17.0 * self.time));
  };
  head.play(0.0);
  worn.play(0.0);
  head.play(3.0, 24.0, [&] { worn.update(1.0 / 24.0); });
  EXPECT_EQ(worn.character.counters().teleports, 0U);
}

TEST(Accessory, OutlivesChangesToItsWearerAndTheWearerItself) {
  std::optional<Player> head = wearer();
  Player worn = tassel(chain_rig(), {0.0F, 0.0F, -0.3F});
  ASSERT_TRUE(worn.character.attach(head->character, 1).empty());
  Model model;
  add_bone(model, "Head", no_index, {0.0F, 2.0F, 0.0F});
  head->character.set_blueprint(must_compile({}, model));
  head->pose.clear();
  play_both(*head, worn, 0.1);
  EXPECT_NEAR(worn.character.root().position.y, 2.0, 1e-6);
  head.reset();
  worn.play(0.1);
  EXPECT_NEAR(worn.character.root().position.y, 2.0, 1e-6);
}

TEST(Accessory, PutsNewPropsAtTheOriginAndNotOnItsWearer) {
  Player head = wearer();
  Player worn = tassel(chain_rig(), {0.0F, 0.0F, -0.3F});
  ASSERT_TRUE(worn.character.attach(head.character, 1).empty());
  head.play(0.0);
  play_both(head, worn, 0.1);
  ASSERT_TRUE(worn.character.set_props({{{"ground", {.type = ShapeType::plane}}}}).empty());
  play_both(head, worn, 1.0);
  EXPECT_NEAR(shown(worn, "Hair8").y, 1.1, 1e-4);
}

TEST(Accessory, RefusesARingAndAMissingBone) {
  Player head = wearer();
  Player worn = tassel(chain_rig(), {});
  EXPECT_THAT(to_string(worn.character.attach(head.character, 2)), ::testing::HasSubstr("no bone"));
  EXPECT_TRUE(worn.character.attach(worn.character, 0).has_errors());
  ASSERT_TRUE(worn.character.attach(head.character, 1).empty());
  EXPECT_TRUE(head.character.attach(worn.character, 0).has_errors());
}

TEST(Accessory, GoesAfterItsWearerInACrowdOfAnyOrder) {
  std::vector<Character> crowd;
  crowd.emplace_back(tassel(chain_rig(), {}).character);
  crowd.emplace_back(wearer().character);
  crowd.emplace_back(wearer().character);
  ASSERT_TRUE(crowd[0].attach(crowd[1], 1).empty());
  ASSERT_TRUE(crowd[1].attach(crowd[2], 1).empty());
  std::vector<FrameInput> inputs(3);
  inputs[2].root.position.x = 0.25;
  update_all(crowd, inputs, 0.01);
  EXPECT_LT(glm::distance(crowd[0].root().position, {0.25, 3.0, 0.0}), 1e-6);
}

}  // namespace
}  // namespace flounce::testing
