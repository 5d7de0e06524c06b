// Garments as people model them: lined, trimmed, dense, and in one mesh with the body.
#include "sheet.hpp"

namespace flounce::testing {
namespace {

constexpr Index left_bone = 1;
constexpr Index right_bone = 2;
constexpr glm::vec3 flap_width(0.5F, 0.0F, 0.0F);
constexpr glm::vec3 flap_length(0.0F, -0.6F, 0.0F);

/// Bones for two flaps, and one mesh.
Model two_flap_figure() {
  Model model;
  const Index root = add_bone(model, "Root", no_index, glm::vec3(0.0F));
  add_bone(model, "Left", root, {0.25F, 1.5F, 0.0F});
  add_bone(model, "Right", root, {-0.25F, 1.5F, 0.0F});
  model.meshes.push_back({.name = "Figure"});
  return model;
}

/// Adds a flap that hangs from its top row, and gives its first vertex.
Index add_flap(Model& model, float x, float z, Index cells, Index bone) {
  Mesh& mesh = model.meshes.back();
  const auto first = static_cast<Index>(mesh.positions.size());
  add_panel(model, mesh, {x, 1.5F, z}, flap_width, flap_length, cells, bone, 1);
  return first;
}

Cloth on_bones(std::vector<std::string> bones) {
  return {.name = "coat", .bones = std::move(bones)};
}

void rock(Player& player) { player.root.position.z = 0.15 * std::sin(6.0 * player.time); }

TEST(Garment, ItsLiningItsTierAndItsButtonStayInPlace) {
  Model model = two_flap_figure();
  add_flap(model, 0.0F, 0.0F, 60, left_bone);
  const Index lining = add_flap(model, 0.0F, -0.003F, 60, left_bone);
  const Index tier = add_flap(model, 0.0F, 0.008F, 60, left_bone);
  const Index tier_lining = add_flap(model, 0.0F, 0.006F, 60, left_bone);
  add_panel(model, model.meshes[0], {0.25F, 1.2F, 0.02F}, flap_width / 50.0F, flap_length / 60.0F,
            1, left_bone);
  Sheet sheet(on_bones({"Left"}), {}, {}, model);
  sheet.animate = rock;
  double swing = 0.0;
  sheet.play(2.0, 30.0, [&] {
    const Points points = sheet.in_model();
    ASSERT_EQ(points.size(), model.meshes[0].positions.size());
    for (Index vertex = 0; vertex < lining; ++vertex) {
      ASSERT_NEAR(glm::distance(points[vertex], points[lining + vertex]), 0.003, 0.001);
      ASSERT_NEAR(glm::distance(points[vertex], points[tier + vertex]), 0.008, 0.001);
      ASSERT_NEAR(glm::distance(points[vertex], points[tier_lining + vertex]), 0.006, 0.001);
    }
    ASSERT_NEAR(glm::distance(points[points.size() - 4], points[30 * 61 + 30]), 0.02, 0.002);
    swing = std::max(swing, std::abs(points[lining - 1].z));
  });
  EXPECT_GT(swing, 0.1);
}

TEST(Garment, IsChosenByBonesOrByPieceFromAMeshThatItShares) {
  Model model = two_flap_figure();
  add_flap(model, 0.0F, 0.0F, 8, left_bone);
  const Index other = add_flap(model, -0.8F, 0.0F, 8, right_bone);
  const Cloth by_piece{
      .name = "coat", .mesh = "Figure", .pins = {{.above = 1.49F}}, .pieces = {{0.2F, 1.2F, 0.0F}}};
  for (const Cloth& cloth : {on_bones({"Left"}), by_piece}) {
    Sheet sheet(cloth, {}, {}, model);
    sheet.wind.z = 5.0F;
    sheet.play(1.0);
    const Points points = sheet.in_model();
    EXPECT_GT(points[other - 1].z, 0.1);
    for (Index vertex = 0; vertex < points.size(); ++vertex) {
      if (vertex <= 8 || vertex >= other) {
        EXPECT_LT(glm::distance(glm::vec3(points[vertex]), model.meshes[0].positions[vertex]),
                  1e-5);
      }
    }
  }
}

TEST(Garment, PanelsThatTouchButAreSkinnedApartCanPart) {
  Model model = two_flap_figure();
  add_flap(model, 0.0F, 0.0F, 8, left_bone);
  const Index other = add_flap(model, -0.5F, 0.0F, 8, right_bone);
  Cloth cloth = on_bones({"Left", "Right"});
  cloth.pose_stiffness = 2000.0F;
  Sheet sheet(cloth, {}, {}, model);
  sheet.animate = [](Player& self) {
    self.pose[left_bone].rotation = from_euler_degrees({30.0, 0.0, 0.0});
    self.pose[right_bone].rotation = from_euler_degrees({-30.0, 0.0, 0.0});
  };
  sheet.play(3.0);
  // Two hems of 0.6 m, 60° apart.
  EXPECT_NEAR(glm::distance(sheet.in_model()[other - 9], sheet.in_model().back()), 0.6, 0.01);
}

TEST(Garment, FollowsAMorphThatLengthensIt) {
  Model model = two_flap_figure();
  add_flap(model, 0.0F, 0.0F, 8, left_bone);
  std::vector<glm::vec3> longer;
  for (const glm::vec3& position : model.meshes[0].positions) {
    longer.emplace_back(0.0F, (position.y - 1.5F) / 2.0F, 0.0F);
  }
  model.morphs = {{"long"}};
  MorphTarget& target = model.meshes[0].morph_targets.emplace_back();
  target.morph = 0;
  target.positions = longer;
  Character character(must_compile({.cloths = {on_bones({"Left"})}}, model));
  for (int frame = 0; frame < 180; ++frame) {
    const std::array weights{std::min(static_cast<float>(frame) / 30.0F, 1.0F)};
    character.update({.morph_weights = weights}, 1.0 / 60.0);
  }
  EXPECT_NEAR(character.cloth_vertices(0).positions.back().y, 1.5 - 0.9, 0.005);
}

TEST(Garment, ItsBackstopKeepsItOutOfSkinThatHasNoCollider) {
  Model model = two_flap_figure();
  const Index count = add_flap(model, 0.0F, 0.0F, 8, left_bone) + 81;
  add_panel(model, model.meshes[0], {-0.2F, 1.6F, -0.03F}, flap_width * 2.0F, flap_length * 2.0F, 8,
            0);
  const auto deepest = [&](bool backstop) {
    Cloth cloth = on_bones({"Left"});
    cloth.backstop = backstop;
    Sheet sheet(cloth, {}, {.gravity = {0.0F, -10.0F, -3.0F}}, model);
    sheet.play(3.0);
    const Points points = sheet.in_model();
    return std::ranges::min(std::span(points).first(count), {}, [](const auto& at) { return at.z; })
        .z;
  };
  EXPECT_LT(deepest(false), -0.1);
  EXPECT_GT(deepest(true), -0.03);
}

/// Small flags, `spacing` m apart and far from the figure. Their names sort before a garment's.
std::vector<Cloth> bunting(int count, float spacing) {
  std::vector<Cloth> flags;
  for (int index = 0; index < count; ++index) {
    const Placement place{{5.0F + spacing * static_cast<float>(index), 1.0F, 0.0F}};
    flags.push_back({.name = "bunting" + std::to_string(index),
                     .grid = ClothGrid{"Root", place, glm::vec2(0.1F), glm::ivec2(2)},
                     .pins = {{.side = GridSide::top}}});
  }
  return flags;
}

TEST(Garment, AnOuterOneStaysOverAnInnerOneHoweverManyClothsComeFirst) {
  Model model = two_flap_figure();
  const Index inner = add_flap(model, 0.0F, 0.1F, 8, left_bone);
  const Index outer = add_flap(model, 0.0F, 0.14F, 8, right_bone);
  add_panel(model, model.meshes[0], {0.0F, 1.5F, 0.0F}, flap_width, flap_length, 8, 0);
  Cloth skirt = on_bones({"Left"});
  skirt.name = "skirt";
  skirt.pose_stiffness = 2000.0F;
  for (const int others : {0, 20}) {
    Rig rig{.settings = {.gravity = {0.0F, -10.0F, -3.0F}}, .cloths = bunting(others, 1.0F)};
    rig.cloths.insert(rig.cloths.end(), {on_bones({"Right"}), skirt});
    Player player(model, rig);
    player.play(3.0);
    const std::span points = player.character.cloth_vertices(others).positions;
    for (Index vertex = 0; vertex < outer; ++vertex) {
      EXPECT_GT(points[outer + vertex].z, points[inner + vertex].z) << vertex;
    }
  }
}

TEST(Garment, AHeapOfHundredsIsNotAllLayeredAndSaysSo) {
  const auto model = std::make_shared<Model>(two_flap_figure());
  add_flap(*model, 0.0F, 0.0F, 1, left_bone);
  EXPECT_EQ(to_string(compile({.cloths = bunting(100, 0.0F)}, model).diagnostics), "");
  EXPECT_THAT(to_string(compile({.cloths = bunting(250, 0.0F)}, model).diagnostics),
              ::testing::HasSubstr("cloths: warning: too many lie in one place"));
}

TEST(Garment, AHemIsNotWrappedRoundAnArmThatPassesThroughItsPins) {
  constexpr float hem = 0.04F;
  Model model = two_flap_figure();
  add_panel(model, model.meshes[0], {0.0F, 1.5F, 0.0F}, flap_width / 4.0F, {0.0F, -hem, 0.0F}, 6,
            left_bone, 1);
  const Body arm{
      .name = "arm",
      .bone = "Right",
      .offset = {.position = {0.31F, -0.02F, 0.2F}, .rotation = glm::vec3(0.0F, 0.0F, 90.0F)},
      .shape = {.type = ShapeType::capsule, .radius = 0.07F, .height = 0.3F},
      .mass = 0.0F};
  Player player(model, {.bodies = {arm}, .cloths = {on_bones({"Left"})}});
  player.animate = [](Player& self) {
    self.pose[right_bone].position.z = -0.2F * static_cast<float>(std::min(self.time, 1.0));
  };
  player.play(1.5);
  for (const glm::vec3& point : player.character.cloth_vertices(0).positions) {
    EXPECT_LT(std::hypot(point.y - 1.5F, point.z), hem * (1.0F + Cloth().max_stretch));
  }
}

TEST(Garment, MaxStretchHoldsInMotionAtAnyResolution) {
  for (const int resolution : {16, 32, 64}) {
    Sheet sheet(square(resolution, {GridSide::top}));
    sheet.animate = [](Player& self) { self.root.position.z = 0.3 * std::sin(9.0 * self.time); };
    sheet.play(2.0, 60.0, [&] {
      ASSERT_LT(sheet.worst_stretch(), Cloth().max_stretch + 0.01)
          << resolution << " at " << sheet.time;
    });
  }
}

}  // namespace
}  // namespace flounce::testing
