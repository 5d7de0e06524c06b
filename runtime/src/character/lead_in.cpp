#include "character/lead_in.hpp"

#include <algorithm>
#include <cassert>

#include "base/arena.hpp"
#include "base/same_bits.hpp"

namespace flounce {
namespace {

/// In a step nothing moves further than about half a shin's thickness.
constexpr float strides_in_size = 50.0F;
/// From a bone to the far end of what it carries, as a fraction of the model's size.
constexpr float lever_in_size = 0.25F;

/// How many strides apart two places of one bone are, on a model of that size.
template <typename Placed>
float strides_between(const Placed& from, const Placed& to, double size) {
  const double turn = glm::length(to_rotation_vector(to.rotation * glm::conjugate(from.rotation)));
  const double shift = glm::distance(from.position, to.position);
  return strides_in_size * static_cast<float>(shift / size + lever_in_size * turn);
}

}  // namespace

LeadIn::LeadIn(const BlueprintData& blueprint)
    : model_(*blueprint.model), skeleton_(blueprint.kinematic) {
  goal_.bones.resize(skeleton_.has_colliders && skeleton_.size > 0.0F ? skeleton_.bones.size() : 0);
  poses_.fill(goal_);
}

void LeadIn::set_worn_count(std::size_t count) {
  if (count == goal_.worn.size()) {
    return;
  }
  goal_.worn.resize(count);
  for (Pose& pose : poses_) {
    pose.worn.clear();
    pose.worn.reserve(count);
  }
}

void LeadIn::read(const InputSample& sample, Pose& pose) const {
  for (std::size_t index = 0; index < pose.bones.size(); ++index) {
    const Transform& local = sample.locals[skeleton_.bones[index].bone];
    pose.bones[index] = {local.position, local.rotation};
  }
  pose.root = sample.root.world;
  const std::span worn = std::span(sample.props).last(goal_.worn.size());
  pose.worn.assign(worn.begin(), worn.end());
}

void LeadIn::hold(LayerSet layers, const InputSample& sample) {
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    if (layers[layer] && !is_held_[layer]) {
      is_held_[layer] = true;
      read(sample, poses_[layer]);
    }
  }
}

void LeadIn::hold_at_rest(const InputSample& sample, std::span<const Place> worn) {
  is_held_.fill(true);
  for (Pose& pose : poses_) {
    for (std::size_t index = 0; index < pose.bones.size(); ++index) {
      const Transform& rest = model_.bones[skeleton_.bones[index].bone].rest;
      pose.bones[index] = {rest.position, rest.rotation};
    }
    pose.root = sample.root.world;
    pose.worn.assign(worn.begin(), worn.end());
  }
}

LayerSet LeadIn::release(LayerSet layers, const InputSample& goal) {
  LayerSet released;
  const Pose* shared = nullptr;
  const auto is_shared = [&](const Pose& pose) {
    return std::ranges::equal(shared->bones, pose.bones, same_bits<Rigid>) &&
           shared->worn == pose.worn;
  };
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    if (layers[layer] && is_held_[layer] && (shared == nullptr || is_shared(poses_[layer]))) {
      shared = &poses_[layer];
      is_held_[layer] = false;
      released.set(layer);
    }
  }
  if (released.any()) {
    read(goal, goal_);
  }
  return released;
}

int LeadIn::steps_to(std::size_t layer, const InputSample& goal, double scale) const {
  const float strides =
      std::max(bones_travel(poses_[layer], goal), worn_travel(poses_[layer], goal, scale));
  return strides > 1.0F ? static_cast<int>(std::min(strides, float{max_steps})) : 0;
}

float LeadIn::bones_travel(const Pose& from, const InputSample& goal) const {
  const std::size_t count = from.bones.size();
  const std::span<Rigid> placed =
      Arena(thread_scratch(2 * count * sizeof(Rigid) + Arena::alignment)).take<Rigid>(2 * count);
  float furthest = 0.0F;
  for (std::size_t index = 0; index < count; ++index) {
    const KinematicBone& own = skeleton_.bones[index];
    const auto place = [&](std::span<Rigid> all, const Rigid& local) {
      const Rigid in_parent{local.position * own.parent_scale, local.rotation};
      const Rigid parent = own.parent == no_index ? Rigid{} : all[own.parent];
      return all[index] = own.moves_all ? Rigid{} : parent * in_parent;
    };
    const Transform& local = goal.locals[own.bone];
    const Rigid start = place(placed.first(count), from.bones[index]);
    const Rigid end = place(placed.last(count), {local.position, local.rotation});
    furthest = std::max(furthest, strides_between(start, end, skeleton_.size));
  }
  return furthest;
}

float LeadIn::worn_travel(const Pose& from, const InputSample& goal, double scale) {
  constexpr double wearer_size = 1.5;  // m at scale 1.
  const std::span<const Place> now = std::span(goal.props).last(from.worn.size());
  float furthest = 0.0F;
  for (std::size_t body = 0; body < now.size(); ++body) {
    const Place start = carried(from.worn[body], from.root, goal.root.world);
    furthest = std::max(furthest, strides_between(start, now[body], wearer_size * scale));
  }
  return furthest;
}

void LeadIn::pose(std::size_t layer, float fraction, InputSample& sample) const {
  assert(!is_held_[layer] && fraction >= 0.0F && fraction <= 1.0F);  // It has been released.
  const Pose& from = poses_[layer];
  for (std::size_t index = 0; index < from.bones.size(); ++index) {
    const KinematicBone& own = skeleton_.bones[index];
    const Rigid local = own.moves_all || fraction == 1.0F
                            ? goal_.bones[index]
                            : blend(from.bones[index], goal_.bones[index], fraction);
    sample.locals[own.bone].position = local.position;
    sample.locals[own.bone].rotation = local.rotation;
  }
  const std::span<Place> worn = std::span(sample.props).last(from.worn.size());
  for (std::size_t body = 0; body < worn.size(); ++body) {
    const Place start = carried(from.worn[body], from.root, goal_.root);
    worn[body] = fraction == 1.0F ? goal_.worn[body] : blend(start, goal_.worn[body], fraction);
  }
}

void LeadIn::transfer(Archive& archive) {
  for (std::size_t layer = 0; layer < poses_.size(); ++layer) {
    Pose& pose = poses_[layer];
    archive(is_held_[layer], pose.bones, pose.root);
    archive.require(is_valid(pose.root) && std::ranges::all_of(pose.bones, [](const Rigid& local) {
                      return is_finite(local.position) && is_finite(local.rotation);
                    }));
    archive.list(pose.worn, [&](Place& place) {
      archive(place);
      archive.require(is_valid(place));
    });
    archive.require(pose.worn.empty() || pose.worn.size() == goal_.worn.size());
  }
}

}  // namespace flounce
