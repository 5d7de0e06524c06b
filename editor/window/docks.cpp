#include "window/docks.hpp"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>

#include "panels/inspector_panel.hpp"
#include "panels/outliner_panel.hpp"
#include "panels/problems_panel.hpp"
#include "panels/stage_panel.hpp"
#include "window/motion_panel.hpp"

namespace flounce::editor {
namespace {

QString title_for(const Diagnostics& problems) {
  if (problems.empty()) {
    return "Problems";
  }
  return QString("Problems (%1)%2")
      .arg(problems.size())
      .arg(problems.has_errors() ? ": the last good version is running" : "");
}

}  // namespace

Docks::Docks(QMainWindow& window, QMenu& menu, Workspace& workspace, const StageViews& views)
    : window_(window) {
  const auto add = [&](const QString& title, Qt::DockWidgetArea area, QWidget* panel) {
    auto* dock = new QDockWidget(title);
    dock->setWidget(panel);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    window.addDockWidget(area, dock);
    dock->hide();
    menu.addAction(dock->toggleViewAction());
    return dock;
  };
  window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  window.setTabPosition(Qt::RightDockWidgetArea, QTabWidget::North);
  outliner_ = add("Outliner", Qt::LeftDockWidgetArea, new OutlinerPanel(workspace));
  inspector_ = add("Inspector", Qt::RightDockWidgetArea, new InspectorPanel(workspace));
  stage_ = add("Stage", Qt::RightDockWidgetArea, new StagePanel(workspace, views));
  stage_->setObjectName("stage_dock");
  for (QDockWidget* dock : {inspector_, stage_}) {
    dock->setTitleBarWidget(new QWidget);  // Its tab has its title.
  }
  problems_ = add("Problems", Qt::BottomDockWidgetArea, new ProblemsPanel(workspace));
  motion_ = add("Motion and cost", Qt::BottomDockWidgetArea, new MotionPanel(workspace));

  // Whoever picks a part wants to see it. A path's points are picked while its speed is in view.
  QObject::connect(&workspace, &Workspace::selection_changed, inspector_,
                   [&workspace, inspector = inspector_] {
                     const std::vector<Item>& selection = workspace.selection();
                     if (!selection.empty() && selection.back().kind != ItemKind::path_point) {
                       inspector->raise();
                     }
                   });
  QObject::connect(&workspace, &Workspace::work_changed, problems_, [&workspace, dock = problems_] {
    dock->setWindowTitle(title_for(workspace.problems()));
  });
}

void Docks::arrange() {
  for (QDockWidget* dock : {outliner_, inspector_, stage_, problems_, motion_}) {
    dock->show();
  }
  window_.tabifyDockWidget(inspector_, stage_);
  inspector_->raise();
  window_.resizeDocks({outliner_, inspector_}, {250, 380}, Qt::Horizontal);
  window_.resizeDocks({problems_, motion_}, {550, 500}, Qt::Horizontal);
  window_.resizeDocks({problems_, motion_}, QList<int>(2, window_.height() / 6), Qt::Vertical);
}

void Docks::show_problems() {
  problems_->show();
  problems_->raise();
}

QList<QAction*> Docks::edit_actions() const { return inspector_->widget()->actions(); }

}  // namespace flounce::editor
