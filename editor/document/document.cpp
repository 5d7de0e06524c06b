#include "document/document.hpp"

#include <algorithm>
#include <utility>

#include "document/paths.hpp"

namespace flounce::editor {
namespace {

namespace fs = std::filesystem;

/// Each step holds a whole rig and scene, so the oldest are forgotten.
constexpr std::size_t most_steps = 1000;

bool same_hulls(const Rig& first, const Rig& second) {
  return std::ranges::equal(first.bodies, second.bodies, [](const Body& a, const Body& b) {
    return a.shape.type != ShapeType::mesh || a.shape.points == b.shape.points;
  });
}

}  // namespace

Document::Document(RigFile rig, fs::path file, fs::path model_file, SceneFile scene,
                   fs::path scene_file)
    : work_{std::move(rig.rig), std::move(scene.scene)},
      homes_{{{std::move(file), rig.had_comments}, {std::move(scene_file), scene.had_comments}}},
      opened_model_(std::move(model_file)),
      first_named_model_(model_named_by(work_.rig)) {
  if (work_.scene.characters.empty()) {
    work_.scene.characters.push_back({.model = path_from({}, opened_model_)});
  }
  saved_ = work_;
}

const Document::Home& Document::home(FileKind kind) const {
  return homes_[static_cast<std::size_t>(kind)];
}

fs::path Document::model_named_by(const Rig& rig) const {
  return rig.model.empty() ? fs::path() : settled(resolve_path(file(), rig.model));
}

fs::path Document::model_of(const Rig& rig) const {
  const fs::path named = model_named_by(rig);
  const bool is_opened =
      named.empty() || named == first_named_model_ || named == settled(opened_model_);
  return is_opened ? opened_model_ : named;
}

Result<Work> Document::with_model(Rig rig, const std::string& extension, std::string_view bytes) {
  const Result<fs::path> copy = copies_->write(model_file(), extension, bytes);
  if (!copy) {
    return {std::nullopt, copy.diagnostics};
  }
  Work work{std::move(rig), scene()};
  work.rig.model = path_from(file(), *copy);
  // A new scene is given its paths when it is saved.
  const fs::path& scene_file = file(FileKind::scene);
  const SceneCharacter& wearer = scene().characters.front();
  for (SceneCharacter& character : work.scene.characters) {
    if (!scene_file.empty() && !wearer.model.empty() && character.model == wearer.model &&
        character.rig == wearer.rig) {
      character.model = path_from(scene_file, *copy);
      character.rig = file().empty() ? "" : path_from(scene_file, file());
    }
  }
  return {std::move(work)};
}

const fs::path& Document::file(FileKind kind) const { return home(kind).file; }
bool Document::would_drop_comments(FileKind kind) const { return home(kind).has_comments; }

const std::vector<fs::path>& Document::former_files(FileKind kind) const {
  return home(kind).former_files;
}

bool Document::modified(FileKind kind) const {
  return kind == FileKind::rig ? rig() != saved_.rig : scene() != saved_.scene;
}

void Document::edit(const std::string& label, Work work) {
  if (work == work_) {
    return;
  }
  if (!step_open_) {
    past_.push_back({label, std::move(work_)});
  }
  if (past_.size() > most_steps) {
    past_.pop_front();
  }
  work_ = std::move(work);
  future_.clear();
  step_open_ = in_gesture_;
}

void Document::set_clip(const std::string& clip) {
  work_.scene.characters.front().clip = clip;
  if (file(FileKind::scene).empty()) {
    saved_.scene.characters.front().clip = clip;
    for (Work* work : history()) {
      work->scene.characters.front().clip = clip;
    }
  }
}

std::vector<Work*> Document::history() {
  std::vector<Work*> works;
  for (std::deque<Step>* steps : {&past_, &future_}) {
    for (Step& step : *steps) {
      works.push_back(&step.work);
    }
  }
  return works;
}

void Document::begin_gesture() {
  close_step();
  in_gesture_ = true;
}

void Document::end_gesture() {
  close_step();
  in_gesture_ = false;
}

// A drag that comes back to where it began is no step.
void Document::close_step() {
  if (std::exchange(step_open_, false) && past_.back().work == work_) {
    past_.pop_back();
  }
}

std::string Document::undo_label() const { return past_.empty() ? "" : past_.back().label; }
std::string Document::redo_label() const { return future_.empty() ? "" : future_.back().label; }
void Document::undo() { take_step(past_, future_); }
void Document::redo() { take_step(future_, past_); }

void Document::take_step(std::deque<Step>& from, std::deque<Step>& to) {
  close_step();
  if (from.empty()) {
    return;
  }
  std::swap(work_, from.back().work);
  to.push_back(std::move(from.back()));
  from.pop_back();
}

void Document::move_to(const fs::path& target, FileKind kind, Work& work) const {
  const fs::path& scene_file = file(FileKind::scene);
  std::vector<SceneCharacter>& characters = work.scene.characters;
  const fs::path model = model_of(work.rig);
  if (kind == FileKind::scene) {
    rebase_paths(work.scene, scene_file, target);
    if (scene_file.empty() && model != opened_model_) {
      characters.front().model = path_from(target, model);
    }
    if (scene_file.empty() && !file().empty()) {
      characters.front().rig = path_from(target, file());
    }
    return;
  }
  rebase_paths(work.rig, file(), target);
  if (work.rig.model.empty() && !model.empty()) {
    work.rig.model = path_from(target, model);
  }
  // The scene follows its rig to a new file, unless it finds that one by itself.
  const SceneCharacter wearer = characters.front();
  if (scene_file.empty() || target == file() ||
      (wearer.rig.empty() && settled(target) == settled(usual_rig_file(model)))) {
    return;
  }
  for (SceneCharacter& character : characters) {
    if (character.model == wearer.model && character.rig == wearer.rig) {
      character.rig = path_from(scene_file, target);
    }
  }
}

Diagnostics Document::save(const fs::path& file, FileKind kind) {
  const bool is_rig = kind == FileKind::rig;
  for (const auto& [taken, holder] :
       {std::pair(opened_model_, "model"),
        {model_file(), "model"},
        {home(is_rig ? FileKind::scene : FileKind::rig).file, is_rig ? "scene" : "rig"}}) {
    if (std::error_code absent; fs::equivalent(file, taken, absent)) {
      Diagnostics refusal;
      refusal.add({.file = file.string(),
                   .message = std::string("holds the ") + holder + ", so it is not written over"});
      return refusal;
    }
  }
  Work written = work_;
  move_to(file, kind, written);
  Diagnostics diagnostics =
      is_rig ? write_rig(written.rig, file) : write_scene(written.scene, file);
  if (diagnostics.has_errors()) {
    return diagnostics;
  }
  copies_->keep(model_file());
  close_step();
  for (Work* work : history()) {
    move_to(file, kind, *work);
  }
  work_ = std::move(written);
  if (is_rig) {
    saved_.rig = rig();
  } else {
    saved_.scene = scene();
  }
  Home& own = homes_[static_cast<std::size_t>(kind)];
  if (file != own.file) {
    own.former_files.push_back(std::exchange(own.file, file));
  }
  own.has_comments = false;
  return diagnostics;
}

Diagnostics Document::reload() {
  Result<RigFile> read = read_rig(file());
  if (read) {
    read->source.report(load_hulls(read->rig, file()), read.diagnostics);
  }
  if (!read) {
    return read.diagnostics;
  }
  homes_.front().has_comments = read->had_comments;
  // A file leaves out the fields that are not in use, so our own save may read back unequal.
  if (to_json(read->rig) != to_json(rig()) || !same_hulls(read->rig, rig())) {
    close_step();
    edit("Reload", std::move(read->rig));
    close_step();
  }
  saved_.rig = rig();
  copies_->keep(model_file());
  return read.diagnostics;
}

}  // namespace flounce::editor
