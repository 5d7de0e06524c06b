#include "character/lead_in.hpp"

#include <algorithm>

#include "base/workspace.hpp"

namespace flounce {

LeadIn::LeadIn(const BlueprintData& blueprint)
    : model_(*blueprint.model),
      skeleton_(blueprint.kinematic),
      goal_(skeleton_.has_colliders ? skeleton_.bones.size() : 0) {
  poses_.fill(goal_);
}

void LeadIn::read(std::span<const Transform> locals, Pose& pose) const {
  for (std::size_t index = 0; index < pose.size(); ++index) {
    const Transform& local = locals[skeleton_.bones[index].bone];
    pose[index] = {local.position, local.rotation};
  }
}

void LeadIn::hold(LayerSet layers, std::span<const Transform> locals) {
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    if (layers[layer] && !is_held_[layer]) {
      is_held_[layer] = true;
      read(locals, poses_[layer]);
    }
  }
}

void LeadIn::hold_at_rest() {
  is_held_.fill(true);
  for (std::size_t index = 0; index < goal_.size(); ++index) {
    const Transform& rest = model_.bones[skeleton_.bones[index].bone].rest;
    poses_[0][index] = {rest.position, rest.rotation};
  }
  std::fill(poses_.begin() + 1, poses_.end(), poses_[0]);
}

LayerSet LeadIn::held() const {
  LayerSet layers;
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    layers[layer] = is_held_[layer];
  }
  return layers;
}

LayerSet LeadIn::release(LayerSet layers, std::span<const Transform> goal) {
  LayerSet released;
  const Pose* shared = nullptr;
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    if (layers[layer] && is_held_[layer] &&
        (shared == nullptr || std::ranges::equal(*shared, poses_[layer], same_bits<Rigid>))) {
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

int LeadIn::steps_to(std::size_t layer, std::span<const Transform> goal) const {
  // In a step nothing moves further than about half a shin's thickness; m.
  const float stride = skeleton_.size / 50.0F;
  // From a bone to the far end of what it carries; m.
  const float lever = skeleton_.size / 4.0F;

  const std::size_t count = goal_.size();
  const std::span<Rigid> placed =
      Carver(thread_workspace(2 * count * sizeof(Rigid) + Carver::alignment))
          .take<Rigid>(2 * count);
  const std::span<Rigid> starts = placed.first(count);
  const std::span<Rigid> ends = placed.last(count);
  float furthest = 0.0F;
  for (std::size_t index = 0; index < count; ++index) {
    const KinematicBone& own = skeleton_.bones[index];
    const auto place = [&](std::span<Rigid> all, const Rigid& local) {
      const Rigid in_parent{local.position * own.parent_scale, local.rotation};
      const Rigid parent = own.parent == no_index ? Rigid{} : all[own.parent];
      return all[index] = own.moves_all ? Rigid{} : parent * in_parent;
    };
    const Rigid start = place(starts, poses_[layer][index]);
    const Rigid end = place(ends, {goal[own.bone].position, goal[own.bone].rotation});
    const glm::vec3 turn = to_rotation_vector(end.rotation * glm::conjugate(start.rotation));
    furthest =
        std::max(furthest, glm::distance(start.position, end.position) + lever * glm::length(turn));
  }
  return furthest > stride ? static_cast<int>(std::min(furthest / stride, float{most_steps})) : 0;
}

void LeadIn::pose(std::size_t layer, float fraction, std::span<Transform> locals) const {
  for (std::size_t index = 0; index < goal_.size(); ++index) {
    const KinematicBone& own = skeleton_.bones[index];
    const Rigid local = own.moves_all || fraction == 1.0F
                            ? goal_[index]
                            : blend(poses_[layer][index], goal_[index], fraction);
    locals[own.bone].position = local.position;
    locals[own.bone].rotation = local.rotation;
  }
}

void LeadIn::transfer(Archive& archive) {
  for (std::size_t layer = 0; layer < poses_.size(); ++layer) {
    archive(is_held_[layer], poses_[layer]);
    archive.require(std::ranges::all_of(poses_[layer], [](const Rigid& local) {
      return is_finite(local.position) && is_finite(local.rotation);
    }));
  }
}

}  // namespace flounce
