#include "bodies/stance_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bodies/stance_kernels.cpp"
#include <hwy/foreach_target.h>

#include "bodies/wide/mirrors_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {
namespace {

constexpr Rigid origin;

/// A lane's worth of one row's joints.
struct Hinges {
  HWY_INLINE Hinges(const BodyLayerParameters& parameters, const BodyRow& row, std::size_t lane)
      : joints(pick(parameters.joints, &row.joints[lane], no_joint)),
        frame_a(gather<Pose>(joints, &JointParameters::frame_a)),
        frame_b(gather<Pose>(joints, &JointParameters::frame_b)),
        scale(gather<WideGive>(joints, &JointParameters::scale).scale),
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

HWY_INLINE Vec3 within_limits(const Lanes<const JointParameters>& joints, const Vec3& place) {
  const auto limited = [&](std::size_t axis, Real value) HWY_ATTR {
    const Vec3 limits = gather<Fours>(joints, &JointParameters::linear, 8 * axis).first;
    return clamp(value, limits.x, limits.y);
  };
  const Vec3 in_box(limited(0, place.x), limited(1, place.y), limited(2, place.z));
  const Mask is_distance =
      lanes_where([&](std::size_t lane) { return joints[lane]->type == ConstraintType::distance; });
  if (!any(is_distance)) {
    return in_box;
  }
  return select(is_distance, direction_or(place, Vec3()) * limited(0, length(place)), in_box);
}

void read_all(const BodyTopology& topology, const BodyLayerParameters& parameters,
              std::span<const Collider> colliders, const Rigid& root, std::span<Stance> stances) {
  const Collider ground{.pose = root};
  for (const BodyRow& row : topology.wide.rows) {
    for (std::size_t lane = 0; lane < row.lanes; lane += width) {
      const Hinges hinges(parameters, row, lane);
      const auto own = gather<Pose>(pick(colliders, &row.bodies[lane], ground), &Collider::pose);
      const auto parent =
          gather<Pose>(pick(colliders, &row.parents[lane], ground), &Collider::pose);
      Pose stance = inverse(select(hinges.is_b, parent, own) * hinges.frame_a) *
                    (select(hinges.is_b, own, parent) * hinges.frame_b);
      stance.position = within_limits(hinges.joints, stance.position) /
                        Vec3(hinges.scale, hinges.scale, hinges.scale);
      write(stance, &row.bodies[lane], stances);
    }
  }
}

/// Turns at an even speed, the short way round. Close rotations skip the trigonometry.
HWY_INLINE Quat turned_toward(const Quat& from, const Quat& to, float share) {
  const Quat chord = blend(from, to, share);
  const Mask is_far = abs(dot(from.axis, to.axis) + from.w * to.w) < 0.9995F;
  if (!any(is_far)) {
    return chord;
  }
  const Vec3 half = to_rotation_vector(conjugate(from) * to) * (share / 2.0F);
  const Real angle = length(half);
  return select(is_far, from * Quat(normalize(half) * sin(angle), cos(angle)), chord);
}

void hang_all(const BodyTopology& topology, const BodyLayerParameters& parameters,
              std::span<const Stance> from, std::span<const Stance> to, float share,
              std::span<Rigid> in_parents) {
  for (const BodyRow& row : topology.wide.rows) {
    for (std::size_t lane = 0; lane < row.lanes; lane += width) {
      const Hinges hinges(parameters, row, lane);
      auto stance = gather<Pose>(pick(from, &row.bodies[lane], origin), &Rigid::position);
      if (share != 0.0F) {
        const auto last = gather<Pose>(pick(to, &row.bodies[lane], origin), &Rigid::position);
        stance = {stance.position + (last.position - stance.position) * share,
                  turned_toward(stance.rotation, last.rotation, share)};
      }
      stance.position = stance.position * hinges.scale;
      const Pose b_in_a = hinges.frame_a * stance * inverse(hinges.frame_b);
      write(select(hinges.is_b, b_in_a, inverse(b_in_a)), &row.bodies[lane], in_parents);
    }
  }
}

}  // namespace
}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flounce {

HWY_EXPORT(read_all);
HWY_EXPORT(hang_all);

void read_stances(const BodyTopology& topology, const BodyLayerParameters& parameters,
                  std::span<const Collider> colliders, const Rigid& root,
                  std::span<Stance> stances) {
  HWY_DYNAMIC_DISPATCH(read_all)(topology, parameters, colliders, root, stances);
}

void hang_stances(const BodyTopology& topology, const BodyLayerParameters& parameters,
                  std::span<const Stance> from, std::span<const Stance> to, float share,
                  std::span<Rigid> in_parents) {
  HWY_DYNAMIC_DISPATCH(hang_all)(topology, parameters, from, to, share, in_parents);
}

}  // namespace flounce
#endif
