// Backgrounds, and what a poke shows.
#include <gmock/gmock.h>

#include <QAction>
#include <QScreen>
#include <QTest>

#include "editor/window/driver.hpp"
#include "window/view_controls.hpp"

namespace flounce::editor {
namespace {

TEST_F(Window, TheBackgroundIsChosenFromTheMenuAndSavedWithAPicture) {
  open_sample("plush");
  Viewport& viewport = window->viewport();
  const auto corner = [&] {
    return viewport.grabFramebuffer().pixelColor(2, viewport.height() - 2);
  };
  const QColor floor = corner();
  choose("background_green");
  EXPECT_EQ(corner(), QColor(0, 255, 0));
  choose("background_blue");
  EXPECT_EQ(corner(), QColor(0, 0, 255));

  choose_background(viewport, glm::vec4(1.0F, 0.0F, 1.0F, 1.0F));
  EXPECT_EQ(corner(), QColor(255, 0, 255));
  EXPECT_TRUE(window->findChild<QAction*>("background_other")->isChecked());

  choose("background_none");
  const QString file = QString::fromStdString((folder.path() / "clear.png").string());
  answer(file);
  press("F12");
  const QImage saved(file);
  EXPECT_EQ(saved.pixelColor(2, saved.height() - 2).alpha(), 0);
  EXPECT_EQ(saved.pixelColor(saved.rect().center()).alpha(), 255);

  choose("background_floor");
  EXPECT_EQ(corner(), floor);
}

TEST_F(Window, WithNoBackgroundOnlyTheViewportLetsTheDesktopThrough) {
  open_sample("plush");
  choose("background_none");
  const Viewport& viewport = window->viewport();
  const QRect hole(viewport.mapTo(window.get(), QPoint()), viewport.size());
  QImage shown;
  ASSERT_TRUE(QTest::qWaitFor([&] {
    shown = window->screen()->grabWindow(window->winId()).toImage();
    return shown.pixelColor(hole.bottomLeft()).alpha() == 0 &&
           shown.pixelColor(hole.center()).alpha() == 255;
  }));
  for (int i = 0; i < shown.width() * shown.height(); ++i) {
    if (const QPoint pixel(i % shown.width(), i / shown.width()); !hole.contains(pixel)) {
      ASSERT_EQ(shown.pixelColor(pixel).alpha(), 255) << pixel.x() << ", " << pixel.y();
    }
  }
}

TEST_F(Window, TheDentShowsThroughThePokingBall) {
  open_sample("plush");
  Viewport& viewport = window->viewport();
  viewport.frame_all();
  const QPoint middle = viewport.rect().center();
  const QColor skin = viewport.grabFramebuffer().pixelColor(middle);
  choose("tool_poke");
  hold(viewport.camera().target, {0, 0});
  play(0.5);
  const DrawList& list = viewport.draw_list();
  ASSERT_FALSE(list.poking_ball.triangles.empty());
  EXPECT_LT(glm::distance(viewport.camera().project(list.poking_ball.triangles[0].corners[0]),
                          glm::dvec2(middle.x(), middle.y())),
            0.1 * viewport.height());
  const QColor poked = viewport.grabFramebuffer().pixelColor(middle);
  EXPECT_NEAR(poked.hsvHue(), skin.hsvHue(), 10);
  EXPECT_GT(poked.hsvSaturation(), 0.8 * skin.hsvSaturation());
  // A hollow is darker on the side of the light, where the round body itself is brighter.
  const QImage dent = viewport.grabFramebuffer();
  const auto radius = static_cast<int>(workspace().session().playback().poke_radius() /
                                       viewport.camera().pixel_size(viewport.camera().target));
  const QPoint to_light(-radius / 2, -radius / 2);
  EXPECT_LT(dent.pixelColor(middle + to_light).value(),
            dent.pixelColor(middle - to_light).value() - 20);
  release();
}

}  // namespace
}  // namespace flounce::editor
