#pragma once

#include "cli_support/outputs.hpp"
#include "commands.hpp"
#include "flounce/measurements.hpp"

// What `simulate` and `bake` share.
namespace flounce::cli {

/// Loads the input with the options worked in, and prints what is wrong with it.
[[nodiscard]] std::optional<LoadedScene> load_scene(const SimulateOptions& options);

/// How many threads the scene's characters are shared among.
[[nodiscard]] int threads_for(const LoadedScene& scene, const SimulateOptions& options);

struct RunFiles {
  Output trace;
  Output report;
};

/// Call before the first step, so that a mistake costs no time.
[[nodiscard]] Result<RunFiles> open_run_files(const SimulateOptions& options,
                                              const LoadedScene& scene);

/// Whatever watches one run of a stage: its trace, its report and its expectation.
class Run {
 public:
  /// The options and the stage must outlive it. The stage is at frame 0.
  Run(const SimulateOptions& options, const Stage& stage, RunFiles files);

  /// Reads the trace that the run must match, if there is one.
  [[nodiscard]] Diagnostics open_expectation();

  /// Call after each frame, frame 0 included. False on a signal, or if the trace cannot be written.
  [[nodiscard]] bool watch_frame();

  /// Whether a progress bar would be neither unwanted nor in the trace's way.
  [[nodiscard]] bool shows_progress() const;

  /// Commits the trace. After a failed write this only gives the cause.
  [[nodiscard]] Diagnostics finish_trace() { return files_.trace.commit(); }

  /// Writes the report and, unless it is quiet, prints it. Gives what went wrong with it or with
  /// the expectation.
  [[nodiscard]] Diagnostics finish_report(double fps, std::ostream& out);

 private:
  const SimulateOptions& options_;
  const Stage& stage_;
  TraceWriter writer_;
  std::optional<Meter> meter_;
  std::optional<ExpectedTrace> expected_;
  RunFiles files_;
};

/// Whether the trace or the report goes to standard output, which then holds nothing else.
[[nodiscard]] bool takes_standard_output(const SimulateOptions& options);

}  // namespace flounce::cli
