#include <cmath>
#include <iostream>

#include "cli_support/console.hpp"
#include "cli_support/live_take.hpp"
#include "cli_support/threads.hpp"
#include "progress_bar.hpp"
#include "run.hpp"

namespace flounce::cli {
namespace {

/// Has a take pose a stage's first character, frame by frame as they are recorded.
class Performer {
 public:
  /// Makes frame 0 again, in the take's first pose.
  Performer(LiveTake& take, Stage& stage) : take_(take) {
    std::ignore = await_frame();
    stage.set_puppeteer(0, [this](const FrameInput&) {
      return FrameInput{frame_.pose, frame_.morph_weights, frame_.tracker_root};
    });
    stage.reset();
  }
  Performer(const Performer&) = delete;
  Performer& operator=(const Performer&) = delete;
  ~Performer() = default;

  /// False once the take has ended.
  [[nodiscard]] bool await_frame() {
    std::cout.flush();  // Whoever reads the trace wants it live too.
    std::optional<LiveTake::Frame> next = take_.next();
    if (next) {
      frame_ = std::move(*next);
    }
    return next.has_value();
  }

 private:
  LiveTake& take_;
  LiveTake::Frame frame_;
};

/// False if it stopped early, on a signal or because the trace could not be written.
bool play(Stage& stage, double fps, Run& run, std::optional<Performer>& performer) {
  const auto frames = static_cast<std::uint64_t>(std::llround(stage.scene().scene.duration * fps));
  ProgressBar progress(run.shows_progress());
  while (run.watch_frame()) {
    if (stage.frame() == frames || (performer && !performer->await_frame())) {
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
  Result<RunFiles> files = open_run_files(options, stage.scene());
  if (!print_diagnostics(files.diagnostics)) {
    return ExitStatus::failed;
  }
  std::unique_ptr<LiveTake> take;
  std::optional<Performer> performer;
  if (!options.vmc.empty()) {
    take = LiveTake::open(options.vmc, stage.scene(), 0, options.quiet);
    if (!take || !take->begin(options.fps, stage.scene().scene.duration)) {
      return ExitStatus::failed;
    }
    performer.emplace(*take, stage);
  }
  Run run(options, stage, std::move(*files));
  if (!print_diagnostics(run.open_expectation())) {
    return ExitStatus::failed;
  }
  const bool played = play(stage, options.fps, run, performer);
  if (take && played) {
    take->report(Severity::warning);
  }
  std::ostream& out = takes_standard_output(options) ? std::cerr : std::cout;
  const bool done = !InterruptGuard::interrupted() && print_diagnostics(run.finish_trace()) &&
                    played && print_diagnostics(run.finish_report(options.fps, out));
  return done ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace flounce::cli
