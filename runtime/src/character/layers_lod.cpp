// Level of detail: a lower rate, layers that are off, and sleep.
#include "character/layers.hpp"

namespace flounce {
namespace {

/// A character sleeps once no part has been faster than this for this long; m/s at scale 1, and s.
constexpr float calm_speed = 2e-4F;
constexpr float calm_before_sleep = 1.0F;

}  // namespace

float Layers::step_rate() const {
  constexpr float slowest = 15.0F;  // Hz.
  const float own = values().settings.step_rate;
  return std::max(own * lod_.rate(), std::min(own, slowest));
}

void Layers::set_solver(Solver solver) {
  if (solver != bodies_.solver()) {
    wake();
    bodies_.set_solver(solver);
  }
}

void Layers::set_detail(const Detail& detail) { lod_.want(detail); }

void Layers::apply_fades() {
  for (const PartKind kind : layer_kinds) {
    weights_.set_fade_weight(kind, lod_.fade_weight(kind));
  }
}

// A layer that is off keeps its shape, and comes back in it. Bodies come back at the root's
// velocity; the others keep their own, and are given whatever the root has gained since.
void Layers::approach_detail(double seconds, const InputSample& stepped, const glm::vec3& travel) {
  if (seconds == 0.0 || lod_.has_arrived()) {
    return;
  }
  const LodState before = lod_;
  lod_.approach(seconds);
  apply_fades();
  wake();
  needs_deriving_ = needs_deriving_ || lod_.rate() != before.rate();
  for (const PartKind kind : layer_kinds) {
    glm::vec3& last_travel = travels_when_off_[layer_of(kind)];
    if (before.runs(kind)) {
      last_travel = travel;
    } else if (lod_.runs(kind)) {
      teleport(stepped);
      if (kind == PartKind::body) {
        bodies_.coast(travel);
      } else {
        kick(kind, std::nullopt, {travel - last_travel});
      }
    }
  }
}

void Layers::watch_rest(bool is_still) {
  const auto is_calm = [&](const Layer* each) {
    return !runs(each->kind()) || each->moved_within(calm_speed * step_);
  };
  calm_for_ = is_still && std::ranges::all_of(layers_, is_calm) ? calm_for_ + step_ : 0.0F;
}

bool Layers::may_sleep() const {
  return (calm_for_ >= calm_before_sleep || !lod_.runs_any()) && lod_.wanted().may_sleep &&
         lod_.has_arrived() && !needs_deriving_ && !weights_.has_changed() && !grabs_.has_hands() &&
         atmosphere_.is_steady();
}

}  // namespace flounce
