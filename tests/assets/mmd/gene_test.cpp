// Gene is a real model, with a motion in which it bows.
#include <utility>

#include "flounce/stage.hpp"
#include "mmd_files.hpp"
#include "support/player.hpp"

namespace flounce::testing {
namespace {

class Gene : public ::testing::Test {
 protected:
  void SetUp() override {
    FLOUNCE_SKIP_WITHOUT(model_path);
    file = or_fail(load_model(model_path));
    bow = or_fail(load_clips(clip_path, file)).at(0);
  }

  /// Every vertex, as the player shows it.
  [[nodiscard]] std::vector<glm::vec3> skin_of(const Player& player) const {
    Posed posed(*file.model);
    model_matrices(*file.model, player.character.pose(), posed.matrices);
    std::vector<glm::vec3> skin;
    for (std::size_t mesh = 0; mesh < file.model->meshes.size(); ++mesh) {
      std::ranges::copy(posed.vertices(mesh), std::back_inserter(skin));
    }
    return skin;
  }

  static float widest_gap(std::span<const glm::vec3> first, std::span<const glm::vec3> second) {
    float widest = 0.0F;
    for (std::size_t i = 0; i < first.size(); ++i) {
      widest = std::max(widest, glm::distance(first[i], second[i]));
    }
    return widest;
  }

  /// How far any vertex moves in two seconds; m.
  float stir_of(Player& player) const {
    const std::vector<glm::vec3> start = skin_of(player);
    float stir = 0.0F;
    player.play(2.0, 23.0, [&] { stir = std::max(stir, widest_gap(start, skin_of(player))); });
    return stir;
  }

  std::filesystem::path model_path = test_data("models/pmx/gene/Gene_light.pmx");
  std::filesystem::path clip_path = test_data("models/pmx/gene/apology.vmd");
  ModelFile file;
  Clip bow;
};

TEST_F(Gene, LosesNoPhysicsAndFindsItsTextures) {
  EXPECT_EQ(to_string(file.import_warnings), "");
  EXPECT_EQ(file.embedded_rig.bodies.size(), 87U);
  EXPECT_EQ(file.embedded_rig.constraints.size(), 92U);
  ASSERT_EQ(file.model->textures.size(), 10U);
  for (const Texture& texture : file.model->textures) {
    EXPECT_TRUE(std::filesystem::exists(texture.file)) << texture.file;
  }
}

TEST_F(Gene, BowsForwardWithItsFeetWhereBabylonMmdHasThem) {
  const Posed upright(*file.model, bow, 0.0);
  const Posed bowed(*file.model, bow, 1.75);
  EXPECT_GT(bowed.position("頭").z - upright.position("頭").z, 0.2F);
  EXPECT_THAT(bowed.position("左足首"), is_near(glm::vec3(0.046425, 0.104147, -0.013127), 1e-4));
  EXPECT_THAT(bowed.position("右足首"), is_near(glm::vec3(-0.044291, 0.104146, -0.013127), 1e-4));
}

TEST_F(Gene, HairAndCloakHangNearTheirModelledShapeAndRest) {
  Player player(*file.model, file.embedded_rig);
  player.update(0.0);
  const std::vector<glm::vec3> modelled = skin_of(player);
  player.play(8.0);
  EXPECT_LT(widest_gap(modelled, skin_of(player)), 0.05F);
  EXPECT_LT(stir_of(player), 0.002F);
}

TEST_F(Gene, RestsWhereverItsBowIsHeld) {
  for (const double held_at : {0.0, 1.0, 1.75, 2.3, 10.0}) {
    Player player(*file.model, file.embedded_rig);
    player.animate = [&](Player& self) {
      sample_clip(bow, std::min(self.time, held_at), self.pose);
    };
    player.play(held_at + 8.0);
    EXPECT_LT(stir_of(player), 0.002F) << held_at;
    EXPECT_EQ(player.character.counters().recoveries, 0U);
  }
}

// In a deep bow the cloak creeps over the arms, and its contacts pass from feature to feature.
TEST_F(Gene, ItsCloakSettlesWithoutATwitch) {
  for (const double held_at : {1.25, 1.375, 1.5, 1.625}) {
    Player player(*file.model, file.embedded_rig);
    player.animate = [&](Player& self) {
      sample_clip(bow, std::min(self.time, held_at), self.pose);
    };
    player.play(held_at + 8.0);
    float earlier = stir_of(player);
    for (int later = 0; later < 3; ++later) {
      const float stir = stir_of(player);
      EXPECT_LE(stir, std::exchange(earlier, stir)) << held_at;
    }
  }
}

TEST_F(Gene, HangsAndBowsAlikeOnBothSolvers) {
  Player bullet(*file.model, file.embedded_rig);
  Player wide(*file.model, file.embedded_rig);
  bullet.character.set_solver(Solver::bullet);
  wide.character.set_solver(Solver::wide);
  wide.animate =
      bullet.animate = [&](Player& self) { sample_clip(bow, self.time - 8.0, self.pose); };
  for (const double seconds : {8.0, 1.0, 1.0, 1.0, 8.0}) {
    bullet.play(seconds);
    wide.play(seconds);
    EXPECT_LT(widest_gap(skin_of(bullet), skin_of(wide)), 0.01F) << bullet.time;
  }
}

TEST_F(Gene, ItsSavedRigMovesAsTheModelAloneToTheBit) {
  ScratchFolder folder;
  const auto rig_path = folder.path() / "gene.rig.json";
  ASSERT_EQ(to_string(write_rig(file.embedded_rig, rig_path)), "");
  Stage alone(or_fail(load_input(model_path, {.clip = clip_path.string()})));
  Stage rigged(or_fail(load_input(model_path, {.rig = rig_path, .clip = clip_path.string()})));
  for (int frame = 1; frame <= 240; ++frame) {
    alone.advance_to(frame / 60.0);
    rigged.advance_to(frame / 60.0);
    ASSERT_TRUE(std::ranges::equal(alone.characters()[0].pose(), rigged.characters()[0].pose()));
  }
  EXPECT_FALSE(std::ranges::equal(alone.characters()[0].pose(), alone.input(0).pose));
}

}  // namespace
}  // namespace flounce::testing
