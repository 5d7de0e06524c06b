// How the clock passes over a discontinuity in its input.
#include <algorithm>
#include <utility>

#include "base/same_bits.hpp"
#include "character/clock.hpp"

namespace flounce {
namespace {

bool is_jump(Continuity continuity) {
  return continuity == Continuity::pose_jumps || continuity == Continuity::root_jumps;
}

Place place_of(const Transform& local) { return {local.position, glm::dquat(local.rotation)}; }

/// Moves a frame's motion to end at `current`. Its velocity turns as the jump does.
void rebase(Place& earlier, Place& previous, const Place& current) {
  earlier = earlier == previous ? current : carried(earlier, previous, current);
  previous = current;
}

void rebase(Transform& earlier, Transform& previous, const Transform& current) {
  const Place moved = carried(place_of(earlier), place_of(previous), place_of(current));
  earlier = earlier.position == previous.position && earlier.rotation == previous.rotation
                ? current
                : Transform{moved.position, glm::quat(moved.rotation), current.scale};
  previous = current;
}

}  // namespace

InputHistory Clock::history(const Layers& layers, const Wearer& wearer, double seconds) const {
  const double scale = layers.sizing().size;
  return {.earlier = earlier_,
          .previous = previous_,
          .current = current_,
          .interval = interval_,
          .seconds = std::max(seconds, 0.0),
          .moving_bones = moving_bones_,
          .scale = scale,
          .wearer_size = static_cast<float>(wearer.size / scale)};
}

Continuity Clock::find_continuity(const InputHistory& input, const Settings& settings) {
  const bool is_judged = input.seconds > 0.0 && !controls_.paused && !controls_.teleport;
  const Continuity continuity = is_judged ? detector_.judge(input, settings) : Continuity::smooth;
  if (controls_.teleport || controls_.cut) {
    ++counters_.teleports;
    detector_.announce_jump();
    return controls_.teleport || continuity == Continuity::root_jumps ? Continuity::root_jumps
                                                                      : Continuity::pose_jumps;
  }
  // With no velocity to go by, it may only be a character that starts at speed.
  if (is_jump(continuity) && detector_.has_just_begun() && interval_ > 0.0) {
    ++counters_.teleports;
  }
  return continuity;
}

void Clock::jump(Layers& layers, Continuity continuity) {
  has_new_velocity_ = has_new_velocity_ || continuity != Continuity::smooth;
  if (!is_jump(continuity)) {
    return;
  }
  ++jumps_.teleports;
  layers.hold_pose(stepped_);
  if (continuity == Continuity::root_jumps) {
    layers.teleport_home(previous_.root.world, current_.root.world);
    stepped_.root.world = carried(stepped_.root.world, previous_.root.world, current_.root.world);
    rebase(earlier_.root.world, previous_.root.world, current_.root.world);
    for (std::size_t prop = 0; prop < current_.props.size(); ++prop) {
      rebase(earlier_.props[prop], previous_.props[prop], current_.props[prop]);
    }
    stepped_.props = current_.props;
    layers.grabs().finish_frame();
  }
  for (const Index bone : layers.blueprint().data().stepped_bones) {
    rebase(earlier_.locals[bone], previous_.locals[bone], current_.locals[bone]);
  }
  stepped_.locals = previous_.locals = current_.locals;
  stepped_.morph_weights = previous_.morph_weights = current_.morph_weights;
  layers.teleport(stepped_);
}

void Clock::keep_velocity(Layers& layers, Continuity continuity, double seconds) {
  if (!is_jump(continuity)) {
    jumping_for_ = 0.0;
    return;
  }
  // While every frame jumps, no velocity is measured, and the last goes stale.
  constexpr double longest_coast = 0.1;  // s.
  const bool coasts = interval_ > 0.0 && jumping_for_ < longest_coast;
  jumping_for_ += seconds;
  // A velocity measured over a far shorter frame is mostly noise.
  constexpr double furthest = 8.0;
  const double back = coasts ? std::min(seconds / interval_, furthest) : 0.0;
  if (continuity == Continuity::root_jumps) {
    previous_.root.world = blend(current_.root.world, earlier_.root.world, back);
    layers.teleport_home(current_.root.world, previous_.root.world);
    for (std::size_t prop = 0; prop < current_.props.size(); ++prop) {
      previous_.props[prop] = blend(current_.props[prop], earlier_.props[prop], back);
      prop_courses_[prop].velocity =
          (current_.props[prop].position - previous_.props[prop].position) / seconds;
    }
  }
  for (const Index bone : layers.blueprint().data().stepped_bones) {
    const Transform& to = current_.locals[bone];
    if (const Transform& from = earlier_.locals[bone]; !same_bits(from, to)) {
      const Place place = blend(place_of(to), place_of(from), back);
      previous_.locals[bone] = {place.position, glm::quat(place.rotation), to.scale};
    }
  }
  find_moving_bones(layers);
}

void Clock::match_velocities(Layers& layers, double length) {
  constexpr double shortest = 0.1;  // Of a step: a briefer frame's velocity is mostly noise.
  const double per_step = 1.0 / std::max(length, shortest);
  stepped_.locals = earlier_.locals = previous_.locals;
  blend(previous_, current_, -phase_ * per_step, moving_bones_, layers.props().near(), stepped_);
  blend(previous_, current_, -(phase_ + 1.0) * per_step, moving_bones_, layers.props().near(),
        earlier_);
  layers.teleport(stepped_);
  layers.match_velocities(earlier_);
}

}  // namespace flounce
