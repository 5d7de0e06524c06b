#pragma once

#include <optional>
#include <string>
#include <vector>

#include "flounce/clipping.hpp"

// What a VRM can hold of a rig, in the library flounce::stage. The structs are plain values that
// own what they hold. The function keeps no argument, and may run on any threads at once. One build
// gives the same rig on any number of threads.
namespace flounce {

/// One kind of thing that a VRM cannot hold.
struct VrmLoss {
  std::string what;                ///< For people, with what becomes of it.
  std::vector<std::string> parts;  ///< The names of those that it befalls; may be empty.
};

/// How far the vertices that a rig swings are from there under another rig, in the same clips; m.
/// Tissue is not counted.
struct Deviation {
  double mean = 0.0;
  double worst = 0.0;
  double swing = 0.0;  ///< The mean for no physics at all, to compare with.
};

/// Of a strand, a cloth, or bodies that are joined together.
struct PartDeviation {
  Part part;  ///< For bodies, the first.
  std::string name;
  Deviation deviation;
};

struct VrmRig {
  /// Strands and colliders alone, for the same model, which move as a VRM's spring bones do.
  Rig rig;
  std::vector<VrmLoss> losses;
  Deviation deviation;               ///< All zero with no clip, or no skin that swings.
  std::vector<PartDeviation> parts;  ///< Of the first rig, from the greatest mean.
};

struct VrmRigOptions {
  Solver solver = Solver::bullet;
  std::optional<double> ground;  ///< The height of a floor; m.
  /// Keeps angle limits for VRMC_springBone_limit, though the deviation is that of an app which
  /// ignores them, as most do. Otherwise their strands are tuned to move most nearly without them.
  bool keeps_limits = false;
  bool measures = true;  ///< Without it there is no deviation.
  ParallelFor parallel_for;
};

/// The nearest rig that the model's own version of VRM can hold, or for any other model 1.0. Bodies
/// and cloth become springs that are tuned on the clips. There is no value if the rig has errors,
/// or the work is cancelled.
[[nodiscard]] Result<VrmRig> rig_for_vrm(const ModelFile& file, const Rig& rig, const Clips& clips,
                                         const VrmRigOptions& options = {},
                                         const Progress& progress = {});

/// The loss on one line, with the first few of its parts.
[[nodiscard]] std::string to_string(const VrmLoss& loss);

}  // namespace flounce
