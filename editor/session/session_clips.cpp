// The motion that a session plays.
#include <algorithm>
#include <utility>

#include "document/paths.hpp"
#include "session/session.hpp"

namespace flounce::editor {

Result<Clips> Session::load(const ClipChoice& choice) const {
  return load_source(choice, avatar().model_file, {model_scale_, humanoid_});
}

ClipChoice Session::clip_in_scene() const {
  return choice_named(document_.scene().characters.front().clip, *avatar().model_file,
                      document_.file(FileKind::scene));
}

bool Session::plays_builtin_clips() const {
  return load({ClipOrigin::builtin, builtin_clip_names().front()}).value.has_value();
}

void Session::adopt_clip() {
  is_humanoid_ = plays_builtin_clips();
  applied_clip_ = clip_in_scene();
  if (clip_.origin == ClipOrigin::file) {
    // Loading the scene has kept only the file's first clip. These formats have no other.
    const std::string ending = ending_of(clip_.source);
    const Result<Clips> all = ending == ".bvh" || ending == ".vmd" ? Result<Clips>() : load(clip_);
    source_clips_ = all.value.value_or(Clips{stage().scene().roles.front().clip});
  }
}

Diagnostics Session::start(const ClipChoice& choice) {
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
  playback_->set_clip(source_clips_[clip_.index]);
  return clip_problems_;
}

Diagnostics Session::play(const ClipChoice& choice) {
  Diagnostics found = start(choice);
  if (found.has_errors()) {
    return found;
  }
  const std::filesystem::path& scene_file = document_.file(FileKind::scene);
  const std::string name = name_of(clip_, *avatar().model_file, scene_file);
  if (scene_file.empty()) {
    document_.set_clip(name);
  } else if (choice_named(name, *avatar().model_file, scene_file) != clip_in_scene()) {
    Work work = document_.work();
    work.scene.characters.front().clip = name;
    document_.edit("Choose motion", std::move(work));
  }
  applied_clip_ = clip_in_scene();
  return found;
}

bool Session::apply_clip() {
  const ClipChoice named = clip_in_scene();
  const bool is_playing = named.origin == ClipOrigin::file && named.source == clip_.source;
  if (std::exchange(applied_clip_, named) == named || is_playing) {
    return false;
  }
  if (Diagnostics found = start(named); found.has_errors()) {
    start({});
    clip_problems_ = std::move(found);
  }
  return true;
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
  is_humanoid_ = plays_builtin_clips();
  source_clips_.clear();
  if (start(clip_).has_errors()) {
    start({});
  }
}

}  // namespace flounce::editor
