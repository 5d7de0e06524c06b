#pragma once

#include <functional>

#include "document/item.hpp"
#include "document/work.hpp"
#include "flounce/stage.hpp"
#include "session/gizmo.hpp"

namespace flounce::editor {

/// What a gizmo edits: a body's or a grid's offset or size, a constraint's frame, a tissue's
/// region, a chain's radius or a path's point.
struct GizmoTarget {
  WorldTransform place;
  /// Works a drag into the rig as it was when the target was found.
  std::function<void(const GizmoChange&, Rig&)> apply;
  std::function<void(const GizmoChange&, Scene&)> apply_to_scene;  ///< Likewise.
};

/// Nothing if the item is not running, or has nothing to edit in that mode. A constraint gives its
/// frame A unless `frame_b` is set, or only B is written in the rig.
[[nodiscard]] std::optional<GizmoTarget> find_gizmo_target(const Stage& stage, const Work& work,
                                                           Item item, GizmoMode mode, bool frame_b);

}  // namespace flounce::editor
