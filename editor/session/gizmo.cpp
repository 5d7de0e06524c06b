#include "session/gizmo.hpp"

#include <algorithm>
#include <array>
#include <glm/gtc/constants.hpp>

namespace flounce::editor {
namespace {

constexpr int middle = 3;
constexpr double length_in_pixels = 84.0;
constexpr double reach_in_pixels = 8.0;
constexpr int ring_pieces = 48;

constexpr std::array<glm::vec4, 4> colors{glm::vec4(0.95F, 0.33F, 0.33F, 1.0F),
                                          glm::vec4(0.45F, 0.85F, 0.35F, 1.0F),
                                          glm::vec4(0.33F, 0.58F, 1.0F, 1.0F), glm::vec4(1.0F)};
constexpr glm::vec4 lit_color(1.0F, 0.85F, 0.2F, 1.0F);

double distance_to_segment(const glm::dvec2& point, const glm::dvec2& from, const glm::dvec2& to) {
  const glm::dvec2 span = to - from;
  const double fraction = glm::dot(point - from, span) / std::max(glm::dot(span, span), 1e-12);
  return glm::distance(point, from + span * std::clamp(fraction, 0.0, 1.0));
}

}  // namespace

glm::dvec3 across_view(const Camera& camera, const glm::dvec3& point, const glm::dvec2& pixel) {
  const Ray ray = camera.ray(pixel);
  const glm::dvec3 forward = camera.target - camera.eye();
  return ray.origin +
         ray.direction * (glm::dot(point - ray.origin, forward) / glm::dot(ray.direction, forward));
}

Gizmo::Gizmo(GizmoMode mode, const WorldTransform& place, const Camera& camera)
    : mode_(mode),
      origin_(place.position),
      axes_(glm::mat3_cast(place.rotation)),
      camera_(camera),
      length_(length_in_pixels * camera.pixel_size(place.position)) {}

std::vector<glm::dvec3> Gizmo::outline(int axis) const {
  if (mode_ != GizmoMode::turn) {
    return {origin_ + axes_[axis] * (0.15 * length_), origin_ + axes_[axis] * length_};
  }
  std::vector<glm::dvec3> ring(ring_pieces + 1);
  for (int i = 0; i <= ring_pieces; ++i) {
    const double angle = glm::two_pi<double>() * i / ring_pieces;
    ring[i] = origin_ +
              (axes_[(axis + 1) % 3] * std::cos(angle) + axes_[(axis + 2) % 3] * std::sin(angle)) *
                  length_;
  }
  return ring;
}

glm::dvec3 Gizmo::grip(int handle) const {
  return handle == middle ? origin_
                          : outline(handle)[mode_ == GizmoMode::turn ? ring_pieces / 8 : 1];
}

std::optional<int> Gizmo::handle_at(const glm::dvec2& pixel) const {
  if (mode_ != GizmoMode::turn &&
      glm::distance(camera_.project(origin_), pixel) < reach_in_pixels) {
    return middle;
  }
  std::optional<int> best;
  double nearest = reach_in_pixels;
  for (int axis = 0; axis < 3; ++axis) {
    const std::vector<glm::dvec3> points = outline(axis);
    for (std::size_t i = 1; i < points.size(); ++i) {
      const double apart =
          distance_to_segment(pixel, camera_.project(points[i - 1]), camera_.project(points[i]));
      if (apart < nearest) {
        nearest = apart;
        best = axis;
      }
    }
  }
  return best;
}

/// In lengths of the gizmo. An axis seen end on is given a least length, so that it stays tame.
double Gizmo::along(int axis, const glm::dvec2& from, const glm::dvec2& to) const {
  const glm::dvec2 drawn =
      camera_.project(origin_ + axes_[axis] * length_) - camera_.project(origin_);
  constexpr double shortest_squared = 200.0;  // Pixels².
  return glm::dot(to - from, drawn) / std::max(glm::dot(drawn, drawn), shortest_squared);
}

/// In radians. The ring is pulled along its tangent where it was taken hold of, on its near side,
/// which also works when it is seen edge on.
double Gizmo::around(int axis, const glm::dvec2& from, const glm::dvec2& to) const {
  const glm::dvec3 held = std::ranges::min(outline(axis), {}, [&](const glm::dvec3& point) {
    const double depth = glm::distance(point, camera_.eye()) / length_;
    return glm::distance(camera_.project(point), from) + 2.0 * depth;
  });
  constexpr double nudge = 0.01;  // rad.
  const glm::dvec2 tangent =
      (camera_.project(held + glm::cross(axes_[axis], held - origin_) * nudge) -
       camera_.project(held)) /
      nudge;
  constexpr double least_pace = 30.0;  // Pixels to a radian.
  return glm::dot(to - from, tangent) /
         std::max(glm::dot(tangent, tangent), least_pace * least_pace);
}

GizmoChange Gizmo::drag(int handle, const glm::dvec2& from, const glm::dvec2& to) const {
  GizmoChange change;
  if (mode_ == GizmoMode::turn) {
    change.turn =
        glm::angleAxis(static_cast<float>(around(handle, from, to)), glm::mat3(1.0F)[handle]);
  } else if (mode_ == GizmoMode::move) {
    change.move = handle == middle
                      ? across_view(camera_, origin_, to) - across_view(camera_, origin_, from)
                      : axes_[handle] * (along(handle, from, to) * length_);
  } else if (handle == middle) {
    change.growth = glm::vec3(
        static_cast<float>(std::exp2((to.x - from.x + from.y - to.y) / length_in_pixels)));
  } else {
    change.growth[handle] = std::max(1.0F + static_cast<float>(along(handle, from, to)), 0.02F);
  }
  return change;
}

void Gizmo::draw(std::optional<int> lit, Marks& marks) const {
  for (int axis = 0; axis < 3; ++axis) {
    const glm::vec4 color = lit == axis ? lit_color : colors[axis];
    const std::vector<glm::dvec3> points = outline(axis);
    for (std::size_t i = 1; i < points.size(); ++i) {
      marks.lines.push_back({points[i - 1], points[i], color, 2.5F});
    }
    const glm::dvec3 end = points.back();
    const glm::dvec3 side = glm::cross(axes_[axis], camera_.eye() - end);
    if (mode_ == GizmoMode::size) {
      marks.dots.push_back({end, color, 12.0F});
    } else if (mode_ == GizmoMode::move && glm::length(side) > 0.0) {
      const glm::dvec3 barb = glm::normalize(side) * (0.07 * length_);
      const glm::dvec3 base = end - axes_[axis] * (0.1 * length_);
      marks.triangles.push_back(
          {{base - barb, base + barb, end + axes_[axis] * (0.1 * length_)}, color});
    }
  }
  if (mode_ != GizmoMode::turn) {
    marks.dots.push_back({origin_, lit == middle ? lit_color : colors[middle], 10.0F});
  }
}

}  // namespace flounce::editor
