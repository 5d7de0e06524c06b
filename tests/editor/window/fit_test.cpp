#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QProgressDialog>
#include <QPushButton>
#include <QStatusBar>
#include <QTest>

#include "driver.hpp"
#include "flounce/export.hpp"

namespace flounce::editor {
namespace {

class Clipping : public Window {
 protected:
  /// Along the timeline, once that is known.
  std::vector<float> measured() {
    window->viewport().setUpdatesEnabled(false);  // Drawing in software would take the cores.
    EXPECT_TRUE(QTest::qWaitFor(
        [&] {
          workspace().advance(0.0);
          return !window->clipping().is_measuring();
        },
        120'000));
    window->viewport().setUpdatesEnabled(true);
    return window->clipping().samples();
  }

  /// The length of the cuts that the viewport draws; m.
  double drawn_length() {
    double length = 0.0;
    for (const Line& line : window->viewport().draw_list().on_top.lines) {
      length += glm::distance(line.from, line.to);
    }
    return length;
  }

  void open_and_run(const std::filesystem::path& model) {
    ASSERT_TRUE(window->files().open(model));
    QTest::keyClicks(&find<QComboBox>("clip"), "Run");
    press("Shift+X");
  }
};

TEST_F(Clipping, AClickOnThePlotShowsTheFrameThatWasMeasured) {
  open_and_run(copy_sample("belle/belle.vrm"));
  play(0.37);
  const std::vector<float> samples = measured();
  const auto worst = std::ranges::max_element(samples);
  ASSERT_GT(*worst, 0.5F);
  auto& plot = find<QWidget>("clipping_plot");
  const double time = static_cast<double>(worst - samples.begin()) / clipping_fps;
  const double period = workspace().session().playback().period();
  QTest::mouseClick(&plot, Qt::LeftButton, {}, QPoint(qRound(plot.width() * time / period), 9));
  play(0.1);
  EXPECT_NEAR(stage().time(), time, 1e-9);
  EXPECT_NEAR(drawn_length(), *worst, 1e-3);

  workspace().edit("Stiffen", [](Rig& own) { own.strands.front().stiffness = {9.0F}; });
  measured();
  EXPECT_EQ(window->clipping().earlier_samples(), samples);
  press("Shift+X");
  EXPECT_EQ(drawn_length(), 0.0);
}

TEST_F(Clipping, ASaveIsNoEditToMeasureAgain) {
  ASSERT_TRUE(window->files().open(copy_sample("pendulum/hat.glb")));
  QTest::keyClicks(&find<QComboBox>("clip"), "Nod");
  press("Shift+X");
  measured();
  answer("hat.rig.json");
  press("Ctrl+S");
  answer("hat.scene.json");
  press("Ctrl+Alt+S");
  EXPECT_FALSE(measured().empty());
  EXPECT_FALSE(find<QLabel>("clipping_figures").text().contains("was"));
}

TEST_F(Clipping, AFrameLateInALongMotionIsShownAsPlayingToItWould) {
  open_sample("pendulum");
  // It swings for ever, so no part of the motion may be skipped.
  workspace().edit("Free", [](Rig& own) {
    own.bodies[1].linear_damping = own.bodies[1].angular_damping = 0.0F;
    own.constraints[0].angular = {.lower = glm::vec3(1.0F), .upper = glm::vec3(-1.0F)};
  });
  Clip long_nod = load_model(folder.path() / "hat.glb")->clips.front();
  long_nod.duration = 20.0;
  workspace().session().playback().set_clip(std::make_shared<const Clip>(long_nod));
  play(15.0);
  const glm::dvec3 played = body_position("tip");
  ClippingMonitor(workspace()).go_to(static_cast<std::size_t>(15.0 * clipping_fps));
  EXPECT_LT(glm::distance(body_position("tip"), played), 1e-5);

  workspace().session().playback().restart();
  workspace().session().playback().seek(15.0);
  EXPECT_GT(glm::distance(body_position("tip"), played), 1e-3) << "the timeline skips the start";
}

TEST_F(Clipping, AFitForAVrmSaysThatItDropsTheTissueAddedToAStarter) {
  ASSERT_TRUE(window->files().open(copy_sample("pendulum/hat.glb")));
  answer("OK");
  press("Ctrl+R");
  workspace().edit("Soften", [](Rig& own) {
    own.tissues = {{.name = "brim", .region = {.bone = "Hat1", .radius = 0.2F}}};
  });
  ASSERT_FALSE(workspace().problems().has_errors()) << to_string(workspace().problems());
  answer("As a VRM");
  answer("Keep");
  press("Ctrl+F");
  EXPECT_TRUE(rig().tissues.empty());
  EXPECT_TRUE(questions.back().contains("brim")) << questions.back().toStdString();
}

TEST_F(Clipping, ACancelledFitChangesNothing) {
  ASSERT_TRUE(window->files().open(copy_sample("belle/belle.vrm")));
  bool was_under_way = false;
  QTimer canceller;
  canceller.callOnTimeout([&] {
    if (auto* progress = window->findChild<QProgressDialog*>();
        progress != nullptr && progress->value() > 0) {
      was_under_way = true;
      QTest::mouseClick(progress->findChild<QPushButton*>(), Qt::LeftButton);
    }
  });
  canceller.start(10);
  answer("In Flounce");
  press("Ctrl+F");
  EXPECT_TRUE(was_under_way);
  EXPECT_EQ(workspace().document().undo_label(), "");
}

TEST_F(Clipping, AFitIsDroppedIfTheRigChangesMeanwhile) {
  open_sample("pendulum");
  QTimer meddler;
  meddler.callOnTimeout([&] {
    if (window->findChild<QProgressDialog*>() != nullptr) {
      workspace().edit("Meddle", [](Rig& own) { own.bodies[1].mass = 7.0F; });
      meddler.stop();
    }
  });
  meddler.start(0);
  answer("In Flounce");
  press("Ctrl+F");
  EXPECT_EQ(workspace().document().undo_label(), "Meddle");
  EXPECT_TRUE(window->statusBar()->currentMessage().contains("changed meanwhile"));
}

TEST_F(Clipping, AFitThatFindsNothingLeavesAHullInItsFile) {
  copy_sample("pendulum/hat.glb");
  folder.write("far.obj", "v 9 0 0\nv 8 0 0\nv 9 1 0\nv 9 0 1\nf 1 2 3\nf 1 2 4\n");
  ASSERT_TRUE(window->files().open(folder.write("a.rig.json", R"({"version": 1, "model": "hat.glb",
      "bodies": [{"name": "far", "mass": 0, "shape": {"type": "mesh", "file": "far.obj"}}],
      "strands": [{"name": "tip", "roots": ["Hat1"], "maxAngle": 1}]})")));
  answer("In Flounce");
  answer("OK");
  press("Ctrl+F");
  EXPECT_TRUE(questions.back().contains("No change")) << questions.back().toStdString();
  EXPECT_EQ(workspace().document().undo_label(), "");
}

TEST_F(Clipping, AnExportSaysWhatIsLostAndNeverReplacesTheModel) {
  const std::filesystem::path model = copy_sample("belle/belle.vrm");
  const std::string bytes = testing::read_file(model);
  ASSERT_TRUE(window->files().open(model));
  workspace().edit("Rub", [](Rig& own) { own.strands.front().friction = {0.5F}; });
  answer("Save…");
  for (const QString& reply :
       {QString::fromStdString(model.string()), QString("Yes"), QString("OK"),
        QString::fromStdString((folder.path() / "new.vrm").string())}) {
    answer(reply);
  }
  press("Ctrl+Shift+E");
  EXPECT_TRUE(questions.front().contains("friction")) << questions.front().toStdString();
  EXPECT_EQ(testing::read_file(model), bytes);
  EXPECT_EQ(load_model(folder.path() / "new.vrm")->embedded_rig.strands.size(),
            rig().strands.size());
}

TEST_F(Clipping, ABareAvatarIsRiggedFittedAndExportedAsAVrm) {
  const std::filesystem::path model = testing::test_data("models/gltf/vroid.glb");
  FLOUNCE_SKIP_WITHOUT(model);
  open_and_run(model);
  answer("OK");
  press("Ctrl+R");
  const Rig starter = rig();
  const std::vector<float> before = measured();
  push("worst_frame");
  EXPECT_GT(drawn_length(), 0.0);
  EXPECT_NEAR(drawn_length(), std::ranges::max(before), 1e-5);

  for (const char* reply : {"As a VRM", "Show before", "Keep"}) {
    answer(reply);
  }
  press("Ctrl+F");
  const Rig fitted = rig();
  ASSERT_NE(fitted, starter);
  const ModelFile& file = *workspace().session().avatar().model_file;
  const Clips clips = trial_clips(file, starter);
  const auto clipping_of = [&](const Rig& own) {
    return measure_clipping(*compile(own, file.model), clips,
                            {.reference = *compile(starter, file.model)})
        ->all.whole.clipping;
  };
  EXPECT_LT(clipping_of(fitted),
            clipping_of(rig_for_vrm(file, starter, clips, {.measures = false})->rig));
  press("Ctrl+Z");
  EXPECT_EQ(rig(), starter);
  press("Ctrl+Y");
  EXPECT_EQ(rig(), fitted);

  const std::filesystem::path vrm = folder.path() / "vroid.vrm";
  answer("Flounce contributors");
  answer("Save…");
  answer(QString::fromStdString(vrm.string()));
  press("Ctrl+Shift+E");
  const Result<ModelFile> exported = load_model(vrm);
  ASSERT_TRUE(exported);
  EXPECT_EQ(exported->licence.authors, std::vector<std::string>{"Flounce contributors"});
  EXPECT_TRUE(exported->humanoid.contains("head"));
  EXPECT_GE(exported->embedded_rig.strands.size(), fitted.strands.size());
}

}  // namespace
}  // namespace flounce::editor
