#include <gmock/gmock.h>

#include "document/cloth_commands.hpp"
#include "document/commands.hpp"
#include "document/lookup.hpp"
#include "flounce/rig_file.hpp"

namespace flounce::editor {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// Two arms, turned unalike, and a flag of 1 m whose last two vertices repeat two others.
Model flag_bearer() {
  const auto arm = [](const char* name, float x, const glm::vec3& degrees) {
    return Bone{name, 0, {{x, 1.0F, 0.0F}, from_euler_degrees(degrees)}};
  };
  return {
      .bones = {{.name = "Flag"},
                arm("Arm.L", 0.5F, {20, 30, -70}),
                arm("Arm.R", -0.5F, {90, 0, 40})},
      .meshes = {{.name = "Plane.001",
                  .node = 0,
                  .positions = {{0, 1, 0}, {0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {1, 0, 0}},
                  .normals = std::vector(6, glm::vec3(0, 0, 1)),
                  .triangles = {{0, 1, 2}, {4, 5, 3}},
                  .skin = {{}},
                  .influences = std::vector(6, Influence{0, 1.0F})}}};
}

class ClothEditing : public ::testing::Test {
 protected:
  /// As the runtime reads the rig's file.
  ClothMesh mesh(Index cloth = 0) {
    const Result<Blueprint> blueprint = compile(parse_rig(to_json(rig))->rig, model);
    EXPECT_TRUE(blueprint) << to_string(blueprint.diagnostics);
    return blueprint->cloth_mesh(parts_of(rig, *blueprint, {ItemKind::cloth, cloth}).at(0).index);
  }

  void toggle(Index vertex) { ASSERT_TRUE(toggle_pin(rig.cloths.at(0), *model, vertex)); }

  std::shared_ptr<const Model> model = std::make_shared<const Model>(flag_bearer());
  Rig rig{.cloths = {{.name = "sleeve.L",
                      .grid = ClothGrid{"Arm.L",
                                        {{0.1F, 0.2F, 0.3F}, glm::vec3(10, 20, 30)},
                                        {0.03F, 0.02F},
                                        {4, 3}},
                      .pins = {{.side = GridSide::top}}}}};
};

TEST_F(ClothEditing, ANewGridHangsStraightDownFromATurnedBone) {
  const Item added = add_grid_cloth(rig, *model, 1);
  const ClothMesh sheet = mesh(added.index);
  EXPECT_LT(glm::distance(sheet.rest_positions.front(), {0.5F - 0.175F, 1.0F, 0.0F}), 1e-4F);
  EXPECT_LT(glm::distance(sheet.rest_positions.back(), {0.5F + 0.175F, 0.65F, 0.0F}), 1e-4F);
  EXPECT_EQ(sheet.pinned.size(), 16U);
  EXPECT_EQ(items_on_bone(rig, "Arm.L").back(), added);
}

TEST_F(ClothEditing, AMeshIsPinnedAlongItsTopAndASeamAsOneVertex) {
  rig = {};
  add_mesh_cloth(rig, *model, mesh_names(*model).at(0));
  EXPECT_EQ(rig.cloths.at(0).mesh, "Flag");
  EXPECT_THAT(mesh().pinned, ElementsAre(0, 3, 4));
  toggle(4);
  EXPECT_THAT(mesh().pinned, ElementsAre(3));
  toggle(2);
  EXPECT_THAT(mesh().pinned, ElementsAre(2, 3, 5));
}

TEST_F(ClothEditing, PaintedPinsCanBePickedAndGoWithTheirGrid) {
  Cloth& cloth = rig.cloths.at(0);
  const std::vector<glm::vec3> places = mesh().rest_positions;
  cloth.strokes = {{.value = Profile{1.0F}, .radius = 0.002F, .points = {places[4], places[6]}}};
  toggle(5);
  EXPECT_THAT(mesh().pinned, ElementsAre(0, 1, 2, 3, 4, 6));
  const Cloth before = cloth;
  cloth.grid = ClothGrid{"Arm.R", {}, {0.5F, 0.2F}, before.grid.value_or(ClothGrid{}).resolution};
  carry_pins(cloth, before, *model);
  EXPECT_THAT(mesh().pinned, ElementsAre(0, 1, 2, 3, 4, 6));
}

TEST_F(ClothEditing, FreeingOneVertexOfAnEdgeKeepsTheRest) {
  toggle(1);
  EXPECT_THAT(mesh().pinned, ElementsAre(0, 2, 3));
  EXPECT_EQ(rig.cloths[0].pins.front(), Pin{.side = GridSide::top_left});
  toggle(6);
  EXPECT_THAT(mesh().pinned, ElementsAre(0, 2, 3, 6)) << "though its neighbours are 1 cm away";
  for (const Index vertex : {0, 2, 3, 6}) {
    toggle(vertex);
  }
  EXPECT_THAT(rig.cloths[0].pins, IsEmpty());
  EXPECT_FALSE(toggle_pin(rig.cloths[0], *model, 12));
}

TEST_F(ClothEditing, PickedPinsGoWithTheirGrid) {
  rig.cloths[0].pins.clear();
  toggle(6);  // Column 2 of 0 to 3, in the middle row.
  const Cloth before = rig.cloths[0];
  rig.cloths[0].grid = ClothGrid{"Arm.R", {}, {1.0F, 2.0F}, {7, 5}};
  carry_pins(rig.cloths[0], before, *model);
  EXPECT_THAT(mesh().pinned, ElementsAre(2 * 7 + 4));
}

TEST_F(ClothEditing, AMirroredGridIsItsTwinsImage) {
  rig.cloths[0].pins = {{.side = GridSide::bottom_left}};
  rig.cloths[0].rods = {"left", "top"};
  toggle(5);
  const std::array sleeve{Item{ItemKind::cloth, 0}};
  mirror(rig, *model, sleeve);
  mirror(rig, *model, sleeve);
  ASSERT_EQ(rig.cloths.size(), 2U);
  EXPECT_EQ(rig.cloths[1].name, "sleeve.R");
  EXPECT_THAT(rig.cloths[1].rods, ElementsAre("right", "top"));
  const ClothMesh own = mesh(0);
  const ClothMesh twin = mesh(1);
  EXPECT_THAT(twin.pinned, ElementsAre(6, 11));
  for (Index vertex = 0; vertex < 12; ++vertex) {
    EXPECT_LT(glm::distance(twin.rest_positions[vertex / 4 * 4 + 3 - vertex % 4],
                            own.rest_positions[vertex] * glm::vec3(-1, 1, 1)),
              1e-5F);
  }
}

TEST_F(ClothEditing, ItIsCopiedAndFollowsItsCollidersNames) {
  const Item body = add_body(rig, *model, 1);
  rig.cloths[0].colliders = {{"Arm.L"}};
  duplicate(rig, std::array{Item{ItemKind::cloth, 0}});
  EXPECT_TRUE(rename(rig, body, "elbow").empty());
  EXPECT_EQ(rig.cloths.at(1).name, "sleeve.L 2");
  EXPECT_THAT(rig.cloths[1].colliders, ::testing::Optional(ElementsAre("elbow")));
  EXPECT_EQ(item_at(rig, "cloths[1].pins[0]"), (Item{ItemKind::cloth, 1}));
}

}  // namespace

}  // namespace flounce::editor
