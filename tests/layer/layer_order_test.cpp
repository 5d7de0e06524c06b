// A step runs bodies, strands, tissue and cloth, in that order.
#include <gmock/gmock.h>

#include "support/layered_rig.hpp"

namespace flounce::testing {
namespace {

Player layered(const Rig& rig = layered_rig()) {
  Player player(layered_model(), rig);
  player.animate = [](Player& self) { self.root = zigzag(self.time); };
  return player;
}

std::vector<glm::vec3> cloth_of(const Player& player, std::string_view name) {
  const Index cloth = player.character.blueprint().find(PartKind::cloth, name).value_or(no_index);
  const std::span positions = player.character.cloth_vertices(cloth).positions;
  return {positions.begin(), positions.end()};
}

std::vector<glm::vec3> cheek_of(const Player& player) {
  const std::span offsets = player.character.vertex_offsets(0).positions;
  return {offsets.begin(), offsets.end()};
}

TEST(LayerOrder, EachRidesWhatIsShownOfThoseBeforeIt) {
  for (const double fps : {30.0, 47.0, 144.0}) {
    Player player = layered();
    double swing = 0.0;
    player.play(1.0, fps, [&] {
      ASSERT_EQ(player.local("Hair3").position,
                layered_model().bones[player.bone("Hair3")].rest.position);
      std::vector<StrandJointState> joints;
      player.character.strand_joints(0, joints);
      ASSERT_LT(glm::distance(joints.front().head, player.position("Hair3")), 1e-5);
      for (const auto& [cloth, bone] :
           {std::pair("onBody", "Hair2"), std::pair("onStrand", "Hair6")}) {
        const glm::dvec3 pin = cloth_of(player, cloth)[1];
        ASSERT_LT(glm::distance(pin, player.position_in_root(bone)), 1e-5);
      }
      swing = std::max(swing, std::abs(player.position_in_root("Hair2").x));
    });
    EXPECT_GT(swing, 0.01);
  }
}

TEST(LayerOrder, NoneFeelsALaterOneThatDoesNotHitIt) {
  Player whole = layered();
  whole.play(1.0);
  Rig rig = layered_rig();
  rig.cloths.resize(1);
  rig.cloths[0].density *= 10.0F;
  Player other_cloth = layered(rig);
  other_cloth.play(1.0);
  EXPECT_TRUE(identical(whole, other_cloth));
  EXPECT_EQ(cheek_of(whole), cheek_of(other_cloth));

  rig.cloths.clear();
  rig.tissues.clear();
  rig.strands.clear();
  Player bodies = layered(rig);
  bodies.play(1.0);
  EXPECT_EQ(bodies.local("Hair2"), whole.local("Hair2"));
  EXPECT_NE(bodies.local("Hair5"), whole.local("Hair5"));
}

/// The strand is kicked at a body and a cloth that hang just beside its bead.
TEST(LayerOrder, AColliderOnAStrandPushesClothAtOnceAndABodyAStepLater) {
  Rig rig = layered_rig();
  rig.settings.gravity = {};
  const glm::vec3 bead = Player(layered_model(), rig).position("Hair8");
  rig.bodies.push_back(
      {.name = "ball", .offset = {bead + glm::vec3(0.0402F, 0.0F, 0.0F)}, .shape = sphere(0.01F)});
  const Placement facing{bead + glm::vec3(0.0352F, 0.1F, 0.0F), glm::vec3(0.0F, 90.0F, 0.0F)};
  rig.cloths = {{.name = "sheet",
                 .grid = ClothGrid{"", facing, {0.1F, 0.1F}, {3, 3}},
                 .pins = {{.side = GridSide::top}},
                 .colliders = {{"bead"}}}};
  Player player(layered_model(), rig);
  player.play(0.1, 120.0);
  const float sheet_x = cloth_of(player, "sheet")[7].x;
  ASSERT_TRUE(
      player.character.add_kick({.velocity = {2, 0, 0}, .part = Part{PartKind::strand, 0}}));
  std::array<int, 3> first_moved{};  // The bead, the sheet and the ball.
  for (int step = 5; step > 0; --step) {
    player.update(1.0 / 120.0);
    const std::array moved{player.position("Hair8").x > bead.x + 1e-3,
                           cloth_of(player, "sheet")[7].x > sheet_x + 1e-3F,
                           player.state("ball").linear_velocity.x > 0.0F};
    for (std::size_t part = 0; part < moved.size(); ++part) {
      first_moved[part] = moved[part] && first_moved[part] == 0 ? 6 - step : first_moved[part];
    }
  }
  EXPECT_THAT(first_moved, ::testing::ElementsAre(1, 1, 2));
}

TEST(LayerOrder, AClothGoesWithTheTissueUnderIt) {
  Rig rig = layered_rig();
  rig.tissues[0].mesh = "Face";
  Player named = layered(rig);
  Player unnamed = layered();
  named.play(0.5);
  unnamed.play(0.5);
  EXPECT_EQ(cheek_of(unnamed), cheek_of(named));
  EXPECT_TRUE(std::ranges::any_of(
      cheek_of(named), [](const glm::vec3& offset) { return glm::length(offset) > 1e-4F; }));

  rig.tissues.clear();
  Player firm = layered(rig);
  firm.play(0.5);
  EXPECT_EQ(cloth_of(firm, "hood"), cloth_of(named, "hood"));
  const std::span offsets = unnamed.character.vertex_offsets(1).positions;
  float longest = 0.0F;
  for (std::size_t vertex = 0; vertex < offsets.size(); ++vertex) {
    longest = std::max(longest, glm::length(offsets[vertex]));
    EXPECT_NEAR(glm::distance(cloth_of(unnamed, "hood")[vertex], cloth_of(firm, "hood")[vertex]),
                glm::length(offsets[vertex]), 1e-6);
  }
  EXPECT_GT(longest, 1e-5F);
}

TEST(LayerOrder, TheMiddleOfASubdividedEdgeTakesTheMeanOffsetOfItsEnds) {
  Rig rig = layered_rig();
  rig.cloths[0].subdivide = 1;
  Player soft = layered(rig);
  rig.tissues.clear();
  Player firm = layered(rig);
  soft.play(0.5);
  firm.play(0.5);
  const std::vector<glm::vec3> moved = cloth_of(soft, "hood");
  const std::vector<glm::vec3> unmoved = cloth_of(firm, "hood");
  const auto offset_of = [&](Index vertex) { return moved[vertex] - unmoved[vertex]; };
  // Each triangle became four, of which the last joins the middles of its edges.
  const std::vector<glm::uvec3>& parts =
      soft.character.blueprint().cloth_mesh(0).pieces[0].triangles;
  float longest = 0.0F;
  for (std::size_t first = 0; first < parts.size(); first += 4) {
    const glm::vec3 mean = (offset_of(parts[first].x) + offset_of(parts[first + 1].y)) / 2.0F;
    EXPECT_LT(glm::distance(offset_of(parts[first + 3].x), mean), 1e-6F);
    longest = std::max(longest, glm::length(mean));
  }
  EXPECT_GT(longest, 1e-5F);
}

}  // namespace
}  // namespace flounce::testing
