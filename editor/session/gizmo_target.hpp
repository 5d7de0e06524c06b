#pragma once

#include <functional>

#include "document/item.hpp"
#include "flounce/stage.hpp"
#include "session/gizmo.hpp"

namespace flounce::editor {

/// What a gizmo edits in a rig: a body's offset or size, a constraint's frame, a tissue's region or
/// a chain's radius.
struct GizmoTarget {
  WorldTransform place;
  /// Works a drag into the rig as it was when the target was found.
  std::function<void(const GizmoChange&, Rig&)> apply;
};

/// Nothing if the item is not running, or has nothing to edit in that mode. A constraint gives its
/// frame A unless `frame_b` is set, or only B is written in the rig.
[[nodiscard]] std::optional<GizmoTarget> find_gizmo_target(const Stage& stage, const Rig& rig,
                                                           Item item, GizmoMode mode, bool frame_b);

}  // namespace flounce::editor
