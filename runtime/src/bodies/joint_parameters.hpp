#pragma once

#include "bodies/parameters.hpp"

namespace flounce {

/// Sets the joint's type, scale and frames, computing from the rest pose those not given.
void derive_frames(const Constraint& constraint, const BodyParameters& a, const BodyParameters& b,
                   bool b_has_bone, JointParameters& joint);

/// Sets its limits, springs and motors, once frames and inertias are known.
void derive_axes(const Constraint& constraint, const BodyParameters& a, const BodyParameters& b,
                 float step, JointParameters& joint);

}  // namespace flounce
