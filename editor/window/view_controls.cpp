#include "window/view_controls.hpp"

#include <array>

#include "viewport/viewport.hpp"
#include "window/choices.hpp"

namespace flounce::editor {
namespace {

void add_overlays(QMenu& menu, Viewport& viewport) {
  ViewOptions& options = viewport.options();
  QMenu& colliders = *menu.addMenu("Colliders");
  const QList<QAction*> styles = add_choices<ColliderStyle>(
      colliders, {{"hidden", "Hidden"}, {"wireframe", "Wireframe"}, {"solid", "Solid and on top"}},
      [&options](ColliderStyle style) { options.colliders = style; });
  colliders.addSeparator();
  colliders.addAction("Next style", QKeySequence("Shift+P"), &viewport, [styles, &options] {
    styles[(static_cast<int>(options.colliders) + 1) % styles.size()]->trigger();
  });
  colliders.setObjectName("colliders");

  QMenu& joints = *menu.addMenu("Soft joints");
  add_choices<JointColoring>(joints,
                             {{"joints_hidden", "Hidden"},
                              {"by_depth", "Depth"},
                              {"by_distortion", "Distortion"},
                              {"by_spring", "Spring"},
                              {"by_damper", "Damper"},
                              {"by_mass", "Mass"},
                              {"by_limit", "Distance limit"},
                              {"by_pressure", "Pressure multiplier"},
                              {"by_radius", "Collider radius"},
                              {"by_collider_depth", "Collider depth"},
                              {"by_friction", "Collider friction"}},
                             [&options](JointColoring coloring) { options.joints = coloring; });
  joints.setObjectName("soft_joints");

  const std::array<std::pair<Choice, bool*>, 6> switches{
      {{{"skeleton", "Skeleton", "Shift+S"}, &options.skeleton},
       {{"constraints", "Constraints", "Shift+C"}, &options.constraints},
       {{"strands", "Strands", "Shift+H"}, &options.strands},
       {{"cloth", "Cloth", "Shift+N", "Show the particles and pins of cloth"}, &options.cloth},
       {{"contacts", "Contacts", "Shift+T"}, &options.contacts},
       {{"ghost", "Ghost", "G", "Show the animation alone, see-through"}, &options.ghost}}};
  for (const auto& [choice, shown] : switches) {
    add_switch(menu, choice, *shown);
  }
}

StageViews add_stage_views(QMenu& menu, Viewport& viewport) {
  ViewOptions& options = viewport.options();
  QAction* follow =
      add_choice(menu, {"follow", "Follow", "Shift+F", "The camera rides with the character"});
  QObject::connect(follow, &QAction::toggled, &viewport, &Viewport::set_follows);
  return {
      {add_switch(menu, {"paths", "Path", "Shift+L"}, options.paths),
       add_switch(menu, {"path_axes", "Axes", "Shift+A", "Show the frames along the path"},
                  options.path_axes),
       follow},
      add_choices<ParticleColoring>(
          *menu.addMenu("Colour particles by"),
          {{"by_kind", "Kind"}, {"by_speed", "Speed"}, {"by_force", "Force"}, {"by_age", "Age"}},
          [&options](ParticleColoring coloring) { options.particles = coloring; })};
}

}  // namespace

StageViews add_view_controls(QMenu& view, Viewport& viewport) {
  add_overlays(view, viewport);
  view.addSeparator();
  StageViews views = add_stage_views(view, viewport);
  view.addSeparator();
  view.addAction("Frame the selection", Qt::Key_F, &viewport, &Viewport::frame_selection);
  views.frame_all = view.addAction("Frame everything", QKeySequence("Shift+Home"), &viewport,
                                   &Viewport::frame_all);
  return views;
}

}  // namespace flounce::editor
