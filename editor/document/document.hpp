#pragma once

#include <array>
#include <deque>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "document/item.hpp"
#include "document/model_copies.hpp"
#include "document/work.hpp"
#include "flounce/rig_file.hpp"
#include "flounce/scene_file.hpp"

namespace flounce::editor {

/// A rig and a scene being edited, with one history. They may be invalid between edits.
class Document {
 public:
  /// `file` is empty for a rig that has never been saved. Paths in the rig are then absolute.
  /// With no `scene_file` there is a new scene, of that model alone.
  Document(RigFile rig, std::filesystem::path file, std::filesystem::path model_file,
           SceneFile scene = {}, std::filesystem::path scene_file = {});

  [[nodiscard]] const Work& work() const { return work_; }
  [[nodiscard]] const Rig& rig() const { return work_.rig; }
  [[nodiscard]] const Scene& scene() const { return work_.scene; }
  [[nodiscard]] const std::filesystem::path& file(FileKind kind = FileKind::rig) const;
  /// The one that was opened, unless the rig has come to name another.
  [[nodiscard]] std::filesystem::path model_file() const { return model_of(rig()); }
  [[nodiscard]] const std::filesystem::path& opened_model() const { return opened_model_; }
  /// Whether it is another than when the rig was last saved.
  [[nodiscard]] bool has_new_model() const { return model_file() != model_of(saved_.rig); }
  /// What file() was before each save under another name.
  [[nodiscard]] const std::vector<std::filesystem::path>& former_files(FileKind kind) const;
  [[nodiscard]] bool modified(FileKind kind) const;
  [[nodiscard]] bool modified() const { return work_ != saved_; }
  /// Whether the file has comments, which saving over it would drop.
  [[nodiscard]] bool would_drop_comments(FileKind kind = FileKind::rig) const;

  /// Makes it the present one, as one step that can be undone. An equal one is no step.
  void edit(const std::string& label, Work work);
  void edit(const std::string& label, Rig rig) { edit(label, Work{std::move(rig), scene()}); }

  /// Names the first character's clip, as part of the last step. A scene that has no file takes it
  /// as if it had always had it, so that trying motions leaves nothing to save or to undo.
  void set_clip(const std::string& clip);

  /// Writes a changed copy of the model, and gives the work with this rig on that.
  [[nodiscard]] Result<Work> with_model(Rig rig, const std::string& extension,
                                        std::string_view bytes);

  /// Has such a copy outlast the document, though no saved file names it.
  void keep_model(const std::filesystem::path& copy) { copies_->keep(copy); }

  /// All the edits between these two are one step, as for a drag.
  void begin_gesture();
  void end_gesture();

  /// The label of the step that each would take, or "" if there is none.
  [[nodiscard]] std::string undo_label() const;
  [[nodiscard]] std::string redo_label() const;
  void undo();
  void redo();

  /// Saves atomically, with its paths made relative to `file`, and never over the model or the
  /// other file. On an error nothing changes, on disk or here.
  [[nodiscard]] Diagnostics save(const std::filesystem::path& file, FileKind kind = FileKind::rig);

  /// Takes the rig's file as a text editor has left it, as a step that can be undone. On an error
  /// the present rig stays.
  [[nodiscard]] Diagnostics reload();

 private:
  /// The work on the far side of an edit.
  struct Step {
    std::string label;
    Work work;
  };

  struct Home {
    std::filesystem::path file;
    bool has_comments = false;
    std::vector<std::filesystem::path> former_files;
  };

  /// Takes the last step of `from`, and leaves the way back in `to`.
  void take_step(std::deque<Step>& from, std::deque<Step>& to);
  void close_step();
  /// The work of each step that can be undone or redone.
  [[nodiscard]] std::vector<Work*> history();
  /// Rewrites the paths in `work` for a save in `target`.
  void move_to(const std::filesystem::path& target, FileKind kind, Work& work) const;
  [[nodiscard]] const Home& home(FileKind kind) const;
  [[nodiscard]] std::filesystem::path model_named_by(const Rig& rig) const;
  [[nodiscard]] std::filesystem::path model_of(const Rig& rig) const;

  Work work_;
  Work saved_;
  std::array<Home, 2> homes_;  ///< By FileKind.
  std::filesystem::path opened_model_;
  std::filesystem::path first_named_model_;  ///< By the rig, which may be tried on another.
  std::shared_ptr<ModelCopies> copies_ = std::make_shared<ModelCopies>();
  std::deque<Step> past_;
  std::deque<Step> future_;
  bool in_gesture_ = false;
  bool step_open_ = false;  ///< Edits join the last step.
};

}  // namespace flounce::editor
