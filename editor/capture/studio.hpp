#pragma once

#include <QImage>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <memory>

#include "renderer/renderer.hpp"
#include "renderer/stage_drawing.hpp"

namespace flounce::editor {

/// Draws stages into images, with no window.
class Studio {
 public:
  /// An error if OpenGL cannot draw pictures of that size.
  [[nodiscard]] static Result<std::unique_ptr<Studio>> open(const glm::dvec2& size);

  Studio() = default;
  Studio(const Studio&) = delete;
  Studio& operator=(const Studio&) = delete;
  ~Studio();

  /// The camera must be of the studio's size. The image has straight alpha if it has no background.
  [[nodiscard]] QImage shoot(const DrawList& list, const Camera& camera);
  [[nodiscard]] QImage shoot(const Stage& stage, const ViewOptions& view, const Camera& camera) {
    return shoot(drawing_.draw(stage, view), camera);
  }

 private:
  QOffscreenSurface surface_;
  QOpenGLContext context_;
  std::unique_ptr<QOpenGLFramebufferObject> framebuffer_;
  Result<Renderer> renderer_;
  StageDrawing drawing_;
};

/// Two pictures of one size, each with its label.
[[nodiscard]] QImage side_by_side(const QImage& left, const QString& left_label,
                                  const QImage& right, const QString& right_label);

}  // namespace flounce::editor
