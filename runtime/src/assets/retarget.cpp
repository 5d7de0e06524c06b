// Plays one humanoid's clip on another. Each bone of the target turns from its T-pose, in the
// figure's own axes, as far as the source's bone in the same role has turned from its T-pose. So
// neither the bones' axes nor the rest poses need agree, and bones that one lacks are passed over.
#include "assets/retarget.hpp"

#include <algorithm>
#include <array>

#include "assets/clip_binding.hpp"
#include "assets/humanoid.hpp"

namespace flounce {
namespace {

/// A humanoid in the pose that its motion is measured from.
struct Figure {
  const Model& model;
  const Humanoid& roles;
  std::vector<BoneFrame> frames;
  TPose t_pose;

  Figure(const Model& of, const Humanoid& humanoid, bool faces_backward, float leeway,
         std::span<const Transform> pose)
      : model(of),
        roles(humanoid),
        frames(frames_of(of, pose)),
        t_pose(to_t_pose(of, humanoid, frames, faces_backward, leeway)) {}

  [[nodiscard]] bool has_legs() const {
    return std::ranges::all_of(
        std::array{"leftUpperLeg", "leftLowerLeg", "leftFoot", "rightUpperLeg", "rightFoot"},
        [&](const char* role) { return roles.contains(role); });
  }

  [[nodiscard]] glm::vec3 at(const std::string& role) const {
    return t_pose.facing * frames[roles.at(role)].position;
  }

  [[nodiscard]] float leg_length() const {
    return glm::distance(at("leftUpperLeg"), at("leftLowerLeg")) +
           glm::distance(at("leftLowerLeg"), at("leftFoot"));
  }
};

std::vector<Transform> pose_at(const Model& model, const Clip& clip, float seconds) {
  std::vector<Transform> pose = rest_pose(model);
  sample_clip(clip, seconds, pose);
  return pose;
}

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
  Retargeter(const Figure& source, const Figure& target, const Clip& clip, bool source_is_vrm)
      : source_(source), target_(target), clip_(clip), times_(sample_times(clip)) {
    pair_bones(source_is_vrm);
    find_world_axes();
    if (source.roles.contains("hips") && target.roles.contains("hips")) {
      hips_ = target.roles.at("hips");
      if (source_is_vrm || !source.has_legs() || !target.has_legs()) {
        travel_by_hips();
      } else {
        travel_by_legs();
      }
    }
  }

  [[nodiscard]] std::vector<BoneTrack> tracks() const {
    std::map<Index, BoneTrack> by_bone;
    for (const float time : times_) {
      add_key(time, by_bone);
    }
    std::vector<BoneTrack> tracks;
    for (auto& [bone, track] : by_bone) {
      track.bone = bone;
      shorten_if_constant(track.position);
      shorten_if_constant(track.rotation);
      tracks.push_back(std::move(track));
    }
    return tracks;
  }

 private:
  [[nodiscard]] std::vector<BoneFrame> source_at(float time) const {
    return frames_of(source_.model, pose_at(source_.model, clip_, time));
  }

  /// By role, and by name for what only hangs from the figure, such as a tail.
  void pair_bones(bool source_is_vrm) {
    followed_.assign(target_.model.bones.size(), no_index);
    const std::vector<bool> in_source = bones_of_figure(source_);
    const std::vector<bool> in_target = bones_of_figure(target_);
    const std::vector<Index> namesakes = match_bones(source_.model, target_.model);
    for (const BoneTrack& track : clip_.bones) {
      const Index namesake = namesakes[track.bone];
      if (!source_is_vrm && namesake != no_index && !in_source[track.bone] &&
          !in_target[namesake] && target_.model.bones[namesake].parent != no_index) {
        followed_[namesake] = track.bone;
      }
    }
    for (const auto& [role, bone] : target_.roles) {
      followed_[bone] = bone_in(source_.roles, role);
    }
    // The bone that carries the shoulders follows the one that carries them in the source.
    const Index upper_chest = bone_in(source_.roles, "upperChest");
    if (upper_chest != no_index && !target_.roles.contains("upperChest") &&
        target_.roles.contains("chest")) {
      followed_[target_.roles.at("chest")] = upper_chest;
    }
  }

  /// Whether each bone has a role, or is above one that has.
  static std::vector<bool> bones_of_figure(const Figure& figure) {
    std::vector<bool> marks(figure.model.bones.size());
    for (auto [role, bone] : figure.roles) {
      for (; bone != no_index && !marks[bone]; bone = figure.model.bones[bone].parent) {
        marks[bone] = true;
      }
    }
    return marks;
  }

  /// A skeleton that rests along Z may move in a world with Z up, or be stood up by its keys.
  void find_world_axes() {
    world_ = source_.t_pose.facing;
    const Index hips = bone_in(source_.roles, "hips");
    const Index head = bone_in(source_.roles, "head");
    if ((world_ * glm::vec3(0.0F, 1.0F, 0.0F)).y > 0.5F || hips == no_index || head == no_index) {
      return;
    }
    glm::vec3 spine(0.0F);
    for (const float time : times_) {
      const std::vector<BoneFrame> frames = source_at(time);
      spine += frames[head].position - frames[hips].position;
    }
    world_ = spine.y > (world_ * spine).y ? no_rotation : world_;
  }

  /// VRM's rule: the hips move from their rest as the source's do, in the ratio of their heights.
  void travel_by_hips() {
    const float ratio = target_.at("hips").y / source_.at("hips").y;
    stride_ = std::isnormal(ratio) && ratio > 0.0F ? ratio : 1.0F;
    source_anchors_ = {source_.roles.at("hips"), source_.roles.at("hips")};
    shift_ = target_.at("hips") - stride_ * source_.at("hips");
  }

  /// Other skeletons put "hips" anywhere from the crotch to the navel, and the floor at any height.
  /// So the tops of the legs are followed, in the ratio of the legs' lengths, which plants the
  /// feet.
  void travel_by_legs() {
    const float ratio = target_.leg_length() / source_.leg_length();
    stride_ = std::isnormal(ratio) ? ratio : 1.0F;
    source_anchors_ = {source_.roles.at("leftUpperLeg"), source_.roles.at("rightUpperLeg")};
    const glm::vec3 legs = (target_.at("leftUpperLeg") + target_.at("rightUpperLeg")) / 2.0F;
    anchor_in_hips_ = glm::conjugate(target_.t_pose.facing * target_.frames[hips_].rotation) *
                      (legs - target_.at("hips"));
    shift_ = legs - stride_ * anchor(source_at(0.0F));  // It starts where the model stands.
    shift_.y = target_.at("leftFoot").y - stride_ * standing_ankle_height();
  }

  /// As in the rest pose if that stands on the floor; else as low as the clip's ankles often come.
  [[nodiscard]] float standing_ankle_height() const {
    const auto lower_ankle = [&](const std::vector<BoneFrame>& frames) {
      return std::min((world_ * frames[source_.roles.at("leftFoot")].position).y,
                      (world_ * frames[source_.roles.at("rightFoot")].position).y);
    };
    const std::vector<BoneFrame> rest = rest_frames(source_.model);
    const float leg = source_.leg_length();
    const float at_rest = lower_ankle(rest);
    if (!source_.t_pose.was_moving && at_rest > -0.02F * leg && at_rest < 0.25F * leg &&
        anchor(rest).y > at_rest + 0.9F * leg) {
      return at_rest;
    }
    std::vector<float> heights;
    heights.reserve(times_.size());
    for (const float time : times_) {
      heights.push_back(lower_ankle(source_at(time)));
    }
    std::ranges::sort(heights);
    return heights[heights.size() / 20];
  }

  [[nodiscard]] glm::vec3 anchor(const std::vector<BoneFrame>& frames) const {
    return world_ * (frames[source_anchors_[0]].position + frames[source_anchors_[1]].position) /
           2.0F;
  }

  void add_key(float time, std::map<Index, BoneTrack>& tracks) const {
    const std::vector<BoneFrame> moved = source_at(time);
    const glm::quat to_model = glm::conjugate(target_.t_pose.facing);
    std::vector<BoneFrame> frames;
    frames.reserve(followed_.size());
    for (Index bone = 0; bone < followed_.size(); ++bone) {
      const Index above = target_.model.bones[bone].parent;
      const BoneFrame parent = above == no_index ? BoneFrame{} : frames[above];
      Transform local = target_.model.bones[bone].rest;
      if (const Index leader = followed_[bone]; leader != no_index) {
        const glm::quat turned = world_ * moved[leader].rotation *
                                 glm::conjugate(source_.t_pose.rotations[leader]) *
                                 target_.t_pose.rotations[bone];
        local.rotation = glm::normalize(
            mirrored(glm::conjugate(parent.rotation) * to_model * turned, parent.signs));
        BoneTrack& track = tracks[bone];
        track.rotation.times.push_back(time);
        track.rotation.values.push_back(local.rotation);
        if (bone == hips_ && std::isnormal(glm::determinant(parent.linear))) {
          const glm::vec3 place = shift_ + stride_ * anchor(moved) - turned * anchor_in_hips_;
          track.position.times.push_back(time);
          track.position.values.push_back(glm::inverse(parent.linear) *
                                          (to_model * place - parent.position));
        }
      }
      frames.push_back(parent.child(local));
    }
  }

  const Figure& source_;
  const Figure& target_;
  const Clip& clip_;
  std::vector<float> times_;
  std::vector<Index> followed_;    ///< For each bone of the target, one of the source or no_index.
  glm::quat world_ = no_rotation;  ///< Takes the axes that the source moves in to the T-pose's.
  // The target's anchor, a point of its hips, is at shift + stride × the middle of the source's.
  Index hips_ = no_index;
  std::array<Index, 2> source_anchors_{};
  glm::vec3 anchor_in_hips_{0.0F};
  glm::vec3 shift_{0.0F};
  float stride_ = 1.0F;
};

/// Whether the source's keys mean the same on the target's bones of the same names. A VRM must also
/// rest as the source does, since it keeps its bones' names but not their axes when it is exported.
bool share_skeleton(const SourceModel& source, const Humanoid& roles, const ModelFile& target) {
  const std::vector<Index> namesakes = match_bones(source.model, *target.model);
  if (target.humanoid.empty()) {
    return source.humanoid.empty() && namesakes[roles.at("leftUpperLeg")] != no_index &&
           namesakes[roles.at("leftUpperArm")] != no_index;
  }
  return source.humanoid.empty() && std::ranges::all_of(roles, [&](const auto& role) {
           if (namesakes[role.second] == no_index) {
             return false;
           }
           const Transform& own = source.model.bones[role.second].rest;
           const Transform& other = target.model->bones[namesakes[role.second]].rest;
           return glm::distance(own.position, other.position) < 1e-3F &&
                  std::abs(glm::dot(own.rotation, other.rotation)) > 0.9999F;
         });
}

/// Explains why a clip that names will not carry whole goes by them all the same.
void warn_of_no_figure(const SourceModel& source, const Model& target, const std::string& whose,
                       Diagnostics& diagnostics) {
  const std::vector<Index> namesakes = match_bones(source.model, target);
  if (std::ranges::any_of(source.clips.front().bones, [&](const BoneTrack& track) {
        return namesakes[track.bone] == no_index;
      })) {
    diagnostics.warning("", "it is not retargeted, since " + whose +
                                " head, hands and feet were not all found by their names");
  }
}

}  // namespace

std::optional<std::vector<Clip>> retarget_clips(const SourceModel& source, const ModelFile& target,
                                                Diagnostics& diagnostics) {
  const bool source_is_vrm = !source.humanoid.empty();
  const Humanoid source_roles = source_is_vrm ? source.humanoid : guess_humanoid(source.model);
  const Model& model = *target.model;
  const Humanoid roles = target.humanoid.empty() ? guess_humanoid(model) : target.humanoid;
  if (!source.clips.empty() && source_roles.empty() != roles.empty()) {
    warn_of_no_figure(source, model, roles.empty() ? "the model's" : "its own", diagnostics);
  }
  if (source.clips.empty() || source_roles.empty() || roles.empty() ||
      share_skeleton(source, source_roles, target)) {
    return std::nullopt;
  }
  // VRM defines a T-pose by eye, so between two of its files a limb that is near enough is in it.
  const float leeway = source_is_vrm ? glm::radians(20.0F) : 0.0F;
  const Figure to(model, roles, target.faces_backward, leeway, rest_pose(model));
  if (target.humanoid.empty() && !to.t_pose.was_standing) {
    return std::nullopt;
  }
  const Figure at_rest(source.model, source_roles, source.faces_backward, leeway,
                       rest_pose(source.model));
  std::vector<Clip> clips;
  for (const Clip& clip : source.clips) {
    // Motion capture often has no rest pose to speak of, and begins with a T-pose instead.
    const Figure at_start(source.model, source_roles, false, leeway,
                          pose_at(source.model, clip, 0.0F));
    const bool starts_in_t_pose = at_start.t_pose.largest_turn < glm::radians(10.0F) &&
                                  at_rest.t_pose.largest_turn > glm::radians(15.0F);
    const bool use_start = !source_is_vrm && (starts_in_t_pose || !at_rest.t_pose.was_standing);
    clips.push_back(
        {.name = clip.name,
         .duration = clip.duration,
         .bones = Retargeter(use_start ? at_start : at_rest, to, clip, source_is_vrm).tracks(),
         .morphs = retarget_face(clip, source, target, diagnostics)});
  }
  return clips;
}

}  // namespace flounce
