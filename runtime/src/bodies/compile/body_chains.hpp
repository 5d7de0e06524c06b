#pragma once

#include "bodies/compile/draft.hpp"

namespace flounce {

/// Adds the bodies and constraints that the rig's chain number `index` stands for. A bone's capsule
/// is named `chain.bone`, and the anchor above a root `chain.root.anchor`.
void write_out_chain(const BodyChain& chain, Index index, const Skeleton& skeleton, Draft& draft,
                     Diagnostics& diagnostics);

/// The joints that chains were written out to, once the draft is in its final order.
[[nodiscard]] std::vector<AnimatedJoint> find_animated_joints(const Draft& draft,
                                                              const Model& model);

}  // namespace flounce
