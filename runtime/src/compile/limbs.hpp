#pragma once

#include <vector>

namespace flounce {

struct BlueprintData;

/// Finds the limb that each collider lies along, so that it can follow that limb's length: each
/// body's `limb_end`, and the `limb_bones`. `is_swung` marks the bones that physics moves.
void find_limbs(const std::vector<bool>& is_swung, BlueprintData& data);

}  // namespace flounce
