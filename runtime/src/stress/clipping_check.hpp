#pragma once

#include "flounce/clipping.hpp"
#include "flounce/stress.hpp"

namespace flounce::stress {

/// Finds the parts whose meshes often cut the body in the clips, and tries a cure before it advises
/// one. Work that is cancelled gives no value.
[[nodiscard]] std::optional<std::vector<StressFinding>> check_clipping(const Avatar& avatar,
                                                                       const Clips& clips,
                                                                       ClippingOptions options,
                                                                       const Progress& progress);

}  // namespace flounce::stress
