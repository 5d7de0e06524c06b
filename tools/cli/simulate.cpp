#include <cmath>
#include <iostream>

#include "commands.hpp"
#include "console.hpp"
#include "json_output.hpp"
#include "outputs.hpp"
#include "progress_bar.hpp"
#include "report.hpp"
#include "threads.hpp"

namespace flounce::cli {
namespace {

std::size_t character_count(const Scene& scene) {
  std::size_t count = 0;
  for (const SceneCharacter& character : scene.characters) {
    count += character.copies;
  }
  return count;
}

/// One run of a stage, with whatever watches it.
class Run {
 public:
  Run(const SimulateOptions& options, const Stage& stage) : options_(options), writer_(stage) {
    if (!options.quiet || !options.report.empty()) {
      meter_.emplace(stage);
    }
  }

  /// Opens every file before the first step, so that a mistake costs no time.
  [[nodiscard]] Diagnostics open_files(const Stage& stage) {
    std::vector<std::filesystem::path> inputs = stage.scene().files;
    Diagnostics diagnostics;
    if (!options_.expect.empty()) {
      inputs.push_back(options_.expect);
      Result<ExpectedTrace> expected = ExpectedTrace::open(options_.expect, stage);
      expected_ = std::move(expected.value);
      diagnostics = expected.diagnostics;
    }
    for (const auto& [output, path] :
         {std::pair(&trace_, options_.trace), std::pair(&report_, options_.report)}) {
      Result<Output> opened = Output::open(path, inputs);
      *output = std::move(*opened);
      diagnostics.append(opened.diagnostics);
    }
    return diagnostics;
  }

  /// False if it stopped early, on a signal or because the trace could not be written.
  bool play(Stage& stage) {
    const auto frames =
        static_cast<std::uint64_t>(std::llround(stage.scene().scene.duration * options_.fps));
    ProgressBar progress(frames, !options_.quiet && !is_standard_output(options_.trace));
    while (record_frame() && !InterruptGuard::interrupted()) {
      if (stage.frame() == frames) {
        return true;
      }
      stage.advance_to(static_cast<double>(stage.frame() + 1) / options_.fps);
      if (meter_) {
        meter_->observe();
      }
      progress.show(stage.frame());
    }
    return false;
  }

  /// Commits the trace. After a failed write this only gives the cause.
  [[nodiscard]] Diagnostics finish_trace() { return trace_.commit(); }

  /// Writes and prints the report, and gives what went wrong with it or with the expectation.
  [[nodiscard]] Diagnostics finish_report(const LoadedScene& scene, int threads) {
    Report report{scene, options_.fps, threads, meter_ ? meter_->result() : Measurements()};
    if (expected_) {
      report.comparison = expected_->result(options_.tolerance);
    }
    if (report_.wanted()) {
      report_.write(report_json(report));
    }
    if (!options_.quiet) {
      const bool taken = is_standard_output(options_.trace) || is_standard_output(options_.report);
      print_report(report, taken ? std::cerr : std::cout);
    }
    Diagnostics diagnostics = report_.commit();
    if (report.comparison) {
      diagnostics.append(report.comparison->diagnostics);
    }
    return diagnostics;
  }

 private:
  bool record_frame() {
    if (expected_) {
      expected_->compare();
    }
    return !trace_.wanted() || trace_.write(writer_.line(options_.record));
  }

  const SimulateOptions& options_;
  TraceWriter writer_;
  std::optional<Meter> meter_;
  std::optional<ExpectedTrace> expected_;
  Output trace_;
  Output report_;
};

}  // namespace

ExitStatus simulate(const SimulateOptions& options) {
  Result<LoadedScene> scene = load_input(options.input, options.input_options);
  if (!print_diagnostics(scene.diagnostics, !options.quiet)) {
    return ExitStatus::failed;
  }
  const int threads = thread_count(options.threads, character_count(scene->scene));
  Stage stage(std::move(*scene), make_parallel_for(threads));

  const InterruptGuard guard;  // Outlives the run, and so its unfinished files.
  Run run(options, stage);
  if (!print_diagnostics(run.open_files(stage))) {
    return ExitStatus::failed;
  }
  const bool played = run.play(stage);
  const bool done = !InterruptGuard::interrupted() && print_diagnostics(run.finish_trace()) &&
                    played && print_diagnostics(run.finish_report(stage.scene(), threads));
  return done ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace flounce::cli
