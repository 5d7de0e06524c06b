#include "panels/icons.hpp"

#include <QAction>
#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>

#include "panels/icon_shapes.hpp"
#include "panels/look.hpp"

namespace flounce::editor {
namespace {

class IconEngine : public QIconEngine {
 public:
  IconEngine(std::span<const IconShape> shapes, const QColor& ink) : shapes_(shapes), ink_(ink) {}

  [[nodiscard]] QIconEngine* clone() const override { return new IconEngine(shapes_, ink_); }

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
    const double side = std::min(rect.width(), rect.height());
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->translate(QRectF(rect).center() - QPointF(side, side) / 2.0);
    painter->scale(side / icon_grid, side / icon_grid);
    for (const IconShape& shape : shapes_) {
      const QColor color = color_of(shape, mode, state);
      painter->setPen(QPen(color, icon_stroke, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
      painter->setBrush(shape.solid ? QBrush(color) : QBrush());
      painter->drawPath(shape.path);
    }
    painter->restore();
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap picture(size);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    paint(&painter, picture.rect(), mode, state);
    painter.end();
    return picture;
  }

 private:
  [[nodiscard]] QColor color_of(const IconShape& shape, QIcon::Mode mode,
                                QIcon::State state) const {
    const QPalette theme = QGuiApplication::palette();
    if (mode == QIcon::Disabled) {
      return theme.color(QPalette::Disabled, QPalette::ButtonText);
    }
    if (mode == QIcon::Selected || state == QIcon::On) {
      return theme.color(QPalette::HighlightedText);
    }
    return ink_.isValid() ? ink_
                          : theme.color(shape.accent ? QPalette::Link : QPalette::ButtonText);
  }

  std::span<const IconShape> shapes_;
  QColor ink_;
};

const char* icon_name(ItemKind kind, bool kinematic) {
  switch (kind) {
    case ItemKind::bone:
      return "skeleton";
    case ItemKind::body:
      return kinematic ? "kinematic_body" : "body";
    case ItemKind::constraint:
      return "constraints";
    case ItemKind::body_chain:
      return "chain";
    case ItemKind::strand:
      return "strands";
    case ItemKind::tissue:
      return "tissue";
    case ItemKind::cloth:
      return "cloth";
    case ItemKind::path:
    case ItemKind::path_point:
      return "tool_path";
    case ItemKind::environment:
    case ItemKind::settings:
      break;
  }
  return "settings";
}

}  // namespace

QIcon icon(std::string_view name, const QColor& ink) {
  const std::span<const IconShape> shapes = icon_shapes(name);
  return shapes.empty() ? QIcon() : QIcon(new IconEngine(shapes, ink));
}

QIcon icon_of(ItemKind kind, bool kinematic) {
  const bool of_rig = kind != ItemKind::bone && kind != ItemKind::settings;
  return icon(icon_name(kind, kinematic), QGuiApplication::palette().color(
                                              of_rig ? QPalette::Link : QPalette::PlaceholderText));
}

void add_icon_and_tip(QAction& action) {
  action.setIcon(icon(action.objectName().toStdString()));
  action.setIconVisibleInMenu(false);  // It would take the place of the tick.
  const auto show = [&action] {
    const QString key = action.shortcut().toString(QKeySequence::NativeText);
    action.setToolTip(plain_tip(action.iconText() + (key.isEmpty() ? "" : " (" + key + ')') +
                                (action.statusTip().isEmpty() ? "" : '\n' + action.statusTip())));
  };
  show();
  QObject::connect(&action, &QAction::changed, &action, show);
}

}  // namespace flounce::editor
