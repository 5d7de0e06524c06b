#pragma once

#include <optional>
#include <string>
#include <vector>

#include "flounce/clipping.hpp"

// Adjusts a rig by trying it on motions, in the library flounce::stage. The structs are plain
// values that own what they hold. The function keeps no argument, and may run on any threads at
// once. One build gives the same rig on any number of threads.
namespace flounce {

struct FitOptions {
  Solver solver = Solver::bullet;
  std::optional<double> ground;  ///< The height of a floor; m.
  bool cloth = true;             ///< A garment may become cloth, which the host must then draw.
  /// The rig is autorig's, whose motion nobody chose: it may change more, in a shorter search.
  bool is_starter = false;
  ParallelFor parallel_for;
};

struct FittedRig {
  Rig rig;
  std::vector<std::string> findings;  ///< What was changed; a sentence each, for people.
};

/// Lessens the rig's clipping in the clips, and keeps its swing, drift and stretch. A part that
/// gains little stays as it is. There is no value if the rig has errors, or the work is cancelled.
[[nodiscard]] Result<FittedRig> fit_rig(const ModelFile& file, const Rig& rig, const Clips& clips,
                                        const FitOptions& options = {},
                                        const Progress& progress = {});

}  // namespace flounce
