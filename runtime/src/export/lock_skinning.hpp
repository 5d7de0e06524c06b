#pragma once

#include "flounce/added_bones.hpp"

namespace flounce::exporting {

/// The model with a bone at each of the lock's joints, after all its own, and the lock skinned to
/// them. At rest its shape is the same.
[[nodiscard]] Model with_chain(Model model, const RigidLock& lock);

}  // namespace flounce::exporting
