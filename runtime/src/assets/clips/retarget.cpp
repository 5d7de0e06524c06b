// Plays one humanoid's clip on another. Each bone of the target turns from its T-pose, in the
// figure's own axes, as far as the source's bone in the same role has turned from its T-pose. So
// neither the bones' axes nor the rest poses need agree, and bones that one lacks are passed over.
#include "assets/clips/retarget.hpp"

#include <algorithm>
#include <array>

#include "assets/clips/arm_spacing.hpp"
#include "assets/clips/clip_binding.hpp"
#include "assets/clips/follower_pose.hpp"
#include "assets/clips/source_motion.hpp"

namespace flounce {
namespace {

template <typename Value>
void shorten_if_constant(Curve<Value>& curve) {
  const auto is_first = [&](const Value& value) { return value == curve.values.front(); };
  if (!curve.values.empty() && std::ranges::all_of(curve.values, is_first)) {
    curve.times.resize(1);
    curve.values.resize(1);
  }
}

class Retargeter {
 public:
  Retargeter(const Clip& clip, const Figure& source, const Figure& target, bool is_declared)
      : motion_(source, clip, is_declared),
        source_(motion_.figure()),
        target_(target),
        followers_(find_followers(source, target, clip, !is_declared)),
        has_legs_(source.has_legs() && target.has_legs()) {
    if (has_legs_) {
      travel_by_legs(is_declared);
    } else if (source.roles.contains("hips") && target.roles.contains("hips")) {
      travel_by_hips();
    }
  }

  [[nodiscard]] Clip clip() const {
    std::vector<FollowerPose> poses;
    std::vector<LegPoses> legs;
    for (std::size_t key = 0; key < motion_.times().size(); ++key) {
      const std::vector<Rigid> moved = motion_.pose_at(key);
      poses.push_back(follow(moved));
      if (has_legs_) {
        legs.push_back({leg_in(poses.back(), moved, 0), leg_in(poses.back(), moved, 1)});
      }
    }
    if (has_legs_) {
      const std::vector<LegCorrection> corrections = plant_feet(legs, target_.leg_length());
      for (std::size_t key = 0; key < poses.size(); ++key) {
        correct(poses[key], corrections[key]);
      }
      const BoneSkin skin = bone_skin(target_.model);
      const std::vector<BodyPart> body = body_parts(target_, followers_, skin);
      for (const std::string& side : humanoid_sides) {
        keep_arm_outside(side, skin, body, poses);
      }
    }
    Clip clip{.bones = tracks_of(poses), .bone_rules = followers_.rules};
    key_ruled_bones(clip, target_.model);
    return clip;
  }

 private:
  /// VRM's rule: the hips move from their rest as the source's do, in the ratio of their heights.
  void travel_by_hips() {
    const float ratio = target_.at("hips").y / source_.at("hips").y;
    stride_ = std::isnormal(ratio) && ratio > 0.0F ? ratio : 1.0F;
    anchors_ = {"hips"};
    shift_ = target_.at("hips") - stride_ * source_.at("hips");
  }

  /// Skeletons put "hips" anywhere from the crotch to the navel, and the floor at any height. So
  /// the tops of the legs are followed, in the ratio of the legs' lengths.
  void travel_by_legs(bool is_declared) {
    stride_ = target_.leg_length() / source_.leg_length();
    anchors_ = {"leftUpperLeg", "rightUpperLeg"};
    const std::vector<Rigid> first = motion_.pose_at(0);
    // Motion capture starts anywhere in its studio, and is brought to where the model stands.
    const glm::vec3 start = anchor_of([&](const std::string& role) {
      return is_declared ? source_.at(role) : first[source_.roles.at(role)].position;
    });
    shift_ = anchor_of([&](const std::string& role) { return target_.at(role); }) - stride_ * start;
    shift_.y = ankle_height() - stride_ * motion_.standing_ankle_height();
  }

  [[nodiscard]] float ankle_height() const {
    return std::min(target_.at("leftFoot").y, target_.at("rightFoot").y);
  }

  template <typename PositionOf>
  [[nodiscard]] glm::vec3 anchor_of(const PositionOf& position_of) const {
    glm::vec3 mean(0.0F);
    for (const std::string& role : anchors_) {
      mean += position_of(role) / static_cast<float>(anchors_.size());
    }
    return mean;
  }

  [[nodiscard]] Index follower_in(const std::string& role) const {
    return followers_.places[target_.roles.at(role)];
  }

  void place(FollowerPose& pose, const glm::vec3& shift) const {
    hang_followers(target_, followers_, shift, pose);
  }

  [[nodiscard]] FollowerPose follow(std::span<const Rigid> moved) const {
    FollowerPose pose;
    pose.reserve(followers_.list.size());
    for (const auto& [bone, leader, parent, is_joined] : followers_.list) {
      pose.push_back({target_.at(bone),
                      leader == no_index ? no_rotation
                                         : moved[leader].rotation * target_.straightening(bone)});
    }
    place(pose, glm::vec3(0.0F));
    const glm::vec3 wanted =
        anchor_of([&](const std::string& role) { return moved[source_.roles.at(role)].position; });
    const glm::vec3 placed =
        anchor_of([&](const std::string& role) { return pose[follower_in(role)].position; });
    place(pose, shift_ + stride_ * wanted - placed);
    return pose;
  }

  /// Where a bone is, and its turn from the T-pose.
  [[nodiscard]] Rigid from_t_pose(const FollowerPose& pose, Index bone) const {
    const Rigid& own = pose[followers_.places[bone]];
    return {own.position, own.rotation * glm::conjugate(target_.straightening(bone))};
  }

  [[nodiscard]] LegPose leg_in(const FollowerPose& pose, std::span<const Rigid> moved,
                               std::size_t side) const {
    const std::string& prefix = humanoid_sides[side];
    const auto posed = [&](const char* part) {
      return from_t_pose(pose, target_.roles.at(prefix + part));
    };
    const Rigid thigh = posed("UpperLeg");
    const FootPose foot = motion_.foot_in(moved, side);
    return {thigh.position,
            posed("LowerLeg").position,
            thigh.rotation * glm::vec3(1.0F, 0.0F, 0.0F),
            foot_pose(posed("Foot"), toe_offset(target_, prefix), ankle_height()),
            {stride_ * foot.ankle, stride_ * foot.toe, stride_ * foot.ankle_lift,
             stride_ * foot.toe_lift}};
  }

  void correct(FollowerPose& pose, const LegCorrection& correction) const {
    for (std::size_t side = 0; side < humanoid_sides.size(); ++side) {
      glm::quat& thigh = pose[follower_in(humanoid_sides[side] + "UpperLeg")].rotation;
      glm::quat& shin = pose[follower_in(humanoid_sides[side] + "LowerLeg")].rotation;
      thigh = correction.thighs[side] * thigh;
      shin = correction.shins[side] * shin;
    }
    place(pose, correction.shift);
  }

  /// Turns a follower and all that it carries.
  void turn_branch(FollowerPose& pose, Index top, const glm::quat& turn) const {
    for (Index index = top; index < pose.size(); ++index) {
      Index above = index;
      while (above != no_index && above > top) {
        above = followers_.list[above].parent;
      }
      if (above == top) {
        pose[index].rotation = turn * pose[index].rotation;
      }
    }
  }

  void keep_arm_outside(const std::string& side, const BoneSkin& skin,
                        std::span<const BodyPart> body, std::span<FollowerPose> poses) const {
    const auto is_moved = [&](const char* part) {
      return target_.roles.contains(side + part) && follower_in(side + part) != no_index;
    };
    if (body.empty() ||
        !std::ranges::all_of(std::array{"UpperArm", "LowerArm", "Hand"}, is_moved)) {
      return;
    }
    const Index upper_arm = follower_in(side + "UpperArm");
    const Index forearm = follower_in(side + "LowerArm");
    const Index hand = follower_in(side + "Hand");
    const glm::vec3 outward = target_.at(side + "Hand") - target_.at(side + "LowerArm");
    std::vector<ArmPose> arms;
    for (const FollowerPose& pose : poses) {
      arms.push_back({pose[upper_arm].position, pose[forearm].position, pose[hand].position,
                      pose[hand].rotation * outward});
      for (const BodyPart& part : body) {
        arms.back().body.push_back(from_t_pose(pose, part.bone));
      }
    }
    const std::vector<ArmCorrection> corrections =
        space_arm(arms, motion_.times(), arm_balls(target_, side, skin), body);
    for (std::size_t key = 0; key < poses.size(); ++key) {
      turn_branch(poses[key], forearm, corrections[key].elbow);
      turn_branch(poses[key], upper_arm, corrections[key].shoulder);
      place(poses[key], glm::vec3(0.0F));
    }
  }

  void add_keys(const FollowerPose& pose, std::vector<BoneTrack>& tracks) const {
    std::vector<Transform> locals = rest_pose(target_.model);
    std::vector<BoneFrame> frames(locals.size());
    write_followers(target_, followers_, pose, locals, frames);
    for (BoneTrack& track : tracks) {
      track.rotation.values.push_back(locals[track.bone].rotation);
      track.position.values.push_back(locals[track.bone].position);
    }
  }

  [[nodiscard]] std::vector<BoneTrack> tracks_of(std::span<const FollowerPose> poses) const {
    std::vector<BoneTrack> tracks;
    tracks.reserve(followers_.list.size());
    const std::vector<float> times(motion_.times().begin(), motion_.times().end());
    for (const Follower& follower : followers_.list) {
      tracks.push_back({follower.bone, {.times = times}, {.times = times}});
    }
    for (const FollowerPose& pose : poses) {
      add_keys(pose, tracks);
    }
    for (BoneTrack& track : tracks) {
      shorten_if_constant(track.position);
      shorten_if_constant(track.rotation);
      if (track.position.values == std::vector{target_.model.bones[track.bone].rest.position}) {
        track.position = {};
      }
    }
    return tracks;
  }

  SourceMotion motion_;
  const Figure& source_;
  const Figure& target_;
  Followers followers_;
  bool has_legs_;
  // The mean of the anchors' positions in the target is shift + stride × that in the source.
  std::vector<std::string> anchors_;
  glm::vec3 shift_{0.0F};
  float stride_ = 1.0F;
};

}  // namespace

Clip retarget_body(const Clip& clip, const Figure& source, const Figure& target, bool is_declared) {
  Clip result = Retargeter(clip, source, target, is_declared).clip();
  result.name = clip.name;
  result.duration = clip.duration;
  return result;
}

}  // namespace flounce
