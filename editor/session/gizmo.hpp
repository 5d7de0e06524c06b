#pragma once

#include <cstdint>
#include <glm/gtc/quaternion.hpp>
#include <optional>

#include "renderer/camera.hpp"
#include "renderer/draw_list.hpp"

namespace flounce::editor {

enum class GizmoMode : std::uint8_t { move, turn, size };

/// What a drag has done since it began.
struct GizmoChange {
  glm::dvec3 move{0.0};                    ///< In the world; m.
  glm::quat turn{1.0F, 0.0F, 0.0F, 0.0F};  ///< About the gizmo's own axes.
  glm::vec3 growth{1.0F};                  ///< Along its own axes.
};

/// Arrows, rings or knobs on three axes, of one size on screen. Handles 0 to 2 are the axes; 3 is
/// the middle, which moves across the view or sizes evenly.
class Gizmo {
 public:
  Gizmo(GizmoMode mode, const WorldTransform& place, const Camera& camera);

  [[nodiscard]] std::optional<int> handle_at(const glm::dvec2& pixel) const;

  /// A point of the handle, in the world.
  [[nodiscard]] glm::dvec3 grip(int handle) const;

  [[nodiscard]] GizmoChange drag(int handle, const glm::dvec2& from, const glm::dvec2& to) const;

  void draw(std::optional<int> lit, Marks& marks) const;

 private:
  /// The handle as a line through these points.
  [[nodiscard]] std::vector<glm::dvec3> outline(int axis) const;
  [[nodiscard]] double along(int axis, const glm::dvec2& from, const glm::dvec2& to) const;
  [[nodiscard]] double around(int axis, const glm::dvec2& from, const glm::dvec2& to) const;

  GizmoMode mode_;
  glm::dvec3 origin_;
  glm::dmat3 axes_;
  Camera camera_;
  double length_;  ///< m.
};

/// Where the pixel's ray meets the plane through `point` that faces the camera.
[[nodiscard]] glm::dvec3 across_view(const Camera& camera, const glm::dvec3& point,
                                     const glm::dvec2& pixel);

}  // namespace flounce::editor
