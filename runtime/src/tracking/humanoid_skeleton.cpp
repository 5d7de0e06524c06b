#include "tracking/humanoid_skeleton.hpp"

#include <cassert>

#include "assets/clips/clip_binding.hpp"
#include "flounce/bone_rules.hpp"
#include "model/humanoid_roles.hpp"

namespace flounce {
namespace {

/// A normalized pose is retargeted as a clip would be, of a figure that has a bone for every role.
Followers followers_of_roles(const Figure& figure) {
  Model model;
  Humanoid roles;
  for (const HumanoidRole& role : humanoid_roles()) {
    roles[role.name] = static_cast<Index>(model.bones.size());
    model.bones.push_back({role.name, bone_in(roles, role.parent)});
  }
  Followers followers =
      find_followers(Figure(model, roles, false, 0.0F, rest_pose(model)), figure, {}, false);
  if (!has_mmd_rules(figure.model)) {
    followers.rules = figure.model.bone_rules;
  }
  return followers;
}

}  // namespace

Index find_role(std::string_view name) {
  const std::span roles = humanoid_roles();
  const auto found = std::ranges::find(roles, name, &HumanoidRole::name);
  return found != roles.end() ? static_cast<Index>(found - roles.begin()) : no_index;
}

HumanoidSkeleton::HumanoidSkeleton(const ModelFile& file, Humanoid roles)
    : model_(file.model),
      roles_(std::move(roles)),
      is_declared_(!file.humanoid.empty()),
      figure_(*model_, roles_, file.faces_backward, is_declared_ ? vrm_leeway : 0.0F,
              rest_pose(*model_)),
      followers_(followers_of_roles(figure_)),
      follower_pose_(followers_.list.size()),
      frames_(model_->bones.size()) {
  assert(humanoid_roles().size() == role_count);
  if (followers_.rules) {
    ruled_bones_ = bones_ruled_before_physics(*followers_.rules);
  }
  ForEachRole<Index> carriers{};  // The bone at or above each role.
  for (Index role = 0; role < role_count; ++role) {
    parents_[role] = find_role(humanoid_roles()[role].parent);
    const Index bone = bones_[role] = bone_in(roles_, humanoid_roles()[role].name);
    const Index above = role > 0 ? carriers[parents_[role]] : no_index;
    carriers[role] = bone != no_index ? bone : above;
    if (bone != no_index) {
      offsets_[role] = above == no_index
                           ? figure_.at(bone)
                           : figure_.straightening(above) * (figure_.at(bone) - figure_.at(above));
    }
  }
}

NormalizedPose HumanoidSkeleton::read(std::span<const Transform> pose) {
  for (Index bone = 0; bone < frames_.size(); ++bone) {
    const Index parent = model_->bones[bone].parent;
    frames_[bone] = (parent == no_index ? BoneFrame{} : frames_[parent]).child(pose[bone]);
  }
  NormalizedPose body;
  ForEachRole<glm::quat> turns{};  // From the T-pose, in the figure.
  for (Index role = 0; role < role_count; ++role) {
    const glm::quat parent = role > 0 ? turns[parents_[role]] : no_rotation;
    const Index bone = bones_[role];
    turns[role] = bone == no_index ? parent
                                   : figure_.t_pose.facing * frames_[bone].rotation *
                                         glm::conjugate(figure_.t_pose.rotations[bone]);
    body.rotations[role] = glm::normalize(glm::conjugate(parent) * turns[role]);
  }
  if (const Index hips = bones_[0]; hips != no_index) {
    body.hips_offset = figure_.t_pose.facing * frames_[hips].position - figure_.at(hips);
  }
  return body;
}

void HumanoidSkeleton::write(const NormalizedPose& body, std::span<const float> morph_weights,
                             std::span<Transform> pose) {
  ForEachRole<glm::quat> turns = body.rotations;
  for (Index role = 1; role < role_count; ++role) {
    turns[role] = turns[parents_[role]] * turns[role];
  }
  for (std::size_t index = 0; index < follower_pose_.size(); ++index) {
    const auto& [bone, role, parent, is_joined] = followers_.list[index];
    follower_pose_[index] = {figure_.at(bone), role == no_index
                                                   ? no_rotation
                                                   : turns[role] * figure_.straightening(bone)};
  }
  hang_followers(figure_, followers_, body.hips_offset, follower_pose_);
  // Rules add to a pose, and an animation has been through them already.
  for (const Index bone : ruled_bones_) {
    pose[bone] = model_->bones[bone].rest;
  }
  write_followers(figure_, followers_, follower_pose_, pose, frames_);
  if (followers_.rules) {
    apply_rules_before_physics(*followers_.rules, pose, morph_weights);
  }
}

}  // namespace flounce
