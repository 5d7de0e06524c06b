#pragma once

#include <optional>
#include <string>
#include <vector>

#include "flounce/clipping.hpp"
#include "flounce/vrm_rig.hpp"

// Adjusts a rig by trying it on motions, in the library flounce::stage. The structs are plain
// values that own what they hold. The function keeps no argument, and may run on any threads at
// once. One build gives the same rig on any number of threads.
namespace flounce {

struct FitOptions {
  Solver solver = Solver::bullet;
  std::optional<double> ground;  ///< The height of a floor; m.
  bool cloth = true;             ///< A garment may become cloth, which the host must then draw.
  /// The rig is autorig's. Nobody chose its motion, so that may change, and a skirt that has no
  /// bones may be added to it as cloth before the rest is fitted.
  bool is_starter = false;
  int generations = 12;  ///< Of the search for values. At 0 only a few set changes are tried.
  ParallelFor parallel_for;
  /// Uses only what the model's version of VRM can hold, or for any other model 1.0, and tries it
  /// as a VRM runs. Exporting the result loses nothing.
  bool for_vrm = false;
  bool searches = true;   ///< Without it the rig stays as it is, but for what `for_vrm` takes.
  bool compares = false;  ///< Fills FittedRig::comparison, by playing each clip whole.
};

/// Enough for a rig that autorig has just made.
inline constexpr int starter_generations = 8;

/// What was done to a garment, a strand, a cloth, or bodies that are joined together.
struct FitChange {
  std::string name;
  /// As the ClippingReport of the first rig has them, once that has any skirt that it is given.
  std::vector<Part> parts;
  std::string what;     ///< For people, such as "as cloth".
  double before = 0.0;  ///< Its clipping in the stretches of the clips that were tried; m.
  double after = 0.0;
};

/// A part of the first rig, or all of it.
struct BeforeAndAfter {
  Part part;
  std::string name;
  ClippingFigures before;
  ClippingFigures after;
};

/// What measure_clipping gives for both rigs, with the first as its reference.
struct FitComparison {
  BeforeAndAfter whole;               ///< It is named "all".
  std::vector<BeforeAndAfter> parts;  ///< From the one that clipped most.
  /// With `for_vrm`, the clipping of the first rig as a VRM holds it, before any search; m.
  std::optional<double> plain_vrm_clipping{};
};

struct FittedRig {
  Rig rig;
  std::vector<FitChange> changes;
  std::vector<VrmLoss> losses{};  ///< With `for_vrm`, what the first rig had to give up.
  FitComparison comparison{};
};

/// Lessens the rig's clipping in the clips, and keeps its swing, drift and stretch. A part that
/// gains little stays as it is. There is no value if the rig has errors, or the work is cancelled.
[[nodiscard]] Result<FittedRig> fit_rig(const ModelFile& file, const Rig& rig, const Clips& clips,
                                        const FitOptions& options = {},
                                        const Progress& progress = {});

/// Its losses and its changes; a sentence each, for people.
[[nodiscard]] std::vector<std::string> describe(const FittedRig& fitted);

}  // namespace flounce
