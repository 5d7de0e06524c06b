#pragma once

#include <memory>

#include "session/gizmo_target.hpp"
#include "session/picking.hpp"

namespace flounce::editor {

class Workspace;

/// What the pointer does from a press to its release, which is when this is destroyed.
class Gesture {
 public:
  Gesture() = default;
  Gesture(const Gesture&) = delete;
  Gesture& operator=(const Gesture&) = delete;
  virtual ~Gesture() = default;

  virtual void move_to(const glm::dvec2& pixel) = 0;
};

// Each starts at `pixel`. What it is given by reference must outlive it.

[[nodiscard]] std::unique_ptr<Gesture> orbit_view(Camera& camera, const glm::dvec2& pixel);
[[nodiscard]] std::unique_ptr<Gesture> pan_view(Camera& camera, const glm::dvec2& pixel);

/// Null if the pick is not something that can be dragged.
[[nodiscard]] std::unique_ptr<Gesture> drag_part(Workspace& workspace, const Camera& camera,
                                                 const Pick& pick);

/// Null if there is no skin at the pixel.
[[nodiscard]] std::unique_ptr<Gesture> poke_skin(Workspace& workspace, const Camera& camera,
                                                 const glm::dvec2& pixel);

/// Makes one step that can be undone, or with nothing to apply moves the character.
[[nodiscard]] std::unique_ptr<Gesture> drag_handle(Workspace& workspace, const Gizmo& gizmo,
                                                   const GizmoTarget& target, int handle,
                                                   const glm::dvec2& pixel);

}  // namespace flounce::editor
