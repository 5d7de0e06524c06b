#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "flounce/stage.hpp"

namespace flounce {
namespace {

/// Covers a frame's time written to six decimals; s.
constexpr double key_rounding = 1e-6;

std::vector<MotionKey>::const_iterator first_key_after(const Motion& motion, double time) {
  return std::ranges::upper_bound(motion.keys, time + key_rounding, {}, &MotionKey::time);
}

MotionSample at_key(const MotionKey& key) {
  return {{key.position, to_quaternion(key.rotation)}, key.scale};
}

}  // namespace

MotionSample sample_motion(const Motion& motion, double time) {
  if (motion.path) {
    return {Route(*motion.path).at_time(time)};
  }
  if (motion.keys.empty()) {
    return {};
  }
  const auto next = first_key_after(motion, time);
  if (next == motion.keys.begin()) {
    return at_key(*next);
  }
  const MotionKey& last = *std::prev(next);
  if (next == motion.keys.end() || next->teleport) {
    return at_key(last);
  }
  const double fraction = std::max(time - last.time, 0.0) / (next->time - last.time);
  const glm::dquat from(to_quaternion(last.rotation));
  const glm::dquat to(to_quaternion(next->rotation));
  // a + (b − a)·t, unlike a·(1 − t) + b·t, stays exactly still between equal keys.
  return {{last.position + (next->position - last.position) * fraction,
           glm::quat(from == to ? from : glm::slerp(from, to, fraction))},
          last.scale + (next->scale - last.scale) * static_cast<float>(fraction)};
}

std::optional<Teleport> teleport_between(const Motion& motion, double from, double to) {
  std::optional<Teleport> teleport;
  const auto end = first_key_after(motion, to);
  for (auto key = first_key_after(motion, from); key < end; ++key) {
    if (key->teleport && teleport != Teleport::reset) {
      teleport = key->teleport;
    }
  }
  return teleport;
}

Stage::PathProgress::PathProgress(const Motion& motion) {
  if (motion.path) {
    route.emplace(*motion.path);
  }
}

MotionSample Stage::PathProgress::sample(const Motion& motion, double time) const {
  return route ? MotionSample{route->at_progress(route->progress_after(progress, time - since))}
               : sample_motion(motion, time);
}

void Stage::PathProgress::take_over(const PathProgress& old, double time) {
  since = time;
  if (!route || !old.route) {
    return;
  }
  progress = old.route->progress_after(old.progress, time - old.since);
  if (route->segment_count() != old.route->segment_count() ||
      route->path().loop != old.route->path().loop) {
    // The segments have new numbers.
    const WorldTransform place = old.route->at_progress(progress);
    progress = route->progress_near(place.position, place.rotation * glm::vec3(0.0F, 0.0F, 1.0F));
  }
}

}  // namespace flounce
