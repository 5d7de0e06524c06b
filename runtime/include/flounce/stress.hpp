#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "flounce/controls.hpp"
#include "flounce/input.hpp"

// Treats a rig roughly and names the parts that do not bear it, in the library flounce::stage.
// The structs are plain values that own what they hold. The functions keep no argument, and may run
// on any threads at once. The same build and arguments give the same findings.
namespace flounce {

enum class StressFault : std::uint8_t {
  jitter,       ///< It goes on moving to and fro while the character stands still.
  penetration,  ///< It passes into a body, well beyond any overlap that it has at rest.
  stretch,      ///< It grows far longer than it is at rest, or a constraint gives way.
  reset,        ///< It diverged, and was put back on the animation.
  clipping,     ///< Its drawn triangles often cut the body's.
};

/// One fault in one part, at its worst in the first trial that shows it. A body chain is one part.
struct StressFinding {
  StressFault fault = StressFault::jitter;
  Part part;  ///< Of the blueprint.
  /// For jitter, m/s; for a penetration, clipping and a constraint's stretch, m; for other stretch,
  /// a fraction of the length at rest; for resets, a count.
  double amount = 0.0;
  std::string path;     ///< In the rig's JSON: the field to change, or else the part.
  std::string message;  ///< What happened, when, and what to change; UTF-8.
};

struct StressOptions {
  Solver solver = Solver::bullet;
  /// Played once, whole, after the other trials; null for none.
  std::shared_ptr<const Clip> clip;
};

/// Called on the thread that runs the test, with the fraction of the work that is done, rising from
/// 0 to 1. False cancels the test. It may be empty.
using StressProgress = std::function<bool(double fraction)>;

/// Shakes, spins, drops and teleports a new character, starves it of frames, and lets it rest. It
/// runs at scale 1 in still air with no props, and its motions go with the size of the model.
/// `blueprint` must have been compiled from `rig`. One that is cancelled gives no value.
[[nodiscard]] std::optional<std::vector<StressFinding>> stress_rig(
    const Rig& rig, const Blueprint& blueprint, const StressOptions& options = {},
    const StressProgress& progress = {});

/// Tests each rig of what load_input gave, with the scene's solver and each clip that it plays. It
/// also measures clipping in those clips, or in the built-in motions for a humanoid that has none.
/// The findings are warnings, with the rig's file and line. One that is cancelled gives no value.
[[nodiscard]] std::optional<Diagnostics> stress_scene(const LoadedScene& scene,
                                                      const StressProgress& progress = {},
                                                      const ParallelFor& parallel_for = {});

}  // namespace flounce
