#pragma once

#include "bodies/parameters.hpp"
#include "bodies/state.hpp"

// Converts between dynamic bodies' poses and their joint-space poses, in lanes.
namespace flounce {

/// One joint's angles, as the solver measures them; rad. Of those that give this rotation, they are
/// the nearest to `previous`.
[[nodiscard]] glm::vec3 measure_angles(const JointParameters& joint, const glm::quat& rotation,
                                       glm::vec3 previous);

/// The joint-space poses of bodies at these poses. One that hangs from nothing is taken in `root`.
void read_joint_poses(const BodyTopology& topology, const BodyLayerParameters& parameters,
                      const BodyLayerState& state, const Rigid& root,
                      std::span<JointPose> joint_poses);

/// Each body in its parent, a fraction `t` of the way from one joint-space pose to another.
void place_in_parents(const BodyTopology& topology, const BodyLayerParameters& parameters,
                      std::span<const JointPose> from, std::span<const JointPose> to, float t,
                      std::span<Rigid> in_parents);

}  // namespace flounce
