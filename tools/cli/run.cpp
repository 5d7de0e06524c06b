#include "run.hpp"

#include <algorithm>

#include "cli_support/console.hpp"
#include "cli_support/threads.hpp"
#include "json_output.hpp"
#include "report.hpp"

namespace flounce::cli {
namespace {

/// By the very bytes that TraceWriter starts with, so that a trace from a formula is not one.
bool is_recorded_trace(const std::filesystem::path& file) {
  return file_starts_with(file, R"({"frame":0,"time":0,"characters":[)");
}

}  // namespace

std::optional<LoadedScene> load_scene(const SimulateOptions& options) {
  Result<LoadedScene> loaded = load_input(options.input, options.input_options);
  if (!print_diagnostics(loaded.diagnostics, !options.quiet)) {
    return std::nullopt;
  }
  for (SceneCharacter& character : loaded->scene.characters) {
    character.weight = static_cast<float>(options.weight.value_or(character.weight));
  }
  return std::move(loaded.value);
}

int threads_for(const LoadedScene& scene, const SimulateOptions& options) {
  std::size_t count = 0;
  for (const SceneCharacter& character : scene.scene.characters) {
    count += character.copies;
  }
  return std::clamp(static_cast<int>(count), 1, thread_count(options.threads));
}

bool takes_standard_output(const SimulateOptions& options) {
  return is_standard_output(options.trace) || is_standard_output(options.report);
}

Result<RunFiles> open_run_files(const SimulateOptions& options, const LoadedScene& scene) {
  std::vector<std::filesystem::path> inputs = scene.files;
  if (!options.expect.empty()) {
    inputs.push_back(options.expect);
  }
  Diagnostics diagnostics;
  const auto open = [&](const std::filesystem::path& path, const Replaceable& replaceable) {
    Result<Output> opened = Output::open(path, inputs, replaceable);
    diagnostics.append(opened.diagnostics);
    return std::move(*opened);
  };
  RunFiles files{open(options.trace, {"an earlier trace", is_recorded_trace, options.force}),
                 open(options.report, {"an earlier report", is_report, options.force})};
  return {std::move(files), diagnostics};
}

Run::Run(const SimulateOptions& options, const Stage& stage, RunFiles files)
    : options_(options), stage_(stage), writer_(stage), files_(std::move(files)) {
  if (!options.quiet || !options.report.empty()) {
    meter_.emplace(stage);
  }
}

Diagnostics Run::open_expectation() {
  if (options_.expect.empty()) {
    return {};
  }
  Result<ExpectedTrace> expected = ExpectedTrace::open(options_.expect, stage_);
  expected_ = std::move(expected.value);
  return expected.diagnostics;
}

bool Run::watch_frame() {
  if (meter_ && stage_.frame() > 0) {
    meter_->observe();
  }
  if (expected_) {
    expected_->compare();
  }
  return (!files_.trace.wanted() || files_.trace.write(writer_.line(options_.record))) &&
         !InterruptGuard::interrupted();
}

bool Run::shows_progress() const { return !options_.quiet && !is_standard_output(options_.trace); }

Diagnostics Run::finish_report(double fps, std::ostream& out) {
  Report report{stage_.scene(), fps, threads_for(stage_.scene(), options_),
                meter_ ? meter_->result() : Measurements()};
  if (expected_) {
    report.comparison = expected_->result(options_.tolerance);
  }
  if (files_.report.wanted()) {
    files_.report.write(report_json(report));
  }
  if (!options_.quiet) {
    print_report(report, out);
  }
  Diagnostics diagnostics = files_.report.commit();
  if (report.comparison) {
    diagnostics.append(report.comparison->diagnostics);
  }
  return diagnostics;
}

}  // namespace flounce::cli
