// A character that rides a bone of another, and hits its bodies.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "character/character_impl.hpp"

namespace flounce {
namespace {

/// Rounding and a clip's noise must not derive the accessory's parameters in every frame.
glm::vec3 steadied(const glm::vec3& scale, const glm::vec3& last) {
  const auto is_near = [&](const glm::vec3& other) {
    return length_squared(scale - other) <= 1e-8F * length_squared(scale);
  };
  if (!is_valid_scale(scale) || is_near(last)) {
    return last;
  }
  const glm::vec3 even = signs_of(scale) * mean_scale(scale);
  return is_near(even) ? even : scale;
}

}  // namespace

Diagnostics Character::attach(const Character& wearer, Index bone) {
  Diagnostics diagnostics;
  const Model& model = wearer.blueprint().model();
  if (bone >= model.bones.size()) {
    diagnostics.error("bone",
                      fmt::format("no bone {}; the wearer has {}", bone, model.bones.size()));
  }
  for (std::shared_ptr<const Impl> above = wearer.impl_; above; above = above->wearer()) {
    if (above == impl_) {
      diagnostics.error("wearer", "a character cannot wear itself, or one that wears it");
    }
  }
  if (!diagnostics.has_errors()) {
    impl_->mount = std::make_unique<Impl::Mount>(
        Impl::Mount{.wearer = wearer.impl_, .bone_name = unique_bone_names(model)[bone]});
    impl_->mount_on(*wearer.impl_, bone);
    impl_->clock.controls().teleport = true;
    impl_->clock.controls().wearer_jumps = wearer.impl_->clock.jumps();
  }
  return diagnostics;
}

void Character::detach() {
  if (std::exchange(impl_->mount, nullptr)) {
    Props props = impl_->layers->props();
    props.set_wearer(std::nullopt);
    impl_->set_props(std::move(props));
    impl_->clock.controls().worn_scale = glm::vec3(1.0F);
  }
}

std::size_t Character::Impl::depth() const {
  std::size_t count = 0;
  for (std::shared_ptr<const Impl> above = wearer(); above; above = above->wearer()) {
    ++count;
  }
  return count;
}

void Character::Impl::mount_on(const Impl& wearer, Index bone) {
  const Blueprint& blueprint = wearer.layers->blueprint();
  mount->ancestry.clear();
  for (; bone != no_index; bone = blueprint.model().bones[bone].parent) {
    mount->ancestry.push_back(bone);
  }
  std::ranges::reverse(mount->ancestry);
  Props props = layers->props();
  props.set_wearer(blueprint);
  mount->bodies.resize(props.worn_bodies().size());
  mount->rest_bodies.resize(mount->bodies.size());
  set_props(std::move(props));
  read_bodies_of(wearer);
}

void Character::Impl::read_bodies_of(const Impl& wearer) {
  Props& props = layers->props();
  bool reshaped = false;
  for (std::size_t worn = 0; worn < mount->bodies.size(); ++worn) {
    const auto [geometry, place] = wearer.body_in_world(props.worn_bodies()[worn]);
    mount->bodies[worn] = place;
    reshaped |= props.set_worn_geometry(worn, geometry);
  }
  if (reshaped) {
    props.derive_shapes(layers->sizing());
    layers->move_world(clock.stepped());
  }
}

void Character::Impl::read_rest_bodies_of(const Impl& wearer, const BoneFrame& bone) {
  const BlueprintData& data = wearer.layers->blueprint().data();
  const Sizing& sizing = wearer.layers->sizing();
  BoneFrame at_rest = frame_at({}, sizing.stretch);
  for (const Index index : mount->ancestry) {
    const Transform& rest = data.model->bones[index].rest;
    at_rest = at_rest.child({rest.position, rest.rotation, wearer.clock.pose()[index].scale});
  }
  const Rigid from_rest = bone.rigid() * inverse(at_rest.rigid());
  const Space space = wearer.layers->space(wearer.clock.shown());
  for (std::size_t worn = 0; worn < mount->bodies.size(); ++worn) {
    const Index index = layers->props().worn_bodies()[worn];
    const BodyParameters& body = wearer.layers->bodies().parameters().bodies[index];
    const Place place = to_place(space.to_world(from_rest * body.rest));
    mount->rest_bodies[worn] =
        data.topology.is_dynamic(index) || data.topology.bodies[index].bone == no_index
            ? mount->bodies[worn]
            : Place{place.position, upright(body.geometry, place.rotation, sizing.mirror)};
  }
}

FrameInput Character::Impl::ride(FrameInput input) {
  const std::shared_ptr<const Impl> worn_by = wearer();
  if (!worn_by) {
    input.root = to_world_transform(clock.shown().root.world);
    mount->seen = {.bodies = mount->bodies};
    return input;
  }
  const BlueprintData& data = worn_by->layers->blueprint().data();
  if (!layers->props().is_worn_by(data)) {
    // On a skeleton that has lost the bone, it rides the root.
    mount_on(*worn_by, find_bone(*data.model, mount->bone_name).value.value_or(no_index));
  }
  read_bodies_of(*worn_by);

  Clock::Controls& controls = clock.controls();
  const Clock::Jumps seen = std::exchange(controls.wearer_jumps, worn_by->clock.jumps());
  controls.reset |= seen.starts != controls.wearer_jumps.starts;
  controls.teleport |= seen.teleports != controls.wearer_jumps.teleports;

  BoneFrame bone = worn_by->shown_root();
  for (const Index index : mount->ancestry) {
    bone = bone.child(worn_by->clock.pose()[index]);
  }
  const BoneFrame rest = mount->ancestry.empty() ? BoneFrame{} : data.rest[mount->ancestry.back()];
  const Sizing& sizing = worn_by->layers->sizing();
  if (clock.leads_in_from_rest()) {
    read_rest_bodies_of(*worn_by, bone);
  }
  mount->seen = {mount->bodies, mount->rest_bodies,
                 data.kinematic.size * static_cast<float>(sizing.size)};
  controls.worn_scale = steadied(bone.scale() / rest.scale() * bone.signs * rest.signs *
                                     glm::vec3(sizing.mirror * sizing.size),
                                 controls.worn_scale);

  const WorldTransform ridden =
      worn_by->layers->space(worn_by->clock.shown()).to_world(bone.rigid());
  input.root = {ridden.position + glm::dquat(ridden.rotation) *
                                      (input.root.position * glm::dvec3(controls.worn_scale)),
                ridden.rotation * mirrored(input.root.rotation, signs_of(controls.worn_scale))};
  return input;
}

}  // namespace flounce
