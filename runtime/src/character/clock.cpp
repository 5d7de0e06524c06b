#include "character/clock.hpp"

#include <algorithm>
#include <utility>

namespace flounce {
namespace {

constexpr double longest_update = 0.1;     // Of the host's time; s.
constexpr double longest_simulated = 1.0;  // Bounds a tiny character under physical scaling; s.
constexpr double longest_warm_up = 60.0;   // s.
constexpr double teleport_time = 0.05;     // No avatar covers a teleport's distance in this; s.
constexpr double rounding = 1e-6;          // Of a step: frames that add up to whole steps run them.
constexpr double furthest_root = 2.0;      // From the origin of simulation space; m.

bool is_jump(double change, double threshold, double seconds) {
  return change > threshold * std::max(1.0, seconds / teleport_time);
}

}  // namespace

Clock::Clock(const Model& model)
    : stepped_(model), previous_(model), current_(model), pose_(current_.locals) {
  controls_.bone_scales.assign(model.bones.size(), glm::vec3(1.0F));
  faults_.bones.resize(model.bones.size());
  moving_bones_.reserve(model.bones.size());
}

void Clock::set_prop_count(std::size_t kept, std::size_t count) {
  for (Moment* moment : {&stepped_, &previous_, &current_}) {
    moment->props.resize(kept);
    moment->props.resize(count);
  }
  controls_.props_replaced = true;
}

void Clock::update(Layers& layers, const FrameInput& input, std::span<const Place> worn,
                   double seconds) {
  layers.clear_timings();
  const bool passes = seconds > 0.0 && std::isfinite(seconds);
  current_.time = controls_.reset ? 0.0 : current_.time + (passes ? seconds : 0.0);
  read_input(input, layers.blueprint().model(), controls_.bone_scales, current_, faults_);
  std::ranges::copy(worn, std::span(current_.props).last(worn.size()).begin());
  if (faults_.any || !std::isfinite(seconds)) {
    ++counters_.bad_inputs;
  }
  asleep_ = may_sleep(layers);
  if (asleep_) {
    sleep(layers, passes ? seconds : 0.0);
    return;
  }
  if (controls_.reset) {
    start(layers);
    warm_up(layers);
  } else {
    run(layers, std::isfinite(seconds) ? seconds : 0.0);
    if (faults_.any) {
      layers.recover(faults_, stepped_, counters_);
    }
  }
  controls_.reset = controls_.teleport = controls_.props_replaced = false;
  show(layers);
}

void Clock::start(Layers& layers) {
  ++jumps_.starts;
  current_.root.simulated = {};
  stepped_ = previous_ = current_;
  phase_ = 0.0;
  travel_ = glm::vec3(0.0F);
  is_returning_ = false;
  layers.start(current_, split_scale(controls_.whole_scale()));
  step_rate_ = layers.step_rate();
}

bool Clock::may_sleep(const Layers& layers) const {
  const bool is_asked = controls_.reset || controls_.teleport || controls_.props_replaced ||
                        controls_.warm_up > 0.0 || controls_.whole_scale() != shown_scale_;
  return !is_asked && !faults_.any && shows_previous_ && layers.may_sleep() &&
         current_.has_same_input(previous_);
}

/// The steps that it does not take keep their times, so it wakes alike at any frame rate.
void Clock::sleep(const Layers& layers, double seconds) {
  if (seconds > 0.0 && !controls_.paused) {
    phase_ += std::min(seconds, longest_update) * layers.pace() * step_rate_;
    phase_ -= std::floor(phase_ + rounding);
  }
  stepped_.time = previous_.time = current_.time;
}

void Clock::run(Layers& layers, double seconds) {
  // Until time passes, the root stays where it was in simulation space.
  current_.root.simulated = previous_.root.simulated;
  if (controls_.props_replaced) {
    stepped_.props = previous_.props = current_.props;
    layers.move_world(stepped_);
  }
  retune(layers);

  const bool running = seconds > 0.0 && !controls_.paused;
  if (controls_.teleport || (running && root_has_jumped(layers, seconds))) {
    teleport(layers);
  }
  if (controls_.paused || controls_.warm_up > 0.0) {
    skip(layers, 1.0);
    warm_up(layers);
  }
  if (!running) {
    layers.approach_detail(std::max(seconds, 0.0), stepped_, travel_);
    return;
  }
  find_moving_bones(layers);
  if (pose_has_jumped(layers, seconds)) {
    ++counters_.teleports;
    ++jumps_.teleports;
    previous_.locals = stepped_.locals = current_.locals;
    layers.carry(stepped_);
  }
  land_jumping_props(layers, seconds);
  // Only the end of a long frame is simulated, so the animation keeps its true speed.
  const double longest = std::min(longest_update, longest_simulated / layers.pace());
  if (seconds > longest * (1.0 + rounding)) {
    ++counters_.capped_updates;
    skip(layers, 1.0 - longest / seconds);
    seconds = longest;
  }
  advance(layers, seconds);
}

void Clock::find_moving_bones(const Layers& layers) {
  moving_bones_.clear();
  for (const Index bone : layers.blueprint().data().stepped_bones) {
    if (!same_bits(previous_.locals[bone], current_.locals[bone])) {
      moving_bones_.push_back(bone);
    }
  }
}

/// New scales and values hold from the last step on, so that the change is never seen as motion.
void Clock::retune(Layers& layers) {
  if (!layers.tune(current_, split_scale(controls_.whole_scale()))) {
    return;
  }
  for (const Index bone : layers.blueprint().data().used_bones) {
    stepped_.locals[bone].scale = previous_.locals[bone].scale = current_.locals[bone].scale;
  }
  layers.carry(stepped_);
}

bool Clock::root_has_jumped(const Layers& layers, double seconds) const {
  const Settings& settings = layers.values().settings;
  const Place& from = previous_.root.world;
  const Place& to = current_.root.world;
  const double angle = glm::length(to_rotation_vector(glm::conjugate(from.rotation) * to.rotation));
  return is_jump(glm::distance(from.position, to.position),
                 settings.teleport_distance * layers.sizing().size, seconds) ||
         is_jump(glm::degrees(angle), settings.teleport_angle, seconds);
}

/// A clip that travels jumps back when it loops, though the root stands still.
bool Clock::pose_has_jumped(const Layers& layers, double seconds) const {
  const BlueprintData& data = layers.blueprint().data();
  const double threshold = layers.values().settings.teleport_distance;
  return std::ranges::any_of(moving_bones_, [&](Index bone) {
    const glm::vec3 move = current_.locals[bone].position - previous_.locals[bone].position;
    const Index parent = data.model->bones[bone].parent;
    return move != glm::vec3(0.0F) &&
           is_jump(glm::length(parent == no_index ? move : data.rest[parent].linear * move),
                   threshold, seconds);
  });
}

/// A prop that is put somewhere else must not sweep through the character on its way.
void Clock::land_jumping_props(Layers& layers, double seconds) {
  const double threshold =
      layers.values().settings.teleport_distance * std::max(layers.sizing().size, 1.0);
  bool jumped = false;
  for (std::size_t prop = 0; prop < current_.props.size(); ++prop) {
    const Place& place = current_.props[prop];
    if (is_jump(glm::distance(previous_.props[prop].position, place.position), threshold,
                seconds)) {
      stepped_.props[prop] = previous_.props[prop] = place;
      jumped = true;
    }
  }
  if (jumped) {
    layers.move_world(stepped_);
  }
}

void Clock::teleport(Layers& layers) {
  ++counters_.teleports;
  ++jumps_.teleports;
  layers.teleport_home(previous_.root.world, current_.root.world);
  stepped_.root.world = carried(stepped_.root.world, previous_.root.world, current_.root.world);
  previous_.root.world = current_.root.world;
  stepped_.props = previous_.props = current_.props;
  layers.move_world(stepped_);
}

/// Passes over `share` of the way to the current frame without the rig feeling it.
void Clock::skip(Layers& layers, double share) {
  if (current_.has_same_input(previous_)) {
    stepped_.time = previous_.time = std::lerp(previous_.time, current_.time, share);
    return;
  }
  const Place from = previous_.root.world;
  if (share < 1.0) {
    blend(previous_, current_, share, layers.blueprint().data().used_bones, previous_);
  } else {
    previous_ = current_;
  }
  const Root root{carried(stepped_.root.world, from, previous_.root.world),
                  stepped_.root.simulated};
  stepped_ = previous_;
  stepped_.root = root;
  layers.carry(stepped_);
}

void Clock::warm_up(Layers& layers) {
  if (controls_.warm_up <= 0.0) {
    return;
  }
  const double seconds = std::min(controls_.warm_up * layers.pace(), longest_warm_up);
  stepped_ = previous_;
  layers.approach_detail(std::exchange(controls_.warm_up, 0.0), stepped_, glm::vec3(0.0F));
  retune(layers);
  phase_ = 0.0;
  step_rate_ = layers.step_rate();
  layers.carry(stepped_);
  for (long left = std::lround(seconds * layers.step_rate()); left > 0; --left) {
    layers.step(stepped_, counters_);
  }
}

/// A host may have stopped updating a suspended character. So the update that brings it back only
/// catches up with the input, and the next one measures the root's velocity.
bool Clock::follow_detail(Layers& layers, double seconds) {
  const Budget& budget = layers.budget();
  if (!budget.runs_any() && !is_returning_) {
    is_returning_ = !budget.has_arrived();
    return false;
  }
  is_returning_ = false;
  travel_ = (current_.root.simulated.position - previous_.root.simulated.position) /
            (seconds * layers.pace());
  layers.approach_detail(seconds, stepped_, travel_);
  return budget.runs_any();
}

void Clock::advance(Layers& layers, double seconds) {
  const Settings& settings = layers.values().settings;
  current_.root =
      moved_to(previous_.root, current_.root.world, layers.sizing(), settings.root_inertia);
  if (!follow_detail(layers, seconds)) {
    current_.root.simulated = previous_.root.simulated;
    stepped_ = previous_ = current_;
    phase_ = 0.0;
    return;
  }
  if (layers.step_rate() != step_rate_) {
    retune(layers);
    phase_ *= layers.step_rate() / std::exchange(step_rate_, layers.step_rate());
  }
  const bool is_still = current_.has_same_input(previous_);
  const double length = seconds * layers.pace() * step_rate_;  // In steps.
  const auto steps = static_cast<int>(phase_ + length + rounding);
  if (steps > 0) {
    stepped_.locals = current_.locals;  // Near enough for the bones that only a recovery reads.
  }
  for (int step = 1; step <= steps; ++step) {
    const double share = std::min((step - phase_) / length, 1.0);
    blend(previous_, current_, share, moving_bones_, stepped_);
    layers.step(stepped_, counters_);
    layers.watch_rest(is_still);
    recentre(layers);
  }
  phase_ += length - steps;
  previous_ = current_;
  if (!is_still) {
    layers.wake();
  }
  if (phase_ > rounding) {
    layers.look_ahead(current_, static_cast<float>(phase_));
  }
}

void Clock::recentre(Layers& layers) {
  if (glm::length(stepped_.root.simulated.position) < furthest_root) {
    return;
  }
  const glm::dvec3 shift = -glm::round(stepped_.root.simulated.position);
  for (Moment* moment : {&stepped_, &previous_, &current_}) {
    moment->root.simulated.position += shift;
  }
  layers.shift_origin(shift);
}

void Clock::show(Layers& layers) {
  layers.show(current_, static_cast<float>(std::max(phase_, 0.0)), pose_);
  shown_scale_ = controls_.whole_scale();
  shows_previous_ = current_.has_same_input(previous_);
}

void Clock::change_skeleton(Layers& layers) {
  Clock fresh(layers.blueprint().model());
  controls_.bone_scales = std::move(fresh.controls_.bone_scales);
  fresh.controls_ = std::move(controls_);
  fresh.counters_ = counters_;
  fresh.jumps_ = jumps_;
  fresh.current_.root = current_.root;
  fresh.current_.props = current_.props;
  *this = std::move(fresh);
  start(layers);
  show(layers);
  controls_.reset = true;
}

void Clock::transfer(Archive& archive) {
  auto& [reset, teleport, paused, props_replaced, warm_up, scale, bone_scales, worn_scale,
         wearer_jumps] = controls_;
  archive(reset, teleport, paused, props_replaced, warm_up, scale, bone_scales, worn_scale,
          wearer_jumps, jumps_, phase_, step_rate_, travel_, is_returning_);
  archive.require(step_rate_ >= 1.0F && std::isfinite(step_rate_));
  archive.require(std::abs(phase_) <= 1.0 && warm_up >= 0.0 && is_sound_scale(scale) &&
                  is_sound_scale(worn_scale) && std::ranges::all_of(bone_scales, is_sound_scale));
  for (Moment* moment : {&stepped_, &previous_, &current_}) {
    moment->transfer(archive);
  }
}

void Clock::hand_over(const Layers& from, Layers& to) {
  to.adopt(from, stepped_);
  show(to);
}

}  // namespace flounce
