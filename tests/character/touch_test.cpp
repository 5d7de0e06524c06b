// Characters that feel one another.
#include "each_layer.hpp"
#include "support/allocations.hpp"

namespace flounce::testing {
namespace {

/// A character that is nothing but a ball of a hand, at its root.
Player hand_figure() {
  return {arm_model({0.0F, 0.1F, 0.0F}),
          {.bodies = {{.name = "hand", .bone = "Base", .shape = sphere(0.05F), .mass = 0.0F}}}};
}

/// One frame of 1/60 s for each.
void meet(std::initializer_list<Player*> players) {
  std::array<Character*, 4> characters{};
  std::ranges::transform(players, characters.begin(),
                         [](Player* each) { return &each->character; });
  share_colliders(std::span(characters).first(players.size()));
  for (Player* player : players) {
    player->update(1.0 / 60.0);
  }
}

std::vector<Contact> contacts_of(const Player& player) {
  std::vector<Contact> contacts;
  player.character.contacts(contacts);
  return contacts;
}

class Touched : public EachLayer {
 protected:
  Touched() {
    visitor_.animate = [this](Player& self) { self.root.position = path(self.time); };
  }

  /// From 3 m away, and slowly at the end.
  [[nodiscard]] glm::dvec3 path(double time) const {
    return goal_ + glm::dvec3(0.75 * std::pow(std::max(2.0 - time, 0.0), 2.0), 0.0, 0.0);
  }

  static double apart(const Player& first, const Player& second) {
    const std::vector<glm::dvec3> own = shape_of(first);
    const std::vector<glm::dvec3> other = shape_of(second);
    double furthest = 0.0;
    for (std::size_t point = 0; point < own.size(); ++point) {
      furthest = std::max(furthest, glm::distance(own[point], other[point]));
    }
    return furthest;
  }

  void play(int frames) {
    for (; frames > 0; --frames) {
      meet({&player_, &visitor_});
    }
  }

  Player player_ = moving({});
  Player visitor_ = hand_figure();

 private:
  glm::dvec3 goal_ = touching();
};

TEST_P(Touched, AnotherCharactersColliderIsAPropAFrameLate) {
  Player listed = moving([&](Player& self) { self.props = {{path(self.time - 1.0 / 60.0)}}; });
  ASSERT_TRUE(listed.character.set_props({{{"hand", sphere(0.05F)}}}).empty());
  for (int frame = 0; frame < 150; ++frame) {
    play(1);
    listed.update(1.0 / 60.0);
    ASSERT_LT(apart(player_, listed), 1e-4) << frame;
  }
  const std::vector<Contact> contacts = contacts_of(player_);
  ASSERT_FALSE(contacts.empty());
  EXPECT_EQ(contacts[0].part.kind, GetParam());
  EXPECT_EQ(contacts[0].character, 1U);
  EXPECT_EQ(contacts[0].body, visitor_.body("hand"));
  EXPECT_EQ(player_.character.name_of(contacts[0].other), "hand");
}

TEST_P(Touched, EitherMayOptOutAndItEndsWithTheCalls) {
  play(150);
  const auto is_felt = [&] { return !contacts_of(player_).empty(); };
  player_.character.set_prop_mask(~character_group);
  play(1);
  EXPECT_FALSE(is_felt());
  player_.character.set_prop_mask(all_groups);
  visitor_.character.set_collider_groups(0);
  play(1);
  EXPECT_FALSE(is_felt());
  visitor_.character.set_collider_groups(character_group);
  play(60);
  EXPECT_TRUE(is_felt());
  visitor_ = hand_figure();  // The character that it felt is destroyed.
  player_.update(1.0 / 60.0);
  EXPECT_FALSE(is_felt());
}

TEST_P(Touched, ARollbackToBeforeTheyMetPlaysTheSame) {
  for (const int first : {10, 110}) {
    player_ = moving({});
    visitor_.time = 0.0;
    visitor_.character.reset();
    play(first);
    std::array<std::vector<std::byte>, 2> bytes;
    player_.character.snapshot(bytes[0]);
    visitor_.character.snapshot(bytes[1]);
    const double time = visitor_.time;
    play(140 - first);
    const std::vector<glm::dvec3> shape = shape_of(player_);
    ASSERT_TRUE(player_.character.restore(bytes[0]).empty());
    ASSERT_TRUE(visitor_.character.restore(bytes[1]).empty());
    visitor_.time = time;
    play(140 - first);
    EXPECT_EQ(shape_of(player_), shape);
  }
}

TEST_P(Touched, AllocatesNothingInASteadyFrame) {
  play(150);
  std::vector<Contact> contacts;
  contacts.reserve(256);
  player_.character.contacts(contacts);
  const std::size_t before = allocation_count();
  play(30);
  player_.character.contacts(contacts);
  EXPECT_EQ(allocation_count(), before);
}

INSTANTIATE_TEST_SUITE_P(All, Touched,
                         ::testing::Values(PartKind::body, PartKind::strand, PartKind::tissue,
                                           PartKind::cloth),
                         layer_name);

Player with_skull() {
  Rig rig = strand_rig();
  rig.bodies = {{.name = "skull", .bone = "Head", .shape = sphere(0.08F), .mass = 0.0F}};
  return {chain_model(), rig};
}

TEST(HeadPat, IsReportedToBothThoughNothingGivesWayAtAnySpeedAndSize) {
  Player patted = with_skull();
  Player patter = hand_figure();
  patter.character.set_scale(glm::vec3(2.0F));
  patted.animate = [](Player& self) { self.root.position.z = 1000.0 + 30.0 * self.time; };
  patter.animate = [](Player& self) {
    self.root.position = {0.0, 1.67, 1000.0 + 30.0 * self.time};
  };
  for (int frame = 0; frame < 10; ++frame) {
    meet({&patter, &patted});
  }
  const std::vector<Contact> felt = contacts_of(patted);
  ASSERT_EQ(felt.size(), 1U);
  EXPECT_EQ(felt[0].part, (Part{PartKind::body, patted.body("skull")}));
  EXPECT_EQ(felt[0].character, 0U);
  EXPECT_NEAR(felt[0].depth, 0.08 + 0.1 - 0.17, 1e-4);
  EXPECT_NEAR(felt[0].normal.y, -1.0, 1e-4);
  EXPECT_LT(glm::distance(felt[0].position, patted.position("Head") + glm::dvec3(0, 0.08, 0)),
            1e-3);
  ASSERT_EQ(contacts_of(patter).size(), 1U);
  EXPECT_EQ(contacts_of(patter)[0].body, patted.body("skull"));
}

TEST(HeadPat, IsReportedFromAPropButNotFromTheGround) {
  Player patted = with_skull();
  ASSERT_TRUE(
      patted.character
          .set_props({{{"ceiling", {.type = ShapeType::plane}}, {"hand", box(glm::vec3(0.1F))}}})
          .empty());
  patted.props = {{{0.0, 1.56, 0.0}, from_euler_degrees({180.0, 0.0, 0.0})}, {{0.0, 1.62, 0.0}}};
  patted.play(0.1);
  const std::vector<Contact> felt = contacts_of(patted);
  ASSERT_EQ(felt.size(), 1U);
  EXPECT_EQ(felt[0].other, (Part{PartKind::prop, 1}));
  EXPECT_EQ(felt[0].character, no_index);
  EXPECT_NEAR(felt[0].depth, 0.01, 1e-4);
}

TEST(SharedColliders, AGuardThatReachesFarFromTheSkinNeitherFeelsNorIsFelt) {
  for (const float radius : {0.16F, 0.6F}) {  // The skin is a ball of 0.17 m.
    Player owner(
        layered_model(),
        {.bodies = {{.name = "round", .bone = "Head", .shape = sphere(radius), .mass = 0.0F}}});
    Player visitor = hand_figure();
    visitor.root.position = {radius, 1.5, 0.0};
    for (int frame = 0; frame < 3; ++frame) {
      meet({&owner, &visitor});
    }
    EXPECT_EQ(contacts_of(owner).empty(), radius > 0.5F);
    EXPECT_EQ(contacts_of(visitor).empty(), radius > 0.5F);
  }
}

TEST(SharedColliders, AnAccessoryAndItsWearerAreOneCharacter) {
  Player wearer = with_skull();
  Player hat = hand_figure();
  ASSERT_TRUE(hat.character.attach(wearer.character, wearer.bone("Head")).empty());
  for (int frame = 0; frame < 5; ++frame) {
    meet({&wearer, &hat});
  }
  EXPECT_TRUE(contacts_of(wearer).empty());
  EXPECT_TRUE(contacts_of(hat).empty());
}

TEST(SharedColliders, OneThatTeleportsPastHitsNothingOnTheWay) {
  Player player(chain_model(), strand_rig());
  Player visitor = hand_figure();
  visitor.root.position = {-0.2, 1.2, -0.1};
  for (int frame = 0; frame < 10; ++frame) {
    if (frame == 5) {
      visitor.root.position.x = 0.2;
      visitor.character.teleport();
    }
    meet({&player, &visitor});
    ASSERT_LT(std::abs(player.position("Hair8").x), 1e-6);
  }
}

}  // namespace
}  // namespace flounce::testing
