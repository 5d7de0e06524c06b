#pragma once

#include <gtest/gtest.h>

#include <QTimer>
#include <deque>

#include "session/session.hpp"
#include "support/files.hpp"
#include "viewport/viewport.hpp"
#include "window/main_window.hpp"

namespace flounce::editor {

/// The real window, worked only by keys and the pointer.
class Window : public ::testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// Opens a new window in place of the last, without closing that one properly.
  void launch();

  /// Copies a file of the samples to the scratch folder.
  std::filesystem::path copy_sample(const std::string& relative);
  void open_sample(const std::string& name);

  /// Queues the text of the button to press in the next question, or what to give any other dialog.
  void answer(const QString& reply) { replies_.push_back(reply); }

  void drop(const std::vector<std::filesystem::path>& files);
  void press(const char* keys);
  void choose(const char* action);
  /// Clicks a button of a panel.
  void push(const char* button);
  /// Brings the stage panel to the front.
  void show_stage();
  void select(const QString& name, Qt::KeyboardModifiers modifiers = {});
  void type(const char* field, const QString& text);
  void click(const glm::dvec3& point, Qt::KeyboardModifiers modifiers = {});
  /// Presses at a point and moves by so many pixels; `release` lets go.
  void hold(const glm::dvec3& point, const QPoint& pixels);
  void release();
  void hover(const glm::dvec3& point);
  /// Presses at one point, moves to the other and lets go, with no time passing.
  void drag(const glm::dvec3& from, const glm::dvec3& to);
  /// Looks level at a point from this far off, and from so many degrees round from +Z.
  void look_at(const glm::dvec3& point, double distance, double yaw);
  void play(double seconds);

  template <typename Widget>
  Widget& find(const char* name) {
    for (Widget* widget : window->findChildren<Widget*>(name)) {
      if (widget->isVisible()) {
        return *widget;
      }
    }
    throw std::runtime_error(std::string("nothing shows as ") + name);
  }

  Workspace& workspace() { return window->workspace(); }
  const Rig& rig() { return workspace().rig(); }
  Stage& stage() { return workspace().session().stage(); }
  glm::dvec3 body_position(const char* name);
  glm::dvec3 grip(int handle);

  testing::ScratchFolder folder;
  std::unique_ptr<MainWindow> window;
  QStringList questions;  ///< The text of each that was asked.

 private:
  void reply_to_dialog();
  [[nodiscard]] QPoint pixel_of(const glm::dvec3& point) const;

  std::deque<QString> replies_;
  QTimer replier_;
  QPoint pointer_;
};

}  // namespace flounce::editor
