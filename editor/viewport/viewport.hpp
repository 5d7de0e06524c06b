#pragma once

#include <QOpenGLWidget>
#include <cstdint>

#include "renderer/renderer.hpp"
#include "viewport/gestures.hpp"

namespace flounce::editor {

/// What the left button does.
enum class Tool : std::uint8_t { select, move, turn, size, poke, add_tissue };

/// Shows the workspace's stage, and turns the pointer into selections, edits and pushes.
class Viewport : public QOpenGLWidget {
  Q_OBJECT

 public:
  explicit Viewport(Workspace& workspace);
  ~Viewport() override;

  [[nodiscard]] ViewOptions& options() { return options_; }
  [[nodiscard]] Camera& camera() { return camera_; }
  [[nodiscard]] const DrawList& draw_list();

  void set_tool(Tool tool);
  void set_edits_frame_b(bool on) { edits_frame_b_ = on; }

  /// Fits the selection in the view, or with none the whole scene.
  void frame_selection();

  /// The gizmo that the tool shows for the selection, or with none for the character.
  [[nodiscard]] std::optional<Gizmo> gizmo() const;

 Q_SIGNALS:
  void tissue_added();
  void failed(const QString& cause);

 protected:
  void initializeGL() override;
  void paintGL() override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  [[nodiscard]] std::optional<GizmoMode> gizmo_mode() const;
  [[nodiscard]] std::optional<GizmoTarget> gizmo_target() const;
  [[nodiscard]] std::unique_ptr<Gesture> press(const glm::dvec2& pixel);
  void click(const glm::dvec2& pixel, bool extend);
  void add_tissue_at(const glm::dvec2& pixel);
  void release_renderer();

  Workspace& workspace_;
  std::optional<Renderer> renderer_;
  StageDrawing drawing_;
  ViewOptions options_;
  Camera camera_;
  Tool tool_ = Tool::select;
  bool edits_frame_b_ = false;

  std::unique_ptr<Gesture> gesture_;
  std::optional<int> held_handle_;
  std::optional<glm::dvec2> pressed_at_;  ///< Until the pointer has moved too far for a click.
  glm::dvec2 pointer_{-1.0};
};

}  // namespace flounce::editor
