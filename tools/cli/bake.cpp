#include <iostream>

#include "cli_support/console.hpp"
#include "cli_support/live_take.hpp"
#include "cli_support/threads.hpp"
#include "glb_output.hpp"
#include "progress_bar.hpp"
#include "run.hpp"

namespace flounce::cli {
namespace {

/// Records the tracker's performance into the scene, and sets the bake's duration to its length.
bool record_take(const SimulateOptions& options, LoadedScene& scene, BakeOptions& wanted) {
  Index role = 0;
  // A mistake that showed only afterwards would cost the performance.
  if (const Result<Bake> trial = Bake::prepare(scene, wanted); trial) {
    role = trial->stage().role_of(wanted.character.value_or(0));
  } else {
    return print_diagnostics(with_option_names(trial.diagnostics), !options.quiet);
  }
  const double duration =
      wanted.duration.value_or(wanted.loop ? loop_duration(scene, role) : bake_duration(scene));
  const std::unique_ptr<LiveTake> take = LiveTake::open(options.vmc, scene, role, options.quiet);
  if (!take || !take->begin(wanted.fps, duration)) {
    return false;
  }
  wanted.duration = take->cast_in(scene);
  return take->report(Severity::error);
}

void print_summary(const BakeCommand& command, const BakedFile& baked, std::ostream& out) {
  constexpr double millimetres_per_metre = 1000.0;
  out << '\n'
      << printable(command.output.string()) << ": the " << (command.bake.loop ? "loop" : "clip")
      << " \"" << printable(baked.name) << "\", " << rounded(baked.duration) << " s in "
      << counted(baked.keys, "key");
  if (baked.morph_targets > 0) {
    out << ", with " << counted(baked.morph_targets, "morph target") << " true to "
        << rounded(baked.vertex_error * millimetres_per_metre) << " mm";
  }
  out << "; " << megabytes_of(baked.glb) << '\n';
}

}  // namespace

ExitStatus bake(const BakeCommand& command) {
  const SimulateOptions& options = command.simulate;
  std::optional<LoadedScene> scene = load_scene(options);
  if (!scene) {
    return ExitStatus::failed;
  }
  const InterruptGuard guard;  // Outlives the unfinished files.
  Result<Output> output = open_glb_output(command.output, options.force, [&](bool force) {
    return check_bake_path(command.output, *scene, force, command.bake.character);
  });
  if (!print_diagnostics(output.diagnostics)) {
    return ExitStatus::failed;
  }
  Result<RunFiles> files = open_run_files(options, *scene);
  if (!print_diagnostics(files.diagnostics)) {
    return ExitStatus::failed;
  }
  BakeOptions wanted = command.bake;
  wanted.fps = options.fps;
  wanted.duration = options.input_options.duration;
  if (!options.vmc.empty() && !record_take(options, *scene, wanted)) {
    return ExitStatus::failed;
  }
  const int threads = threads_for(*scene, options);
  Result<Bake> job = Bake::prepare(std::move(*scene), wanted, make_parallel_for(threads));
  if (!print_diagnostics(with_option_names(job.diagnostics), !options.quiet)) {
    return ExitStatus::failed;
  }
  Run run(options, job->stage(), std::move(*files));
  if (!print_diagnostics(run.open_expectation())) {
    return ExitStatus::failed;
  }

  const Result<BakedFile> baked =
      job->run({.progress = ProgressBar(run.shows_progress()).callback(),
                .frame = [&] { return run.watch_frame(); }});
  const bool taken = takes_standard_output(options) || is_standard_output(command.output);
  std::ostream& out = taken ? std::cerr : std::cout;
  if (InterruptGuard::interrupted() || !print_diagnostics(baked.diagnostics, !options.quiet) ||
      !print_diagnostics(run.finish_trace()) || !baked) {
    return ExitStatus::failed;
  }
  const double fps =
      wanted.loop ? static_cast<double>(baked->keys - 1) / baked->duration : options.fps;
  if (!print_diagnostics(run.finish_report(fps, out))) {
    return ExitStatus::failed;
  }
  output->write(baked->glb);
  if (!print_diagnostics(output->commit())) {
    return ExitStatus::failed;
  }
  if (!options.quiet) {
    print_summary(command, *baked, out);
  }
  return ExitStatus::done;
}

}  // namespace flounce::cli
