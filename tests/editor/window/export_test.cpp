#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QApplication>
#include <QMessageBox>
#include <QProgressDialog>
#include <QStatusBar>

#include "editor/window/driver.hpp"
#include "session/session.hpp"
#include "window/dialogs.hpp"

namespace flounce::editor {
namespace {

TEST_F(Window, ExportBakesUnsavedEditsButNeverOverAModel) {
  open_sample("pendulum");
  workspace().edit("Tip it over", [](Rig& edited) {
    edited.settings.gravity = {10.0F, 0.0F, 0.0F};
    edited.constraints[0].angular.lower = glm::vec3(-40.0F);
    edited.constraints[0].angular.upper = glm::vec3(40.0F);
  });
  const std::filesystem::path output = folder.path() / "tipped.glb";
  answer("tipped");
  answer(text_of(output));
  press("Ctrl+E");
  EXPECT_TRUE(window->statusBar()->currentMessage().startsWith("Exported \"tipped\""));

  const Result<ModelFile> baked = load_model(output);
  ASSERT_TRUE(baked);
  EXPECT_EQ(baked->clips.back().name, "tipped");
  std::vector<Transform> pose = rest_pose(*baked->model);
  sample_clip(baked->clips.back(), 10.0, pose);
  const glm::quat turn = pose[*find_bone(*baked->model, "Hat2")].rotation;
  EXPECT_NEAR(glm::degrees(2.0F * std::asin(std::abs(turn.z))), 40.0F, 1.0F);

  const std::string before = testing::read_file(folder.path() / "hat.glb");
  folder.write("other.glb", before);
  folder.write("hat.vrm", before);
  for (const auto& [name, cause] : {std::pair("hat.glb", "is an input"),
                                    {"other.glb", "not an earlier bake"},
                                    {"hat.vrm", "not a VRM"}}) {
    for (const QString& reply :
         {QString(), text_of(folder.path() / name), QString("Yes"), QString("OK")}) {
      answer(reply);
    }
    press("Ctrl+E");
    EXPECT_THAT(questions.back().toStdString(), ::testing::HasSubstr(cause));
    EXPECT_EQ(testing::read_file(folder.path() / name), before);
  }
}

TEST_F(Window, ExportTakesTheWholeOfTheChosenClip) {
  open_sample("pendulum");
  workspace().session().playback().set_clip(std::make_shared<const Clip>(Clip{"long", 14.0}));
  answer("");
  answer(text_of(folder.path() / "long.glb"));
  press("Ctrl+E");
  EXPECT_EQ(load_model(folder.path() / "long.glb")->clips.back().duration, 14.0);
}

TEST_F(Window, ALongExportIsCancelledAndLeavesNoFile) {
  open_sample("mascot");
  workspace().edit("Slow it down", [](Rig& edited) { edited.settings.step_rate = 1000; });
  bool cancelled = false;
  QTimer canceller;
  canceller.callOnTimeout([&] {
    if (auto* progress = qobject_cast<QProgressDialog*>(QApplication::activeModalWidget())) {
      cancelled = progress->close();
    }
  });
  canceller.start(1);
  const std::filesystem::path exports = folder.path() / "exports";
  std::filesystem::create_directory(exports);
  answer("");
  answer(text_of(exports / "never.glb"));
  press("Ctrl+E");
  EXPECT_TRUE(cancelled);
  EXPECT_TRUE(std::filesystem::is_empty(exports));
}

}  // namespace
}  // namespace flounce::editor
