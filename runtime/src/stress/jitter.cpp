#include "stress/jitter.hpp"

#include <algorithm>
#include <numeric>

#include "compile/blueprint_data.hpp"

namespace flounce::stress {
namespace {

constexpr double calm_sizes_per_second = 0.003;

/// The bodies that a motor keeps moving on purpose, which is its whole island.
std::vector<bool> motorised_bodies(const Blueprint& blueprint) {
  const BodyTopology& topology = blueprint.data().topology;
  const auto runs = [](const AxisSettings& axes) {
    return axes.motor_max_force * axes.motor_velocity != glm::vec3(0.0F);
  };
  std::vector<bool> motorised(topology.bodies.size());
  for (Index joint = 0; joint < topology.joints.size(); ++joint) {
    const Constraint& constraint = blueprint.constraints()[joint];
    const auto [a, b] = topology.joints[joint];
    for (const Island& island : topology.islands) {
      if ((runs(constraint.linear) || runs(constraint.angular)) &&
          (island.bodies.contains(a) || island.bodies.contains(b))) {
        std::fill_n(motorised.begin() + island.bodies.begin, island.bodies.size(), true);
      }
    }
  }
  return motorised;
}

}  // namespace

JitterWatch::JitterWatch(const Character& character, const Outlines& outlines, double size)
    : character_(&character), calm_speed_(calm_sizes_per_second * size) {
  const std::vector<bool> motorised = motorised_bodies(character.blueprint());
  for (const Outline& outline : outlines.parts()) {
    const bool is_driven = outline.part.kind == PartKind::body && motorised[outline.part.index];
    if (!outline.loose && !is_driven) {
      tracks_.push_back(
          {&outline, outline.points, outline.points, std::vector<double>(outline.points.size())});
    }
  }
}

void JitterWatch::observe() {
  for (Track& track : tracks_) {
    const std::vector<glm::vec3>& points = track.outline->points;
    for (std::size_t i = 0; i < points.size(); ++i) {
      track.path[i] += glm::distance(points[i], track.last[i]);
    }
    track.last = points;
  }
}

void JitterWatch::end_second() {
  ++seconds_;
  for (Track& track : tracks_) {
    double speed = 0.0;
    track.carried = false;
    for (std::size_t i = 0; i < track.path.size(); ++i) {
      // A point that creeps one way is only settling.
      const double to_and_fro = track.path[i] - glm::distance(track.last[i], track.start[i]);
      speed = std::max(speed, to_and_fro);
      track.carried = track.carried || (track.outline->pinned[i] && track.path[i] > calm_speed_);
    }
    track.speeds.push_back(speed);
    track.start = track.last;
    std::ranges::fill(track.path, 0.0);
  }
}

bool JitterWatch::done() const {
  // Two seconds, since a slow swing can spend one going one way.
  const auto is_calm = [&](const Track& track) {
    return std::max(track.speeds.back(), track.speeds[seconds_ - 2]) < calm_speed_;
  };
  return seconds_ >= longest_rest || (seconds_ >= 2 && std::ranges::all_of(tracks_, is_calm));
}

void JitterWatch::report(Findings& findings) const {
  if (seconds_ < longest_rest) {
    return;
  }
  std::vector<Contact> contacts;
  character_->contacts(contacts);
  for (const Track& track : tracks_) {
    constexpr int span = 4;  // s.
    const auto mean_from = [&](int second) {
      const auto first = track.speeds.begin() + second;
      return std::accumulate(first, first + span, 0.0) / span;
    };
    // A body's default damping leaves a third of a swing after these 8 s.
    const double late = mean_from(longest_rest - span);
    if (track.carried || late < calm_speed_ || late < 0.6 * mean_from(longest_rest - 3 * span)) {
      continue;
    }
    const auto touch = std::ranges::find(contacts, track.outline->part, &Contact::part);
    findings.push_back({StressFault::jitter, track.outline->part, late,
                        touch == contacts.end() ? no_index : touch->other.index});
  }
}

}  // namespace flounce::stress
