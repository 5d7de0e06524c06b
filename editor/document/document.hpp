#pragma once

#include <deque>
#include <filesystem>
#include <string>
#include <vector>

#include "document/item.hpp"
#include "flounce/rig_file.hpp"

namespace flounce::editor {

/// A rig being edited, with its history. It may be invalid between edits.
class Document {
 public:
  /// `file` is empty for a rig that has never been saved. Paths in the rig are then absolute.
  Document(RigFile rig, std::filesystem::path file, std::filesystem::path model_file);

  [[nodiscard]] const Rig& rig() const;
  [[nodiscard]] const std::filesystem::path& file() const;
  [[nodiscard]] const std::filesystem::path& model_file() const;
  /// What file() was before each save under another name.
  [[nodiscard]] const std::vector<std::filesystem::path>& former_files() const;
  [[nodiscard]] bool modified() const;
  /// Whether the file has comments, which saving over it would drop.
  [[nodiscard]] bool would_drop_comments() const;

  /// Makes `rig` the present one, as one step that can be undone. An equal rig is no step.
  void edit(const std::string& label, Rig rig);

  /// All the edits between these two are one step, as for a drag.
  void begin_gesture();
  void end_gesture();

  /// The label of the step that each would take, or "" if there is none.
  [[nodiscard]] std::string undo_label() const;
  [[nodiscard]] std::string redo_label() const;
  void undo();
  void redo();

  /// Saves atomically, with the rig's paths made relative to `file`. On an error nothing changes,
  /// on disk or here.
  [[nodiscard]] Diagnostics save(const std::filesystem::path& file);

  /// Takes the file as a text editor has left it, as a step that can be undone. On an error the
  /// present rig stays.
  [[nodiscard]] Diagnostics reload();

 private:
  /// The rig on the far side of an edit.
  struct Step {
    std::string label;
    Rig rig;
  };

  /// Takes the last step of `from`, and leaves the way back in `to`.
  void travel(std::deque<Step>& from, std::deque<Step>& to);
  void close_step();
  [[nodiscard]] Rig as_saved_in(const std::filesystem::path& file, Rig rig) const;

  Rig rig_;
  Rig saved_;
  std::filesystem::path file_;
  std::filesystem::path model_file_;
  std::vector<std::filesystem::path> former_files_;
  bool has_comments_;
  std::deque<Step> past_;
  std::deque<Step> future_;
  bool in_gesture_ = false;
  bool step_open_ = false;  ///< Edits join the last step.
};

}  // namespace flounce::editor
