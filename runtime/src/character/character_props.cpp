// What a character collides with besides itself: the host's props, and its guests.
#include <algorithm>

#include "character/character_impl.hpp"

namespace flounce {

void Character::Impl::set_props(Props props) {
  const Props& old = layers->props();
  const bool is_same_list = old.own_shapes() == props.own_shapes();
  const std::size_t kept = std::min(old.own_count(), props.own_count());
  clock.set_prop_count(kept, props.count(), [&](Index prop) {
    return is_same_list || (old.own()[prop].name == props.own()[prop].name &&
                            old.own()[prop].shape.type == props.own()[prop].shape.type);
  });
  layers->set_props(std::move(props));
}

void Character::Impl::set_own_props(std::shared_ptr<const PropShapes> shapes, std::size_t count) {
  Props next = layers->props();
  next.set_own(std::move(shapes), count);
  set_props(std::move(next));
}

void Character::Impl::reshape_props() {
  layers->props().derive_shapes(layers->sizing());
  layers->wake();
  clock.forget_far_props();
}

void Character::Impl::follow_prop_set() {
  if (std::exchange(prop_revision, prop_set->revision) == prop_set->revision) {
    return;
  }
  if (prop_set->props.size() != layers->props().own_count()) {
    set_own_props(prop_set, prop_set->props.size());
  }
  reshape_props();
  for (Index prop = 0; prop < prop_set->occupancies.size(); ++prop) {
    clock.identify_prop(prop, prop_set->occupancies[prop].arrival);
  }
}

void Character::Impl::set_guest_room(std::size_t count) {
  if (count != layers->props().guest_room()) {
    Props next = layers->props();
    next.set_guest_room(count);
    set_props(std::move(next));
  }
}

void Character::Impl::dismiss_guests(Index first) {
  Props& props = layers->props();
  bool reshaped = false;
  for (Index slot = first; slot < props.guest_room(); ++slot) {
    clock.identify_prop(props.first_guest() + slot, 0);
    reshaped |= props.set_guest(slot, {}, {});
  }
  if (reshaped) {
    reshape_props();
  }
}

std::pair<Geometry, Place> Character::Impl::body_in_world(Index body) const {
  const Sizing& sizing = layers->sizing();
  const Collider& shown = layers->shown_body(body);
  const Place place = to_place(layers->space(clock.shown()).to_world(shown.pose));
  return {resized(shown.geometry, static_cast<float>(sizing.size), sizing.mirror),
          {place.position, upright(shown.geometry, place.rotation, sizing.mirror)}};
}

Diagnostics Character::set_props(std::span<const Prop> props) {
  if (!impl_->prop_set && std::ranges::equal(props, impl_->layers->props().own())) {
    return {};
  }
  Result<SharedProps> made = SharedProps::make(props);
  if (made) {
    share_props(*made);
  }
  return std::move(made.diagnostics);
}

void Character::share_props(const SharedProps& props) {
  if (std::exchange(impl_->prop_set, nullptr) ||
      !std::ranges::equal(props.list(), impl_->layers->props().own())) {
    impl_->set_own_props(props.shapes(), props.list().size());
  }
}

void Character::share_props(const PropSet& props) {
  if (std::exchange(impl_->prop_set, props.data()) != props.data()) {
    impl_->set_own_props(nullptr, 0);  // So that all of them are new.
    impl_->prop_revision = 0;
    impl_->follow_prop_set();
  }
}

void Character::set_prop_mask(PropGroups mask) {
  if (mask != prop_mask()) {
    impl_->layers->props().filter().set_mask(mask);
    impl_->reshape_props();
  }
}

PropGroups Character::prop_mask() const { return impl_->layers->props().filter().mask(); }

bool Character::set_prop_mask(Part part, PropGroups mask) {
  if (!impl_->layers->weights().has(part)) {
    return false;
  }
  impl_->layers->props().filter().set_mask(part, mask);
  impl_->layers->wake();
  const BodyTopology& topology = blueprint().data().topology;
  for (Index body = part.index + 1; part.kind == PartKind::body && body < topology.body_count();
       ++body) {
    if (topology.is_dynamic(part.index) && topology.bodies[body].parent == part.index) {
      set_prop_mask({PartKind::body, body}, mask);
    }
  }
  return true;
}

PropGroups Character::prop_mask(Part part) const {
  return impl_->layers->props().filter().mask(part);
}

void Character::set_collider_groups(PropGroups groups) { impl_->exchange.groups = groups; }
PropGroups Character::collider_groups() const { return impl_->exchange.groups; }

}  // namespace flounce
