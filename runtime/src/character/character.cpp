#include "flounce/character.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "character/character_impl.hpp"

namespace flounce {

Character::Character(Blueprint blueprint) : Character(std::move(blueprint), Solver::bullet) {}

Character::Character(Blueprint blueprint, Solver solver)
    : impl_(std::make_shared<Impl>(std::move(blueprint), solver)) {
  update({}, 0.0);  // So that there is something to read before the host's first update.
  reset();
}

Character::Character(Character&&) noexcept = default;
Character& Character::operator=(Character&&) noexcept = default;
Character::~Character() = default;

void Character::update(const FrameInput& input, double seconds) noexcept {
  Impl& self = *impl_;
  FrameInput whole = input;
  if (self.prop_set) {
    self.follow_prop_set();
    whole.props = self.prop_set->places;
  }
  whole.props = whole.props.first(std::min(whole.props.size(), self.layers->props().own_count()));
  if (seconds > 0.0 && !std::exchange(self.exchange.is_fresh, false)) {
    self.dismiss_guests(0);
  }
  if (self.mount) {
    whole = self.ride(whole);
  }
  self.clock.update(*self.layers, whole, self.mount ? self.mount->seen : Clock::Wearer{}, seconds);
}

void Character::reset() {
  impl_->clock.controls().reset = true;
  impl_->layers->grabs().remove_if([](const auto&...) { return true; });
}

void Character::teleport(Teleport kind) {
  if (kind == Teleport::reset) {
    ++impl_->clock.counters().teleports;
    reset();
  } else {
    impl_->clock.controls().teleport = true;
  }
}

void Character::cut() { impl_->clock.controls().cut = true; }

void Character::warm_up(double seconds) {
  impl_->clock.controls().warm_up = seconds > 0.0 ? seconds : 0.0;
}

void Character::set_paused(bool paused) {
  Clock::Controls& controls = impl_->clock.controls();
  controls.resumes |= std::exchange(controls.paused, paused) && !paused;
}

bool Character::paused() const { return impl_->clock.controls().paused; }

void Character::set_weight(float weight) {
  if (!std::isnan(weight)) {
    impl_->layers->weights().set_whole(std::clamp(weight, 0.0F, 1.0F));
  }
}

float Character::weight() const { return impl_->layers->weights().whole(); }

bool Character::set_weight(Part part, float weight) {
  Weights& weights = impl_->layers->weights();
  if (!weights.has(part) || std::isnan(weight)) {
    return false;
  }
  weights.set_own(part, std::clamp(weight, 0.0F, 1.0F));
  return true;
}

float Character::weight(Part part) const {
  const Weights& weights = impl_->layers->weights();
  return weights.has(part) ? weights.own(part) : 1.0F;
}

void Character::set_solver(Solver solver) { impl_->layers->set_solver(solver); }
Solver Character::solver() const { return impl_->layers->bodies().solver(); }

Diagnostics Character::set_detail(const Detail& detail) {
  Diagnostics diagnostics;
  if (detail.rate >= LodState::min_rate && detail.rate <= 1.0F) {
    impl_->clock.controls().resumes |= this->detail().suspended && !detail.suspended;
    impl_->layers->set_detail(detail);
  } else {
    diagnostics.error("rate", "must be 0.125 to 1");
  }
  return diagnostics;
}

const Detail& Character::detail() const { return impl_->layers->lod().wanted(); }
bool Character::asleep() const { return impl_->clock.asleep(); }

void Character::set_scale(const glm::vec3& scale) {
  if (is_valid_scale(scale)) {
    impl_->clock.controls().scale = scale;
  }
}

glm::vec3 Character::scale() const { return impl_->clock.controls().whole_scale(); }

void Character::set_bone_scale(Index bone, const glm::vec3& scale) {
  if (is_valid_scale(scale)) {
    impl_->clock.controls().bone_scales[bone] = scale;
  }
}

glm::vec3 Character::bone_scale(Index bone) const {
  return impl_->clock.controls().bone_scales[bone];
}

const Blueprint& Character::blueprint() const { return impl_->layers->blueprint(); }

void Character::set_blueprint(Blueprint blueprint) {
  const Layers& old = *impl_->layers;
  auto layers = std::make_unique<Layers>(std::move(blueprint), solver());
  layers->set_props(old.props());
  layers->props().filter().clear_part_masks();
  layers->atmosphere() = old.atmosphere();
  layers->weights().set_whole(weight());
  for (const PartKind kind : layer_kinds) {
    for (Part part{kind, 0}; old.weights().has(part); ++part.index) {
      if (weight(part) == 1.0F && prop_mask(part) == all_groups) {
        continue;
      }
      if (const std::optional<Index> twin = layers->blueprint().find(kind, name_of(part))) {
        layers->weights().set_own({kind, *twin}, weight(part));
        layers->props().filter().set_mask({kind, *twin}, prop_mask(part));
      }
    }
  }
  impl_->clock.hand_over(old, *layers);
  layers->adopt_grabs(old, impl_->clock.stepped());
  impl_->layers = std::move(layers);
}

Diagnostics Character::set_wind(const Wind& wind) {
  Diagnostics diagnostics = validate(wind);
  if (!diagnostics.has_errors()) {
    impl_->layers->atmosphere().set_wind(wind);
  }
  return diagnostics;
}

Diagnostics Character::set_medium(const Medium& medium) {
  Diagnostics diagnostics = validate(medium);
  if (!diagnostics.has_errors()) {
    impl_->layers->atmosphere().set_medium(medium);
  }
  return diagnostics;
}

bool Character::grab(Part part, const glm::dvec3& point, Index hand) {
  return hand < max_hands && impl_->layers->grab(part, point, hand, impl_->clock.shown());
}

void Character::drag(const glm::dvec3& target, Index hand) {
  if (hand < max_hands && is_finite(target)) {
    impl_->layers->grabs().drag(hand, target);
  }
}

void Character::release(Index hand) {
  if (hand < max_hands) {
    impl_->layers->release(hand);
  }
}

bool Character::leave_posed(Index hand) {
  return hand < max_hands && impl_->layers->leave_posed(hand, impl_->clock.shown());
}

void Character::unpose(Part part) { impl_->layers->unpose(part); }

bool Character::add_impulse(Index body, const glm::vec3& impulse, const glm::dvec3& point) {
  return impl_->layers->add_impulse(body, impulse, point, impl_->clock.shown());
}

bool Character::add_kick(const Kick& kick) {
  return impl_->layers->add_kick(kick, impl_->clock.shown());
}

void update_all(std::span<Character> characters, std::span<const FrameInput> inputs, double seconds,
                const ParallelFor& parallel_for) {
  const std::size_t count = std::min(characters.size(), inputs.size());
  constexpr std::size_t most_in_cache = 16;
  std::size_t deepest = 0;
  for (const Character& character : characters.first(count)) {
    deepest = std::max(deepest, character.impl_->depth());
  }
  for (std::size_t depth = 0; depth <= deepest; ++depth) {
    const auto update_one = [&](std::size_t i) {
      if (deepest == 0 || characters[i].impl_->depth() == depth) {
        if (count > most_in_cache) {
          characters[i].impl_->clock.prefetch(*characters[i].impl_->layers);
        }
        characters[i].update(inputs[i], seconds);
      }
    };
    if (parallel_for) {
      parallel_for(count, std::cref(update_one));
    } else {
      std::ranges::for_each(std::views::iota(std::size_t{0}, count), update_one);
    }
  }
}

}  // namespace flounce
