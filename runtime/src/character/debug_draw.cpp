#include "character/debug_draw.hpp"

#include <algorithm>
#include <array>

#include "base/portable_math.hpp"
#include "bodies/joint_limits.hpp"
#include "collision/facets.hpp"

namespace flounce {
namespace {

constexpr std::array<glm::vec3, 3> unit{glm::vec3(1, 0, 0), glm::vec3(0, 1, 0), glm::vec3(0, 0, 1)};

}  // namespace

void DebugDraw::line(const glm::vec3& from, const glm::vec3& to) {
  lines_.push_back({space_.to_world(from), space_.to_world(to), kind_, part_});
}

template <typename Curve>
void DebugDraw::curve(float from, float to, const Curve& point) {
  const int pieces = std::max(1, static_cast<int>(std::lround((to - from) * 12.0F / pi)));
  const float stride = (to - from) / static_cast<float>(pieces);
  for (int piece = 0; piece < pieces; ++piece) {
    const float start = from + stride * static_cast<float>(piece);
    line(point(start), point(start + stride));
  }
}

void DebugDraw::arc(const Rigid& pose, const glm::vec3& start, const glm::vec3& quarter, float from,
                    float to) {
  curve(from, to, [&](float angle) {
    return pose * (start * portable::cos(angle) + quarter * portable::sin(angle));
  });
}

void DebugDraw::ring(const Rigid& pose, float radius) {
  arc(pose, {radius, 0.0F, 0.0F}, {0.0F, 0.0F, radius}, 0.0F, 2.0F * pi);
}

void DebugDraw::box(const Rigid& pose, const glm::vec3& low, const glm::vec3& high) {
  for (int axis = 0; axis < 3; ++axis) {
    for (int edge = 0; edge < 4 && low[axis] != high[axis]; ++edge) {
      glm::vec3 from = low;
      from[(axis + 1) % 3] = (edge % 2 == 0 ? low : high)[(axis + 1) % 3];
      from[(axis + 2) % 3] = (edge / 2 == 0 ? low : high)[(axis + 2) % 3];
      glm::vec3 to = from;
      to[axis] = high[axis];
      line(pose * from, pose * to);
    }
  }
}

void DebugDraw::shape(const Geometry& geometry, const Rigid& pose) {
  visit_edges(geometry, most_sides,
              [&](const glm::vec3& from, const glm::vec3& to) { line(pose * from, pose * to); });
}

void DebugDraw::angular_limits(const JointParameters& joint, const Rigid& frame, float radius) {
  const bool cone = has_elliptic_cone(joint);
  if (cone) {
    const glm::vec2 radii = glm::min(cone_radii(joint), pi);
    const auto rim = [&](float around) {
      const glm::vec3 swing(0.0F, radii.x * portable::cos(around), radii.y * portable::sin(around));
      return frame * (from_rotation_vector(swing) * unit[0] * radius);
    };
    curve(0.0F, 2.0F * pi, rim);
    for (int quarter = 0; quarter < 4; ++quarter) {
      line(frame.position, rim(static_cast<float>(quarter) * pi / 2.0F));
    }
  }
  // A fan for each axis: where the axis that points most nearly at body b can turn to.
  const glm::vec3 to_b = inverse(joint.frame_b).position;
  for (int axis = 0; axis < (cone ? 1 : 3); ++axis) {
    const AxisParameters& range = joint.angular[axis];
    if (range.locked() || range.free()) {
      continue;
    }
    const glm::vec3 across = to_b - unit[axis] * to_b[axis];
    const glm::vec3 start =
        (glm::length(across) > 0.1F * radius ? glm::normalize(across) : unit[(axis + 1) % 3]) *
        radius;
    arc(frame, start, glm::cross(unit[axis], start), range.lower, range.upper);
    for (const float angle : {range.lower, range.upper}) {
      line(frame.position, frame * (portable::angle_axis(angle, unit[axis]) * start));
    }
  }
}

void DebugDraw::joint(const JointParameters& joint, const Rigid& a, const Rigid& b) {
  const Rigid frame_a = a * joint.frame_a;
  const Rigid frame_b = b * joint.frame_b;
  kind_ = LineKind::constraint;
  line(a.position, frame_a.position);
  line(frame_a.position, frame_b.position);
  line(frame_b.position, b.position);
  if (joint.type == ConstraintType::distance) {
    return;
  }

  const float radius =
      std::clamp(glm::length(joint.frame_b.position), 0.02F * joint.scale, 0.08F * joint.scale);
  constexpr std::array kinds{LineKind::axis_x, LineKind::axis_y, LineKind::axis_z};
  glm::vec3 low(0.0F);
  glm::vec3 high(0.0F);
  for (int axis = 0; axis < 3; ++axis) {
    kind_ = kinds[axis];
    line(frame_a.position, frame_a * (unit[axis] * (radius / 2.0F)));
    line(frame_b.position, frame_b * (unit[axis] * (radius / 3.0F)));
    if (!joint.linear[axis].free()) {
      low[axis] = joint.linear[axis].lower;
      high[axis] = joint.linear[axis].upper;
    }
  }
  kind_ = LineKind::limit;
  box(frame_a, low, high);
  angular_limits(joint, {frame_b.position, frame_a.rotation}, radius);
}

}  // namespace flounce
