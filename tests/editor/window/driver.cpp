#include "editor/window/driver.hpp"

#include <QAbstractButton>
#include <QApplication>
#include <QDialog>
#include <QDockWidget>
#include <QInputDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTest>
#include <QTreeWidget>

#include "window/run_window.hpp"

namespace flounce::editor {
namespace {

/// Its title, and any notes.
QString words_of(const QDialog& dialog) {
  QString words = dialog.windowTitle();
  for (const QPlainTextEdit* notes : dialog.findChildren<QPlainTextEdit*>("notes")) {
    words += '\n' + notes->toPlainText();
  }
  return words;
}

}  // namespace

void Window::SetUp() {
  // Recent files and unsaved work go to the scratch folder, never to the user's own.
  const QString home = QString::fromStdString(folder.path().string());
  qputenv("XDG_DATA_HOME", home.toUtf8());
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, home);
  replier_.callOnTimeout([this] { reply_to_dialog(); });
  replier_.start(10);
  launch();
}

void Window::TearDown() { EXPECT_TRUE(replies_.empty()) << "a question was never asked"; }

void Window::launch() {
  window = std::make_unique<MainWindow>();
  window->show();
  ASSERT_TRUE(QTest::qWaitForWindowExposed(window.get()));
}

void Window::reply_to_dialog() {
  auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
  if (dialog == nullptr || dialog->inherits("QProgressDialog")) {
    return;
  }
  auto* box = qobject_cast<QMessageBox*>(dialog);
  questions.push_back(box != nullptr ? box->text() : words_of(*dialog));
  if (replies_.empty()) {
    ADD_FAILURE() << "unexpected: " << questions.back().toStdString();
    dialog->reject();
    return;
  }
  const QString reply = replies_.front();
  replies_.pop_front();
  if (auto* choice = qobject_cast<QInputDialog*>(dialog);
      choice != nullptr && !choice->comboBoxItems().empty()) {
    choice->setTextValue(reply);
    choice->accept();
    return;
  }
  for (QAbstractButton* button : dialog->findChildren<QAbstractButton*>()) {
    if (button->text().remove('&') == reply) {
      QTest::mouseClick(button, Qt::LeftButton);
      return;
    }
  }
  if (auto* line = dialog->findChild<QLineEdit*>()) {
    // Later, so that this timer can answer a question that the key brings up.
    QTimer::singleShot(0, line, [line, reply] {
      line->setText(reply);
      QTest::keyClick(line, Qt::Key_Return);
    });
    return;
  }
  ADD_FAILURE() << "no button " << reply.toStdString();
  dialog->reject();
}

std::filesystem::path Window::copy_sample(const std::string& relative) {
  const std::filesystem::path source = testing::source_file("samples/" + relative);
  return folder.write(source.filename().string(), testing::read_file(source));
}

void Window::open_sample(const std::string& name) {
  copy_sample(name + '/' + (name == "pendulum" ? "hat" : name) + ".glb");
  ASSERT_TRUE(window->files().open(copy_sample(name + '/' + name + ".rig.json")));
  play(0.1);
}

void Window::drop(const std::vector<std::filesystem::path>& files) {
  QList<QUrl> urls;
  for (const std::filesystem::path& file : files) {
    urls += QUrl::fromLocalFile(QString::fromStdString(file.string()));
  }
  QMimeData data;
  data.setUrls(urls);
  QDragEnterEvent enter({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
  QDropEvent dropped({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(window.get(), &enter);
  QApplication::sendEvent(window.get(), &dropped);
  QApplication::processEvents();
}

void Window::press(const char* keys) {
  window->activateWindow();
  ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
  window->viewport().setFocus();
  QTest::keySequence(window.get(), QKeySequence(keys));
  QApplication::processEvents();
}

void Window::choose(const char* action) {
  auto* found = window->findChild<QAction*>(action);
  ASSERT_TRUE(found != nullptr && found->isEnabled()) << action;
  found->trigger();
  QApplication::processEvents();
}

void Window::push(const char* button) {
  QTest::mouseClick(&find<QAbstractButton>(button), Qt::LeftButton);
  QApplication::processEvents();
}

void Window::show_stage() {
  window->findChild<QDockWidget*>("stage_dock")->raise();
  QApplication::processEvents();
}

void Window::select(const QString& name, Qt::KeyboardModifiers modifiers) {
  auto& tree = find<QTreeWidget>("outliner");
  const QList<QTreeWidgetItem*> rows = tree.findItems(name, Qt::MatchExactly | Qt::MatchRecursive);
  ASSERT_EQ(rows.size(), 1) << name.toStdString();
  tree.scrollToItem(rows.front());
  QTest::mouseClick(tree.viewport(), Qt::LeftButton, modifiers,
                    tree.visualItemRect(rows.front()).center());
  QApplication::processEvents();
}

void Window::type(const char* field, const QString& text) {
  auto& editor = find<QWidget>(field);
  editor.setFocus();
  QTest::keyClick(&editor, Qt::Key_A, Qt::ControlModifier);
  QTest::keyClicks(&editor, text);
  QTest::keyClick(&editor, Qt::Key_Return);
  QApplication::processEvents();
}

QPoint Window::pixel_of(const glm::dvec3& point) const {
  const glm::dvec2 pixel = window->viewport().camera().project(point);
  return QPointF(pixel.x, pixel.y).toPoint();
}

void Window::click(const glm::dvec3& point, Qt::KeyboardModifiers modifiers) {
  QTest::mouseClick(&window->viewport(), Qt::LeftButton, modifiers, pixel_of(point));
  QApplication::processEvents();
}

void Window::hold(const glm::dvec3& point, const QPoint& pixels) {
  const QPoint start = pixel_of(point);
  QTest::mousePress(&window->viewport(), Qt::LeftButton, {}, start);
  for (int third = 1; third <= 3; ++third) {
    pointer_ = start + pixels * third / 3;
    QTest::mouseMove(&window->viewport(), pointer_);
    play(1.0 / 60.0);
  }
}

void Window::release() { QTest::mouseRelease(&window->viewport(), Qt::LeftButton, {}, pointer_); }

void Window::hover(const glm::dvec3& point) {
  // QTest would move the real pointer, whose event comes when it will.
  const QPointF pixel = pixel_of(point);
  QMouseEvent move(QEvent::MouseMove, pixel, window->viewport().mapToGlobal(pixel), Qt::NoButton,
                   {}, {});
  QApplication::sendEvent(&window->viewport(), &move);
}

void Window::drag(const glm::dvec3& from, const glm::dvec3& to) {
  QTest::mousePress(&window->viewport(), Qt::LeftButton, {}, pixel_of(from));
  pointer_ = pixel_of(to);
  QTest::mouseMove(&window->viewport(), pointer_);
  release();
}

void Window::look_at(const glm::dvec3& point, double distance, double yaw) {
  Camera& camera = window->viewport().camera();
  camera = {point, yaw, 0.0, distance, camera.size};
}

void Window::play(double seconds) {
  for (long frames = std::lround(seconds * 60.0); frames > 0; --frames) {
    workspace().advance(1.0 / 60.0);
  }
  QApplication::processEvents();
}

glm::dvec3 Window::grip(int handle) {
  const std::optional<Gizmo> gizmo = window->viewport().gizmo();
  EXPECT_TRUE(gizmo);
  return gizmo ? gizmo->grip(handle) : glm::dvec3(0.0);
}

glm::dvec3 Window::body_position(const char* name) {
  const Character& character = workspace().character();
  const std::optional<Index> body = character.blueprint().find(PartKind::body, name);
  EXPECT_TRUE(body) << name;
  return character.body_state(body.value_or(0)).transform.position;
}

}  // namespace flounce::editor

int main(int argc, char** argv) {
  ::testing::InitGoogleTest(&argc, argv);
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QApplication application(argc, argv);
  flounce::editor::apply_theme();
  return RUN_ALL_TESTS();
}
