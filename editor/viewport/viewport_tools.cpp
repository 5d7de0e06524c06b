// What the viewport's tools do with the pointer.
#include <QMouseEvent>

#include "session/session.hpp"
#include "viewport/brush.hpp"
#include "viewport/brush_bar.hpp"
#include "viewport/clicks.hpp"
#include "viewport/mesh_tools.hpp"
#include "viewport/viewport.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {
namespace {

glm::dvec2 pixel_of(const QSinglePointEvent& event) {
  return {event.position().x(), event.position().y()};
}

bool extends(const QInputEvent& event) {
  return event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
}

}  // namespace

void Viewport::set_tool(Tool tool) {
  tool_ = tool;
  setCursor(tool >= Tool::poke ? Qt::CrossCursor : Qt::ArrowCursor);
  brush_bar_->setVisible(tool == Tool::paint && workspace_.is_open());
}

void Viewport::resize_brush(float factor) { brush_bar_->resize_brush(factor); }

void Viewport::draw_tool(Marks& marks) {
  const std::optional<Ray> ray =
      pointer_.x >= 0.0 ? std::optional(camera_.ray(pointer_)) : std::nullopt;
  const bool is_turning_view = gesture_ && !pressed_at_;
  if (tool_ == Tool::paint) {
    brush_->draw(camera_, ray, marks);
  } else if (tool_ == Tool::garment && ray && !is_turning_view) {
    mesh_tools_->light_garment(*ray, marks);
  } else if (tool_ == Tool::add_bones && ray && !is_turning_view) {
    mesh_tools_->light_lock(*ray, marks);
  }
}

std::unique_ptr<Gesture> Viewport::press(const glm::dvec2& pixel, bool extend) {
  if (tool_ == Tool::path && pick_path_point(workspace_.session().stage(), camera_, pixel)) {
    pressed_at_.reset();
    select_at(workspace_, shown(), camera_, pixel, extend);  // Its handle is now under the pointer.
  }
  const std::optional<Gizmo> handles = gizmo();
  const std::optional<GizmoTarget> target = gizmo_target();
  held_handle_ = handles ? handles->handle_at(pixel) : std::nullopt;
  if (handles && target && held_handle_) {
    pressed_at_.reset();
    return drag_handle(workspace_, *handles, *target, *held_handle_, pixel);
  }
  if (tool_ == Tool::poke) {
    pressed_at_.reset();
    return poke_skin(workspace_, camera_, pixel);
  }
  if (tool_ == Tool::paint) {
    std::unique_ptr<Gesture> stroke = brush_->press(camera_, pixel);
    pressed_at_ = stroke ? std::nullopt : pressed_at_;
    return stroke;
  }
  // A joint's mark is picked by a click, but a drag there means the body under it.
  const ViewOptions solid{.colliders = options_.colliders, .joints = options_.joints};
  const std::optional<Pick> picked = pick(workspace_.session().stage(), solid, camera_, pixel);
  return picked && tool_ == Tool::select ? drag_part(workspace_, camera_, *picked) : nullptr;
}

void Viewport::mousePressEvent(QMouseEvent* event) {
  if (gesture_ || !workspace_.is_open()) {
    return;
  }
  pointer_ = pixel_of(*event);
  if (event->button() == Qt::LeftButton && !event->modifiers().testFlag(Qt::AltModifier)) {
    pressed_at_ = pointer_;
    gesture_ = press(pointer_, extends(*event));
  }
  if (!gesture_) {
    const bool pans =
        event->button() == Qt::MiddleButton || event->modifiers().testFlag(Qt::ShiftModifier);
    gesture_ = pans ? pan_view(camera_, pointer_) : orbit_view(camera_, pointer_);
  }
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
  constexpr double click_slack = 3.0;  // Pixels.
  pointer_ = pixel_of(*event);
  if (pressed_at_ && glm::distance(*pressed_at_, pointer_) > click_slack) {
    pressed_at_.reset();
  }
  if (gesture_ && !pressed_at_) {
    gesture_->move_to(pointer_);
  }
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
  gesture_.reset();
  held_handle_.reset();
  if (const std::optional<glm::dvec2> pixel = std::exchange(pressed_at_, std::nullopt)) {
    click(*pixel, extends(*event));
  }
}

void Viewport::wheelEvent(QWheelEvent* event) {
  constexpr double notch = 120.0;  // Qt's eighths of a degree.
  constexpr double zoom_a_notch = 0.88;
  camera_.zoom(std::pow(zoom_a_notch, event->angleDelta().y() / notch));
}

void Viewport::leaveEvent(QEvent* /*event*/) { pointer_ = glm::dvec2(-1.0); }

void Viewport::click(const glm::dvec2& pixel, bool extend) {
  if (tool_ == Tool::add_tissue) {
    if (add_tissue_at(workspace_, camera_, pixel)) {
      Q_EMIT tissue_added();
    }
  } else if (tool_ == Tool::garment) {
    Q_EMIT said(QString::fromStdString(mesh_tools_->make_cloth(camera_.ray(pixel))));
  } else if (tool_ == Tool::add_bones) {
    Q_EMIT said(QString::fromStdString(mesh_tools_->add_bones(camera_.ray(pixel))).simplified());
  } else if (tool_ == Tool::paint) {
    Q_EMIT said("Only cloth takes paint. Press C and click a garment to make it cloth.");
  } else if (tool_ == Tool::path) {
    add_path_point_at(workspace_, camera_, pixel);
  } else if (tool_ != Tool::pin || !toggle_pin_at(workspace_, camera_, pixel)) {
    select_at(workspace_, shown(), camera_, pixel, extend);
  }
}

}  // namespace flounce::editor
