#include <algorithm>
#include <limits>

#include "base/math.hpp"
#include "flounce/path.hpp"

namespace flounce {
namespace {

constexpr std::size_t marks_per_segment = 64;
constexpr double mark_spacing = 1.0 / marks_per_segment;
constexpr glm::dvec3 forward(0.0, 0.0, 1.0);
constexpr glm::dvec3 upward(0.0, 1.0, 0.0);

/// The frame turned the shortest way to face along a heading, which adds no twist. To face straight
/// back it turns about its own up, as a runner does. A heading of 0 leaves it as it is.
glm::dquat faced(const glm::dquat& frame, const glm::dvec3& heading) {
  const glm::dvec3 ahead = frame * forward;
  const glm::dvec3 halfway = ahead + heading;
  if (glm::length(halfway) < 1e-3) {
    return faced(frame * glm::dquat(0.0, upward), heading);
  }
  return glm::normalize(glm::dquat(glm::dot(ahead, halfway), glm::cross(ahead, halfway)) * frame);
}

/// The turn about a frame's +Z that brings its +Y nearest to a direction; rad.
double twist_toward(const glm::dquat& frame, const glm::dvec3& direction) {
  const glm::dvec3 local = glm::conjugate(frame) * direction;
  return std::atan2(-local.x, local.y);
}

/// The mark at or before a progress, but never the last.
std::size_t mark_before(double progress, std::size_t mark_count) {
  return std::min(static_cast<std::size_t>(progress * marks_per_segment), mark_count - 2);
}

glm::dquat exact(const glm::quat& rotation) { return glm::normalize(glm::dquat(rotation)); }

}  // namespace

glm::dvec3 Route::Segment::position(double u) const {
  return start + u * (velocity + u * (square + u * cube));
}

glm::dvec3 Route::Segment::derivative(double u) const {
  return velocity + u * (2.0 * square + 3.0 * u * cube);
}

glm::dvec3 Route::Segment::heading(double u) const {
  // At a stop the first derivative that is not 0 gives the way it leaves, or at the end, arrives.
  const double noise = 1e-9 * (glm::length(velocity) + glm::length(square) + glm::length(cube));
  const glm::dvec3 bend = (square + 3.0 * u * cube) * (u < 1.0 - 1e-6 ? 1.0 : -1.0);
  for (const glm::dvec3& way : {derivative(u), bend, cube}) {
    if (glm::length(way) > noise) {
      return glm::normalize(way);
    }
  }
  return glm::dvec3(0.0);
}

/// By Gauss and Legendre's rule of three points.
double Route::Segment::length(double from, double to) const {
  const double half = (to - from) / 2.0;
  const auto speed = [&](double x) { return glm::length(derivative(from + half * (1.0 + x))); };
  const double node = std::sqrt(0.6);
  return half * (8.0 * speed(0.0) + 5.0 * (speed(-node) + speed(node))) / 9.0;
}

Route::Route(Path path) : path_(std::move(path)) {
  const std::vector<PathPoint>& points = path_.points;
  const auto count = static_cast<Index>(points.size());
  if (count < 2) {
    segments_.push_back({.start = count > 0 ? points[0].position : glm::dvec3(0.0)});
  }
  for (Index from = 0; count >= 2 && from < (path_.loop ? count : count - 1); ++from) {
    const Index to = (from + 1) % count;
    const glm::dvec3 chord = points[to].position - points[from].position;
    const glm::dvec3 leaving = point_velocity(from);
    const glm::dvec3 arriving = point_velocity(to);
    segments_.push_back({points[from].position, leaving, 3.0 * chord - 2.0 * leaving - arriving,
                         leaving + arriving - 2.0 * chord});
  }
  measure();
  find_twist();
}

glm::dvec3 Route::point_velocity(Index point) const {
  const std::vector<PathPoint>& points = path_.points;
  const std::size_t count = points.size();
  const bool is_first = point == 0 && !path_.loop;
  const bool is_last = point + 1 == count && !path_.loop;
  const glm::dvec3 across = points[is_last ? point : (point + 1) % count].position -
                            points[is_first ? point : (point + count - 1) % count].position;
  return points[point].velocity.value_or(is_first || is_last ? across : across / 2.0);
}

void Route::measure() {
  // Through a wait at the start, it already faces the way that it will go.
  glm::dquat frame(1.0, 0.0, 0.0, 0.0);
  for (const Segment& segment : segments_) {
    if (const glm::dvec3 heading = segment.heading(0.0); heading != glm::dvec3(0.0)) {
      frame = faced(frame, heading);
      break;
    }
  }
  double distance = 0.0;
  for (const Segment& segment : segments_) {
    for (std::size_t mark = 0; mark < marks_per_segment; ++mark) {
      const double u = static_cast<double>(mark) * mark_spacing;
      frame = faced(frame, segment.heading(u));
      marks_.push_back({distance, glm::quat(frame)});
      distance += segment.length(u, u + mark_spacing);
    }
    frame = faced(frame, segment.heading(1.0));
  }
  marks_.push_back({distance, glm::quat(frame)});
}

void Route::find_twist() {
  if (path_.loop && length() > 0.0) {
    const glm::dquat first = exact(marks_.front().rotation);
    const glm::dquat round = faced(exact(marks_.back().rotation), first * forward);
    twist_rate_ = twist_toward(round, first * upward) / length();
  }
  // Straight up or down has no upright, so such a start takes it from where it first leans.
  const auto leaning = std::ranges::find_if(marks_, [](const Mark& mark) {
    const glm::dvec3 ahead = exact(mark.rotation) * forward;
    return std::hypot(ahead.x, ahead.z) > 1e-3;
  });
  if (leaning != marks_.end()) {
    start_twist_ = twist_toward(exact(leaning->rotation), upward) - twist_rate_ * leaning->distance;
  }
}

double Route::duration() const {
  if (!path_.speed) {
    return segment_count();
  }
  return *path_.speed > 0.0 ? length() / *path_.speed : std::numeric_limits<double>::infinity();
}

double Route::within(double value, double end) const {
  const double round = path_.loop && end > 0.0 ? value - end * std::floor(value / end) : value;
  return round > 0.0 ? std::min(round, end) : 0.0;  // What is not a number is the start.
}

double Route::distance_to(double progress) const {
  progress = within(progress, segment_count());
  const std::size_t mark = mark_before(progress, marks_.size());
  const std::size_t segment = mark / marks_per_segment;
  return marks_[mark].distance +
         segments_[segment].length(static_cast<double>(mark % marks_per_segment) * mark_spacing,
                                   progress - static_cast<double>(segment));
}

/// Newton's method between two marks. Near a stop it overshoots, and halving takes over.
double Route::progress_at(double distance) const {
  distance = within(distance, length());
  const auto after = std::ranges::upper_bound(marks_, distance, {}, &Mark::distance);
  if (after == marks_.end()) {
    return segment_count();
  }
  const auto mark = static_cast<std::size_t>(after - marks_.begin() - 1);
  const std::size_t index = mark / marks_per_segment;
  const Segment& segment = segments_[index];
  const double from = static_cast<double>(mark % marks_per_segment) * mark_spacing;
  const double span = after->distance - marks_[mark].distance;
  const double wanted = distance - marks_[mark].distance;
  double low = from;
  double high = from + mark_spacing;
  double u = from + mark_spacing * wanted / span;
  for (int pass = 0; pass < 48; ++pass) {
    const double excess = segment.length(from, u) - wanted;
    if (std::abs(excess) <= 1e-11 * span) {
      break;
    }
    (excess > 0.0 ? high : low) = u;
    const double next = u - excess / std::max(glm::length(segment.derivative(u)), 1e-30);
    u = next > low && next < high ? next : (low + high) / 2.0;
  }
  return static_cast<double>(index) + u;
}

double Route::progress_after(double progress, double seconds) const {
  const double travel = path_.speed.value_or(1.0) * seconds;
  return path_.speed && travel != 0.0 ? progress_at(distance_to(progress) + travel)
                                      : within(progress + travel, segment_count());
}

WorldTransform Route::at_progress(double progress) const {
  progress = within(progress, segment_count());
  const std::size_t mark = mark_before(progress, marks_.size());
  const std::size_t index = mark / marks_per_segment;
  const Segment& segment = segments_[index];
  const double u = progress - static_cast<double>(index);
  const double twist =
      start_twist_ + twist_rate_ * distance_to(progress) + glm::radians(double{path_.roll});
  return {segment.position(u), glm::quat(faced(exact(marks_[mark].rotation), segment.heading(u)) *
                                         glm::angleAxis(twist, forward))};
}

WorldTransform Route::at_distance(double distance) const {
  return at_progress(progress_at(distance));
}

WorldTransform Route::at_time(double time) const { return at_progress(progress_after(0.0, time)); }

double Route::progress_near(const glm::dvec3& position, const glm::dvec3& heading) const {
  constexpr double heading_worth = 1e-3;  // m.
  double best = 0.0;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t mark = 0; mark + 1 < marks_.size(); ++mark) {
    const std::size_t index = mark / marks_per_segment;
    const Segment& segment = segments_[index];
    // Between two marks it is almost straight, so a few projections onto it find the foot.
    const double from = static_cast<double>(mark % marks_per_segment) * mark_spacing;
    double u = from + mark_spacing / 2.0;
    for (int pass = 0; pass < 4; ++pass) {
      const glm::dvec3 along = segment.derivative(u);
      u +=
          glm::dot(position - segment.position(u), along) / std::max(glm::dot(along, along), 1e-30);
      u = std::clamp(u, from, from + mark_spacing);
    }
    const double miss = glm::distance(segment.position(u), position);
    const double cost = miss - heading_worth * std::min(glm::dot(segment.heading(u), heading), 0.5);
    if (cost < least) {
      least = cost;
      best = static_cast<double>(index) + u;
    }
  }
  return best;
}

}  // namespace flounce
