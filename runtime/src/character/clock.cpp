#include "character/clock.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/prefetch.hpp"
#include "base/same_bits.hpp"

namespace flounce {
namespace {

constexpr double longest_update = 0.1;     // Of the host's time; s.
constexpr double longest_simulated = 1.0;  // Bounds a tiny character under physical scaling; s.
constexpr double rounding = 1e-6;          // Of a step: frames that add up to whole steps run them.
constexpr double furthest_root = 2.0;      // From the origin of simulation space; m.

}  // namespace

Clock::Clock(const BlueprintData& blueprint)
    : stepped_(*blueprint.model),
      earlier_(stepped_),
      previous_(stepped_),
      current_(stepped_),
      detector_(blueprint.kinematic),
      pose_(current_.locals) {
  controls_.bone_scales.assign(pose_.size(), glm::vec3(1.0F));
  faults_.bones.resize(pose_.size());
  moving_bones_.reserve(pose_.size());
}

void Clock::update(Layers& layers, const FrameInput& input, const Wearer& wearer, double seconds) {
  layers.clear_timings();
  const bool passes = seconds > 0.0 && std::isfinite(seconds);
  current_.time = controls_.reset ? 0.0 : current_.time + (passes ? seconds : 0.0);
  read_input(input, layers.blueprint().model(), controls_.bone_scales, current_, faults_);
  layers.props().place_guests(current_.root.world.position, current_.props);
  std::ranges::copy(wearer.bodies, std::span(current_.props).last(wearer.bodies.size()).begin());
  if (faults_.any || !std::isfinite(seconds)) {
    ++counters_.bad_inputs;
  }
  if (passes && std::exchange(controls_.resumes, false) && !current_.has_same_input(previous_)) {
    controls_.teleport = true;
  }
  asleep_ = may_sleep(layers);
  if (asleep_) {
    sleep(layers, passes ? seconds : 0.0);
    return;
  }
  if (controls_.reset) {
    start(layers, wearer);
    warm_up(layers);
  } else {
    if (!faults_.any && std::exchange(needs_lead_in_, false)) {
      layers.hold_rest_pose(stepped_, wearer.rest_bodies);
    }
    const std::uint64_t recoveries = counters_.recoveries;
    run(layers, wearer, std::isfinite(seconds) ? seconds : 0.0);
    if (faults_.any) {
      layers.recover(faults_, stepped_, counters_);
    }
    needs_lead_in_ = needs_lead_in_ || counters_.recoveries > recoveries;
  }
  controls_.reset = controls_.teleport = controls_.cut = controls_.props_replaced = false;
  show(layers);
}

void Clock::start(Layers& layers, const Wearer& wearer) {
  ++jumps_.starts;
  current_.root.simulated = {};
  stepped_ = earlier_ = previous_ = current_;
  phase_ = interval_ = jumping_for_ = 0.0;
  travel_ = glm::vec3(0.0F);
  is_returning_ = has_new_velocity_ = needs_lead_in_ = controls_.resumes = false;
  detector_.forget();
  std::ranges::fill(prop_courses_, PropCourse{.is_new = 0});
  find_near_props(layers, std::numeric_limits<double>::infinity());
  layers.start(current_, split_scale(controls_.whole_scale()));
  layers.hold_rest_pose(stepped_, wearer.rest_bodies);
  layers.lead_in(stepped_, counters_);
  step_rate_ = layers.step_rate();
}

bool Clock::may_sleep(const Layers& layers) const {
  const bool is_asked = controls_.reset || controls_.teleport || controls_.cut ||
                        controls_.props_replaced || controls_.warm_up > 0.0 ||
                        controls_.whole_scale() != shown_scale_;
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
  interval_ = std::numeric_limits<double>::infinity();  // Whatever it was doing, it has stopped.
}

void Clock::run(Layers& layers, const Wearer& wearer, double seconds) {
  // Until time passes, the root stays where it was in simulation space.
  current_.root.simulated = previous_.root.simulated;
  if (controls_.props_replaced) {
    land_new_props(layers);
  }
  update_parameters(layers);
  controls_.cut |=
      resizes_a_limb(layers.blueprint().data(), earlier_.locals, previous_.locals, current_.locals);

  const bool running = seconds > 0.0 && !controls_.paused;
  find_moving_bones(layers);
  const InputHistory input = history(layers, wearer, seconds);
  const Continuity continuity = find_continuity(input, layers.values().settings);
  const bool is_foreseeable = continuity == Continuity::smooth && running &&
                              seconds <= longest_update && controls_.warm_up <= 0.0;
  find_near_props(layers, is_foreseeable ? seconds : std::numeric_limits<double>::infinity());
  jump(layers, continuity);
  if (controls_.paused || controls_.warm_up > 0.0) {
    // A jump that is passed over here must not be taken for a velocity either.
    const bool jumps = input.seconds > 0.0 && detector_.sees_jump(input, layers.values().settings);
    skip(layers, 1.0);
    finish_frame(jumps ? 0.0 : input.seconds);
    warm_up(layers);
    find_moving_bones(layers);
  }
  if (!running) {
    if (!controls_.paused) {
      layers.lead_in(stepped_, counters_);
    }
    layers.approach_detail(std::max(seconds, 0.0), stepped_, travel_);
    return;
  }
  land_jumping_props(layers, seconds);
  // Only the end of a long frame is simulated, so the animation keeps its true speed.
  const double longest = std::min(longest_update, longest_simulated / layers.pace());
  if (seconds > longest * (1.0 + rounding)) {
    ++counters_.capped_updates;
    skip(layers, 1.0 - longest / seconds);
    seconds = longest;
  }
  keep_velocity(layers, continuity, seconds);
  advance(layers, seconds);
}

void Clock::finish_frame(double seconds) {
  std::swap(earlier_, previous_);
  previous_ = current_;
  interval_ = seconds;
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
void Clock::update_parameters(Layers& layers) {
  const auto [has_changed, reveals] =
      layers.update_parameters(current_, split_scale(controls_.whole_scale()));
  if (!has_changed) {
    return;
  }
  needs_lead_in_ = needs_lead_in_ || reveals;
  for (const Index bone : layers.blueprint().data().used_bones) {
    stepped_.locals[bone].scale = previous_.locals[bone].scale = current_.locals[bone].scale;
  }
  layers.teleport(stepped_);
}

/// Passes over `fraction` of the way to the current frame without the rig feeling it.
void Clock::skip(Layers& layers, double fraction) {
  if (current_.has_same_input(previous_)) {
    stepped_.time = previous_.time = std::lerp(previous_.time, current_.time, fraction);
    return;
  }
  layers.hold_pose(stepped_);
  const Place from = previous_.root.world;
  const Root root = stepped_.root;
  if (fraction < 1.0) {
    blend(previous_, current_, fraction, layers.blueprint().data().used_bones,
          layers.props().near(), previous_);
  }
  stepped_ = fraction < 1.0 ? previous_ : current_;
  stepped_.root = {carried(root.world, from, stepped_.root.world), root.simulated};
  layers.teleport(stepped_);
}

void Clock::warm_up(Layers& layers) {
  if (controls_.warm_up <= 0.0) {
    return;
  }
  const double seconds = std::min(controls_.warm_up, max_warm_up) * layers.pace();
  stepped_ = previous_;
  layers.approach_detail(std::exchange(controls_.warm_up, 0.0), stepped_, glm::vec3(0.0F));
  update_parameters(layers);
  phase_ = 0.0;
  step_rate_ = layers.step_rate();
  layers.teleport(stepped_);
  layers.lead_in(stepped_, counters_);
  for (long left = std::lround(seconds * layers.step_rate()); left > 0; --left) {
    layers.step(stepped_, counters_);
  }
}

/// A host may have stopped updating a suspended character. So the update that brings it back only
/// catches up with the input, and the next one measures the root's velocity.
bool Clock::follow_detail(Layers& layers, double seconds) {
  const LodState& lod = layers.lod();
  if (!lod.runs_any() && !is_returning_) {
    is_returning_ = !lod.has_arrived();
    return false;
  }
  is_returning_ = false;
  travel_ = (current_.root.simulated.position - previous_.root.simulated.position) /
            (seconds * layers.pace());
  layers.approach_detail(seconds, stepped_, travel_);
  return lod.runs_any();
}

void Clock::advance(Layers& layers, double seconds) {
  const Settings& settings = layers.values().settings;
  current_.root =
      moved_to(previous_.root, current_.root.world, layers.sizing(), settings.root_inertia);
  const bool steps_any = follow_detail(layers, seconds);
  layers.lead_in(stepped_, counters_);
  if (!steps_any) {
    current_.root.simulated = previous_.root.simulated;
    stepped_ = current_;
    finish_frame(seconds);
    has_new_velocity_ = false;
    phase_ = 0.0;
    return;
  }
  if (layers.step_rate() != step_rate_) {
    update_parameters(layers);
    phase_ *= layers.step_rate() / std::exchange(step_rate_, layers.step_rate());
  }
  const bool is_still = current_.has_same_input(previous_);
  const double length = seconds * layers.pace() * step_rate_;  // In steps.
  if (std::exchange(has_new_velocity_, false)) {
    match_velocities(layers, length);
  }
  const auto steps = static_cast<int>(phase_ + length + rounding);
  if (steps > 0) {
    stepped_.locals = current_.locals;  // Near enough for the bones that only a recovery reads.
  }
  for (int step = 1; step <= steps; ++step) {
    const double fraction = std::min((step - phase_) / length, 1.0);
    blend(previous_, current_, fraction, moving_bones_, layers.props().near(), stepped_);
    layers.grabs().set_progress(fraction);
    layers.step(stepped_, counters_);
    layers.watch_rest(is_still);
    recentre(layers);
  }
  phase_ += length - steps;
  layers.grabs().finish_frame();
  finish_frame(seconds);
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
  for (InputSample* sample : {&stepped_, &previous_, &current_}) {
    sample->root.simulated.position += shift;
  }
  layers.shift_origin(shift);
}

void Clock::show(Layers& layers) {
  layers.show(current_, static_cast<float>(std::max(phase_, 0.0)), pose_);
  shown_scale_ = controls_.whole_scale();
  shows_previous_ = current_.has_same_input(previous_);
}

void Clock::prefetch(const Layers& layers) const {
  if (!asleep_) {
    flounce::prefetch(current_.locals, controls_.bone_scales, previous_.locals, stepped_.locals,
                      earlier_.locals, pose_);
    layers.prefetch();
  }
}

void Clock::transfer(Archive& archive) {
  auto& [reset, teleport, cut, paused, resumes, props_replaced, warm_up, scale, bone_scales,
         worn_scale, wearer_jumps] = controls_;
  archive(reset, teleport, cut, paused, resumes, props_replaced, warm_up, scale, bone_scales,
          worn_scale, wearer_jumps, jumps_, phase_, step_rate_, travel_, is_returning_, interval_,
          jumping_for_, has_new_velocity_, needs_lead_in_, prop_courses_, prop_ids_);
  detector_.transfer(archive);
  archive(free_of_far_props_);
  archive.require(step_rate_ >= 1.0F && std::isfinite(step_rate_) && interval_ >= 0.0);
  archive.require(std::abs(phase_) <= 1.0 && warm_up >= 0.0 && is_valid_scale(scale) &&
                  is_valid_scale(worn_scale) && std::ranges::all_of(bone_scales, is_valid_scale));
  for (InputSample* sample : {&stepped_, &earlier_, &previous_, &current_}) {
    sample->transfer(archive);
  }
}

}  // namespace flounce
