#include "panels/stage_panel.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>
#include <array>

#include "document/scene_commands.hpp"
#include "panels/card_page.hpp"
#include "panels/field_editors.hpp"
#include "panels/look.hpp"
#include "renderer/stage_drawing.hpp"
#include "session/session.hpp"

namespace flounce::editor {
namespace {

QBoxLayout* buttons_for(const QList<QAction*>& actions) {
  std::vector<QWidget*> buttons;
  for (QAction* action : actions) {
    QToolButton* button = wide_button({}, "view." + action->objectName().toStdString(), {}, [] {});
    button->setDefaultAction(action);
    buttons.push_back(button);
  }
  return side_by_side(buttons);
}

}  // namespace

StagePanel::StagePanel(Workspace& workspace, StageViews views)
    : workspace_(workspace),
      views_(std::move(views)),
      page_(new CardPage(workspace, "stage", [this] { refresh(); })) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 4, 0, 0);
  layout->addWidget(page_);
  connect(&workspace, &Workspace::opened, this, &StagePanel::rebuild);
  connect(&workspace, &Workspace::work_changed, this, &StagePanel::refresh);
  rebuild();
}

bool StagePanel::has_path() const { return workspace_.has({ItemKind::path}); }

void StagePanel::refresh() {
  if (has_path() != shows_path_ || !page_->refresh_forms()) {
    rebuild();
  }
}

void StagePanel::rebuild() {
  page_->rebuild(true, [this] {
    if (!workspace_.is_open()) {
      return;
    }
    shows_path_ = has_path();
    page_->add(path_card());
    if (shows_path_) {
      page_->add_form({{ItemKind::path}});
    }
    page_->add_form({{ItemKind::environment}});
    auto* colors = new Card;
    colors->add_row(plain_label("Colour particles by"), buttons_for(views_.particle_colorings));
    page_->add(colors);
  });
}

Card* StagePanel::path_card() {
  const auto add = [this] {
    const Stage& stage = workspace_.session().stage();
    workspace_.edit_scene("Add path", [&](Scene& scene) {
      add_loop(scene, stage.input(0).root.position, 2.0 * bounds_of(stage).radius);
    });
    views_.frame_all->trigger();
  };
  const auto erase = [this] {
    workspace_.edit_scene("Remove path",
                          [](Scene& scene) { remove(scene, std::array{Item{ItemKind::path}}); });
  };
  QLabel* title = bold_label("Path");
  auto* card = new Card;
  if (shows_path_) {
    card->add_row(title, buttons_for(views_.of_path),
                  {sign_button("×", "path.remove", "Remove the path", erase)});
  } else {
    card->add_row(
        title,
        side_by_side({wide_button("+ Loop", "path.add",
                                  "Send the character round a loop, in place of any keys", add)}));
  }
  return card;
}

}  // namespace flounce::editor
