#include "character/jump_detector.hpp"

#include <algorithm>
#include <utility>

#include "base/arena.hpp"
#include "base/same_bits.hpp"

namespace flounce {
namespace {

/// A jump between two keys of a 30 fps clip is blended over about this long; s.
constexpr float longest_jump = 0.03F;
/// For this long after a jump, a sudden change of velocity is part of it; s.
constexpr float settling_time = 0.1F;
constexpr float long_ago = 1.0F;  // s.

/// A small thing is carried about by a world of ordinary size, so its root is given more room; m.
constexpr float least_pose_size = 0.1F;
constexpr float least_root_size = 0.5F;

/// A host that skips some updates, as of a culled character, may then give one frame's time for all
/// their motion. What was moving then goes at least this many times as fast, for that frame.
constexpr float lurch = 2.5F;

/// What a bone or the root did in one frame.
struct Displacement {
  glm::vec3 shift{0.0F};  ///< m at scale 1.
  glm::vec3 turn{0.0F};   ///< Axis times angle; rad.
};

Displacement displacement(const Rigid& from, const Rigid& to) {
  return {to.position - from.position,
          to_rotation_vector(to.rotation * glm::conjugate(from.rotation))};
}

Displacement displacement(const Place& from, const Place& to, double scale) {
  return {(to.position - from.position) / scale,
          to_rotation_vector(to.rotation * glm::conjugate(from.rotation))};
}

/// What goes no faster than it did has only turned, bounced or stopped.
bool is_off_course(const glm::vec3& made, const glm::vec3& expected, float limit) {
  constexpr float least_speed_up = 1.25F;
  return glm::length(made) > least_speed_up * glm::length(expected) &&
         glm::distance(made, expected) > limit;
}

/// This frame's displacement, and what the last frame's velocity would have made of it.
struct Course {
  Displacement made;
  Displacement expected;

  Course(const Displacement& last, const Displacement& now, const InputHistory& input) : made(now) {
    if (input.interval > 0.0) {
      const auto ratio = static_cast<float>(input.seconds / input.interval);
      expected = {last.shift * ratio, last.turn * ratio};
    }
  }

  [[nodiscard]] bool shifts_beyond(float distance) const {
    return is_off_course(made.shift, expected.shift, distance);
  }
  [[nodiscard]] bool lurches_onward(float distance) const {
    constexpr float least_cosine = 0.95F;
    const float way = glm::length(made.shift);
    const float usual = glm::length(expected.shift);
    return way > std::max(lurch * usual, usual + distance) &&
           glm::dot(made.shift, expected.shift) > least_cosine * way * usual;
  }
  [[nodiscard]] bool turns_beyond(float angle) const {
    return is_off_course(made.turn, expected.turn, angle);
  }
};

Course root_course(const InputHistory& input) {
  return {displacement(input.earlier.root.world, input.previous.root.world, input.scale),
          displacement(input.previous.root.world, input.current.root.world, input.scale), input};
}

/// Upper bounds on how far any bone has gone between two poses, which need no posing.
JumpLimits travel_between(const KinematicSkeleton& skeleton, const InputSample& first,
                          const InputSample& second) {
  float shift = 0.0F;
  float angle = 0.0F;
  for (const KinematicBone& own : skeleton.bones) {
    const Transform& from = first.locals[own.bone];
    const Transform& to = second.locals[own.bone];
    if (!same_bits(from, to)) {
      shift += glm::length((to.position - from.position) * own.parent_scale);
      angle += 2.25F * glm::length(to.rotation - from.rotation);  // Never under the true angle.
    }
  }
  return {shift + angle * skeleton.size, angle};
}

JumpLimits operator*(const JumpLimits& limits, float factor) {
  return {limits.distance * factor, limits.angle * factor};
}

/// The fraction of the usual limits that holds once the whole pose has lurched. It is that of an
/// acceleration, of about 30 g for a person, down to a floor that a tracker's noise stays under.
float leeway_in_lurch(double seconds) {
  constexpr float whole_at = 0.035F;  // s.
  constexpr float least = 0.2F;
  const float ratio = static_cast<float>(seconds) / whole_at;
  return std::clamp(ratio * ratio, least, 1.0F);
}

/// The kinematic bones in the three frames. It lies in the thread's scratch memory.
class PoseHistory {
 public:
  static std::span<Rigid> room_for(const KinematicSkeleton& skeleton) {
    const std::size_t count = 3 * skeleton.bones.size();
    return Arena(thread_scratch(count * sizeof(Rigid) + Arena::alignment)).take<Rigid>(count);
  }

  PoseHistory(const KinematicSkeleton& skeleton, const InputHistory& input)
      : input_(input), count_(skeleton.bones.size()), placed_(room_for(skeleton)) {
    skeleton.place(input.earlier.locals, placed_);
    skeleton.place(input.previous.locals, placed_.subspan(count_));
    skeleton.place(input.current.locals, placed_.subspan(2 * count_));
  }

  [[nodiscard]] Course course_of(std::size_t index) const {
    const Rigid& previous = placed_[count_ + index];
    return {displacement(placed_[index], previous),
            displacement(previous, placed_[2 * count_ + index]), input_};
  }

 private:
  const InputHistory& input_;
  std::size_t count_;
  std::span<Rigid> placed_;
};

}  // namespace

JumpLimits pose_jump_limits(const Settings& settings, float model_size) {
  return {settings.teleport_distance * std::max(model_size, least_pose_size) / 4.0F,
          glm::radians(settings.teleport_angle)};
}

JumpDetector::JumpDetector(const KinematicSkeleton& skeleton)
    : skeleton_(&skeleton), since_jump_(long_ago) {
  PoseHistory::room_for(skeleton);  // So that no update on this thread allocates.
}

bool JumpDetector::Jump::repeats(const Jump& last) const {
  const float change = glm::distance(velocity, last.velocity) + glm::distance(spin, last.spin);
  return bone == last.bone && change < (glm::length(last.velocity) + glm::length(last.spin)) / 2.0F;
}

Continuity JumpDetector::judge(const InputHistory& input, const Settings& settings) {
  // The rest of a jump that is under way is told by its speed, as each frame holds only a piece.
  const bool is_under_way = is_unsettled_ && since_jump_ < longest_jump;
  const auto frames = static_cast<float>(input.seconds / jump_time);
  const std::optional<Jump> jump =
      find_jump(input, settings, is_under_way ? frames : std::max(frames, 1.0F));
  const Jump last = std::exchange(last_jump_, jump.value_or(Jump{}));

  Continuity continuity = Continuity::smooth;
  if (jump && (is_under_way || !jump->repeats(last))) {  // One that goes on was a sudden start.
    continuity = jump->bone == no_index ? Continuity::root_jumps : Continuity::pose_jumps;
  } else if (!jump && is_unsettled_ && since_jump_ < settling_time &&
             has_new_velocity(input, settings)) {
    continuity = Continuity::new_velocity;
  }
  is_unsettled_ = continuity != Continuity::smooth;
  const bool begins = jump && is_unsettled_ && !is_under_way;
  since_jump_ = begins ? 0.0F : std::min(since_jump_ + static_cast<float>(input.seconds), long_ago);
  return continuity;
}

bool JumpDetector::sees_jump(const InputHistory& input, const Settings& settings) const {
  const auto frames = static_cast<float>(input.seconds / jump_time);
  return find_jump(input, settings, std::max(frames, 1.0F)).has_value();
}

std::optional<JumpDetector::Jump> JumpDetector::find_jump(const InputHistory& input,
                                                          const Settings& settings,
                                                          float leeway) const {
  const auto jump_of = [&](Index bone, const Course& course) {
    const auto seconds = static_cast<float>(input.seconds);
    return Jump{bone, course.made.shift / seconds, course.made.turn / seconds};
  };
  if (input.current.root.world != input.previous.root.world) {
    const JumpLimits limits = root_limits(input, settings) * leeway;
    const Course root = root_course(input);
    // A root that keeps its heading leaves less doubt. An accessory's lurches with its wearer.
    const bool lurches =
        input.wearer_size == 0.0F &&
        root.lurches_onward(limits.distance * leeway_in_lurch(input.seconds) / 3.0F);
    if (lurches || root.shifts_beyond(limits.distance) || root.turns_beyond(limits.angle)) {
      return jump_of(no_index, root);
    }
  }
  if (input.moving_bones.empty()) {
    return std::nullopt;
  }
  const JumpLimits plain = pose_jump_limits(settings, skeleton_->size);
  const JumpLimits usual = plain * leeway;
  const JumpLimits in_lurch =
      plain * std::min(leeway, leeway_in_lurch(input.seconds) * std::max(leeway, 1.0F));
  const JumpLimits travel = travel_between(*skeleton_, input.previous, input.current);
  // What is off course has gone further than was expected, so it is off by under twice its way.
  // This spares most frames the posing, and calm ones a look at the frame before.
  const auto stays_within = [&](const JumpLimits& limits) {
    return 2.0F * travel.angle <= limits.angle && 2.0F * travel.distance <= limits.distance;
  };
  if (stays_within(in_lurch)) {
    return std::nullopt;
  }
  const double before = travel_between(*skeleton_, input.earlier, input.previous).distance;
  const bool lurches =
      before > 0.0 && travel.distance * input.interval > lurch * before * input.seconds;
  // Only for bones that parts hang from: a runner's foot lurches at every stride.
  const JumpLimits limits = lurches ? in_lurch : usual;
  if (stays_within(limits)) {
    return std::nullopt;
  }
  const PoseHistory poses(*skeleton_, input);
  for (std::size_t index = 0; index < skeleton_->bones.size(); ++index) {
    const Course course = poses.course_of(index);
    const KinematicBone& bone = skeleton_->bones[index];
    if (course.shifts_beyond(bone.is_anchor ? limits.distance : usual.distance) ||
        (bone.is_anchor && course.turns_beyond(limits.angle))) {
      return jump_of(bone.bone, course);
    }
  }
  return std::nullopt;
}

JumpLimits JumpDetector::root_limits(const InputHistory& input, const Settings& settings) const {
  // With no velocity to go by, it takes a metre to tell a jump from a start at speed.
  constexpr float size_for_a_metre = 4.0F;  // The limit is a quarter of the size.
  const float least = input.interval > 0.0 ? least_root_size : size_for_a_metre;
  return pose_jump_limits(settings, std::max({skeleton_->size, input.wearer_size, least}));
}

// A root's momentum comes through a teleport, unless no avatar could lose it so fast. The motion of
// one clip has nothing to do with that of the last.
bool JumpDetector::has_new_velocity(const InputHistory& input, const Settings& settings) const {
  const auto changes = [&](const Course& course, double speed, double spin) {
    return glm::distance(course.made.shift, course.expected.shift) > speed * input.seconds ||
           glm::distance(course.made.turn, course.expected.turn) > spin * input.seconds;
  };
  // More than a clip gains by itself over the frames of a jump.
  const double speed = std::max(skeleton_->size, input.wearer_size) / 2.0;  // m/s.
  constexpr double spin = 3.0;                                              // rad/s.
  const JumpLimits root = root_limits(input, settings);
  // An accessory's root is a bone of its wearer.
  if (input.wearer_size > 0.0F
          ? changes(root_course(input), speed, spin)
          : changes(root_course(input), root.distance / jump_time, root.angle / jump_time)) {
    return true;
  }
  const PoseHistory poses(*skeleton_, input);
  for (std::size_t index = 0; index < skeleton_->bones.size(); ++index) {
    if (skeleton_->bones[index].is_anchor && changes(poses.course_of(index), speed, spin)) {
      return true;
    }
  }
  return false;
}

void JumpDetector::announce_jump() {
  since_jump_ = longest_jump;
  is_unsettled_ = true;
  last_jump_ = {};
}

void JumpDetector::forget() {
  since_jump_ = long_ago;
  is_unsettled_ = false;
  last_jump_ = {};
}

void JumpDetector::transfer(Archive& archive) { archive(since_jump_, is_unsettled_, last_jump_); }

}  // namespace flounce
