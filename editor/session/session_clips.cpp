// The motion that a session plays.
#include <algorithm>

#include "document/paths.hpp"
#include "session/session.hpp"

namespace flounce::editor {

Result<Clips> Session::load(const ClipChoice& choice) const {
  return load_source(choice, avatar().model_file, {model_scale_, humanoid_});
}

Diagnostics Session::play(const ClipChoice& choice) {
  // Going through a file's clips does not read it again, but asking for the same one does.
  const bool is_sibling = choice.origin == clip_.origin && choice.source == clip_.source &&
                          choice.index != clip_.index && choice.index < source_clips_.size();
  if (!is_sibling) {
    Result<Clips> clips = load(choice);
    if (!clips) {
      return clips.diagnostics;
    }
    source_clips_ = std::move(*clips);
    clip_problems_ = clips.diagnostics;
  }
  clip_ = choice;
  clip_.index = std::min(choice.index, source_clips_.size() - 1);
  is_clip_chosen_ = true;
  playback_->set_clip(source_clips_[clip_.index]);
  return clip_problems_;
}

bool Session::is_humanoid() const {
  return load({ClipOrigin::builtin, builtin_clip_names().front()}).value.has_value();
}

Clips Session::trial_clips() const {
  Clips clips = flounce::trial_clips(*avatar().model_file, avatar().rig_file.rig);
  const std::shared_ptr<const Clip>& playing = playback_->stage().scene().roles.front().clip;
  if (clip_.origin == ClipOrigin::file || (clip_.origin == ClipOrigin::model && is_humanoid())) {
    clips.push_back(playing);
  }
  return clips;
}

void Session::resume_clip() {
  ClipChoice choice = clip_;
  bool is_chosen = is_clip_chosen_;
  // A copy that has been given bones may lack the clips of the model that it was made from.
  if (choice.origin == ClipOrigin::model && avatar().model_file->clips.empty()) {
    choice = {ClipOrigin::file, document_.opened_model().string(), choice.index};
    is_chosen = true;
  }
  source_clips_.clear();
  if (play(choice).has_errors()) {
    play({});
  }
  is_clip_chosen_ = is_chosen;
}

std::string Session::clip_in_scene() const {
  const std::filesystem::path& scene = document_.file(FileKind::scene);
  if (clip_.origin == ClipOrigin::model) {
    return source_clips_[clip_.index]->name;
  }
  return clip_.origin == ClipOrigin::file && !scene.empty() ? path_from(scene, clip_.source)
                                                            : clip_.source;
}

}  // namespace flounce::editor
