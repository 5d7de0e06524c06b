#include <gmock/gmock.h>

#include <QComboBox>
#include <QListWidget>
#include <QTest>
#include <numeric>

#include "editor/window/driver.hpp"

namespace flounce::editor {
namespace {

using ::testing::ElementsAre;

/// A sheet of 4 by 3 vertices, in front of the hat.
class ClothWindow : public Window {
 protected:
  void SetUp() override {
    Window::SetUp();
    open_sample("pendulum");
    select("Hat1");
    press("Ctrl+L");
    type("grid.resolution.0", "4");
    type("grid.resolution.1", "3");
    type("grid.offset.position.2", "0.5");
    press("Home");
    play(0.1);
    press("F");
    window->viewport().camera().yaw = window->viewport().camera().pitch = 0.0;
  }

  glm::dvec3 vertex(Index index) { return cloth_points(workspace().character(), 0).at(index); }
  const std::vector<Index>& pinned() {
    return workspace().character().blueprint().cloth_mesh(0).pinned;
  }
  const Cloth& cloth() { return rig().cloths.at(0); }
  ClothGrid grid() { return cloth().grid.value_or(ClothGrid{}); }
};

TEST_F(ClothWindow, ItIsPickedPulledAndDeleted) {
  workspace().select({});
  const glm::dvec3 rest = vertex(9);
  const glm::dvec3 near_hem = glm::mix(rest, vertex(6), 0.1);
  click(near_hem);
  EXPECT_THAT(workspace().selection(), ElementsAre(Item{ItemKind::cloth, 0}));
  hold(near_hem, {0, -120});
  play(1.0);
  EXPECT_GT(vertex(9).y - rest.y, 0.1 * grid().size.y);
  release();
  press("Del");
  EXPECT_TRUE(workspace().character().blueprint().cloths().empty());
  press("Ctrl+Z");
  EXPECT_EQ(workspace().character().blueprint().cloths().size(), 1U);
}

TEST_F(ClothWindow, PinsArePickedMovedWithTheGridAndSaved) {
  press("N");
  EXPECT_EQ(window->viewport().draw_list().on_top.dots.size(), 12U);
  click(vertex(1));
  click(vertex(6));
  EXPECT_THAT(pinned(), ElementsAre(0, 2, 3, 6));

  play(0.1);
  const glm::dvec3 before = vertex(6);
  const double pixel = window->viewport().camera().pixel_size(before);
  press("W");
  hold(grip(0), {90, 0});
  release();
  play(0.1);
  EXPECT_THAT(pinned(), ElementsAre(0, 2, 3, 6));
  EXPECT_NEAR((vertex(6).x - before.x) / pixel, 90.0, 3.0);
  const glm::vec2 size = grid().size;
  press("R");
  hold(grip(1), {0, -42});  // Half the handle's length.
  release();
  EXPECT_NEAR(grid().size.y / size.y, 1.5, 0.05);
  EXPECT_EQ(grid().size.x, size.x);
  EXPECT_THAT(pinned(), ElementsAre(0, 2, 3, 6));

  press("Ctrl+S");
  EXPECT_THAT(load_avatar({}, workspace().document().file())->blueprint.cloth_mesh(0).pinned,
              ElementsAre(0, 2, 3, 6));
}

TEST_F(ClothWindow, ItsListsAndOptionalFieldsAreEdited) {
  push("pins.add.Side");
  for (int step = 0; step < 2; ++step) {  // Past "bottom" to "left".
    QTest::keyClick(&find<QComboBox>("pins[1].side"), Qt::Key_Down);
  }
  push("pins[0].remove");
  EXPECT_THAT(pinned(), ElementsAre(0, 4, 8));
  QTest::keyClick(&find<QComboBox>("rods.add"), Qt::Key_Down);
  EXPECT_THAT(cloth().rods, ElementsAre("top"));
  push("maxDistance.along");
  type("maxDistance.1", "0.25");
  type("density", "2");
  EXPECT_EQ(workspace().character().cloth(0).max_distance, (Profile{0.1F, 0.25F}));
  EXPECT_EQ(workspace().character().cloth(0).density, 2.0F);

  type("grid.bone", "Nowhere");
  workspace().select({});
  auto& problems = find<QListWidget>("problems");
  QTest::mouseClick(problems.viewport(), Qt::LeftButton, {},
                    problems.visualItemRect(problems.item(0)).center());
  EXPECT_THAT(workspace().selection(), ElementsAre(Item{ItemKind::cloth, 0}));
}

TEST_F(Window, ARealCapeIsMadeClothAndClicked) {
  const std::filesystem::path model = testing::test_data("models/gltf/KayKit_Rogue_Hooded.glb");
  FLOUNCE_SKIP_WITHOUT(model);
  ASSERT_TRUE(window->files().open(folder.write("rogue.glb", testing::read_file(model))));
  answer("Rogue_Cape");
  choose("mesh_cloth");
  ASSERT_TRUE(QTest::qWaitFor([&] { return !rig().cloths.empty(); }));
  EXPECT_FALSE(workspace().problems().has_errors());
  play(0.1);
  const ClothMesh& cape = workspace().character().blueprint().cloth_mesh(0);
  EXPECT_THAT(cape.pinned.size(), ::testing::AllOf(::testing::Gt(1U), ::testing::Lt(28U)));
  workspace().select({});
  window->viewport().camera().yaw = 180.0;
  const std::vector<glm::dvec3> points = cloth_points(workspace().character(), 0);
  click(std::reduce(points.begin(), points.end(), glm::dvec3(0.0)) / 56.0);
  EXPECT_THAT(workspace().selection(), ElementsAre(Item{ItemKind::cloth, 0}));
}

}  // namespace

}  // namespace flounce::editor
