#include "document/document.hpp"

#include <algorithm>
#include <utility>

#include "document/paths.hpp"

namespace flounce::editor {
namespace {

namespace fs = std::filesystem;

/// Each step holds a whole rig, so the oldest are forgotten.
constexpr std::size_t most_steps = 1000;

bool same_hulls(const Rig& first, const Rig& second) {
  return std::ranges::equal(first.bodies, second.bodies, [](const Body& a, const Body& b) {
    return a.shape.type != ShapeType::mesh || a.shape.points == b.shape.points;
  });
}

}  // namespace

Document::Document(RigFile rig, fs::path file, fs::path model_file)
    : rig_(std::move(rig.rig)),
      saved_(rig_),
      file_(std::move(file)),
      model_file_(std::move(model_file)),
      has_comments_(rig.had_comments) {}

const Rig& Document::rig() const { return rig_; }
const fs::path& Document::file() const { return file_; }
const fs::path& Document::model_file() const { return model_file_; }
const std::vector<fs::path>& Document::former_files() const { return former_files_; }
bool Document::modified() const { return rig_ != saved_; }
bool Document::would_drop_comments() const { return has_comments_; }

void Document::edit(const std::string& label, Rig rig) {
  if (rig == rig_) {
    return;
  }
  if (!step_open_) {
    past_.push_back({label, std::move(rig_)});
  }
  if (past_.size() > most_steps) {
    past_.pop_front();
  }
  rig_ = std::move(rig);
  future_.clear();
  step_open_ = in_gesture_;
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
  if (std::exchange(step_open_, false) && past_.back().rig == rig_) {
    past_.pop_back();
  }
}

std::string Document::undo_label() const { return past_.empty() ? "" : past_.back().label; }
std::string Document::redo_label() const { return future_.empty() ? "" : future_.back().label; }
void Document::undo() { travel(past_, future_); }
void Document::redo() { travel(future_, past_); }

void Document::travel(std::deque<Step>& from, std::deque<Step>& to) {
  close_step();
  if (from.empty()) {
    return;
  }
  std::swap(rig_, from.back().rig);
  to.push_back(std::move(from.back()));
  from.pop_back();
}

Rig Document::as_saved_in(const fs::path& file, Rig rig) const {
  rebase_paths(rig, file_, file);
  if (rig.model.empty() && !model_file_.empty()) {
    rig.model = path_from(file, model_file_);
  }
  return rig;
}

Diagnostics Document::save(const fs::path& file) {
  Rig written = as_saved_in(file, rig_);
  Diagnostics diagnostics = write_rig(written, file);
  if (diagnostics.has_errors()) {
    return diagnostics;
  }
  close_step();
  for (std::deque<Step>* steps : {&past_, &future_}) {
    for (Step& step : *steps) {
      step.rig = as_saved_in(file, std::move(step.rig));
    }
  }
  rig_ = saved_ = std::move(written);
  if (file != file_) {
    former_files_.push_back(std::exchange(file_, file));
  }
  has_comments_ = false;
  return diagnostics;
}

Diagnostics Document::reload() {
  Result<RigFile> read = read_rig(file_);
  if (read) {
    read->source.report(load_hulls(read->rig, file_), read.diagnostics);
  }
  if (!read) {
    return read.diagnostics;
  }
  has_comments_ = read->had_comments;
  // A file leaves out the fields that are not in use, so our own save may read back unequal.
  if (to_json(read->rig) != to_json(rig_) || !same_hulls(read->rig, rig_)) {
    close_step();
    edit("Reload", std::move(read->rig));
    close_step();
  }
  saved_ = rig_;
  return read.diagnostics;
}

}  // namespace flounce::editor
