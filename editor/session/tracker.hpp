#pragma once

#include "flounce/vmc.hpp"
#include "session/session.hpp"

namespace flounce::editor {

/// Has the listener pose the session's first character, over its clip. The pose holds while the
/// transport is paused. It is an error if that character is no humanoid.
[[nodiscard]] Diagnostics follow_tracker(Session& session,
                                         const std::shared_ptr<VmcListener>& listener);

}  // namespace flounce::editor
