#pragma once

#include <memory>

#include "document/document.hpp"
#include "session/clip_choice.hpp"
#include "session/playback.hpp"

namespace flounce::editor {

/// An open input: the scene and its first character's rig as a document, running on a stage.
class Session {
 public:
  /// A rig with errors opens too, so that they can be fixed.
  [[nodiscard]] static Result<std::unique_ptr<Session>> open(const std::filesystem::path& input,
                                                             InputOptions options);

  Session(std::filesystem::path input, InputOptions options, LoadedScene scene);

  [[nodiscard]] const std::filesystem::path& input() const { return input_; }
  [[nodiscard]] Document& document() { return document_; }
  [[nodiscard]] Playback& playback() { return *playback_; }
  [[nodiscard]] Stage& stage() { return playback_->stage(); }
  [[nodiscard]] Character& character() { return stage().characters().front(); }
  [[nodiscard]] const Avatar& avatar() const {
    return *playback_->stage().scene().roles.front().avatar;
  }
  [[nodiscard]] Diagnostics problems() const;

  /// Plays it on the first character, from its start, and names it in the scene: as a step that
  /// can be undone, if the scene has a file. On an error the present one goes on.
  Diagnostics play(const ClipChoice& choice);
  [[nodiscard]] const ClipChoice& clip() const { return clip_; }
  /// Those that share its source.
  [[nodiscard]] const Clips& source_clips() const { return source_clips_; }
  /// Whether it can play the built-in motions.
  [[nodiscard]] bool is_humanoid() const { return is_humanoid_; }
  /// What a rig is tried on by default, and the clip that is playing.
  [[nodiscard]] Clips trial_clips() const;

  /// Runs the document's rig if it has no errors, and else leaves the last good one running.
  /// Gives true if a new `model`, `modelScale` or `humanoid` has put it on a new stage.
  bool apply_rig();
  /// Likewise for the environment and the first character's motion.
  void apply_scene();
  /// Plays the scene's clip if it has come to name another, as by an undo. Gives whether it has.
  bool apply_clip();

  /// Takes the rig's file as it now is. If it cannot be read, that shows among the problems.
  void reload();
  [[nodiscard]] Diagnostics save(const std::filesystem::path& file, FileKind kind);

  /// Whether the rig's file holds something that could not be read, which saving over it would
  /// drop.
  [[nodiscard]] bool file_has_errors() const { return file_problems_.has_errors(); }

 private:
  void keep_model_problems(const Diagnostics& found);
  bool reload_model(std::optional<float> model_scale);
  [[nodiscard]] Result<Clips> load(const ClipChoice& choice) const;
  Diagnostics start(const ClipChoice& choice);
  /// Takes up the clip that the scene was loaded with.
  void adopt_clip();
  [[nodiscard]] bool plays_builtin_clips() const;
  /// Plays the same motion on a model that has been loaded anew.
  void resume_clip();
  [[nodiscard]] ClipChoice clip_in_scene() const;

  std::filesystem::path input_;
  InputOptions options_;
  Document document_;
  std::vector<Index> roles_;  ///< Those that wear the rig.
  std::unique_ptr<Playback> playback_;
  std::filesystem::path model_file_;
  std::optional<float> model_scale_;
  decltype(Rig::humanoid) humanoid_;  ///< What the clips were retargeted by.
  std::optional<Rig> compiled_;       ///< The last that was tried on this stage, with its hulls.
  ClipChoice clip_;
  ClipChoice applied_clip_;  ///< The scene's. The command line may have put another in its place.
  Clips source_clips_;
  bool is_humanoid_ = false;
  Diagnostics compile_problems_;
  Diagnostics clip_problems_;
  Diagnostics file_problems_;
  Diagnostics problems_;  ///< Of the rig.
  Diagnostics scene_problems_;
  Diagnostics model_problems_;  ///< From loading and importing it.
};

}  // namespace flounce::editor
