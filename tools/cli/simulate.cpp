#include <cmath>
#include <iostream>

#include "cli_support/console.hpp"
#include "progress_bar.hpp"
#include "run.hpp"
#include "threads.hpp"

namespace flounce::cli {
namespace {

/// False if it stopped early, on a signal or because the trace could not be written.
bool play(Stage& stage, double fps, Run& run) {
  const auto frames = static_cast<std::uint64_t>(std::llround(stage.scene().scene.duration * fps));
  ProgressBar progress(run.shows_progress());
  while (run.watch_frame()) {
    if (stage.frame() == frames) {
      return true;
    }
    stage.advance_to(static_cast<double>(stage.frame() + 1) / fps);
    progress.show(static_cast<double>(stage.frame()) / static_cast<double>(frames));
  }
  return false;
}

}  // namespace

ExitStatus simulate(const SimulateOptions& options) {
  std::optional<LoadedScene> scene = load_scene(options);
  if (!scene) {
    return ExitStatus::failed;
  }
  const int threads = threads_for(*scene, options);
  Stage stage(std::move(*scene), make_parallel_for(threads));

  const InterruptGuard guard;  // Outlives the run, and so its unfinished files.
  Run run(options, stage);
  if (!print_diagnostics(run.open_files())) {
    return ExitStatus::failed;
  }
  const bool played = play(stage, options.fps, run);
  std::ostream& out = takes_standard_output(options) ? std::cerr : std::cout;
  const bool done = !InterruptGuard::interrupted() && print_diagnostics(run.finish_trace()) &&
                    played && print_diagnostics(run.finish_report(options.fps, out));
  return done ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace flounce::cli
