#include "window/view_controls.hpp"

#include <QColorDialog>
#include <array>

#include "capture/background.hpp"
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

/// The menu's first entries. The last is for any other colour.
const std::array<Background, 4> usual_backgrounds{std::nullopt, glm::vec4(0.0F, 1.0F, 0.0F, 1.0F),
                                                  glm::vec4(0.0F, 0.0F, 1.0F, 1.0F), no_background};

/// The present one if the user cancels.
Background ask_background(Viewport& viewport) {
  const Background present = viewport.options().background;
  const glm::vec4 first = present.value_or(glm::vec4(1.0F));
  const QColor color =
      QColorDialog::getColor(QColor::fromRgbF(first.r, first.g, first.b), &viewport, "Background");
  return color.isValid() ? background_of(color) : present;
}

void add_backgrounds(QMenu& view, Viewport& viewport) {
  QMenu& menu = *view.addMenu("Background");
  menu.setObjectName("backgrounds");
  add_choices<std::size_t>(
      menu,
      {{"background_floor", "Floor"},
       {"background_green", "Green screen"},
       {"background_blue", "Blue screen"},
       {"background_none", "None", "", "See-through on the desktop, and in saved pictures"},
       {"background_other", "Other colour…"}},
      [&viewport](std::size_t entry) {
        choose_background(viewport, entry < usual_backgrounds.size() ? usual_backgrounds[entry]
                                                                     : ask_background(viewport));
      });
  // A window gets its alpha channel only as it is made. All but the viewport is still filled.
  QWidget& window = *view.parentWidget()->window();
  window.setAttribute(Qt::WA_TranslucentBackground);
  window.setAttribute(Qt::WA_NoSystemBackground, false);
}

}  // namespace

void choose_background(Viewport& viewport, const Background& background) {
  viewport.options().background = background;
  viewport.update();
  const auto entry = std::ranges::find(usual_backgrounds, background) - usual_backgrounds.begin();
  viewport.window()->findChild<QMenu*>("backgrounds")->actions()[entry]->setChecked(true);
}

StageViews add_view_controls(QMenu& view, Viewport& viewport) {
  add_backgrounds(view, viewport);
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
