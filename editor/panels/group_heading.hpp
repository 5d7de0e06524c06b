#pragma once

#include <QAbstractButton>

namespace flounce::editor {

/// The title of a group of fields, which is clicked to fold or unfold it.
class GroupHeading : public QAbstractButton {
 public:
  GroupHeading(const QString& title, bool open);

  /// The fields that are not at their defaults, which it names while it is folded.
  void set_changed(const QStringList& titles);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  bool open_;
};

}  // namespace flounce::editor
