#include "tracking/vmc_body.hpp"

namespace flounce {
namespace {

constexpr glm::vec3 mirror_x(-1.0F, 1.0F, 1.0F);
constexpr glm::vec3 mirror_z(1.0F, 1.0F, -1.0F);

constexpr float lowest_standing_hips = 0.1F;  // Below this, a position is an offset from rest; m.
constexpr float own_height_tolerance = 0.3F;  // Of the hips' height, as a fraction.

// As fractions of a leg's length.
constexpr float own_legs_tolerance = 0.01F;
constexpr float new_legs_change = 0.05F;  // More than this, and the sender has changed its avatar.
constexpr float lowest_standing_ankle = -0.02F;
constexpr float highest_standing_ankle = 0.3F;
constexpr float usual_ankle_height = 0.12F;

Rigid in_mirror(const Rigid& rigid, const glm::vec3& signs) {
  return {rigid.position * signs, mirrored(rigid.rotation, signs)};
}

/// As a bone's transform in the model. Unity turns a VRM 0.x, which faces -Z, by mirroring Z.
Rigid in_own_axes(const Rigid& sent, const Figure& figure) {
  const bool faces_backward = (figure.t_pose.facing * glm::vec3(0.0F, 0.0F, 1.0F)).z < 0.0F;
  return in_mirror(sent, faces_backward ? mirror_z : mirror_x);
}

Rigid normalized_from_own(const Rigid& sent, Index role, const HumanoidSkeleton& skeleton) {
  const Figure& figure = skeleton.figure();
  const Index bone = skeleton.bone(role);
  if (bone == no_index) {
    return {};  // Its axes are not known.
  }
  const Index above = figure.model.bones[bone].parent;
  const BoneFrame parent = above == no_index ? BoneFrame{} : figure.frames[above];
  const glm::quat axes = above == no_index ? figure.t_pose.facing : figure.t_pose.rotations[above];
  const Rigid own = in_own_axes(sent, figure);
  return {role == 0 ? figure.t_pose.facing * parent.point(own.position)
                    : axes * (parent.scale() * own.position),
          axes * own.rotation * glm::conjugate(figure.t_pose.rotations[bone])};
}

/// 1 for what is plainly nearer its own rest value, -1 for the normalized one, and else 0. Plainly
/// is three times nearer, and by more than noise of 0.05 rad.
int vote(float from_own, float from_normalized) {
  const float margin = 3.0F * std::min(from_own, from_normalized) + 0.05F;
  return std::max(from_own, from_normalized) < margin ? 0 : (from_own < from_normalized ? 1 : -1);
}

// A bone's position in its parent is the same in any pose, and shows the parent's axes. Where none
// are sent, most rotations are still near their rest.
bool are_own_bones(const SentBones& sent, const HumanoidSkeleton& skeleton) {
  const Figure& figure = skeleton.figure();
  const auto apart = [](const glm::vec3& a, const glm::vec3& b) {
    return glm::distance(direction_or(a, {}), direction_or(b, {}));
  };
  const auto angle = [](const glm::quat& turn) { return glm::length(to_rotation_vector(turn)); };
  int by_position = 0;
  int by_rotation = 0;
  bool has_positions = false;
  for (Index role = 0; role < role_count; ++role) {
    const std::optional<Rigid>& bone = sent[role];
    if (!bone || skeleton.bone(role) == no_index) {
      continue;
    }
    const Transform& rest = figure.model.bones[skeleton.bone(role)].rest;
    const Rigid own = in_own_axes(*bone, figure);
    if (role > 0 && own.position != glm::vec3(0.0F)) {
      const int one = vote(apart(own.position, rest.position),
                           apart(from_unity(*bone).position, skeleton.offset(role)));
      by_position += one;
      has_positions |= one != 0;
    }
    by_rotation += vote(angle(own.rotation * glm::conjugate(rest.rotation)), angle(own.rotation));
  }
  return has_positions ? by_position > 0 : by_rotation > 0 && skeleton.is_declared();
}

/// Both legs of a figure, averaged where they differ; m.
struct Legs {
  float length = 0.0F;            ///< From hip to ankle.
  glm::vec3 top{0.0F};            ///< From the hips' bone to between the hip joints.
  float ankle_height = INFINITY;  ///< Of the lower.
};

/// `bone_of(role)` gives a normalized bone or nothing. There are none unless every bone is there.
template <typename BoneOf>
std::optional<Legs> measure_legs(const BoneOf& bone_of) {
  static const std::array roles{
      std::array{find_role("leftUpperLeg"), find_role("leftLowerLeg"), find_role("leftFoot")},
      std::array{find_role("rightUpperLeg"), find_role("rightLowerLeg"), find_role("rightFoot")}};
  Legs legs;
  for (const auto& [upper, lower, end] : roles) {
    const std::optional<Rigid> hips = bone_of(0);
    const std::optional<Rigid> thigh = bone_of(upper);
    const std::optional<Rigid> shin = bone_of(lower);
    const std::optional<Rigid> foot = bone_of(end);
    if (!hips || !thigh || !shin || !foot) {
      return std::nullopt;
    }
    legs.length += (glm::length(shin->position) + glm::length(foot->position)) / 2.0F;
    legs.top += thigh->position / 2.0F;
    legs.ankle_height = std::min(legs.ankle_height, (*hips * *thigh * *shin * foot->position).y);
  }
  return legs.length > 1e-3F ? std::optional(legs) : std::nullopt;
}

}  // namespace

Rigid from_unity(const Rigid& sent) { return in_mirror(sent, mirror_x); }

NormalizedPose VmcBody::normalize(const SentBones& sent, VmcBones kind,
                                  const HumanoidSkeleton& skeleton) {
  const bool are_own =
      kind == VmcBones::detected ? are_own_bones(sent, skeleton) : kind == VmcBones::own;
  NormalizedPose pose;
  SentBones bones;
  for (Index role = 0; role < role_count; ++role) {
    if (const std::optional<Rigid>& bone = sent[role]) {
      const Rigid normalized =
          are_own ? normalized_from_own(*bone, role, skeleton) : from_unity(*bone);
      bones[role] = normalized;
      pose.rotations[role] = normalized.rotation;
    }
  }
  // A sender that knows only rotations leaves the hips at zero.
  if (sent[0].value_or(Rigid()).position != glm::vec3(0.0F) && skeleton.bone(0) != no_index) {
    pose.hips_offset = place_hips(bones, skeleton) - skeleton.offset(0);
  }
  return pose;
}

glm::vec3 VmcBody::place_hips(const SentBones& bones, const HumanoidSkeleton& skeleton) {
  const Rigid hips = bones[0].value_or(Rigid());
  hips_height_ = hips_height_.value_or(hips.position.y);
  const std::optional<Legs> theirs = measure_legs([&](Index role) { return bones[role]; });
  const std::optional<Legs> ours = measure_legs([&](Index role) {
    return skeleton.bone(role) != no_index ? std::optional(Rigid{skeleton.offset(role)})
                                           : std::nullopt;
  });
  if (!theirs || !ours) {
    // The hips were first heard standing, unless they may well be this very VRM's.
    const float own_height = skeleton.offset(0).y;
    const float height = hips_height_.value_or(0.0F);
    if (height < lowest_standing_hips) {
      return skeleton.offset(0) + hips.position;
    }
    const bool may_be_own =
        skeleton.is_declared() && std::abs(height / own_height - 1.0F) < own_height_tolerance;
    return may_be_own ? hips.position : hips.position * (own_height / height);
  }
  const float tolerance = own_legs_tolerance * ours->length;
  if (std::abs(theirs->length - ours->length) < tolerance &&
      glm::distance(theirs->top, ours->top) < tolerance) {
    // They are this avatar's own, in its root or else in their parent: whichever was first nearer.
    const Figure& figure = skeleton.figure();
    const Index parent = figure.model.bones[skeleton.bone(0)].parent;
    const glm::vec3 origin = parent != no_index ? figure.at(parent) : glm::vec3(0.0F);
    const float height = hips_height_.value_or(0.0F) - skeleton.offset(0).y;
    return hips.position +
           (std::abs(height + origin.y) < std::abs(height) ? origin : glm::vec3(0.0F));
  }
  // As for a clip, the tops of the legs are followed, in the ratio of the legs' lengths. The
  // sender's floor is where its lower foot first was, if that could have been standing.
  const float leg_ratio = ours->length / theirs->length;
  if (std::abs(theirs->length - leg_length_) > new_legs_change * leg_length_) {
    const float ankle = theirs->ankle_height / theirs->length;
    const bool is_standing = ankle > lowest_standing_ankle && ankle < highest_standing_ankle;
    leg_length_ = theirs->length;
    ankle_height_ = is_standing ? theirs->ankle_height : usual_ankle_height * leg_length_;
  }
  glm::vec3 top = leg_ratio * (hips * theirs->top);
  top.y += ours->ankle_height - leg_ratio * ankle_height_;
  return top - hips.rotation * ours->top;
}

}  // namespace flounce
