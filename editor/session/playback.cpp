#include "session/playback.hpp"

#include <algorithm>
#include <cmath>

#include "renderer/stage_drawing.hpp"

namespace flounce::editor {
namespace {

LoadedScene with_poking_ball(LoadedScene loaded) {
  constexpr double size = 0.08;  // Of the radius of the figures.
  constexpr glm::dvec3 out_of_the_way(0.0, -1e4, 0.0);
  const auto radius = static_cast<float>(size * bounds_of(Stage(loaded)).radius);
  loaded.scene.props.push_back(
      {.name = poking_ball_name,
       .shape = {.type = ShapeType::sphere, .radius = std::clamp(radius, 1e-3F, 100.0F)},
       .motion = {{{.position = out_of_the_way}}}});
  return loaded;
}

}  // namespace

Playback::Playback(LoadedScene scene, const Transport& transport)
    : stage_(with_poking_ball(std::move(scene))), transport_(transport) {
  set_physics(transport.physics);
}

LoadedScene Playback::scene() const {
  LoadedScene loaded = stage_.scene();
  loaded.scene.props.pop_back();
  return loaded;
}

void Playback::advance(double seconds) {
  constexpr double longest_frame = 0.1;  // After a stall, the motion goes on from where it was; s.
  run(transport_.playing ? std::min(seconds, longest_frame) * transport_.speed : 0.0);
  if (transport_.playing && has_an_end() && stage_.time() >= period()) {
    restart();
  }
}

void Playback::run(double seconds) {
  if (ball_) {
    constexpr double glide_time = 0.08;  // s.
    *ball_ += (ball_target_ - *ball_) * (1.0 - std::exp(-seconds / glide_time));
    stage_.set_prop(poke_prop(), WorldTransform{*ball_});
  }
  for (Character& character : stage_.characters()) {
    character.set_paused(seconds == 0.0);
  }
  stage_.advance_to(stage_.time() + seconds);
}

void Playback::restart() {
  // Or the end of the pause would hide the first frame's motion from the rig.
  for (Character& character : stage_.characters()) {
    character.set_paused(false);
  }
  stage_.reset();
}

void Playback::step() {
  transport_.playing = false;
  run(1.0 / stage_.characters().front().settings().step_rate);
}

void Playback::set_physics(bool on) {
  transport_.physics = on;
  for (Index i = 0; i < stage_.characters().size(); ++i) {
    const float weight = stage_.scene().scene.characters[stage_.role_of(i)].weight;
    stage_.characters()[i].set_weight(on ? weight : 0.0F);
  }
}

void Playback::set_clip(std::shared_ptr<const Clip> clip) {
  stage_.set_clip(0, std::move(clip));
  restart();
}

bool Playback::has_an_end() const {
  const auto moves = [](const auto& mover) {
    return mover.motion.keys.size() > 1 || (mover.motion.path && !mover.motion.path->loop);
  };
  const Scene& scene = stage_.scene().scene;
  return std::ranges::any_of(scene.characters, moves) || std::ranges::any_of(scene.props, moves);
}

double Playback::period() const {
  constexpr double shortest = 0.05;  // s.
  const std::shared_ptr<const Clip>& clip = stage_.scene().roles.front().clip;
  const double whole = stage_.scene().scene.duration;
  const Route* route = stage_.route(0);
  const double lap = route != nullptr && std::isfinite(route->duration()) ? route->duration() : 0.0;
  if (has_an_end()) {
    return std::max({whole, lap, shortest});
  }
  if (lap > 0.0) {
    return std::max(lap, shortest);
  }
  return std::max(clip ? clip->duration : whole, shortest);
}

double Playback::time_in_period() const { return std::fmod(stage_.time(), period()); }

void Playback::seek(double time) {
  constexpr double frame = 1.0 / 60.0;
  constexpr double longest_run_up = 10.0;  // Earlier motion has died away by then; s.
  constexpr double rounding = 1e-9;        // s.
  const double target = std::clamp(time, 0.0, period() * (1.0 - 1e-6));
  if (target < time_in_period() - rounding) {
    restart();
  }
  double left = target - time_in_period();
  if (left > longest_run_up) {
    run(left - longest_run_up);
    left = longest_run_up;
  }
  // Whole frames, so that cloth ends up the same however many seeks have brought it here.
  for (; left > rounding; left -= frame) {
    run(left > frame - rounding ? frame : left);
  }
}

void Playback::replay_to(double time) {
  restart();
  for (int second = 1; second < time; ++second) {
    seek(second);
  }
  seek(time);
}

Index Playback::poke_prop() const {
  return static_cast<Index>(stage_.scene().scene.props.size() - 1);
}

void Playback::poke(const glm::dvec3& entry, const glm::dvec3& target) {
  ball_ = ball_.value_or(entry);
  ball_target_ = target;
}

void Playback::stop_poking() {
  ball_.reset();
  stage_.set_prop(poke_prop(), std::nullopt);
}

}  // namespace flounce::editor
