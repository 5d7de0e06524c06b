#include "window/view_controls.hpp"

#include <QActionGroup>
#include <QMainWindow>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>
#include <array>

#include "viewport/viewport.hpp"

namespace flounce::editor {
namespace {

struct Choice {
  const char* name;
  const char* text;
  const char* key = "";
  const char* tip = "";
};

QAction* add_choice(QMenu& menu, const Choice& choice) {
  QAction* action = menu.addAction(choice.text);
  action->setObjectName(choice.name);
  action->setShortcut(QKeySequence(choice.key));
  action->setStatusTip(choice.tip);
  action->setToolTip(
      QString(*choice.key != '\0' ? "%1 (%2)" : "%1%2").arg(choice.text, choice.key));
  action->setCheckable(true);
  return action;
}

/// One action for each value of an enumeration, in its order.
template <typename Value, typename Set>
QList<QAction*> add_choices(QMenu& menu, std::initializer_list<Choice> choices, const Set& set) {
  auto* group = new QActionGroup(&menu);
  for (const Choice& choice : choices) {
    const auto value = static_cast<Value>(group->actions().size());
    QObject::connect(group->addAction(add_choice(menu, choice)), &QAction::triggered, &menu,
                     [=] { set(value); });
  }
  group->actions().front()->setChecked(true);
  return group->actions();
}

void add_menu_button(QToolBar& bar, QMenu& menu) {
  auto* button = new QToolButton;
  button->setText(menu.title() + "  ");
  button->setMenu(&menu);
  button->setPopupMode(QToolButton::InstantPopup);
  bar.addWidget(button);
}

QAction* add_switch(QMenu& menu, const Choice& choice, bool& flag) {
  QAction* action = add_choice(menu, choice);
  action->setChecked(flag);
  QObject::connect(action, &QAction::toggled, &menu, [&flag](bool on) { flag = on; });
  return action;
}

void add_tools(QMenu& menu, QToolBar& bar, Viewport& viewport) {
  const QList<QAction*> tools = add_choices<Tool>(
      menu,
      {{"tool_select", "Select", "Q", "Click to select; drag anything that moves by itself"},
       {"tool_move", "Move", "W",
        "Move the selected body, frame, region, grid or point, or else the character"},
       {"tool_turn", "Turn", "E", "Turn the selected body, frame or grid, or else the character"},
       {"tool_size", "Size", "R", "Size the selected shape, region, grid, strand or chain"},
       {"tool_poke", "Poke", "K", "Press a ball into the skin"},
       {"tool_add_tissue", "Add tissue", "T", "Click the skin to make it soft there"},
       {"tool_pin", "Pin", "N", "Click a vertex of a cloth to pin it or free it"},
       {"tool_path", "Path", "L", "Click to add a point to the path; drag one to move it"}},
      [&viewport](Tool tool) { viewport.set_tool(tool); });
  QObject::connect(&viewport, &Viewport::tissue_added, tools.front(), &QAction::trigger);
  bar.addActions(tools);
  menu.addSeparator();
  QObject::connect(add_choice(menu, {"frame_b", "Gizmos edit frame B", "B"}), &QAction::toggled,
                   &viewport, &Viewport::set_edits_frame_b);
}

void add_overlays(QMenu& menu, QToolBar& bar, Viewport& viewport) {
  ViewOptions& options = viewport.options();
  QMenu& colliders = *menu.addMenu("Colliders");
  const QList<QAction*> styles = add_choices<ColliderStyle>(
      colliders, {{"hidden", "Hidden"}, {"wireframe", "Wireframe"}, {"solid", "Solid and on top"}},
      [&options](ColliderStyle style) { options.colliders = style; });
  colliders.addSeparator();
  colliders.addAction("Next style", QKeySequence("Shift+P"), &viewport, [styles, &options] {
    styles[(static_cast<int>(options.colliders) + 1) % styles.size()]->trigger();
  });
  add_menu_button(bar, colliders);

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
  add_menu_button(bar, joints);

  const std::array<std::pair<Choice, bool*>, 6> switches{
      {{{"skeleton", "Skeleton", "Shift+S"}, &options.skeleton},
       {{"constraints", "Constraints", "Shift+C"}, &options.constraints},
       {{"strands", "Strands", "Shift+H"}, &options.strands},
       {{"cloth", "Cloth", "Shift+N", "Show the particles and pins of cloth"}, &options.cloth},
       {{"contacts", "Contacts", "Shift+T"}, &options.contacts},
       {{"ghost", "Ghost", "G", "Show the animation alone, see-through"}, &options.ghost}}};
  for (const auto& [choice, shown] : switches) {
    bar.addAction(add_switch(menu, choice, *shown));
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

StageViews add_view_controls(QMainWindow& window, Viewport& viewport, QAction* auto_rig) {
  QToolBar& bar = *window.addToolBar("Tools");
  bar.setMovable(false);
  bar.toggleViewAction()->setVisible(false);
  QMenu& view = *window.menuBar()->addMenu("&View");
  bar.addAction(auto_rig);
  bar.addSeparator();
  add_tools(*window.menuBar()->addMenu("&Tools"), bar, viewport);
  bar.addSeparator();
  add_overlays(view, bar, viewport);
  view.addSeparator();
  StageViews views = add_stage_views(view, viewport);
  view.addSeparator();
  view.addAction("Frame the selection", Qt::Key_F, &viewport, &Viewport::frame_selection);
  views.frame_all = view.addAction("Frame everything", QKeySequence("Shift+Home"), &viewport,
                                   &Viewport::frame_all);
  return views;
}

}  // namespace flounce::editor
