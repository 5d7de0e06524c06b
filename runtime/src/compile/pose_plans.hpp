#pragma once

#include "compile/blueprint_data.hpp"

namespace flounce {

/// Decides which bones and bodies each stage of an update poses, and in what order.
void plan_poses(BlueprintData& data);

}  // namespace flounce
