// What a host does to a running cloth.
#include "cloth/sheet.hpp"
#include "flounce/fields.hpp"

namespace flounce::testing {
namespace {

using ::testing::HasSubstr;

Sheet blown(const Cloth& cloth = square(8, {GridSide::top})) {
  Sheet sheet(cloth, {obstacle(sphere(0.2F), {{0.1F, 0.9F, 0.3F}})});
  sheet.wind = {1.0F, 0.0F, 3.0F};
  sheet.play(0.5);
  return sheet;
}

TEST(ClothControl, ALiveValueActsAndTheMotionCarriesOn) {
  Sheet plain = blown();
  Sheet same = blown();
  Sheet edited = blown();
  Cloth cloth = plain.character.cloth(0);
  EXPECT_EQ(to_string(same.character.set_cloth(0, cloth)), "");
  edited.character.set_settings({.step_rate = 700.0F});
  for (Sheet* sheet : {&plain, &same, &edited}) {
    sheet->update(1.0 / 60.0);
  }
  EXPECT_LT(farthest_apart(edited.in_model(), plain.in_model()), 3e-3);
  cloth.density *= 5.0F;
  EXPECT_EQ(to_string(edited.character.set_cloth(0, cloth)), "");
  for (Sheet* sheet : {&plain, &same, &edited}) {
    sheet->play(1.0);
  }
  EXPECT_EQ(same.in_model(), plain.in_model());
  EXPECT_GT(farthest_apart(edited.in_model(), plain.in_model()), 0.02);
  cloth.pins.clear();
  EXPECT_THAT(to_string(edited.character.set_cloth(0, cloth)),
              HasSubstr("pins: cannot change while running"));
}

TEST(ClothControl, ANewBlueprintKeepsTheMotion) {
  Sheet plain = blown();
  Sheet changed = blown();
  Cloth cloth = plain.character.cloth(0);
  cloth.pins = {{.side = GridSide::top_left}, {.side = GridSide::top_right}};
  changed.character.set_blueprint(must_compile({.cloths = {cloth}}, hanger_model()));
  EXPECT_LT(farthest_apart(changed.in_model(), plain.in_model()), 1e-5);
  plain.update(1.0 / 60.0);
  changed.update(1.0 / 60.0);
  EXPECT_LT(farthest_apart(changed.in_model(), plain.in_model()), 0.02);
}

TEST(ClothControl, WeightBlendsTowardTheSkinnedShape) {
  Sheet sheet = blown();
  const Points whole = sheet.in_model();
  std::vector<glm::vec3> targets;
  sheet.character.cloth_targets(0, targets);
  sheet.character.set_weight(0.25F);
  sheet.update(0.0);
  EXPECT_GT(whole.back().z, 0.1);
  EXPECT_LT(glm::distance(targets.back(), {0.5F, 0.5F, 0.0F}), 1e-6F);
  EXPECT_LT(glm::distance(sheet.in_model().back(),
                          glm::mix(glm::dvec3(targets.back()), whole.back(), 0.25)),
            1e-6);
}

TEST(ClothControl, APausedClothRidesAlong) {
  Sheet sheet = blown();
  const Points before = sheet.in_model();
  sheet.character.set_paused(true);
  sheet.pose[1].position.y += 0.5F;
  sheet.play(0.5);
  EXPECT_NEAR(sheet.in_model().back().y, before.back().y + 0.5, 1e-5);
  EXPECT_NEAR(sheet.in_model().back().z, before.back().z, 1e-5);
}

TEST(ClothControl, AHandDragsItAndLetsGo) {
  Sheet sheet(square(16, {GridSide::top}));
  sheet.update(0.0);
  ASSERT_TRUE(sheet.character.grab({PartKind::cloth, 0}, {0.5, 0.5, 0.0}));
  const glm::dvec3 hand(0.4, 1.0, 0.5);
  sheet.character.drag(hand);
  sheet.play(2.0);
  EXPECT_LT(glm::distance(sheet.in_world().back(), hand), 0.003);
  sheet.character.drag({0.0, 0.0, 30.0});
  sheet.play(1.0);
  EXPECT_LT(sheet.worst_stretch(), 0.3);
  sheet.character.release();
  sheet.play(6.0);
  EXPECT_NEAR(sheet.in_world().back().y, 0.5, 0.01);
}

TEST(ClothControl, PinsRideABoneThatAStrandOrABodyMoves) {
  for (Rig rig : {strand_rig(), chain_rig()}) {
    rig.cloths = {{.name = "ribbon",
                   .grid = ClothGrid{"Hair6", {}, {0.04F, 0.2F}, {3, 6}},
                   .pins = {{.side = GridSide::top}}}};
    Player player = zigzag_chain(rig);
    double furthest = 0.0;
    player.play(1.0, 144.0, [&] {
      const glm::dvec3 pin = player.character.cloth_vertices(0).positions[1];
      furthest = std::max(furthest, std::abs(pin.x));
      ASSERT_LT(glm::distance(pin, player.position_in_root("Hair6")), 1e-5);
    });
    EXPECT_GT(furthest, 0.01);
  }
}

TEST(ClothControl, EveryNumberMatters) {
  Cloth busy = square(8, {GridSide::top_left, GridSide::top_right});
  busy.thickness = 0.05F;
  busy.max_stretch = 0.005F;
  busy.stretch_stiffness = 100.0F;
  busy.max_distance = Profile{0.25F};
  busy.pose_stiffness = 5.0F;
  busy.grid = ClothGrid{"Neck", {}, {1.0F, 1.0F}, {8, 8}};
  const Points before = blown(busy).in_model();
  int tried = 0;
  for (const Field& field : FieldView(busy).list()) {
    Cloth changed = busy;
    if (field.info->kind == FieldKind::number && !field.path.starts_with("pins") &&
        field.path != "spacing") {
      FieldView(changed).set(field.path, std::get<double>(field.value) * 0.6);
      EXPECT_NE(blown(changed).in_model(), before) << field.path;
      ++tried;
    }
  }
  EXPECT_EQ(tried, 12);
}

}  // namespace
}  // namespace flounce::testing
