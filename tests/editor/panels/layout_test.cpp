#include <QLabel>

#include "document/kinds.hpp"
#include "editor/panels/fixture.hpp"
#include "panels/field_groups.hpp"
#include "panels/outliner_rows.hpp"

namespace flounce::editor {
namespace {

TEST_F(Panels, AFoldedGroupNamesWhatIsChangedAndStaysAsItWasLeft) {
  open("pendulum", {{ItemKind::body, 1}});
  EXPECT_TRUE(shows("mass"));
  EXPECT_FALSE(shows("friction"));
  EXPECT_EQ(find("Collision.fold").accessibleDescription(), "");
  workspace.edit("Rub", [](Rig& next) { next.bodies[1].friction = 2.0F; });
  EXPECT_EQ(find("Collision.fold").accessibleDescription(), "Friction");

  click("Collision.fold");
  open("mascot", {{ItemKind::strand, 0}});
  EXPECT_FALSE(shows("friction.0")) << "each kind has its own";
  workspace.select({{ItemKind::body, 0}});
  EXPECT_TRUE(shows("friction"));
  InspectorPanel next_run(workspace);
  EXPECT_NE(next_run.findChild<QWidget*>("friction"), nullptr);
}

TEST(FieldGroups, GiveEveryFieldOfEveryKindAPlace) {
  Rig one_of_each;
  for (const ListedKind& listed : listed_kinds) {
    with_list(one_of_each, listed.kind, [&](auto& list) {
      const std::vector<Field> fields = FieldView(list.emplace_back()).list();
      std::size_t placed = 0;
      for (const FieldGroup& group : grouped(listed.kind, fields)) {
        EXPECT_NE(group.title, "More") << group.fields[0]->path;
        placed += group.fields.size();
      }
      EXPECT_EQ(placed, fields.size()) << listed.key;
    });
  }
}

TEST_F(Panels, ThousandsOfEntriesMakeNoMoreControlsThanThirty) {
  open("banner", {{ItemKind::cloth, 0}});
  const auto controls_for = [&](std::size_t count) {
    workspace.edit("Pin",
                   [&](Rig& next) { next.cloths[0].pins.resize(count, next.cloths[0].pins[0]); });
    return window.findChildren<QWidget*>().size();
  };
  controls_for(30);
  EXPECT_FALSE(shows("pins[0].side"));
  click("pins.fold");
  const qsizetype few = controls_for(30);
  EXPECT_EQ(controls_for(5000), few);
  EXPECT_EQ(find<QLabel>("pins.length").text(), "5000, the first 24 below");
  click("pins[3].remove");
  EXPECT_EQ(rig().cloths[0].pins.size(), 4999U);
}

TEST_F(Panels, TheDeepestBoneHasOverHalfTheTreeForItsName) {
  // Forty bones in a line, each with a twig that makes it a fork.
  std::string nodes;
  for (int i = 0; i < 80; i += 2) {
    const std::string next = i < 78 ? ", " + std::to_string(i + 2) : "";
    nodes += R"({"name": "髪)" + std::to_string(i) + R"(", "children": [)" + std::to_string(i + 1) +
             next + R"(]}, {"name": "twig"})" + (i < 78 ? "," : "");
  }
  ASSERT_FALSE(workspace
                   .open(folder.write("deep.gltf",
                                      R"({"asset": {"version": "2.0"}, "nodes": [)" + nodes + "]}"))
                   .has_errors());
  auto& tree = find<QTreeWidget>("outliner");
  tree.setFixedWidth(240);
  tree.scrollToItem(&row("髪78"));
  const QRect name =
      dynamic_cast<OutlinerRows&>(*tree.itemDelegate()).name_area(tree.indexFromItem(&row("髪78")));
  EXPECT_GT(name.width(), tree.viewport()->width() / 2);
  EXPECT_TRUE(tree.viewport()->rect().contains(name));

  QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, {name.left() - 26, name.center().y()});
  EXPECT_FALSE(row("髪78").isExpanded()) << "that is its arrow";
  EXPECT_TRUE(workspace.selection().empty());
}

TEST_F(Panels, ProblemsThatAreAlikeFoldIntoOneRow) {
  open("pendulum");
  workspace.edit("Misspell", [](Rig& next) {
    for (const std::string name : {"a", "b", "c"}) {
      next.bodies.push_back({.name = name, .bone = "帽子" + name, .mass = 0.0F});
    }
    next.constraints[0].a = "bsae";
  });
  const auto& list = find<QListWidget>("problems");
  ASSERT_EQ(list.count(), 2) << to_string(workspace.problems());
  EXPECT_THAT(list.item(0)->text().toStdString(),
              ::testing::HasSubstr("3 errors like this: no bone"));
  click_problem(0);
  ASSERT_EQ(list.count(), 5);
  click_problem(2);
  EXPECT_THAT(workspace.selection(), ::testing::ElementsAre(Item{ItemKind::body, 3}));
  type("linearDamping", "0.5");
  ASSERT_EQ(list.count(), 5) << "it stays unfolded through an edit";
  click_problem(0);
  EXPECT_EQ(list.count(), 2);
}

}  // namespace
}  // namespace flounce::editor
