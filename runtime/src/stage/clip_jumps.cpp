#include "stage/clip_jumps.hpp"

#include <algorithm>
#include <cmath>

#include "character/jump_detector.hpp"
#include "compile/blueprint_data.hpp"

namespace flounce {
namespace {

/// A time this much short of a whole number of loops is the start of the next; s.
constexpr double loop_rounding = 1e-6;

glm::vec3 change(const glm::vec3& from, const glm::vec3& to) { return to - from; }
glm::vec3 change(const glm::quat& from, const glm::quat& to) {
  return to_rotation_vector(to * glm::conjugate(from));
}

float change(float from, float to) { return to - from; }

/// How far a curve's last value is from its first.
template <typename Value>
float gap_of(const Curve<Value>& curve) {
  const std::size_t tangents = curve.interpolation == Interpolation::cubic ? 1 : 0;
  return curve.values.size() <= tangents
             ? 0.0F
             : glm::length(change(curve.values[tangents], curve.values.rbegin()[tangents]));
}

/// Whether it ends on the pose that it starts on, in all that the rig may read.
bool is_cyclic(const Clip& clip, const BlueprintData& data) {
  constexpr float near = 1e-4F;  // Of the model's size, of a radian, and of a morph.
  const auto bone_joins = [&](const BoneTrack& track) {
    if (track.bone >= data.rest.size() ||
        (!clip.bone_rules && !std::ranges::binary_search(data.stepped_bones, track.bone))) {
      return true;
    }
    const Index parent = data.model->bones[track.bone].parent;
    const float scale = parent == no_index ? 1.0F : mean_scale(data.rest[parent].scale());
    return gap_of(track.position) * scale <= near * data.kinematic.size &&
           gap_of(track.rotation) < near;
  };
  const bool reads_morphs = !data.cloths.empty() || !data.values.tissues.empty();
  return std::ranges::all_of(clip.bones, bone_joins) &&
         (!reads_morphs || std::ranges::all_of(clip.morphs, [&](const MorphTrack& track) {
           return gap_of(track.weight) < near;
         }));
}

/// A cut is a change from one key to the next that the velocities on neither side of it explain,
/// and that would pass `limit` in the time of a jump. Motion capture opens with one, from a T-pose.
template <typename Value>
bool cuts_between(const Curve<Value>& curve, float limit, double from, double to) {
  const std::vector<float>& times = curve.times;
  if (curve.interpolation != Interpolation::linear || curve.values.size() < times.size()) {
    return false;
  }
  const auto velocity_to = [&](std::size_t key) {
    return key == 0 || key >= times.size() || times[key] == times[key - 1]
               ? glm::vec3(0.0F)
               : change(curve.values[key - 1], curve.values[key]) / (times[key] - times[key - 1]);
  };
  const auto next = static_cast<std::size_t>(
      std::ranges::upper_bound(times, static_cast<float>(from)) - times.begin());
  for (std::size_t key = std::max<std::size_t>(next, 1); key < times.size() && times[key - 1] < to;
       ++key) {
    const float span = times[key] - times[key - 1];
    const glm::vec3 made = change(curve.values[key - 1], curve.values[key]);
    const float departure =
        std::min({glm::length(made), glm::distance(made, velocity_to(key - 1) * span),
                  glm::distance(made, velocity_to(key + 1) * span)});
    // Between dense keys, a third of the limit is more than a tracker's noise.
    if (span < jump_time && departure > limit * std::max(span / jump_time, 1.0 / 3.0)) {
      return true;
    }
  }
  return false;
}

bool cuts_between(const Clip& clip, const KinematicSkeleton& skeleton, const JumpLimits& limits,
                  double from, double to) {
  return std::ranges::any_of(clip.bones, [&](const BoneTrack& track) {
    const auto bone =
        std::ranges::lower_bound(skeleton.bones, track.bone, {}, &KinematicBone::bone);
    return bone != skeleton.bones.end() && bone->bone == track.bone && bone->moves_anchor &&
           (cuts_between(track.position, limits.distance / mean_scale(bone->parent_scale), from,
                         to) ||
            cuts_between(track.rotation, limits.angle, from, to));
  });
}

}  // namespace

double looped_time(const Clip& clip, double seconds) {
  return clip.duration > 0.0
             ? std::max(std::fmod(seconds + loop_rounding, clip.duration) - loop_rounding, 0.0)
             : 0.0;
}

bool jumps_between(const Clip& clip, const Blueprint& blueprint, double from, double to) {
  if (!(clip.duration > 0.0) || to <= from) {
    return false;
  }
  const BlueprintData& data = blueprint.data();
  const auto cuts = [&](double start, double end) {
    return cuts_between(clip, data.kinematic,
                        pose_jump_limits(data.values.settings, data.kinematic.size), start, end);
  };
  const auto lap_of = [&](double time) {
    return std::floor((time + loop_rounding) / clip.duration);
  };
  const double start = looped_time(clip, from);
  const double end = looped_time(clip, to);
  return lap_of(from) == lap_of(to)
             ? cuts(start, end)
             : !is_cyclic(clip, data) || cuts(start, clip.duration) || cuts(0.0, end);
}

}  // namespace flounce
