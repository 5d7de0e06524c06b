#include "flounce/character.hpp"

#include <algorithm>

#include "character/character_impl.hpp"

namespace flounce {
namespace {

/// Beyond this, products of scales would overflow.
bool is_sound_scale(const glm::vec3& scale) { return length_squared(scale) < 1e12F; }

bool same_skeleton(const Model& first, const Model& second) {
  return first.morphs.size() == second.morphs.size() &&
         std::ranges::equal(first.bones, second.bones, [](const Bone& a, const Bone& b) {
           return a.name == b.name && a.parent == b.parent && a.rest == b.rest;
         });
}

}  // namespace

Character::Character(Blueprint blueprint) : impl_(std::make_unique<Impl>(std::move(blueprint))) {
  update({}, 0.0);  // So that there is something to read before the host's first update.
  reset();
}

Character::Character(Character&&) noexcept = default;
Character& Character::operator=(Character&&) noexcept = default;
Character::~Character() = default;

void Character::update(const FrameInput& input, double seconds) noexcept {
  impl_->clock.update(*impl_->layers, input, seconds);
}

std::span<const Transform> Character::pose() const { return impl_->clock.pose(); }

VertexOffsets Character::vertex_offsets(Index mesh) const {
  return impl_->layers->tissues().vertex_offsets(mesh);
}

ClothVertices Character::cloth_vertices(Index cloth) const {
  return impl_->layers->cloths().vertices(cloth);
}

void Character::reset() {
  impl_->clock.controls().reset = true;
  release();
}

void Character::teleport(Teleport kind) {
  if (kind == Teleport::reset) {
    ++impl_->clock.counters().teleports;
    reset();
  } else {
    impl_->clock.controls().teleport = true;
  }
}

void Character::warm_up(double seconds) {
  impl_->clock.controls().warm_up = seconds > 0.0 ? seconds : 0.0;
}

void Character::set_paused(bool paused) { impl_->clock.controls().paused = paused; }
bool Character::paused() const { return impl_->clock.controls().paused; }

void Character::set_weight(float weight) {
  if (!std::isnan(weight)) {
    impl_->clock.controls().weight = std::clamp(weight, 0.0F, 1.0F);
  }
}

float Character::weight() const { return impl_->clock.controls().weight; }

void Character::set_scale(const glm::vec3& scale) {
  if (is_sound_scale(scale)) {
    impl_->clock.controls().scale = scale;
  }
}

glm::vec3 Character::scale() const { return impl_->clock.controls().scale; }

void Character::set_bone_scale(Index bone, const glm::vec3& scale) {
  if (is_sound_scale(scale)) {
    impl_->clock.controls().bone_scales[bone] = scale;
  }
}

glm::vec3 Character::bone_scale(Index bone) const {
  return impl_->clock.controls().bone_scales[bone];
}

const Blueprint& Character::blueprint() const { return impl_->layers->blueprint(); }

void Character::set_blueprint(Blueprint blueprint) {
  const Layers& old = *impl_->layers;
  if (same_skeleton(old.blueprint().model(), blueprint.model())) {
    auto layers = std::make_unique<Layers>(std::move(blueprint));
    layers->set_props(old.props());
    layers->atmosphere() = old.atmosphere();
    impl_->clock.hand_over(old, *layers);
    impl_->layers = std::move(layers);
    return;
  }
  Character fresh(std::move(blueprint));
  fresh.set_props(old.props().list());
  fresh.impl_->layers->atmosphere() = old.atmosphere();
  fresh.set_scale(scale());
  fresh.set_weight(weight());
  fresh.set_paused(paused());
  fresh.impl_->clock.counters() = counters();
  *this = std::move(fresh);
}

Diagnostics Character::set_props(std::span<const Prop> props) {
  Result<Props> made = Props::make(props);
  if (made) {
    impl_->layers->set_props(std::move(*made));
    impl_->clock.set_prop_count(props.size());
  }
  return std::move(made.diagnostics);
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

bool Character::grab(Part part, const glm::dvec3& point) {
  return impl_->layers->grab(part, point, impl_->clock.shown());
}

void Character::drag(const glm::dvec3& target) {
  if (is_finite(target)) {
    impl_->layers->drag(target);
  }
}

void Character::release() { impl_->layers->release(); }

void update_all(std::span<Character> characters, std::span<const FrameInput> inputs, double seconds,
                const ParallelFor& parallel_for) {
  const std::size_t count = std::min(characters.size(), inputs.size());
  const auto update_one = [&](std::size_t i) { characters[i].update(inputs[i], seconds); };
  if (parallel_for) {
    parallel_for(count, std::cref(update_one));
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    update_one(i);
  }
}

}  // namespace flounce
