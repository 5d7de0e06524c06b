#include "capture/studio.hpp"

#include <QPainter>
#include <algorithm>

namespace flounce::editor {
namespace {

void draw_label(QPainter& painter, const QRect& panel, const QString& text) {
  const int height = std::max(std::min(panel.height() / 22, panel.width() / 14), 8);
  QFont font = painter.font();
  font.setPixelSize(height);
  font.setWeight(QFont::DemiBold);
  painter.setFont(font);
  QRectF badge(0.0, 0.0, painter.fontMetrics().horizontalAdvance(text) + 1.6 * height,
               1.8 * height);
  badge.moveCenter({QRectF(panel).center().x(), panel.top() + 1.5 * height});
  painter.setPen(Qt::NoPen);
  painter.setBrush(QColor(24, 27, 36, 150));
  painter.drawRoundedRect(badge, badge.height() / 2.0, badge.height() / 2.0);
  painter.setPen(Qt::white);
  painter.drawText(badge, Qt::AlignCenter, text);
}

}  // namespace

Result<std::unique_ptr<Studio>> Studio::open(const glm::dvec2& size) {
  Result<std::unique_ptr<Studio>> result{std::make_unique<Studio>()};
  Studio& studio = **result;
  QSurfaceFormat format;
  format.setRenderableType(QSurfaceFormat::OpenGL);
  format.setVersion(3, 3);
  format.setProfile(QSurfaceFormat::CoreProfile);
  studio.context_.setFormat(format);
  if (studio.context_.create()) {
    studio.surface_.setFormat(studio.context_.format());
    studio.surface_.create();
  }
  if (!studio.surface_.isValid() || !studio.context_.makeCurrent(&studio.surface_)) {
    result.diagnostics.error("", "OpenGL 3.3 is needed, and this display does not offer it");
    return result;
  }
  studio.renderer_ = Renderer::create();
  result.diagnostics = studio.renderer_.diagnostics;
  if (studio.renderer_) {
    const glm::ivec2 pixels(glm::round(size));
    studio.framebuffer_ = std::make_unique<QOpenGLFramebufferObject>(pixels.x, pixels.y);
    if (!studio.framebuffer_->isValid()) {
      result.diagnostics.error("", "OpenGL cannot draw a picture of " + std::to_string(pixels.x) +
                                       "x" + std::to_string(pixels.y) + " here");
    }
  }
  return result;
}

Studio::~Studio() {
  // The renderer and the framebuffer are freed next, and must be in their own context.
  if (surface_.isValid()) {
    context_.makeCurrent(&surface_);
  }
}

QImage Studio::shoot(const DrawList& list, const Camera& camera) {
  context_.makeCurrent(&surface_);
  renderer_->draw(list, camera, framebuffer_->handle());
  return framebuffer_->toImage().convertToFormat(
      list.background == no_background ? QImage::Format_ARGB32 : QImage::Format_RGB32);
}

QImage side_by_side(const QImage& left, const QString& left_label, const QImage& right,
                    const QString& right_label) {
  QImage both(2 * left.width(), left.height(), left.format());
  both.fill(Qt::transparent);
  QPainter painter(&both);
  painter.drawImage(0, 0, left);
  painter.drawImage(left.width(), 0, right);
  painter.fillRect(left.width() - 1, 0, 2, left.height(), QColor(24, 27, 36, 150));
  painter.setRenderHint(QPainter::Antialiasing);
  draw_label(painter, left.rect(), left_label);
  draw_label(painter, left.rect().translated(left.width(), 0), right_label);
  return both;
}

}  // namespace flounce::editor
