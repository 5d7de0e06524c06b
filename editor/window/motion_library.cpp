#include "window/motion_library.hpp"

#include <QAbstractItemView>
#include <QApplication>
#include <QFileInfo>
#include <QRegularExpression>
#include <QStandardItemModel>

#include "panels/look.hpp"
#include "session/session.hpp"
#include "window/dialogs.hpp"
#include "window/known_files.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {
namespace {

/// A lone clip is mostly called "Take 001" or the like, so there its file's name serves better.
QString title_of(const Clip& clip, std::size_t clips, const QString& file) {
  const QString stem = readable_name(QFileInfo(file).completeBaseName());
  return clips == 1 ? stem : stem + ": " + readable_name(qt_text(clip.name));
}

}  // namespace

QString readable_name(const QString& name) {
  static const QRegularExpression prefix(R"(^builtin:|^.*\|(?=.))");
  static const QRegularExpression hump(R"((?<=\p{Ll})\p{Lu}(?=\p{Ll}))");
  QString words = QString(name).remove(prefix).replace('_', ' ').simplified();
  for (qsizetype at = 0; (at = words.indexOf(hump, at)) >= 0;) {
    words.replace(at, 1, ' ' + QString(words[at].toLower()));
  }
  return words.isEmpty() ? "Unnamed" : words.left(1).toUpper() + words.mid(1);
}

bool play_motion(QWidget* window, Workspace& workspace, const ClipChoice& choice) {
  QApplication::setOverrideCursor(Qt::WaitCursor);
  const Diagnostics found = workspace.play(choice);
  QApplication::restoreOverrideCursor();
  if (found.has_errors()) {
    show_failure(window,
                 "Could not play " + text_of(std::filesystem::path(choice.source).filename()) + '.',
                 found);
  }
  return !found.has_errors();
}

MotionLibrary::MotionLibrary(Workspace& workspace) : workspace_(workspace) {
  setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
  setMinimumContentsLength(16);
  setMaxVisibleItems(30);
  connect(&workspace, &Workspace::opened, this, &MotionLibrary::refill);
  connect(&workspace, &Workspace::clip_changed, this, &MotionLibrary::refill);
  connect(this, &QComboBox::activated, this, [this](int row) {
    if (!play_motion(window(), workspace_, ClipChoice(choices_.at(row)))) {
      refill();
    }
  });
}

void MotionLibrary::refill() {
  const Session& session = workspace_.session();
  clear();
  choices_.clear();
  add("Rest pose", {});
  const std::vector<Clip>& own = session.avatar().model_file->clips;
  if (!own.empty()) {
    add_heading("In the model");
  }
  for (std::size_t index = 0; index < own.size(); ++index) {
    add(readable_name(qt_text(own[index].name)), {ClipOrigin::model, "", index});
  }
  if (session.is_humanoid()) {
    add_heading("Built in");
    for (const std::string& name : builtin_clip_names()) {
      add(readable_name(qt_text(name)), {ClipOrigin::builtin, name});
    }
  }
  add_recent_files();
  view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + 30, 600));
}

void MotionLibrary::add_recent_files() {
  const Session& session = workspace_.session();
  const QString playing = text_of(session.clip().source);
  if (session.clip().origin == ClipOrigin::file) {
    remember_motion(playing);
  }
  QStringList files = recent_motions();
  files.removeIf([&](const QString& file) { return file != playing && !QFileInfo::exists(file); });
  if (!files.empty()) {
    add_heading("Recent files");
  }
  for (const QString& file : std::as_const(files)) {
    ClipChoice choice = choice_of_file(path_of(file));
    if (file != playing) {
      add(readable_name(QFileInfo(file).completeBaseName()), choice);
      continue;
    }
    for (const std::shared_ptr<const Clip>& clip : session.source_clips()) {
      add(title_of(*clip, session.source_clips().size(), file), choice);
      ++choice.index;
    }
  }
}

void MotionLibrary::add_heading(const QString& title) {
  auto* heading = new QStandardItem(title);
  QFont bold = font();
  bold.setBold(true);
  heading->setFont(bold);
  heading->setFlags(Qt::NoItemFlags);
  qobject_cast<QStandardItemModel*>(model())->appendRow(heading);
}

void MotionLibrary::add(const QString& title, const ClipChoice& choice) {
  const int row = count();
  choices_[row] = choice;
  addItem(title);
  if (choice.origin == ClipOrigin::file) {
    setItemData(row, plain_tip(text_of(choice.source)), Qt::ToolTipRole);
  }
  if (choice == workspace_.session().clip()) {
    setCurrentIndex(row);
  }
}

}  // namespace flounce::editor
