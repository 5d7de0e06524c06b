// Outfits that go on and come off while a character runs.
#include "character/each_layer.hpp"
#include "outfits/wardrobe.hpp"

namespace flounce::testing {
namespace {

/// A chain of its own on the head, below a bone that holds it.
Outfit ribbon(const Rig& rig) {
  Model model;
  const Index head = add_bone(model, "Head", no_index, {0.0F, 1.5F, 0.0F});
  add_chain(model, "Hair", add_bone(model, "Clip", head, {0.0F, 1.0F, 0.0F}), {},
            {0.0F, -0.05F, 0.0F}, 8);
  return {"ribbon", std::make_shared<const Model>(model), rig};
}

class Swap : public EachLayer {};

TEST_P(Swap, TheWearerMovesOnAsIfNothingHadHappened) {
  const auto sway = [](Player& self) {
    self.root = zigzag(self.time);
    self.pose[1].rotation =
        from_euler_degrees({30.0F * std::sin(7.0F * static_cast<float>(self.time)), 0.0F, 0.0F});
  };
  Player plain = moving(sway);
  Player changed = moving(sway);
  const Blueprint bare = changed.character.blueprint();
  const std::array outfits{ribbon(strand_rig()), ribbon(chain_rig())};
  play_apart(plain, changed, 0.45);
  for (const Blueprint& next : {must(dress(bare, outfits)), bare}) {
    changed.character.set_blueprint(next);
    EXPECT_LT(play_apart(plain, changed, 0.4), 1e-3);
  }
  EXPECT_EQ(changed.character.counters().teleports, plain.character.counters().teleports);
}

INSTANTIATE_TEST_SUITE_P(Outfits, Swap,
                         ::testing::Values(PartKind::body, PartKind::strand, PartKind::tissue,
                                           PartKind::cloth),
                         layer_name);

TEST(Swapping, OneOutfitMovesOnWhileAnotherComesOff) {
  const Avatar wearer = belle("cloth");
  const std::array outfits{must(load_outfit(source_file("samples/belle/scarf.glb"))),
                           must(load_outfit(source_file("samples/belle/twintails.glb")))};
  const Blueprint wig_only = must(dress(wearer, std::span(outfits).last(1))).blueprint;
  const Performance performance(wearer, "walk");
  Character steady(wig_only);
  Character changed(must(dress(wearer, outfits)).blueprint);
  double bones = 0.0;
  double cloth = 0.0;
  for (int frame = 0; frame < 50; ++frame) {
    if (frame == 35) {
      changed.set_blueprint(wig_only);
    }
    const std::vector<Transform> pose = performance.pose_at(frame / 60.0);
    steady.update({pose}, 1.0 / 60.0);
    changed.update({pose}, 1.0 / 60.0);
    if (frame >= 35) {
      bones = std::max(bones, furthest_apart(bone_places(steady), bone_places(changed)));
      cloth = std::max(
          cloth, furthest_apart(cloth_places(steady, "skirt"), cloth_places(changed, "skirt")));
    }
  }
  EXPECT_LT(bones, 1e-3);
  EXPECT_LT(cloth, 1e-3);
}

TEST(Swapping, TissueGoesOnWobblingUnderAnOutfitAndTakesItAlong) {
  const Rig rig{
      .tissues = {{.name = "cheek", .region = {"Head", {0.15F, 0.0F, 0.0F}, 0.1F}, .joints = 16}}};
  Model face = layered_model();
  face.meshes.resize(1);
  Model model;
  model.meshes = {
      ball_mesh("Mask", add_bone(model, "Head", no_index, {0.0F, 1.5F, 0.0F}), 0.155F, 7)};
  const Outfit mask{"mask", std::make_shared<const Model>(model)};
  Player plain(face, rig);
  Player changed(face, rig);
  for (Player* player : {&plain, &changed}) {
    player->animate = [](Player& self) { self.root = zigzag(self.time); };
    player->play(0.36);
  }
  changed.character.set_blueprint(must(dress(changed.character.blueprint(), {&mask, 1})));
  plain.update(1.0 / 60.0);
  changed.update(1.0 / 60.0);
  const auto largest = [](std::span<const glm::vec3> offsets) {
    return furthest_apart(offsets, std::vector(offsets.size(), glm::vec3(0.0F)));
  };
  const std::span own = plain.character.vertex_offsets(0).positions;
  EXPECT_LT(furthest_apart(own, changed.character.vertex_offsets(0).positions), 1e-5);
  EXPECT_GT(largest(changed.character.vertex_offsets(1).positions), 0.5 * largest(own));
}

TEST(Swapping, ASkirtThatGoesOnASeatedBodyLiesAsIfSheHadSatDownInIt) {
  const Avatar whole = belle();
  const Cut cut = cut_out(
      whole, [](const std::string& bone) { return bone.starts_with("Skirt") && bone != "Skirt"; });
  const Blueprint dressed =
      must(dress(cut.wearer, {&cut.outfit, 1}, find_physique(*whole.model_file)));
  std::vector<Transform> seated = rest_pose(whole.blueprint.model());
  for (const std::string side : {"Left", "Right"}) {
    seated[must(find_bone(dressed.model(), side + "UpperLeg"))].rotation =
        from_euler_degrees({-85, 0, 0});
    seated[must(find_bone(dressed.model(), side + "LowerLeg"))].rotation =
        from_euler_degrees({85, 0, 0});
  }
  Character character(cut.wearer);
  for (int frame = 0; frame < 70; ++frame) {
    if (frame == 10) {
      character.set_blueprint(dressed);
    }
    character.update({seated}, 1.0 / 60.0);
    // The front rib's second joint would hang at 0.83 m, inside her thighs, whose axes are at 0.86
    // m.
    if (frame >= 10) {
      EXPECT_GT(bone_places(character)[must(find_bone(dressed.model(), "cut:SkirtO2"))].y, 0.88)
          << frame;
    }
  }
}

TEST(Swapping, AnOutfitThatGoesOnAtSpeedStartsAtThatSpeed) {
  Rig strand = strand_rig();
  strand.strands[0].drag = {0.0F};
  Rig chain = chain_rig();
  chain.body_chains[0].body.linear_damping = 0.0F;
  for (const Rig& rig : {strand, chain}) {
    Player player(chain_model(), strand_rig());
    player.animate = [](Player& self) { self.root.position.x = 3.0 * self.time; };
    player.play(0.5);
    const Outfit outfit = ribbon(rig);
    player.character.set_blueprint(must(dress(player.character.blueprint(), {&outfit, 1})));
    double furthest = 0.0;
    player.play(0.5, 60.0, [&] {
      furthest = std::max(furthest, std::abs(player.position_in_root("ribbon:Hair8").x));
    });
    EXPECT_LT(furthest, 1e-3);
  }
}

}  // namespace
}  // namespace flounce::testing
