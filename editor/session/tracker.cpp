#include "session/tracker.hpp"

namespace flounce::editor {

Diagnostics follow_tracker(Session& session, const std::shared_ptr<VmcListener>& listener) {
  const Avatar& avatar = session.avatar();
  Result<HumanoidPoser> made =
      HumanoidPoser::make(*avatar.model_file, avatar.rig_file.rig.humanoid);
  if (made) {
    const auto poser = std::make_shared<HumanoidPoser>(std::move(*made));
    const Playback& playback = session.playback();
    session.stage().set_puppeteer(0, [poser, listener, &playback](const FrameInput& animation) {
      if (playback.playing()) {
        listener->apply(*poser);
      }
      return poser->pose(animation);
    });
  }
  return made.diagnostics;
}

}  // namespace flounce::editor
