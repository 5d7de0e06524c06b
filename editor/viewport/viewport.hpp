#pragma once

#include <QOpenGLWidget>
#include <cstdint>

#include "renderer/renderer.hpp"
#include "viewport/gestures.hpp"

namespace flounce::editor {

class Brush;
class BrushBar;
class MeshTools;

/// What the left button does. Those from `poke` on act at a spot, and show a cross.
enum class Tool : std::uint8_t {
  select,
  move,
  turn,
  size,
  poke,
  add_tissue,
  pin,
  path,
  garment,
  paint,
  add_bones
};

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
  /// Multiplies the brush's radius.
  void resize_brush(float factor);
  void set_edits_frame_b(bool on) { edits_frame_b_ = on; }
  /// Has the camera ride with the character.
  void set_follows(bool on);

  /// Fits the characters in the view, and unless it follows one their paths.
  void frame_all();
  /// Fits the selection, or with none all.
  void frame_selection();

  /// The gizmo that the tool shows for the selection, or with none for the character.
  [[nodiscard]] std::optional<Gizmo> gizmo() const;

 Q_SIGNALS:
  /// Others may add their marks to it.
  void drawing(DrawList& list);
  void tissue_added();
  /// What a tool has done, or why it has not.
  void said(const QString& news);
  void failed(const QString& cause);

 protected:
  void initializeGL() override;
  void paintGL() override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  [[nodiscard]] std::optional<GizmoMode> gizmo_mode() const;
  [[nodiscard]] std::optional<GizmoTarget> gizmo_target() const;
  [[nodiscard]] std::unique_ptr<Gesture> press(const glm::dvec2& pixel, bool extend);
  void click(const glm::dvec2& pixel, bool extend);
  /// The options, with what the tool needs to see.
  [[nodiscard]] ViewOptions shown() const;
  void draw_tool(Marks& marks);
  void start_afresh();
  void follow();
  void release_renderer();

  Workspace& workspace_;
  std::optional<Renderer> renderer_;
  StageDrawing drawing_;
  ViewOptions options_{.paths = true};
  Camera camera_;
  Tool tool_ = Tool::select;
  bool edits_frame_b_ = false;
  bool follows_ = false;
  glm::dvec3 last_root_{0.0};

  /// What the view was last framed for: a session, and its rig's `model_scale`.
  std::pair<const void*, std::optional<float>> framed_;
  std::unique_ptr<MeshTools> mesh_tools_;
  std::unique_ptr<Brush> brush_;
  BrushBar* brush_bar_;

  std::unique_ptr<Gesture> gesture_;
  std::optional<int> held_handle_;
  std::optional<glm::dvec2> pressed_at_;  ///< Until the pointer has moved too far for a click.
  glm::dvec2 pointer_{-1.0};              ///< Negative while it is outside.
};

}  // namespace flounce::editor
