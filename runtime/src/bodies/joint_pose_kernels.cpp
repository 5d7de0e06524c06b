#include "bodies/joint_pose_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bodies/joint_pose_kernels.cpp"
#include <hwy/foreach_target.h>

#include "bodies/solver/angles_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {
namespace {

constexpr Rigid origin;

/// A lane's worth of one row's joints.
struct JointFrames {
  HWY_INLINE JointFrames(const BodyLayerParameters& parameters, const BodyRow& row,
                         std::size_t lane)
      : joints(pick(parameters.joints, &row.joints[lane], no_joint)),
        frame_a(gather<Pose>(joints, &JointParameters::frame_a)),
        frame_b(gather<Pose>(joints, &JointParameters::frame_b)),
        scale(gather<WideLimitResponse>(joints, &JointParameters::scale).scale),
        is_b(lanes_of(row.b_lanes, lane)) {}

  Lanes<const JointParameters> joints;
  Pose frame_a;
  Pose frame_b;
  Real scale;
  Mask is_b;
};

HWY_INLINE void write(const Pose& poses, const Index* bodies, std::span<Rigid> to) {
  Rigid spare;
  scatter(poses, pick(to, bodies, spare), &Rigid::position);
}

/// Hides the solver's error, but not what a limit has given.
HWY_INLINE Vec3 within_limits(const Lanes<const JointParameters>& joints, Mask is_displaced,
                              const Vec3& place) {
  const bool slides = std::ranges::any_of(
      joints, [](const JointParameters* joint) { return joint->slides && joint != &no_joint; });
  const auto limited = [&](std::size_t axis, Real value) HWY_ATTR {
    if (!slides) {
      const Vec3 limits = axis_of<Fours>(joints, &JointParameters::linear, axis).first;
      return clamp(value, limits.x, limits.y);
    }
    const WideAxis limits = axis_of(joints, &JointParameters::linear, axis);
    return select((limits.compliance > 0.0F) | (is_displaced & !limits.locked()), value,
                  clamp(value, limits.lower, limits.upper));
  };
  const Vec3 in_box(limited(0, place.x), limited(1, place.y), limited(2, place.z));
  const Mask is_distance = is_of(joints, ConstraintType::distance);
  if (!any(is_distance)) {
    return in_box;
  }
  return select(is_distance, direction_or(place, Vec3()) * limited(0, length(place)), in_box);
}

void read_all(const BodyTopology& topology, const BodyLayerParameters& parameters,
              const BodyLayerState& state, const Rigid& root, std::span<JointPose> joint_poses) {
  const Collider ground{.pose = root};
  const std::span<const Collider> colliders = state.colliders;
  for (const BodyRow& row : topology.lanes.rows) {
    for (std::size_t lane = 0; lane < row.lanes; lane += width) {
      const JointFrames frames(parameters, row, lane);
      const auto own = gather<Pose>(pick(colliders, &row.bodies[lane], ground), &Collider::pose);
      const auto parent =
          gather<Pose>(pick(colliders, &row.parents[lane], ground), &Collider::pose);
      Pose joint_pose = inverse(select(frames.is_b, parent, own) * frames.frame_a) *
                        (select(frames.is_b, own, parent) * frames.frame_b);
      const Mask is_displaced = lanes_where([&](std::size_t each) {
        const Index joint = row.joints[lane + each];
        const auto yields = [&](int axis) { return state.joints[joint].yielding[axis] > 0.0F; };
        return joint != no_index && (yields(0) || yields(1) || yields(2));
      });
      joint_pose.position = within_limits(frames.joints, is_displaced, joint_pose.position) /
                            Vec3(frames.scale, frames.scale, frames.scale);
      write(joint_pose, &row.bodies[lane], joint_poses);
    }
  }
}

/// Close rotations take the normalised lerp, which needs no trigonometry.
HWY_INLINE Quat slerp(const Quat& from, const Quat& to, float t) {
  const Quat chord = blend(from, to, t);
  const Mask is_far = abs(dot(from.axis, to.axis) + from.w * to.w) < 0.9995F;
  if (!any(is_far)) {
    return chord;
  }
  const Vec3 half = to_rotation_vector(conjugate(from) * to) * (t / 2.0F);
  const Real angle = length(half);
  return select(is_far, from * Quat(normalize(half) * sin(angle), cos(angle)), chord);
}

void place_all(const BodyTopology& topology, const BodyLayerParameters& parameters,
               std::span<const JointPose> from, std::span<const JointPose> to, float t,
               std::span<Rigid> in_parents) {
  for (const BodyRow& row : topology.lanes.rows) {
    for (std::size_t lane = 0; lane < row.lanes; lane += width) {
      const JointFrames frames(parameters, row, lane);
      auto joint_pose = gather<Pose>(pick(from, &row.bodies[lane], origin), &Rigid::position);
      if (t != 0.0F) {
        const auto last = gather<Pose>(pick(to, &row.bodies[lane], origin), &Rigid::position);
        joint_pose = {joint_pose.position + (last.position - joint_pose.position) * t,
                      slerp(joint_pose.rotation, last.rotation, t)};
      }
      joint_pose.position = joint_pose.position * frames.scale;
      const Pose b_in_a = frames.frame_a * joint_pose * inverse(frames.frame_b);
      write(select(frames.is_b, b_in_a, inverse(b_in_a)), &row.bodies[lane], in_parents);
    }
  }
}

void measure_one(const JointParameters& joint, const glm::quat& rotation, glm::vec3& angles) {
  Lanes<const JointParameters> joints;
  joints.fill(&joint);
  const Vec3 values =
      measure_angles(joints, axes_of(joints, &JointParameters::angular),
                     is_of(joints, ConstraintType::cone_twist),
                     Quat(glm::vec3(rotation.x, rotation.y, rotation.z), rotation.w), Vec3(angles))
          .values;
  angles = {lane_of(values.x, 0), lane_of(values.y, 0), lane_of(values.z, 0)};
}

}  // namespace
}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flounce {

HWY_EXPORT(read_all);
HWY_EXPORT(place_all);
HWY_EXPORT(measure_one);

glm::vec3 measure_angles(const JointParameters& joint, const glm::quat& rotation,
                         glm::vec3 previous) {
  HWY_DYNAMIC_DISPATCH(measure_one)(joint, rotation, previous);
  return previous;
}

void read_joint_poses(const BodyTopology& topology, const BodyLayerParameters& parameters,
                      const BodyLayerState& state, const Rigid& root,
                      std::span<JointPose> joint_poses) {
  HWY_DYNAMIC_DISPATCH(read_all)(topology, parameters, state, root, joint_poses);
}

void place_in_parents(const BodyTopology& topology, const BodyLayerParameters& parameters,
                      std::span<const JointPose> from, std::span<const JointPose> to, float t,
                      std::span<Rigid> in_parents) {
  HWY_DYNAMIC_DISPATCH(place_all)(topology, parameters, from, to, t, in_parents);
}

}  // namespace flounce
#endif
