#include "window/main_window.hpp"

#include <QBoxLayout>
#include <QDockWidget>
#include <QDropEvent>
#include <QInputDialog>
#include <QMenuBar>
#include <QMimeData>
#include <QStatusBar>

#include "capture/capture.hpp"
#include "flounce/autorig.hpp"
#include "panels/edit_actions.hpp"
#include "panels/inspector_panel.hpp"
#include "panels/outliner_panel.hpp"
#include "panels/problems_panel.hpp"
#include "panels/stage_panel.hpp"
#include "session/session.hpp"
#include "viewport/viewport.hpp"
#include "window/dialogs.hpp"
#include "window/export_dialog.hpp"
#include "window/known_files.hpp"
#include "window/motion_panel.hpp"
#include "window/stress_action.hpp"
#include "window/tool_bar.hpp"
#include "window/tool_menu.hpp"
#include "window/transport_bar.hpp"
#include "window/view_controls.hpp"

namespace flounce::editor {
namespace {

QString dropped_file(const QMimeData& data) {
  return data.urls().size() == 1 ? data.urls().front().toLocalFile() : QString();
}

void show_step(QAction& action, const QString& verb, const std::string& label) {
  action.setEnabled(!label.empty());
  action.setText(verb + ' ' + menu_text(QString::fromStdString(label)));
}

}  // namespace

MainWindow::MainWindow() : files_(workspace_, this), viewport_(new Viewport(workspace_)) {
  auto* transport = new TransportBar(workspace_);
  setCentralWidget(new QWidget);
  auto* column = new QVBoxLayout(centralWidget());
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(viewport_, 1);
  column->addWidget(transport);

  add_file_menu();
  add_edit_menu();
  const StageViews views = add_view_controls(*menuBar()->addMenu("&View"), *viewport_);
  const QList<QAction*> tools = add_tools(*menuBar()->addMenu("&Tools"), *viewport_);
  menuBar()->addMenu("&Play")->addActions(transport->actions());
  document_actions_ += transport->actions();
  add_tool_bar(*this, tools);
  add_panels(views);

  setAcceptDrops(true);
  resize(1440, 900);
  statusBar()->showMessage("Open a scene, a rig or a model, drop one here, or try File > Samples");
  connect(&files_, &FileKeeper::said, this,
          [this](const QString& news) { statusBar()->showMessage(news, 8000); });
  connect(&workspace_, &Workspace::opened, statusBar(), &QStatusBar::clearMessage);
  connect(&workspace_, &Workspace::work_changed, this, &MainWindow::show_state);
  show_state();
}

// Children would outlive the workspace that they point to, so they go first.
MainWindow::~MainWindow() {
  workspace_.disconnect();
  delete centralWidget();
  qDeleteAll(findChildren<QDockWidget*>());
}

void MainWindow::add_file_menu() {
  QMenu& menu = *menuBar()->addMenu("&File");
  menu.addAction("&Open…", QKeySequence::Open, &files_, &FileKeeper::open_by_dialog);
  QMenu* recent = menu.addMenu("Open &recent");
  recent->setObjectName("recent");
  connect(recent, &QMenu::aboutToShow, this, [this, recent] { fill_recent(*recent, files_); });
  QMenu* samples = menu.addMenu("Sa&mples");
  samples->setObjectName("samples");
  fill_samples(*samples, files_);
  menu.addSeparator();
  document_actions_ +=
      {menu.addAction("&Save", QKeySequence::Save, &files_, &FileKeeper::save),
       menu.addAction("Save the rig &as…", QKeySequence("Ctrl+Shift+S"), this,
                      [this] { files_.save_as(FileKind::rig); }),
       menu.addAction("Save the s&cene as…", QKeySequence("Ctrl+Alt+S"), this,
                      [this] { files_.save_as(FileKind::scene); }),
       menu.addAction("Save a &picture…", Qt::Key_F12, this, &MainWindow::save_picture),
       menu.addAction("&Export…", QKeySequence("Ctrl+E"), this, &MainWindow::export_motion)};
  menu.addSeparator();
  menu.addAction("&Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);
}

void MainWindow::add_edit_menu() {
  QMenu& menu = *menuBar()->addMenu("&Edit");
  const auto travel = [this](void (Document::*step)()) {
    return [this, step] {
      (workspace_.document().*step)();
      workspace_.refresh();
    };
  };
  undo_ = menu.addAction("&Undo", QKeySequence("Ctrl+Z"), this, travel(&Document::undo));
  redo_ = menu.addAction("&Redo", this, travel(&Document::redo));
  redo_->setShortcuts({QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z")});
  menu.addSeparator();
  menu.addActions((new EditActions(workspace_, centralWidget()))->all());
  menu.addSeparator();
  document_actions_ += menu.addAction("Model u&nits…", this, &MainWindow::ask_model_units);
  document_actions_.back()->setObjectName("model_units");
  QAction* auto_rig =
      menu.addAction("&Auto-rig", QKeySequence("Ctrl+R"), this, &MainWindow::run_autorig);
  auto_rig->setObjectName("autorig");
  auto_rig->setStatusTip("Fit colliders to the body, and find hair, tails, ears and skirts");
  document_actions_ += auto_rig;
  document_actions_ +=
      menu.addAction("Stress &test", QKeySequence("Ctrl+T"), this, &MainWindow::run_stress_test);
  document_actions_.back()->setStatusTip(
      "Shake, spin, drop and teleport the rig, and list the parts that fail under Problems");
}

void MainWindow::add_panels(const StageViews& views) {
  QMenu& menu = *menuBar()->addMenu("&Window");
  const auto add = [&](const QString& title, Qt::DockWidgetArea area, QWidget* panel) {
    auto* dock = new QDockWidget(title);
    dock->setWidget(panel);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    addDockWidget(area, dock);
    menu.addAction(dock->toggleViewAction());
    return dock;
  };
  setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  QDockWidget* outliner = add("Outliner", Qt::LeftDockWidgetArea, new OutlinerPanel(workspace_));
  QDockWidget* inspector =
      add("Inspector", Qt::RightDockWidgetArea, new InspectorPanel(workspace_));
  QDockWidget* stage = add("Stage", Qt::RightDockWidgetArea, new StagePanel(workspace_, views));
  stage->setObjectName("stage_dock");
  setTabPosition(Qt::RightDockWidgetArea, QTabWidget::North);
  tabifyDockWidget(inspector, stage);
  inspector->raise();
  // Whoever picks a part wants to see it. A path's points are picked while its speed is in view.
  connect(&workspace_, &Workspace::selection_changed, inspector, [this, inspector] {
    const std::vector<Item>& selection = workspace_.selection();
    if (!selection.empty() && selection.back().kind != ItemKind::path_point) {
      inspector->raise();
    }
  });
  problems_ = add("Problems", Qt::BottomDockWidgetArea, new ProblemsPanel(workspace_));
  QDockWidget* motion =
      add("Motion and cost", Qt::BottomDockWidgetArea, new MotionPanel(workspace_));
  resizeDocks({outliner, inspector}, {250, 380}, Qt::Horizontal);
  resizeDocks({problems_, motion}, {420, 640}, Qt::Horizontal);
  resizeDocks({motion}, {150}, Qt::Vertical);
}

void MainWindow::show_state() {
  const bool open = workspace_.is_open();
  for (QAction* action : std::as_const(document_actions_)) {
    action->setEnabled(open);
  }
  show_step(*undo_, "&Undo", open ? workspace_.document().undo_label() : "");
  show_step(*redo_, "&Redo", open ? workspace_.document().redo_label() : "");
  if (!open) {
    setWindowTitle("Flounce");
    return;
  }
  const Document& document = workspace_.document();
  QString name = text_of(document.file().filename());
  if (document.file().empty()) {
    const std::string& physics = workspace_.session().avatar().model_file->embedded_physics;
    name = "New rig for " + text_of(document.model_file().filename()) +
           (physics.empty() ? "" : ", from its " + QString::fromStdString(physics));
  }
  if (const std::filesystem::path& scene = document.file(FileKind::scene); !scene.empty()) {
    name += " in " + text_of(scene.filename());
  }
  setWindowTitle(QString(name).replace("[*]", "[*][*]") + "[*] — Flounce");
  setWindowModified(document.modified());
  problems_->setWindowTitle(workspace_.problems().has_errors()
                                ? "Problems (the last good version is running)"
                                : "Problems");
}

void MainWindow::ask_model_units() {
  bool accepted = false;
  const double metres = QInputDialog::getDouble(
      this, "Model units", "Metres in one of the model's units (0.01 for centimetres):",
      workspace_.session().avatar().model_file->metres_per_unit, 1e-5, 1e4, 5, &accepted);
  if (accepted) {
    workspace_.edit("Set model units",
                    [&](Rig& rig) { rig.model_scale = static_cast<float>(metres); });
  }
}

void MainWindow::run_autorig() {
  AutoRig made = autorig(*workspace_.session().avatar().own().model_file, workspace_.rig());
  const bool changed = made.rig != workspace_.rig();
  workspace_.edit("Auto-rig", [&](Rig& rig) { rig = std::move(made.rig); });
  QStringList findings;
  for (const std::string& finding : made.findings) {
    findings += QString::fromStdString(finding);
  }
  show_news(this, changed ? "The auto-rig is running. Undo takes it back." : "Nothing was added.",
            findings.join('\n'));
}

void MainWindow::run_stress_test() {
  if (const QString news = stress_open_rig(this, workspace_); !news.isEmpty()) {
    statusBar()->showMessage(news, 8000);
    problems_->show();
    problems_->raise();
  }
}

void MainWindow::save_picture() {
  const std::filesystem::path& model = workspace_.document().model_file();
  const std::filesystem::path file = ask_to_write(
      this, "Save a picture", model.parent_path() / (model.stem().string() + "-view.png"), "png");
  if (file.empty()) {
    return;
  }
  const Diagnostics found = editor::save_picture(workspace_.session().stage(), viewport_->options(),
                                                 viewport_->camera(), file);
  if (found.has_errors()) {
    show_failure(this, "Could not save the picture.", found);
  }
}

void MainWindow::export_motion() {
  if (const QString news = export_animation(this, workspace_); !news.isEmpty()) {
    statusBar()->showMessage(news, 8000);
  }
}

void MainWindow::closeEvent(QCloseEvent* event) { event->setAccepted(files_.settle()); }

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!dropped_file(*event->mimeData()).isEmpty()) {
    event->acceptProposedAction();
  }
}

void MainWindow::dropEvent(QDropEvent* event) {
  // Later, so that a question does not hold up the program that the file came from.
  QTimer::singleShot(
      0, this, [this, file = dropped_file(*event->mimeData())] { files_.open(path_of(file)); });
}

}  // namespace flounce::editor
