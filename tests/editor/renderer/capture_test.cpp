// `flounce view --capture`, as a user runs it.
#include "capture/capture.hpp"

#include <gmock/gmock.h>

#include <QGuiApplication>
#include <QImageReader>
#include <QPixmap>
#include <QProcess>
#include <QScreen>
#include <QStandardPaths>
#include <algorithm>

#include "pictures.hpp"
#include "support/files.hpp"

namespace flounce::editor {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

/// Works in a copy of the plush sample.
class Capture : public ::testing::Test {
 protected:
  Capture() { fs::copy(testing::source_file("samples/plush"), folder.path()); }

  /// Gives the exit status, or -1 after a crash, and leaves standard error in `errors`.
  int view(const QString& options) {
    QProcess process;
    process.setWorkingDirectory(path(""));
    process.setProcessEnvironment(environment);
    process.start(program, QProcess::splitCommand("view plush.scene.json " + options));
    process.waitForFinished(-1);
    errors = process.readAllStandardError().toStdString();
    return process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
  }
  [[nodiscard]] QString path(const char* name) const { return (folder.path() / name).c_str(); }

  testing::ScratchFolder folder;
  QString program = FLOUNCE_PROGRAM;
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  std::string errors;
};

TEST_F(Capture, HoldsABannerFarAlongAPathAndFollowsIt) {
  folder.write("banner.rig.json",
               R"({"version": 1, "model": "plush.glb", "cloths": [{"name": "banner",
    "grid": {"offset": {"position": [0, 0, -2.5], "rotation": [0, 90, 0]}, "size": [4, 1]},
    "pins": ["left", "right"]}]})");
  folder.write("plush.scene.json", R"({"version": 1, "characters": [{"rig": "banner.rig.json",
    "motion": {"path": {"speed": 20, "points": [{"position": [0, 9, 0]}, {"position": [0, 9, 900]}]}}}]})");
  const auto banner_in = [&](const char* name) {
    const QImage image(path(name));
    QRect red;
    for (int i = 0; i < image.width() * image.height(); ++i) {
      const QPoint pixel(i % image.width(), i / image.width());
      if (const QColor color = image.pixelColor(pixel); color.red() > 1.4 * color.green()) {
        red |= QRect(pixel, pixel);
      }
    }
    EXPECT_TRUE(image.rect().contains(red, true)) << name;
    return red.width();
  };
  ASSERT_EQ(view("--capture a.png --at 5 --yaw 90 --size 200x100"), 0) << errors;
  EXPECT_GT(banner_in("a.png"), 120);
  ASSERT_EQ(view("--capture b.png --duration 6 --fps 0.34 --yaw 90 --size 200x100 --follow"), 0)
      << errors;
  EXPECT_GT(banner_in("b-0000.png"), 120);
  EXPECT_GT(banner_in("b-0001.png"), 120);
}

TEST_F(Capture, EachWordForClothPathsAndWeatherShowsSomething) {
  folder.write("flag.rig.json", R"({"version": 1, "model": "plush.glb",
    "cloths": [{"name": "flag", "grid": {}, "pins": ["top"]}]})");
  folder.write("plush.scene.json", R"({"version": 1, "characters": [{"rig": "flag.rig.json",
    "motion": {"path": {"points": [{"position": [0, 1, -9]}, {"position": [0, 1, 0]}, {"position": [0, 1, 1]}]}}}],
    "environment": {"particles": [{"preset": "snow", "count": 9000}]}})");
  const QString shot = " --at 1.5 --size 200x200 --follow --zoom 0.6 ";
  ASSERT_EQ(view("--capture plain.png" + shot), 0) << errors;
  for (const char* words : {"--show cloth", "--show path", "--show axes", "--particles age"}) {
    ASSERT_EQ(view("--capture more.png" + shot + words), 0) << errors;
    EXPECT_GT(differing_pixels(QImage(path("more.png")), QImage(path("plain.png"))), 20) << words;
  }
}

TEST_F(Capture, TissueMovesTheSkinOnlyWithPhysics) {
  ASSERT_EQ(
      view("--capture a.png --at 0.2 --duration 4 --fps 0.5 --compare --yaw 0 --size 640x320"), 0)
      << errors;
  const auto difference = [&](const char* name) {
    const QImage both(path(name));
    EXPECT_EQ(both.size(), QSize(640, 320));
    return differing_pixels(both.copy(2, 50, 316, 270), both.copy(322, 50, 316, 270));
  };
  EXPECT_LT(difference("a-0000.png"), 10) << "before the poke";
  EXPECT_GT(difference("a-0001.png"), 200) << "during it";
  EXPECT_FALSE(fs::exists(folder.path() / "a-0002.png"));
}

TEST_F(Capture, SavesALoopingGifUnderAnyName) {
  if (QStandardPaths::findExecutable("ffmpeg").isEmpty()) {
    GTEST_SKIP() << "no ffmpeg";
  }
  ASSERT_EQ(view("\"--capture=-a; 100%d 尾.GIF\" --duration 1 --fps 5 --size 65x49"), 0) << errors;
  const QImageReader gif(path("-a; 100%d 尾.GIF"));
  EXPECT_EQ(gif.imageCount(), 5);
  EXPECT_EQ(gif.size(), QSize(65, 49));
  EXPECT_EQ(gif.loopCount(), -1);
}

TEST_F(Capture, ABackgroundIsAColourOrNothingInEachPanel) {
  for (const auto& [word, color] : {std::pair("#0F0", QColor(0, 255, 0)),
                                    {"1020c0", QColor(16, 32, 192)},
                                    {"White", Qt::white},
                                    {"none", QColor(0, 0, 0, 0)}}) {
    ASSERT_EQ(view(QString("--capture a.png --compare --size 200x100 --background ") + word), 0)
        << errors;
    const QImage image(path("a.png"));
    for (const int x : {5, 105}) {
      EXPECT_EQ(image.pixelColor(x, 95), color) << word;
      EXPECT_NE(image.pixelColor(x + 45, 55), color) << word;
    }
  }
  EXPECT_EQ(view("--capture a.mp4 --background none"), 1);
  EXPECT_THAT(errors, HasSubstr("an MP4 cannot be transparent"));
}

TEST_F(Capture, TheWindowOpensOnTheBackgroundThatIsAskedFor) {
  for (const char* home : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) {
    environment.insert(home, path(""));
  }
  QProcess process;
  process.setProcessEnvironment(environment);
  process.start(program, {"view", path("plush.rig.json"), "--background", "magenta"});
  const auto shows_it = [] {
    const QImage screen = QGuiApplication::primaryScreen()->grabWindow(0).toImage();
    const std::span pixels(reinterpret_cast<const QRgb*>(screen.constBits()),
                           screen.sizeInBytes() / 4);
    return std::ranges::count(pixels, qRgb(255, 0, 255)) > 1000;
  };
  for (int tries = 0; tries < 300 && !shows_it() && !process.waitForFinished(200); ++tries) {
  }
  EXPECT_TRUE(shows_it());
  process.kill();
  process.waitForFinished(-1);
}

TEST_F(Capture, AClearGifLeavesNoTrailAndAKeyedFilmNoBorder) {
  if (QStandardPaths::findExecutable("ffmpeg").isEmpty()) {
    GTEST_SKIP() << "no ffmpeg";
  }
  folder.write("plush.scene.json", R"({"version": 1, "characters": [{"rig": "plush.rig.json",
    "motion": {"path": {"speed": 1, "points": [{"position": [0, 0, 0]}, {"position": [9, 0, 0]}]}}}]})");
  const QString shot = " --duration 1.5 --fps 2 --yaw 0 --size 99x49 --background ";
  ASSERT_EQ(view("--capture a.gif" + shot + "none"), 0) << errors;
  ASSERT_EQ(view("--capture a.png" + shot + "none"), 0) << errors;
  QImageReader gif(path("a.gif"));
  for (const char* name : {"a-0000.png", "a-0001.png", "a-0002.png"}) {
    const QImage frame = gif.read();
    const QImage exact(path(name));
    ASSERT_EQ(frame.size(), exact.size());
    for (int i = 0; i < 99 * 49; ++i) {
      ASSERT_EQ(qAlpha(frame.pixel(i % 99, i / 99)) > 0, qAlpha(exact.pixel(i % 99, i / 99)) >= 128)
          << name;
    }
  }
  ASSERT_EQ(view("--capture a.mp4" + shot + "lime"), 0) << errors;
  ASSERT_EQ(QProcess::execute(
                "ffmpeg", {"-v", "error", "-i", path("a.mp4"), "-frames:v", "1", path("b.png")}),
            0);
  EXPECT_GT(QImage(path("b.png")).pixelColor(99, 49).green(), 245);
}

TEST_F(Capture, AimsAtABoneAndKeepsUpWithIt) {
  fs::copy(testing::source_file("samples/belle/belle.vrm"), folder.path());
  folder.write("plush.scene.json", R"({"version": 1, "characters": [{"model": "belle.vrm",
    "motion": {"path": {"speed": 5, "points": [{"position": [0, 0, 0]}, {"position": [0, 9, 90]}]}}}]})");
  ASSERT_EQ(view("--capture a.png --aim head --duration 2 --fps 1 --size 96x96 --background none"),
            0)
      << errors;
  for (const char* name : {"a-0000.png", "a-0001.png"}) {
    // The crown is in view, and the neck runs out at the bottom.
    const QImage image(path(name));
    EXPECT_EQ(image.pixelColor(48, 0).alpha(), 0) << name;
    for (const QPoint pixel : {QPoint(48, 24), {30, 48}, {66, 48}, {48, 95}}) {
      EXPECT_EQ(image.pixelColor(pixel).alpha(), 255) << name;
    }
  }
  EXPECT_EQ(view("--capture b.png --aim leftLowerArn"), 1);
  EXPECT_THAT(errors, HasSubstr("did you mean \"leftLowerArm\"?"));
}

TEST_F(Capture, AFilmThatFailsLeavesTheOldOne) {
  const fs::path film = folder.write("a.mp4", "old");
  environment.insert("PATH", path(""));
  EXPECT_EQ(view("--capture a.mp4 --force"), 1);
  EXPECT_THAT(errors, HasSubstr("needs ffmpeg"));

  fs::permissions(folder.write("ffmpeg", "#!/bin/sh\necho no encoder >&2\nexit 1\n"),
                  fs::perms::owner_all);
  EXPECT_EQ(view("--capture a.mp4 --force --size 320x240"), 1);
  EXPECT_THAT(errors, HasSubstr("ffmpeg failed: no encoder"));
  EXPECT_EQ(testing::read_file(film), "old");
}

TEST_F(Capture, ReplacesOnlyAnEarlierCaptureUnlessForced) {
  QImage painting(4, 4, QImage::Format_RGB32);
  painting.fill(Qt::red);
  for (const char* name : {"a.png", "a.gif", "a.mp4"}) {
    const bool is_film = name != std::string("a.png");
    if (is_film && QStandardPaths::findExecutable("ffmpeg").isEmpty()) {
      GTEST_SKIP() << "no ffmpeg";
    }
    const QString shot =
        QString("--size 32x32 --capture ") + name + (is_film ? " --duration 0.1" : "");
    ASSERT_TRUE(painting.save(path(name), "PNG"));
    EXPECT_EQ(view(shot), 1) << name;
    EXPECT_THAT(errors, HasSubstr("not an earlier capture"));
    EXPECT_EQ(QImage(path(name), "PNG"), painting);
    EXPECT_EQ(view(shot + " --force"), 0) << errors;
    EXPECT_EQ(view(shot), 0) << errors;
  }
}

TEST_F(Capture, NeverWritesOverAnInput) {
  fs::create_symlink("plush.glb", folder.path() / "a.png");
  const Result<LoadedScene> scene = load_input(folder.path() / "plush.scene.json");
  EXPECT_THAT(to_string(capture(*scene, {.output = folder.path() / "a.png"})),
              HasSubstr("is an input"));
  EXPECT_THAT(to_string(capture(*scene, {.output = folder.path() / "plush.rig.json"})),
              HasSubstr("must end in"));
}

TEST_F(Capture, SaysInOneLineThatThereIsNoDisplayOrOpenGl) {
  environment.insert("QT_XCB_GL_INTEGRATION", "none");
  EXPECT_EQ(view(""), 1);
  EXPECT_THAT(errors, HasSubstr("OpenGL 3.3"));
  EXPECT_EQ(std::ranges::count(errors, '\n'), 1);

  for (const char* display : {"", "not a display"}) {
    environment.insert("DISPLAY", display);
    EXPECT_EQ(view("--capture a.png"), 1);
    EXPECT_THAT(errors, HasSubstr("no display"));
    EXPECT_EQ(std::ranges::count(errors, '\n'), 1);
  }
}

TEST_F(Capture, ExitsWith2OnBadUsage) {
  for (const char* options : {"--at 1", "--capture a.png --at nan", "--capture a.png --size 9",
                              "--capture a.png --show hats", "--scale 0", "--background grean",
                              "--background #00ff0080", "--aim head"}) {
    EXPECT_EQ(view(options), 2) << options;
  }
}

TEST_F(Capture, SaysThatTheEditorWasNotBuilt) {
  fs::copy(FLOUNCE_PROGRAM, folder.path() / "flounce");
  program = path("flounce");
  EXPECT_EQ(view(""), 1);
  EXPECT_THAT(errors, HasSubstr("flounce-editor was not built"));
}

}  // namespace
}  // namespace flounce::editor
