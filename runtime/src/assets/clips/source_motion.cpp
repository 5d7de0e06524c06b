#include "assets/clips/source_motion.hpp"

#include <deque>

#include "assets/clips/retarget.hpp"

namespace flounce {
namespace {

// How far from the floor a foot may be by mistake, in leg lengths. More is meant, as on a stair.
constexpr float deepest_dip = 0.1F;
constexpr float highest_hover = 0.05F;

std::vector<Transform> sampled_pose(const Model& model, const Clip& clip, float seconds) {
  std::vector<Transform> pose = rest_pose(model);
  sample_clip(clip, seconds, pose);
  return pose;
}

Figure figure_at(const Figure& at_rest, const Clip& clip, float seconds) {
  return {at_rest.model, at_rest.roles, false, 0.0F, sampled_pose(at_rest.model, clip, seconds)};
}

bool is_t_pose(const Figure& figure) { return figure.t_pose.largest_turn < glm::radians(10.0F); }

/// Motion capture often has no rest pose to speak of, and begins with a T-pose instead.
Figure reference_figure(const Figure& at_rest, const Clip& clip) {
  const Figure at_start = figure_at(at_rest, clip, 0.0F);
  const bool is_better = is_t_pose(at_start) && at_rest.t_pose.largest_turn > glm::radians(15.0F);
  return is_better || !at_rest.t_pose.was_standing ? at_start : at_rest;
}

/// At each time, the first in `order` of the values within `reach` seconds.
template <typename Order>
std::vector<float> sliding_extreme(std::span<const float> times, std::span<const float> values,
                                   float reach, const Order& order) {
  std::vector<float> extremes;
  extremes.reserve(times.size());
  std::deque<std::size_t> candidates;
  std::size_t next = 0;
  for (const float time : times) {
    for (; next < times.size() && times[next] <= time + reach; ++next) {
      while (!candidates.empty() && !order(values[candidates.back()], values[next])) {
        candidates.pop_back();
      }
      candidates.push_back(next);
    }
    while (times[candidates.front()] < time - reach) {
      candidates.pop_front();
    }
    extremes.push_back(values[candidates.front()]);
  }
  return extremes;
}

/// The lower foot's height with its jumps cut out: a morphological opening.
std::vector<float> without_jumps(std::span<const float> times, std::span<const float> heights) {
  constexpr float half_a_jump = 0.5F;  // s.
  return sliding_extreme(times, sliding_extreme(times, heights, half_a_jump, std::less()),
                         half_a_jump, std::greater());
}

}  // namespace

glm::vec3 toe_offset(const Figure& figure, const std::string& side) {
  const Index foot = figure.roles.at(side + "Foot");
  const Index toes = bone_in(figure.roles, side + "Toes");
  return toes == no_index ? glm::vec3(0.0F, -0.07F, 0.15F) * figure.leg_length()  // As in people.
                          : figure.straightening(foot) * (figure.at(toes) - figure.at(foot));
}

FootPose foot_pose(const Rigid& ankle, const glm::vec3& toe_offset, float standing_ankle_height) {
  const glm::vec3 toe = ankle * toe_offset;
  return {ankle.position, toe, ankle.position.y - standing_ankle_height,
          toe.y - toe_offset.y - standing_ankle_height};
}

SourceMotion::SourceMotion(const Figure& at_rest, const Clip& clip, bool is_declared)
    : clip_(clip),
      figure_(is_declared ? at_rest : reference_figure(at_rest, clip)),
      times_(sample_times(clip)),
      floor_errors_(times_.size()) {
  if (!is_declared) {
    skip_calibration_frame();
  }
  find_world_axes();
  if (figure_.has_legs()) {
    if (figure_.t_pose.was_moving) {
      flatten_feet();
    }
    toes_ = {toe_offset(figure_, "left"), toe_offset(figure_, "right")};
    find_floor(at_rest, is_declared);
  }
}

std::vector<BoneFrame> SourceMotion::frames_at(float time) const {
  return frames_of(figure_.model, sampled_pose(figure_.model, clip_, std::max(time, start_)), {});
}

std::vector<Rigid> SourceMotion::pose_at(std::size_t key) const {
  std::vector<Rigid> pose;
  pose.reserve(figure_.frames.size());
  for (const BoneFrame& frame : frames_at(times_[key])) {
    pose.push_back(
        {world_ * frame.position - glm::vec3(0.0F, floor_errors_[key], 0.0F),
         world_ * frame.rotation * glm::conjugate(figure_.t_pose.rotations[pose.size()])});
  }
  return pose;
}

FootPose SourceMotion::measured_foot(std::span<const Rigid> pose, std::size_t side) const {
  return foot_pose(pose[figure_.roles.at(humanoid_sides[side] + "Foot")], toes_[side],
                   standing_ankle_height_);
}

FootPose SourceMotion::foot_in(std::span<const Rigid> pose, std::size_t side) const {
  FootPose foot = measured_foot(pose, side);
  const float dip = std::clamp(-foot.lift(), 0.0F, deepest_dip * figure_.leg_length());
  foot.ankle_lift += dip;
  foot.toe_lift += dip;
  return foot;
}

// A T-pose that lasts one frame, and is left faster than any limb moves, is no part of the motion.
void SourceMotion::skip_calibration_frame() {
  constexpr float fastest = glm::radians(900.0F);  // rad/s.
  const auto key = std::ranges::find_if(
      clip_.bones, [](const BoneTrack& track) { return track.rotation.times.size() > 2; });
  if (key == clip_.bones.end() || !is_t_pose(figure_at(figure_, clip_, 0.0F))) {
    return;
  }
  const float second = key->rotation.times[1];
  if (figure_at(figure_, clip_, second).t_pose.largest_turn >
      std::max(fastest * second, glm::radians(25.0F))) {
    start_ = second;
  }
}

// A skeleton that rests along Z may move in a world with Z up, or be stood up by its keys.
void SourceMotion::find_world_axes() {
  world_ = figure_.t_pose.facing;
  const Index hips = bone_in(figure_.roles, "hips");
  const Index head = bone_in(figure_.roles, "head");
  if ((world_ * glm::vec3(0.0F, 1.0F, 0.0F)).y > 0.5F || hips == no_index || head == no_index) {
    return;
  }
  glm::vec3 spine(0.0F);
  for (const float time : times_) {
    const std::vector<BoneFrame> frames = frames_at(time);
    spine += frames[head].position - frames[hips].position;
  }
  world_ = spine.y > (world_ * spine).y ? no_rotation : world_;
}

// A pose in mid-stride does not show how a foot lies flat, but it does lie so when its ankle is
// lowest.
void SourceMotion::flatten_feet() {
  for (const std::string& side : humanoid_sides) {
    const Index foot = figure_.roles.at(side + "Foot");
    Rigid lowest = pose_at(0)[foot];
    for (std::size_t key = 1; key < times_.size(); ++key) {
      const Rigid now = pose_at(key)[foot];
      lowest = now.position.y < lowest.position.y ? now : lowest;
    }
    constexpr glm::vec3 up(0.0F, 1.0F, 0.0F);
    const glm::vec3 sole_normal = glm::conjugate(lowest.rotation) * up;
    if (sole_normal.y < 0.5F) {
      continue;  // The figure never stands.
    }
    for (Index bone = foot; bone < figure_.frames.size(); ++bone) {
      if (bone == foot || is_below(figure_.model, bone, foot)) {
        glm::quat& rotation = figure_.t_pose.rotations[bone];
        rotation = shortest_turn(sole_normal, up) * rotation;
      }
    }
  }
}

// As in the rest pose if that stands on the floor, and the clip keeps above it; else as low as the
// clip's feet often come.
void SourceMotion::find_floor(const Figure& at_rest, bool is_declared) {
  std::vector<float> heights;
  heights.reserve(times_.size());
  for (std::size_t key = 0; key < times_.size(); ++key) {
    const std::vector<Rigid> pose = pose_at(key);
    const float height = std::min(measured_foot(pose, 0).lift(), measured_foot(pose, 1).lift());
    heights.push_back(std::isfinite(height) ? height : 0.0F);
  }
  std::vector<float> sorted = heights;
  std::ranges::sort(sorted);
  const auto rest_height = [&](const char* role) {
    return (world_ * at_rest.frames[figure_.roles.at(role)].position).y;
  };
  const float ankle = std::min(rest_height("leftFoot"), rest_height("rightFoot"));
  const float leg = figure_.leg_length();
  const bool rests_on_floor =
      is_declared || (!figure_.t_pose.was_moving && ankle > -0.02F * leg && ankle < 0.25F * leg &&
                      rest_height("leftUpperLeg") > ankle + 0.9F * leg &&
                      sorted[sorted.size() / 2] > ankle - 0.05F * leg);
  standing_ankle_height_ = rests_on_floor ? ankle : sorted[sorted.size() / 20];
  if (!rests_on_floor) {  // Captured feet drift a few centimetres above and below the floor.
    floor_errors_ = without_jumps(times_, heights);
    for (float& error : floor_errors_) {
      error = std::clamp(error - standing_ankle_height_, -deepest_dip * leg, highest_hover * leg);
    }
  }
}

}  // namespace flounce
