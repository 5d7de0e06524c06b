#pragma once

#include <optional>
#include <vector>

#include "flounce/glm.hpp"
#include "flounce/index.hpp"
#include "flounce/transform.hpp"

// Positions and distances are in the world's metres, and times in seconds. Plain values that own
// what they hold: any threads may read one while none writes it.
namespace flounce {

struct PathPoint {
  glm::dvec3 position{0.0};            ///< In the world; m.
  std::optional<glm::dvec3> velocity;  ///< m/s. By default half the way between its neighbours.

  bool operator==(const PathPoint&) const = default;
};

/// A Hermite spline, which a character's +Z follows.
struct Path {
  std::vector<PathPoint> points;
  bool loop = false;            ///< Runs on from the last point to the first, for ever.
  std::optional<double> speed;  ///< m/s. With none, each segment takes a second.
  float roll = 0.0F;            ///< About the direction of travel; degrees.

  bool operator==(const Path&) const = default;
};

/// A path, measured once so that it can be followed and drawn. A place on it is a *progress*: 0 at
/// the first point, 1 at the second, and so on up to segment_count(). Beyond the ends a progress, a
/// distance or a time comes round again on a loop, and holds on an open path. It keeps its own
/// copy of the path and never changes, so any threads may share it.
class Route {
 public:
  /// Takes the path of a scene that passes validate, or one that only lacks points.
  explicit Route(Path path);

  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] Index segment_count() const { return static_cast<Index>(segments_.size()); }
  /// From end to end, or once round; m.
  [[nodiscard]] double length() const { return marks_.back().distance; }
  /// Likewise; s. It is infinite at a speed of 0.
  [[nodiscard]] double duration() const;
  /// The point's own, or else its default; m/s. With a `speed` it only shapes the curve.
  [[nodiscard]] glm::dvec3 point_velocity(Index point) const;

  /// +Z is the direction of travel. +Y starts upright and twists as little as it can, but for the
  /// path's roll, and on a loop the even twist that brings it back to where it began.
  [[nodiscard]] WorldTransform at_progress(double progress) const;
  [[nodiscard]] WorldTransform at_distance(double distance) const;
  [[nodiscard]] WorldTransform at_time(double time) const;

  /// Along the curve from the first point; m.
  [[nodiscard]] double distance_to(double progress) const;
  /// Where a traveller who is at `progress` will be in so many seconds.
  [[nodiscard]] double progress_after(double progress, double seconds) const;
  /// The place nearest to a position. Where the path passes twice, a unit `heading` picks the pass.
  [[nodiscard]] double progress_near(const glm::dvec3& position,
                                     const glm::dvec3& heading = glm::dvec3(0.0)) const;

 private:
  /// start + u·(velocity + u·(square + u·cube)), for u from 0 to 1.
  struct Segment {
    glm::dvec3 start{0.0};
    glm::dvec3 velocity{0.0};
    glm::dvec3 square{0.0};
    glm::dvec3 cube{0.0};

    [[nodiscard]] glm::dvec3 position(double u) const;
    [[nodiscard]] glm::dvec3 derivative(double u) const;
    /// The unit direction, also where it stops; 0 if it never moves.
    [[nodiscard]] glm::dvec3 heading(double u) const;
    [[nodiscard]] double length(double from, double to) const;
  };

  /// A measured place. They are evenly spaced in progress.
  struct Mark {
    double distance = 0.0;  ///< m.
    glm::quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
  };

  void measure();
  void find_twist();
  [[nodiscard]] double within(double value, double end) const;
  [[nodiscard]] double progress_at(double distance) const;

  Path path_;
  std::vector<Segment> segments_;
  std::vector<Mark> marks_;
  double start_twist_ = 0.0;  ///< About +Z; rad.
  double twist_rate_ = 0.0;   ///< rad/m.
};

}  // namespace flounce
