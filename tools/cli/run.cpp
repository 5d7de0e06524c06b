#include "run.hpp"

#include <algorithm>

#include "cli_support/console.hpp"
#include "json_output.hpp"
#include "report.hpp"
#include "threads.hpp"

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

Run::Run(const SimulateOptions& options, const Stage& stage)
    : options_(options), stage_(stage), writer_(stage) {
  if (!options.quiet || !options.report.empty()) {
    meter_.emplace(stage);
  }
}

Diagnostics Run::open_files() {
  std::vector<std::filesystem::path> inputs = stage_.scene().files;
  Diagnostics diagnostics;
  if (!options_.expect.empty()) {
    inputs.push_back(options_.expect);
    Result<ExpectedTrace> expected = ExpectedTrace::open(options_.expect, stage_);
    expected_ = std::move(expected.value);
    diagnostics = expected.diagnostics;
  }
  const auto open = [&](const std::filesystem::path& path, const Replaceable& replaceable) {
    Result<Output> opened = Output::open(path, inputs, replaceable);
    diagnostics.append(opened.diagnostics);
    return std::move(*opened);
  };
  trace_ = open(options_.trace, {"an earlier trace", is_recorded_trace, options_.force});
  report_ = open(options_.report, {"an earlier report", is_report, options_.force});
  return diagnostics;
}

bool Run::watch_frame() {
  if (meter_ && stage_.frame() > 0) {
    meter_->observe();
  }
  if (expected_) {
    expected_->compare();
  }
  return (!trace_.wanted() || trace_.write(writer_.line(options_.record))) &&
         !InterruptGuard::interrupted();
}

bool Run::shows_progress() const { return !options_.quiet && !is_standard_output(options_.trace); }

Diagnostics Run::finish_report(double fps, std::ostream& out) {
  Report report{stage_.scene(), fps, threads_for(stage_.scene(), options_),
                meter_ ? meter_->result() : Measurements()};
  if (expected_) {
    report.comparison = expected_->result(options_.tolerance);
  }
  if (report_.wanted()) {
    report_.write(report_json(report));
  }
  if (!options_.quiet) {
    print_report(report, out);
  }
  Diagnostics diagnostics = report_.commit();
  if (report.comparison) {
    diagnostics.append(report.comparison->diagnostics);
  }
  return diagnostics;
}

}  // namespace flounce::cli
