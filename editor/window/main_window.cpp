#include "window/main_window.hpp"

#include <QBoxLayout>
#include <QDockWidget>
#include <QDropEvent>
#include <QInputDialog>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>

#include "capture/capture.hpp"
#include "flounce/autorig.hpp"
#include "panels/edit_actions.hpp"
#include "panels/shared_keys.hpp"
#include "panels/stage_panel.hpp"
#include "session/session.hpp"
#include "viewport/viewport.hpp"
#include "window/choices.hpp"
#include "window/dialogs.hpp"
#include "window/export_dialog.hpp"
#include "window/fit_action.hpp"
#include "window/known_files.hpp"
#include "window/start_screen.hpp"
#include "window/stress_action.hpp"
#include "window/tool_bar.hpp"
#include "window/tool_menu.hpp"
#include "window/tracker_switch.hpp"
#include "window/transport_bar.hpp"
#include "window/view_controls.hpp"
#include "window/vrm_export_action.hpp"

namespace flounce::editor {
namespace {

std::vector<std::filesystem::path> dropped_files(const QMimeData& data) {
  std::vector<std::filesystem::path> files;
  for (const QUrl& url : data.urls()) {
    if (url.isLocalFile()) {
      files.push_back(path_of(url.toLocalFile()));
    }
  }
  return files;
}

void show_step(QAction& action, const QString& verb, const std::string& label) {
  action.setEnabled(!label.empty());
  action.setText(verb + ' ' + menu_text(QString::fromStdString(label)));
}

}  // namespace

MainWindow::MainWindow()
    : files_(workspace_, this),
      clipping_(workspace_),
      viewport_(new Viewport(workspace_)),
      tracker_(new TrackerSwitch(workspace_)),
      pages_(new QStackedWidget) {
  auto* transport = new TransportBar(workspace_, clipping_, files_);
  setCentralWidget(pages_);
  pages_->addWidget(new StartScreen(files_));
  pages_->addWidget(new QWidget);
  auto* column = new QVBoxLayout(pages_->widget(1));
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(viewport_, 1);
  column->addWidget(transport);

  add_file_menu();
  QMenu& edit = *menuBar()->addMenu("&Edit");
  const StageViews views = add_view_controls(*menuBar()->addMenu("&View"), *viewport_);
  const QList<QAction*> tools = add_tools(*menuBar()->addMenu("&Tools"), *viewport_);
  QMenu& play = *menuBar()->addMenu("&Play");
  play.addActions(transport->actions());
  play.addSeparator();
  play.addActions(tracker_->actions());
  statusBar()->addPermanentWidget(tracker_);
  document_actions_ += transport->actions();
  QMenu& panels = *menuBar()->addMenu("&Window");
  docks_ = std::make_unique<Docks>(*this, panels, workspace_, views);
  document_actions_ += panels.actions();
  fill_edit_menu(edit);
  tool_bar_ = add_tool_bar(*this, tools);
  tool_bar_->hide();
  share_keys(*this);
  pages_->currentWidget()->setFocus();

  setAcceptDrops(true);
  resize(QSize(1440, 900).boundedTo(screen()->availableSize()));
  connect(&files_, &FileKeeper::said, this, &MainWindow::say);
  connect(viewport_, &Viewport::said, this, &MainWindow::say);
  connect(viewport_, &Viewport::drawing, &clipping_, &ClippingMonitor::draw);
  connect(&workspace_, &Workspace::opened, statusBar(), &QStatusBar::clearMessage);
  connect(&workspace_, &Workspace::opened, this, &MainWindow::leave_start_screen);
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
       menu.addAction("Save a &picture…", Qt::Key_F12, this, &MainWindow::save_picture)};
  menu.addSeparator();
  add_job(
      menu,
      {"export_vrm", "Export &VRM…", "Ctrl+Shift+E", "Write the rig into a VRM, as spring bones"},
      export_open_rig);
  add_job(menu, {"export", "&Export the motion…", "Ctrl+E", "Bake the motion into a glTF file"},
          export_animation);
  menu.addSeparator();
  menu.addAction("&Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);
}

void MainWindow::fill_edit_menu(QMenu& menu) {
  undo_ = menu.addAction("&Undo", QKeySequence("Ctrl+Z"), &workspace_, &Workspace::undo);
  redo_ = menu.addAction("&Redo", &workspace_, &Workspace::redo);
  redo_->setShortcuts({QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z")});
  undo_->setObjectName("undo");
  redo_->setObjectName("redo");
  menu.addSeparator();
  menu.addActions(docks_->edit_actions());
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
  add_job(menu,
          {"fit", "F&it…", "Ctrl+F", "Try the rig in many motions, and change it to clip less"},
          fit_open_rig);
  document_actions_ +=
      menu.addAction("Stress &test", QKeySequence("Ctrl+T"), this, &MainWindow::run_stress_test);
  document_actions_.back()->setStatusTip(
      "Shake, spin, drop and teleport the rig, and list the parts that fail under Problems");
}

void MainWindow::add_job(QMenu& menu, const Choice& choice, QString (*job)(QWidget*, Workspace&)) {
  QAction* action = menu.addAction(choice.text, QKeySequence(choice.key), this,
                                   [this, job] { say(job(this, workspace_)); });
  action->setObjectName(choice.name);
  action->setStatusTip(choice.tip);
  document_actions_ += action;
}

void MainWindow::say(const QString& news) {
  constexpr int shown_for = 12000;  // ms.
  statusBar()->showMessage(news, shown_for);
}

void MainWindow::leave_start_screen() {
  if (pages_->currentIndex() == 0) {
    pages_->setCurrentIndex(1);
    tool_bar_->show();
    docks_->arrange();
    layout()->activate();
    viewport_->setFocus();
    viewport_->frame_selection();  // Now that it has its size.
  }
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
    say(news);
    docks_->show_problems();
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

void MainWindow::closeEvent(QCloseEvent* event) { event->setAccepted(files_.offer_to_save()); }

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!dropped_files(*event->mimeData()).empty()) {
    event->acceptProposedAction();
  }
}

void MainWindow::dropEvent(QDropEvent* event) {
  // Later, so that a question does not hold up the program that the file came from.
  QTimer::singleShot(
      0, this, [this, files = dropped_files(*event->mimeData())] { files_.take_dropped(files); });
}

}  // namespace flounce::editor
