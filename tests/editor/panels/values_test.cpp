#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

#include "document/kinds.hpp"
#include "editor/panels/fixture.hpp"
#include "panels/item_fields.hpp"
#include "panels/part_values.hpp"

namespace flounce::editor {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr Item quiff{ItemKind::strand, 0};
constexpr Item mane{ItemKind::strand, 1};
constexpr Item tail{ItemKind::strand, 2};

class Values : public Panels {
 protected:
  void press(QKeySequence::StandardKey key, const char* focused = "outliner") {
    find(focused).setFocus();
    QTest::keySequence(&find(focused), key);
  }

  /// Gives the reason if it was refused.
  std::string paste(const QString& text) {
    QApplication::clipboard()->setText(text);
    find("inspector_refusal").hide();
    press(QKeySequence::Paste);
    const auto& refusal = find<QLabel>("inspector_refusal");
    return refusal.isVisible() ? refusal.text().toStdString() : "";
  }

  void choose_preset(const char* title) {
    auto& box = find<QComboBox>("preset");
    Q_EMIT box.activated(box.findText(title));
  }

  QString preset() {
    const auto& box = find<QComboBox>("preset");
    return box.currentIndex() < 0 ? box.placeholderText() : box.currentText();
  }
};

TEST_F(Values, APresetReachesTheSelectionInOneStepAndIsNamedWhileItHolds) {
  open("mascot", {quiff, tail});
  const Rig before = rig();
  EXPECT_EQ(preset(), "Custom");
  choose_preset("Short hair");
  EXPECT_EQ(preset(), "Short hair");
  Rig expected = before;
  for (const Item item : {quiff, tail}) {
    const Strand& tuned = rig().strands[item.index];
    Strand& same = expected.strands[item.index];
    same.stiffness = tuned.stiffness;
    same.drag = tuned.drag;
    same.gravity_scale = tuned.gravity_scale;
    same.max_angle = {25.0F, 35.0F};  // As the manual has it.
  }
  EXPECT_EQ(rig(), expected);
  workspace.select({mane, tail});
  EXPECT_EQ(preset(), "Mixed");
  workspace.select({tail});
  type("drag.0", "0.9");
  EXPECT_EQ(preset(), "Custom");
  undo();
  EXPECT_EQ(preset(), "Short hair");
  undo();
  EXPECT_EQ(rig(), before);
}

TEST_F(Values, ClothAndTissueHavePresetsThatOutlastASave) {
  open("mascot", {{ItemKind::cloth, 0}});
  choose_preset("Silk");
  EXPECT_EQ(rig().cloths[0].density, 0.05F);
  workspace.select({{ItemKind::tissue, 1}, {ItemKind::tissue, 2}});
  choose_preset("Cheek");
  workspace.edit("Reread", [](Rig& next) { next = parse_rig(to_json(next))->rig; });
  EXPECT_EQ(preset(), "Cheek");
  workspace.select({{ItemKind::cloth, 0}});
  EXPECT_EQ(preset(), "Silk");
  workspace.select({{ItemKind::body, 0}});
  EXPECT_FALSE(shows("preset"));
}

TEST_F(Values, AreCopiedAsARigAndPastedInOneStep) {
  open("mascot", {tail});
  const Rig before = rig();
  press(QKeySequence::Copy);
  const Result<RigFile> copied = parse_rig(QApplication::clipboard()->text().toStdString());
  ASSERT_TRUE(copied) << to_string(copied.diagnostics);
  EXPECT_THAT(copied->rig.strands, ElementsAre(before.strands[2]));

  workspace.select({quiff, mane});
  press(QKeySequence::Paste);
  for (const Index i : {0, 1}) {
    EXPECT_EQ(rig().strands[i].radius, before.strands[2].radius);
    EXPECT_EQ(rig().strands[i].stiffness, before.strands[2].stiffness);
    EXPECT_EQ(rig().strands[i].name, before.strands[i].name);
    EXPECT_EQ(rig().strands[i].roots, before.strands[i].roots);
  }
  undo();
  EXPECT_EQ(rig(), before);
}

TEST_F(Values, EveryKindTakesBackItsOwnAfterTheyAreReset) {
  for (const char* sample : {"mascot", "pendulum", "goatee", "balloon", "banner"}) {
    open(sample);
    Rig all_reset = rig();
    for_each_entry(rig(), [&](const auto& /*part*/, Item item) {
      EXPECT_EQ(to_string(paste_values(all_reset, {&item, 1}, "{}")), "");
    });
    EXPECT_NE(all_reset, rig()) << sample;
    for_each_entry(rig(), [&](const auto& /*part*/, Item item) {
      EXPECT_EQ(to_string(paste_values(all_reset, {&item, 1}, part_json(rig(), item))), "");
    });
    EXPECT_EQ(to_json(all_reset), to_json(rig()));
  }
}

TEST_F(Values, APartCutFromAFileIsPastedAndOtherTextIsRefusedWithItsCause) {
  open("mascot", {tail});
  const Rig before = rig();
  EXPECT_THAT(paste("Dear Sir"), HasSubstr("is not a part's JSON"));
  EXPECT_THAT(paste(""), HasSubstr("needs one strand, and the clipboard holds none"));
  EXPECT_THAT(paste(QString::fromStdString(part_json(before, {ItemKind::cloth, 0}))),
              HasSubstr("holds a cloth"));
  EXPECT_THAT(paste(QString::fromStdString(to_json(before))), HasSubstr("3 strands"));
  EXPECT_THAT(paste("{\"stiffness\": 2,\n \"drag\": 7}"),
              HasSubstr("clipboard:2: strands[0].drag"));
  EXPECT_THAT(paste(R"({"stifness": 2})"), HasSubstr(R"(did you mean "stiffness")"));
  EXPECT_NE(paste("42"), "");
  EXPECT_EQ(rig(), before);

  EXPECT_EQ(paste(R"(  {"name": "other", "roots": ["Nowhere"], "drag": 0.75}, // Mine.)"), "");
  EXPECT_THAT(rig().strands[2].drag, ElementsAre(0.75F));
  EXPECT_EQ(rig().strands[2].roots, before.strands[2].roots);
}

TEST_F(Values, ATextFieldKeepsItsOwnCopyAndPaste) {
  open("mascot", {tail});
  find<QLineEdit>("name").selectAll();
  press(QKeySequence::Copy, "name");
  EXPECT_EQ(QApplication::clipboard()->text(), "tail");
  press(QKeySequence::Paste, "outliner_search");
  EXPECT_EQ(find<QLineEdit>("outliner_search").text(), "tail");
}

TEST(FieldsInUse, AClothOfBonesShowsNoGridAndAGridNoBones) {
  const auto shows = [](const Cloth& cloth, const char* path) {
    const Work work{{.cloths = {cloth}}, {.characters = {SceneCharacter{}}}};
    return std::ranges::count(fields_in_use(work, {ItemKind::cloth, 0}), path, &Field::path) > 0;
  };
  const Cloth garment{.bones = {"Skirt"}};
  const Cloth sheet{.grid = ClothGrid{}};
  EXPECT_TRUE(shows(garment, "bones") && shows(sheet, "grid"));
  EXPECT_FALSE(shows(garment, "grid"));
  EXPECT_FALSE(shows(sheet, "bones"));
}

}  // namespace
}  // namespace flounce::editor
