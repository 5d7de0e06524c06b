#pragma once

#include <vector>

#include "bodies/parameters.hpp"
#include "character/space.hpp"
#include "flounce/readings.hpp"

namespace flounce {

/// Draws things of simulation space as lines in the world.
class DebugDraw {
 public:
  DebugDraw(const Space& space, std::vector<DebugLine>& lines) : space_(space), lines_(lines) {}

  /// Says what the lines that follow show.
  void select(LineKind kind, Part part) {
    kind_ = kind;
    part_ = part;
  }

  void line(const glm::vec3& from, const glm::vec3& to);
  /// A circle about the pose's Y axis.
  void ring(const Rigid& pose, float radius);
  void shape(const Geometry& geometry, const Rigid& pose);

  /// The arms, axes and limits of a joint between bodies at `a` and `b`.
  void joint(const JointParameters& joint, const Rigid& a, const Rigid& b);

 private:
  /// Joins `point(t)` for t from `from` to `to`, a piece for every 15° or so.
  template <typename Curve>
  void curve(float from, float to, const Curve& point);
  void arc(const Rigid& pose, const glm::vec3& start, const glm::vec3& quarter, float from,
           float to);
  void box(const Rigid& pose, const glm::vec3& low, const glm::vec3& high);
  void angular_limits(const JointParameters& joint, const Rigid& frame, float radius);

  const Space& space_;
  std::vector<DebugLine>& lines_;
  LineKind kind_ = LineKind::bone;
  Part part_;
};

}  // namespace flounce
