// Doing less: a lower rate, layers that are off, and sleep.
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
  return std::max(own * budget_.rate(), std::min(own, slowest));
}

void Layers::set_solver(Solver solver) {
  if (solver != bodies_.solver()) {
    wake();
    bodies_.set_solver(solver);
  }
}

void Layers::set_detail(const Detail& detail) { budget_.want(detail); }

void Layers::show_presence() {
  for (const PartKind kind : layer_kinds) {
    weights_.set_presence(kind, budget_.presence(kind));
  }
}

// A layer that is off keeps its shape, and comes back in it. Bodies come back at the root's
// velocity; the others keep their own, and are given whatever the root has gained since.
void Layers::approach_detail(double seconds, const Moment& stepped, const glm::vec3& travel) {
  if (seconds == 0.0 || budget_.has_arrived()) {
    return;
  }
  const Budget before = budget_;
  budget_.approach(seconds);
  show_presence();
  wake();
  needs_tuning_ = needs_tuning_ || budget_.rate() != before.rate();
  for (const PartKind kind : layer_kinds) {
    glm::vec3& last_travel = travels_when_off_[layer_of(kind)];
    if (before.runs(kind)) {
      last_travel = travel;
    } else if (budget_.runs(kind)) {
      carry(stepped);
      if (kind == PartKind::body) {
        bodies_.coast(travel);
      } else {
        kick(kind, std::nullopt, {travel - last_travel});
      }
    }
  }
}

void Layers::watch_rest(bool is_still) {
  const float step = bodies_.parameters().step;
  const float reach = calm_speed * step;
  const bool is_calm = is_still && (!runs(PartKind::body) || bodies_.moved_within(reach)) &&
                       (!runs(PartKind::strand) || strands_.moved_within(reach)) &&
                       (!runs(PartKind::tissue) || tissues_.moved_within(reach)) &&
                       (!runs(PartKind::cloth) || cloths_.moved_within(reach));
  calm_for_ = is_calm ? calm_for_ + step : 0.0F;
}

bool Layers::may_sleep() const {
  return (calm_for_ >= calm_before_sleep || !budget_.runs_any()) && budget_.wanted().may_sleep &&
         budget_.has_arrived() && !needs_tuning_ && !weights_.has_changed() && !drag_target_ &&
         atmosphere_.is_steady();
}

}  // namespace flounce
