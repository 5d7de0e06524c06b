#include <gtest/gtest.h>

#include "each_chain.hpp"

namespace flounce::testing {
namespace {

float widest_difference(const glm::mat4& first, const glm::mat4& second) {
  float widest = 0.0F;
  for (int column = 0; column < 4; ++column) {
    widest = std::max(widest, glm::distance(first[column], second[column]));
  }
  return widest;
}

TEST(Buffers, HoldTheProductsOfTheLocalPose) {
  Player player = zigzag_chain();
  player.character.set_bone_scale(player.bone("Head"), {-2.0F, 2.0F, 2.0F});
  player.play(0.5);
  const Character& character = player.character;
  const std::size_t count = player.pose.size();
  std::vector<Transform> local(count);
  std::vector<Transform> model(count);
  std::vector<glm::mat4> matrices(count);
  ASSERT_TRUE(character.write_local_pose(local));
  ASSERT_TRUE(character.write_model_pose(model));
  ASSERT_TRUE(character.write_model_matrices(matrices));
  EXPECT_TRUE(std::ranges::equal(local, character.pose()));
  for (Index bone = 0; bone < count; ++bone) {
    const glm::mat4 expected(glm::inverse(to_matrix(character.root(), character.scale())) *
                             player.matrix(character.blueprint().model().bones[bone].name));
    EXPECT_LT(widest_difference(matrices[bone], expected), 1e-5F);
    EXPECT_LT(widest_difference(to_matrix(model[bone]), expected), 1e-5F);
  }

  const SkinBone skin{5, to_matrix(Transform{{0.0F, -1.0F, 0.5F}})};
  glm::mat4 skinning(0.0F);
  ASSERT_TRUE(character.write_skinning_matrices({&skin, 1}, {&skinning, 1}));
  EXPECT_EQ(skinning, matrices[5] * skin.inverse_bind);
}

TEST(Buffers, ThatAreTooShortAreLeftAlone) {
  const Player player = zigzag_chain();
  const Transform marker{{7.0F, 7.0F, 7.0F}};
  std::vector<Transform> bones(player.pose.size() - 1, marker);
  std::vector<glm::mat4> matrices(bones.size(), glm::mat4(7.0F));
  EXPECT_FALSE(player.character.write_local_pose(bones));
  EXPECT_FALSE(player.character.write_model_pose(bones));
  EXPECT_FALSE(player.character.write_model_matrices(matrices));
  EXPECT_FALSE(player.character.write_skinning_matrices(std::vector<SkinBone>(99), matrices));
  EXPECT_FALSE(player.character.write_skinning_matrices({{{.bone = 99}}}, matrices));
  EXPECT_EQ(bones[0], marker);
  EXPECT_EQ(matrices[0], glm::mat4(7.0F));
}

TEST_P(EachChain, APartHasAWeightOfItsOwn) {
  Model model = chain_model();
  add_chain(model, "Tail", 0, {0.0F, 0.8F, -0.1F}, {0.0F, -0.05F, 0.0F}, 4);
  Player player(model, rig_with_tail());
  player.animate = zigzag_chain().animate;
  player.play(0.8);
  const auto angle = [&](const char* bone) {
    player.update(0.0);
    return angle_between(player.local(bone).rotation, no_rotation);
  };
  const double hair = angle("Hair1");
  const double tail = angle("Tail1");
  ASSERT_GT(tail, 1.0);

  Character& character = player.character;
  const Part part{GetParam(), character.blueprint()
                                  .find(GetParam(), is_strand() ? "tail" : "hair.Tail0")
                                  .value_or(no_index)};
  ASSERT_TRUE(character.set_weight(part, 0.5F));
  EXPECT_EQ(angle("Hair1"), hair);
  EXPECT_NEAR(angle("Tail1"), tail / 2.0, 0.01);
  character.set_weight(0.5F);
  character.set_blueprint(must_compile(rig_with_tail(), model));
  EXPECT_EQ(character.weight(part), 0.5F);
  EXPECT_NEAR(angle("Hair1"), hair / 2.0, 0.01);
  EXPECT_NEAR(angle("Tail1"), tail / 4.0, 0.01);
  ASSERT_TRUE(character.set_weight(part, 0.0F));
  EXPECT_EQ(angle("Tail1"), 0.0);
  EXPECT_FALSE(character.set_weight({PartKind::constraint, 0}, 0.5F));
  EXPECT_FALSE(character.set_weight({GetParam(), 99}, 0.5F));
}

TEST(SharedProps, ServeCharactersOfDifferentSizes) {
  const Result<SharedProps> props = SharedProps::make({{{"table", box({4.0F, 1.0F, 4.0F})}}});
  ASSERT_TRUE(props);
  for (const float scale : {1.0F, 3.0F}) {
    Player player(arm_model({}),
                  {.bodies = {{.name = "ball", .offset = {{0, 1, 0}}, .shape = sphere(0.05F)}}});
    player.character.set_scale(glm::vec3(scale));
    player.character.share_props(*props);
    player.play(2.0);
    EXPECT_NEAR(player.state("ball").transform.position.y, 0.5 + 0.05 * scale, 1e-3);
  }
  const Result<SharedProps> refused = SharedProps::make({{{"dot", sphere(-1.0F)}}});
  EXPECT_FALSE(refused.value.has_value());
  EXPECT_EQ(refused.diagnostics[0].path, "props[0].shape.radius");
}

}  // namespace
}  // namespace flounce::testing
