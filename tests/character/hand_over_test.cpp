// What a host sets again, or replaces, while a character runs.
#include "each_layer.hpp"

namespace flounce::testing {
namespace {

void on_zigzag(Player& self) { self.root = zigzag(self.time); }

/// The model with one more bone, which comes first, and one more morph.
Model grown(Model model) {
  const auto shift = [](Index& bone) { bone += bone == no_index ? 0 : 1; };
  for (Bone& bone : model.bones) {
    shift(bone.parent);
  }
  for (Mesh& mesh : model.meshes) {
    shift(mesh.node);
    shift(mesh.skin[0].bone);
  }
  model.bones.insert(model.bones.begin(), Bone{"Marker"});
  model.morphs.push_back({"smile"});
  return model;
}

TEST_P(EachLayer, MotionAndBoneScalesCarryOverToASkeletonThatHasGrown) {
  Player plain = moving(on_zigzag);
  Player changed = moving(on_zigzag);
  for (Player* player : {&plain, &changed}) {
    player->character.set_bone_scale(player->bone("Head"), glm::vec3(1.3F));
    player->pose[1].rotation = from_euler_degrees({10.0F, 20.0F, 0.0F});
  }
  play_apart(plain, changed, 0.7);
  changed.character.set_blueprint(must_compile(layer_rig(), grown(layered_model())));
  changed.pose.insert(changed.pose.begin(), Transform{});
  EXPECT_EQ(changed.character.bone_scale(changed.bone("Head")), glm::vec3(1.3F));
  EXPECT_EQ(changed.character.bone_scale(changed.bone("Root")), glm::vec3(1.0F));
  EXPECT_LT(play_apart(plain, changed, 0.5), 1e-3);
}

TEST_P(EachLayer, ABoneThatGainsAParentFarFromRestKeepsItsPartsShape) {
  Player plain = moving({});
  Player changed = moving({});
  for (Player* player : {&plain, &changed}) {
    player->pose[0] = {{2.5F, 0.0F, 0.0F}, from_euler_degrees({0.0F, 120.0F, 20.0F})};
  }
  play_apart(plain, changed, 0.2);
  Model model = grown(layered_model());
  model.bones[1].parent = 0;
  changed.character.set_blueprint(must_compile(layer_rig(), model));
  changed.pose.insert(changed.pose.begin(), Transform{});
  EXPECT_LT(play_apart(plain, changed, 0.3), 1e-3);
}

/// A hand that sweeps through every layer's part, at 3 m/s.
void sweep_hand(Player& self) {
  self.props = {{{0.5 - 3.0 * self.time, 1.42, -0.08}}, {{0.0, -5.0, 0.0}}};
}

TEST_P(EachLayer, SettingTheSamePropsAgainChangesNothing) {
  const std::vector<Prop> props{{"hand", sphere(0.15F)}, {"stone", sphere(0.1F)}};
  Player once = moving(sweep_hand);
  once.character.set_props(props);
  Player always = moving([&](Player& self) {
    sweep_hand(self);
    self.character.set_props(props);
    self.character.share_props(*SharedProps::make(props));
  });
  EXPECT_EQ(play_apart(once, always, 0.4), 0.0);

  Player untouched = moving({});
  once.character.reset();
  once.time = 0.0;
  once.update(0.0);
  EXPECT_GT(play_apart(once, untouched, 0.4), 0.005);
}

TEST(Props, OneThatStaysGoesOnSweepingWhileAnotherChanges) {
  const auto hair_pushed = [](bool resizes) {
    Player player(chain_model(), strand_rig());
    player.animate = [=](Player& self) {
      self.props = {{{0.5 - 6.0 * self.time, 1.3, -0.1}}, {{0.0, -5.0, 0.0}}};
      const float radius = resizes ? 0.1F + static_cast<float>(self.time) : 0.1F;
      self.character.set_props({{{"hand", sphere(0.03F)}, {"stone", sphere(radius)}}});
    };
    player.play(0.12);
    return player.position("Hair8");
  };
  EXPECT_LT(hair_pushed(false).x, -0.05);
  EXPECT_LT(glm::distance(hair_pushed(true), hair_pushed(false)), 1e-6);
}

}  // namespace
}  // namespace flounce::testing
