#include "capture/background.hpp"

#include <QRegularExpression>

namespace flounce::editor {

glm::vec4 background_of(const QColor& color) {
  return color.alpha() == 0 ? no_background
                            : glm::vec4(color.redF(), color.greenF(), color.blueF(), 1.0F);
}

Background read_background(const std::string& text) {
  const QString word = QString::fromStdString(text).toLower();
  // Qt would take longer numbers too, but with the alpha first, where CSS has it last.
  const QRegularExpressionMatch hex = QRegularExpression("^#?((?:[0-9a-f]{3}){1,2})$").match(word);
  if (hex.hasMatch()) {
    return background_of(QColor('#' + hex.captured(1)));
  }
  if (word == "none") {
    return no_background;
  }
  return QColor::colorNames().contains(word) ? Background(background_of(QColor(word)))
                                             : std::nullopt;
}

}  // namespace flounce::editor
