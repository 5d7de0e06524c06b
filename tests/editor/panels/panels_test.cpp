#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>

#include "editor/panels/fixture.hpp"
#include "session/session.hpp"

namespace flounce::editor {
namespace {

using ::testing::ElementsAre;
using ::testing::Optional;

constexpr Item base{ItemKind::body, 0};
constexpr Item tip{ItemKind::body, 1};
constexpr Item joint{ItemKind::constraint, 0};

TEST_F(Panels, OfferNothingWhileNothingIsOpen) {
  for (const QAction* action : actions.all()) {
    EXPECT_FALSE(action->isEnabled());
  }
  EXPECT_EQ(find<QTreeWidget>("outliner").topLevelItemCount(), 0);
}

TEST_F(Panels, TheTreeKeepsTheOrderOfSelection) {
  open("pendulum");
  click_row("tip");
  click_row("base", Qt::ControlModifier);
  EXPECT_THAT(workspace.selection(), ElementsAre(tip, base));
  find<QAction>("add_constraint").trigger();
  EXPECT_TRUE(row("tip-base").isSelected());
  EXPECT_FALSE(row("tip").isSelected());
  find<QAction>("delete").trigger();
  EXPECT_EQ(rig().constraints.size(), 1);
}

TEST_F(Panels, SearchKeepsTheWayToAMatch) {
  open("pendulum");
  find<QLineEdit>("outliner_search").setText("hat2");
  EXPECT_FALSE(row("Hat2").isHidden());
  EXPECT_FALSE(row("Hat1").isHidden());
  EXPECT_TRUE(row("Bodies").isHidden());
}

TEST_F(Panels, NamesChangeInPlaceAndStayPlainText) {
  open("pendulum", {base});
  row("tip").setText(0, "base");
  EXPECT_EQ(row("Bodies").child(1)->text(0), "tip");
  row("base").setText(0, "<b>帽子 & co");
  EXPECT_EQ(rig().constraints[0].a, "<b>帽子 & co");
  EXPECT_EQ(find<QLabel>("inspector_title").textFormat(), Qt::PlainText);
  EXPECT_EQ(find<QAbstractButton>("link").text(), "<b>帽子 && co-tip");
}

TEST_F(Panels, AnEditReachesEverySelectedItemAndOnlyItsComponent) {
  open("pendulum", {base});
  click("Placement.fold");
  type("offset.position.0", "0,25");
  workspace.select({base, joint, tip});
  type("offset.position.1", "0.5");
  type("mass", "1");  // As it is shown, but not as `base` has it.
  EXPECT_EQ(rig().bodies[0].offset.position, glm::vec3(0.25F, 0.5F, 0.0F));
  EXPECT_EQ(rig().bodies[1].offset.position, glm::vec3(0.0F, 0.5F, 0.0F));
  EXPECT_EQ(rig().bodies[0].mass, 1.0F);
  click("offset.position.reset");
  EXPECT_EQ(rig().bodies[0].offset, Placement{});
}

TEST_F(Panels, TypingOutlastsRefreshesAndLookingChangesNothing) {
  open("pendulum", {tip});
  click("Collision.fold");
  start_typing("mass", "2.5");
  workspace.edit("Elsewhere", [](Rig& next) { next.bodies[1].friction = 0.123456789F; });
  workspace.advance(0.1);
  find("friction").setFocus();
  EXPECT_EQ(rig().bodies[1].mass, 2.5F);
  find("name").setFocus();
  EXPECT_EQ(rig().bodies[1].friction, 0.123456789F);
}

TEST_F(Panels, OnlyANumberThatIsEnteredCounts) {
  open("pendulum", {base, tip});
  type("mass", "heavy");
  start_typing("mass", "7");
  QTest::keyClick(&find("mass"), Qt::Key_Escape);
  find("linearDamping").setFocus();
  EXPECT_FALSE(workspace.document().modified());
  window.addAction("Save", QKeySequence::Save, [] {});
  start_typing("mass", "1e9");
  QTest::keySequence(&find("mass"), QKeySequence::Save);
  EXPECT_EQ(rig().bodies[0].mass, 10'000.0F);
}

TEST_F(Panels, ActionsSelectWhatTheyMake) {
  open("mascot");
  find<QLineEdit>("outliner_search").setText("ears");
  click_row("ears");
  find<QAction>("delete").trigger();
  find<QLineEdit>("outliner_search").setText("EarL1");
  click_row("EarL1");
  for (const char* action : {"add_chain", "mirror"}) {
    find<QAction>(action).trigger();
  }
  EXPECT_EQ(find<QLabel>("inspector_title").text(), "EarR1");
  find<QAction>("rename").trigger();
  auto* name = find("rename_dialog").findChild<QLineEdit*>();
  name->setText("ear");
  QTest::keyClick(name, Qt::Key_Return);
  find<QAction>("expand_chain").trigger();
  EXPECT_EQ(find<QLabel>("inspector_title").text(), "ear.EarR4");
  EXPECT_FALSE(workspace.problems().has_errors());
  find<QAction>("duplicate").trigger();
  EXPECT_EQ(find<QLabel>("inspector_title").text(), "ear.EarR4 2");
}

TEST_F(Panels, ADragIsOneStep) {
  open("pendulum", {tip});
  const Rig before = rig();
  auto& slider = find<QSlider>("linearDamping.slider");
  slider.setSliderDown(true);
  slider.setSliderPosition(50);
  slider.setSliderPosition(75);
  slider.setSliderDown(false);
  auto* line = find("shape.radius").findChild<QLineEdit*>();
  QTest::mousePress(line, Qt::LeftButton, {}, {5, 5});
  QTest::mouseMove(line, {20, 5});
  QTest::mouseMove(line, {35, 5});
  QTest::mouseRelease(line, Qt::LeftButton, {}, {35, 5});
  EXPECT_FLOAT_EQ(rig().bodies[1].shape.radius, 0.06F);
  undo();
  EXPECT_EQ(rig().bodies[1].linear_damping, 0.75F);
  EXPECT_EQ(find<QDoubleSpinBox>("shape.radius").text(), "0.05");
  undo();
  EXPECT_EQ(rig(), before);
}

TEST_F(Panels, UndoIsTheWindowsUnlessABoxIsBeingTypedIn) {
  open("pendulum", {tip});
  click("Collision.fold");
  int undone = 0;
  window.addAction("Undo", QKeySequence::Undo, [&] { ++undone; });
  for (const char* field : {"mass", "name", "group"}) {
    type(field, "3");
    QTest::keySequence(&find(field), QKeySequence::Undo);
  }
  start_typing("mass", "4");
  QTest::keySequence(&find("mass"), QKeySequence::Undo);
  EXPECT_EQ(undone, 3);
}

TEST_F(Panels, OnlyFieldsInUseAreShown) {
  open("pendulum", {tip});
  EXPECT_THROW(find("shape.size.0"), std::runtime_error);
  find<QComboBox>("shape.type").setCurrentText("box");
  type("shape.size.0", "0.5");
  EXPECT_THROW(find("shape.radius"), std::runtime_error);
  EXPECT_EQ(rig().bodies[1].shape.size.x, 0.5F);
}

TEST_F(Panels, ListsOfNamesGrowAndShrink) {
  open("pendulum", {tip});
  click("Collision.fold");
  click("collidesWith");
  QTest::keyClick(&find("collidesWith.add"), Qt::Key_Down);
  EXPECT_THAT(rig().bodies[1].collides_with, Optional(ElementsAre("default")));
  click("collidesWith.0.remove");
  EXPECT_THAT(rig().bodies[1].collides_with, Optional(ElementsAre()));
}

TEST_F(Panels, ABodyShowsItsMotionAndItsConstraints) {
  open("pendulum", {base});
  EXPECT_EQ(find<QLabel>("live.motion").text(), "Kinematic");
  QEnterEvent enter({}, {}, {});
  QApplication::sendEvent(&find("link"), &enter);
  EXPECT_EQ(workspace.hovered(), joint);
  click("link");
  click("angular.lock.1");
  click("angular.free.2");
  click("Frames.fold");
  click("frameFromA");
  EXPECT_EQ(rig().constraints[0].angular.upper, glm::vec3(15, 0, -1));
  EXPECT_EQ(rig().constraints[0].frame_a, Placement{});
}

TEST_F(Panels, ANumberMayVaryAlongAChain) {
  open("mascot", {{ItemKind::body_chain, 0}});
  click("body.radius.along");
  click("body.radius.more");
  type("body.radius.along.2", "0.5");
  EXPECT_EQ(sample_along(rig().body_chains[0], 0.5F).radius, 0.025F);
  EXPECT_EQ(sample_along(rig().body_chains[0], 1.0F).radius, 0.5F);
  click("body.radius.along");
  EXPECT_EQ(sample_along(rig().body_chains[0], 1.0F).radius, 0.025F);
}

TEST_F(Panels, AStrandsNumberBecomesACurveThatKeepsItsShape) {
  open("skirt", {{ItemKind::strand, 0}});
  type("drag.0", "0.25");
  click("drag.along");
  type("drag.1", "0.75");
  click("drag.more");
  EXPECT_THAT(rig().strands[0].drag, ElementsAre(0.25F, 0.5F, 0.75F));
  click("drag.fewer");
  EXPECT_THAT(workspace.character().strand(0).drag, ElementsAre(0.25F, 0.75F));
  click("drag.along");
  EXPECT_THAT(rig().strands[0].drag, ElementsAre(0.25F));
}

TEST_F(Panels, DraggingAKnotIsOneStepAndStaysInRange) {
  open("skirt", {{ItemKind::strand, 0}});
  type("stiffness.0", "2");
  type("stiffness.1", "1");
  const Rig before = rig();
  QWidget& curve = find("stiffness.curve");
  const int span = curve.height() - 10;  // From 0 to the greatest value.
  const QPoint knot(curve.width() - 4, curve.height() / 2);
  QTest::mousePress(&curve, Qt::LeftButton, {}, knot);
  QTest::mouseMove(&curve, knot + QPoint(0, span));
  EXPECT_THAT(rig().strands[0].stiffness, ElementsAre(2.0F, 0.0F));
  QTest::mouseMove(&curve, knot - QPoint(0, span));
  QTest::mouseMove(&curve, knot - QPoint(0, 2 * span));
  QTest::mouseRelease(&curve, Qt::LeftButton, {}, knot - QPoint(0, 2 * span));
  EXPECT_THAT(rig().strands[0].stiffness, ElementsAre(2.0F, 5.0F));
  undo();
  EXPECT_EQ(rig(), before);
}

TEST_F(Panels, SelectedBonesMakeOneStrandWhoseMistakesLeadBackToIt) {
  open("mascot", {{ItemKind::strand, 1}});
  find<QAction>("delete").trigger();
  std::vector<Item> bones;
  for (const char* name : {"ManeL1", "ManeL2", "ManeR1"}) {
    bones.push_back({ItemKind::bone, *find_bone(workspace.model(), name)});
  }
  workspace.select(bones);
  find<QAction>("add_strand").trigger();
  constexpr Item made{ItemKind::strand, 2};
  ASSERT_THAT(workspace.selection(), ElementsAre(made));
  EXPECT_THAT(rig().strands[2].roots, ElementsAre("ManeL1", "ManeR1"));
  EXPECT_EQ(row(rig().strands[2].name.c_str()).parent()->text(0), "Strands");
  EXPECT_TRUE(workspace.problems().empty());

  click("Bones.fold");
  type("roots.1", "Mnae1");
  workspace.select({bones[0]});
  EXPECT_EQ(find<QAbstractButton>("link").text().toStdString(), rig().strands[2].name);
  click_problem(0);
  EXPECT_THAT(workspace.selection(), ElementsAre(made));
}

TEST_F(Panels, ATissueParameterUnfoldsToItsResponses) {
  open("mascot", {{ItemKind::tissue, 0}});
  click("Collision.fold");
  type("colliderRadius.value", "0");
  EXPECT_EQ(rig().tissues[0].collider_radius.value, 0.0F);
  click("colliderRadius.value.reset");
  EXPECT_EQ(find<QDoubleSpinBox>("colliderRadius.value").text(), "");
  type("colliderRadius.value", "0.5");
  EXPECT_EQ(find<QDoubleSpinBox>("colliderRadius.value").text(), "0.5");
  click("spring.fold");
  find<QSlider>("spring.depthIn.effect.slider").setValue(250);
  EXPECT_EQ(rig().tissues[0].spring.depth_in.effect, 2.5F);
  type("spring.gradient.0", "2");
  EXPECT_THAT(rig().tissues[0].spring.gradient, ElementsAre(2.0F));
}

TEST_F(Panels, WhatTheModelWarnsOfStaysAmongTheProblems) {
  const auto model = folder.write("odd.gltf", R"({"asset": {"version": "2.0"},
    "nodes": [{"name": "Root"}], "animations": [{"samplers": [{}],
    "channels": [{"sampler": 0, "target": {"node": 0, "path": "colour"}}]}]})");
  ASSERT_FALSE(workspace.open(model, {}).has_errors());
  workspace.select({{ItemKind::bone, 0}});
  find<QAction>("add_body").trigger();
  ASSERT_EQ(rig().bodies.size(), 1U);
  const std::string problems = to_string(workspace.problems());
  EXPECT_THAT(problems, ::testing::HasSubstr("colour"));
  EXPECT_THAT(problems, ::testing::Not(::testing::HasSubstr("no rig")));
}

TEST_F(Panels, AnOutfitsProblemNamesItsFileAndSelectsNothingOfTheWearers) {
  ASSERT_FALSE(
      workspace.open(testing::source_file("samples/belle/outfits.scene.json")).has_errors());
  const Avatar& avatar = workspace.session().avatar();
  Diagnostics findings;
  for (const SourceMap& source : {avatar.outfits[0].source, avatar.rig_file.source}) {
    findings.warning("strands[0].drag", "it jitters");
    source.locate(findings);
  }
  workspace.set_stress_findings(findings);
  const auto& list = find<QListWidget>("problems");
  ASSERT_EQ(list.count(), 2) << to_string(workspace.problems());
  EXPECT_EQ(list.item(0)->text().toStdString(), "twintails.rig.json › strands[0].drag: it jitters");
  click_problem(0);
  EXPECT_TRUE(workspace.selection().empty());
  click_problem(1);
  EXPECT_THAT(workspace.selection(), ElementsAre(Item{ItemKind::strand, 0}));
}

TEST_F(Panels, AProblemSelectsItsPart) {
  open("pendulum", {tip});
  type("bone", "Hta2");
  workspace.select({});
  const auto& list = find<QListWidget>("problems");
  EXPECT_THAT(list.item(0)->text().toStdString(), ::testing::StartsWith("tip › bone: no bone"));
  click_problem(0);
  EXPECT_THAT(workspace.selection(), ElementsAre(tip));
}

}  // namespace
}  // namespace flounce::editor
