#pragma once

#include "flounce/vrm_rig.hpp"

namespace flounce::fitting {

/// A rig on its way into a VRM.
struct VrmConversion {
  Blueprint strands;  ///< Only strands and kinematic bodies, which may still hold more than a VRM.
  Rig springs;        ///< The same as a VRM holds it.
  std::vector<VrmLoss> losses;
};

/// Puts strands in place of the rig's bodies and cloth, and tunes them to move as those do. Unless
/// it `keeps_limits`, strands lose their limits and are tuned likewise. Work that is cancelled
/// gives no value and no error.
[[nodiscard]] Result<VrmConversion> convert_for_vrm(const ModelFile& file,
                                                    const Blueprint& original, const Clips& clips,
                                                    const ClippingOptions& options,
                                                    bool keeps_limits, const Progress& progress);

}  // namespace flounce::fitting
