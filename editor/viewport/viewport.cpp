#include "viewport/viewport.hpp"

#include <QOpenGLContext>
#include <algorithm>

#include "document/lookup.hpp"
#include "renderer/path_marks.hpp"
#include "session/motion_log.hpp"
#include "session/session.hpp"
#include "viewport/brush.hpp"
#include "viewport/brush_bar.hpp"
#include "viewport/mesh_tools.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {
namespace {

/// A constraint brings its two bodies along.
void add_parts(const Workspace& workspace, Item item, std::vector<Part>& parts) {
  const Blueprint& blueprint = workspace.character().blueprint();
  std::ranges::copy(parts_of(workspace.rig(), blueprint, item), std::back_inserter(parts));
  if (item.kind == ItemKind::constraint) {
    const Constraint& constraint = workspace.rig().constraints[item.index];
    for (const std::string& name : {constraint.a, constraint.b}) {
      if (const std::optional<Index> body = blueprint.find(PartKind::body, name)) {
        parts.push_back({PartKind::body, *body});
      }
    }
  }
}

}  // namespace

Viewport::Viewport(Workspace& workspace)
    : workspace_(workspace),
      mesh_tools_(std::make_unique<MeshTools>(workspace)),
      brush_(std::make_unique<Brush>(workspace)),
      brush_bar_(new BrushBar(*brush_, this)) {
  setObjectName("viewport");
  setMinimumSize(320, 240);
  setMouseTracking(true);
  setFocusPolicy(Qt::ClickFocus);
  connect(&workspace, &Workspace::frame_advanced, this, [this] {
    follow();
    update();
  });
  connect(&workspace, &Workspace::opened, this, &Viewport::start_afresh);
  connect(&workspace, &Workspace::work_changed, this, [this] {
    mesh_tools_->forget();
    brush_->forget();
  });
}

void Viewport::start_afresh() {
  brush_->forget();  // Else a stroke under way would end on the new rig.
  gesture_.reset();
  held_handle_.reset();
  last_root_ = workspace_.session().stage().input(0).root.position;
  // A model that has only been given bones is looked at from where it was.
  const decltype(framed_) subject(&workspace_.session(), workspace_.rig().model_scale);
  if (std::exchange(framed_, subject) != subject) {
    camera_ = {.yaw = Camera{}.yaw + front_of(workspace_.session().stage().scene()),
               .size = camera_.size};
    frame_selection();
    brush_->fit_to_model();
  }
  brush_bar_->present();
  set_tool(tool_);
}

Viewport::~Viewport() {
  delete brush_bar_;  // It points into the brush.
  if (context() != nullptr) {
    context()->disconnect(this);
    release_renderer();
  }
}

void Viewport::release_renderer() {
  makeCurrent();
  renderer_.reset();
  doneCurrent();
}

void Viewport::initializeGL() {
  connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Viewport::release_renderer);
  Result<Renderer> made = Renderer::create();
  if (made) {
    renderer_ = std::move(made.value);
  } else {
    Q_EMIT failed(QString::fromStdString(to_string(made.diagnostics)));
  }
}

void Viewport::resizeEvent(QResizeEvent* event) {
  constexpr int margin = 10;  // Pixels.
  camera_.size = {width(), height()};
  brush_bar_->move(margin, height() - brush_bar_->sizeHint().height() - margin);
  QOpenGLWidget::resizeEvent(event);
}

ViewOptions Viewport::shown() const {
  ViewOptions options = options_;
  options.cloth = options.cloth || tool_ == Tool::pin;
  options.paths = options.paths || tool_ == Tool::path;
  if (tool_ == Tool::paint) {
    options.selected_parts.clear();  // Its marks would lie over the paint.
  }
  return options;
}

void Viewport::set_follows(bool on) {
  follows_ = on;
  if (on) {
    frame_all();
  }
}

void Viewport::follow() {
  const glm::dvec3 root = workspace_.session().stage().input(0).root.position;
  // A handle that moves the character would run away with a camera that kept up.
  if (follows_ && held_handle_) {
    return;
  }
  if (follows_) {
    camera_.target += root - last_root_;
  }
  last_root_ = root;
}

const DrawList& Viewport::draw_list() {
  options_.selected_parts.clear();
  options_.selected_bones.clear();
  options_.hovered_parts.clear();
  options_.selected_points.clear();
  for (const Item item : workspace_.selection()) {
    add_parts(workspace_, item, options_.selected_parts);
    if (item.kind == ItemKind::bone) {
      options_.selected_bones.push_back(item.index);
    } else if (item.kind == ItemKind::path_point) {
      options_.selected_points.push_back(item.index);
    }
  }
  if (const std::optional<Item> hovered = workspace_.hovered()) {
    add_parts(workspace_, *hovered, options_.hovered_parts);
  }
  DrawList& list = drawing_.draw(workspace_.session().stage(), shown());
  draw_tool(list.on_top);
  Q_EMIT drawing(list);
  list.gizmos = {};
  if (const std::optional<Gizmo> handles = gizmo()) {
    handles->draw(gesture_ ? held_handle_ : handles->handle_at(pointer_), list.gizmos);
  }
  return list;
}

void Viewport::paintGL() {
  const DrawList nothing;
  if (renderer_) {
    renderer_->draw(workspace_.is_open() ? draw_list() : nothing, camera_,
                    defaultFramebufferObject(), devicePixelRatioF());
  }
}

void Viewport::frame_all() {
  if (!workspace_.is_open()) {
    return;
  }
  const Stage& stage = workspace_.session().stage();
  const Ball figures = bounds_of(stage);
  const Ball paths = ball_around(path_points(stage));
  if (follows_ || paths.radius == 0.0) {
    camera_.frame(figures);
  } else {
    camera_.frame(
        {paths.center,
         std::max(paths.radius, glm::distance(paths.center, figures.center)) + figures.radius});
  }
}

void Viewport::frame_selection() {
  std::vector<glm::dvec3> points;
  for (const Item item : workspace_.selection()) {
    std::ranges::copy(points_of(workspace_.session().stage(), workspace_.rig(), item),
                      std::back_inserter(points));
  }
  if (points.empty()) {
    frame_all();
    return;
  }
  const Ball ball = ball_around(points);
  camera_.frame({ball.center, ball.radius + 0.2 * bounds_of(workspace_.session().stage()).radius});
}

std::optional<GizmoMode> Viewport::gizmo_mode() const {
  switch (tool_) {
    case Tool::move:
    case Tool::path:
      return GizmoMode::move;
    case Tool::turn:
      return GizmoMode::turn;
    case Tool::size:
      return GizmoMode::size;
    default:
      return std::nullopt;
  }
}

std::optional<GizmoTarget> Viewport::gizmo_target() const {
  const std::optional<GizmoMode> mode = gizmo_mode();
  if (!mode || !workspace_.is_open()) {
    return std::nullopt;
  }
  const Stage& stage = workspace_.session().stage();
  const Item item = workspace_.selection().empty() ? Item{} : workspace_.selection().back();
  if (tool_ == Tool::path && item.kind != ItemKind::path_point) {
    return std::nullopt;
  }
  if (item.kind != ItemKind::settings && item.kind != ItemKind::bone) {
    return find_gizmo_target(stage, workspace_.document().work(), item, *mode, edits_frame_b_);
  }
  // A character on a path is moved by its points.
  return mode == GizmoMode::size || stage.route(0) != nullptr
             ? std::nullopt
             : std::optional(GizmoTarget{stage.input(0).root});
}

std::optional<Gizmo> Viewport::gizmo() const {
  const std::optional<GizmoMode> mode = gizmo_mode();
  const std::optional<GizmoTarget> target = gizmo_target();
  return mode && target ? std::optional(Gizmo(*mode, target->place, camera_)) : std::nullopt;
}

}  // namespace flounce::editor
