// flounce-editor's command line: it opens the window, or saves a picture or a film.
#include <QApplication>
#include <iostream>

#include "cli_support/live_take.hpp"
#include "cli_support/outputs.hpp"
#include "options.hpp"
#include "platform/process.hpp"
#include "window/run_window.hpp"

namespace flounce::editor {
namespace {

using cli::ExitStatus;

/// While one lives Qt says nothing, and where it would abort the program exits with `message`.
class AbortGuard {
 public:
  explicit AbortGuard(const char* message) : previous_(qInstallMessageHandler(handle)) {
    cause = message;
  }
  AbortGuard(const AbortGuard&) = delete;
  AbortGuard& operator=(const AbortGuard&) = delete;
  ~AbortGuard() { qInstallMessageHandler(previous_); }

 private:
  static void handle(QtMsgType type, const QMessageLogContext&, const QString&) {
    if (type == QtFatalMsg) {
      std::cerr << "flounce-editor: " << cause << '\n';
      std::_Exit(static_cast<int>(ExitStatus::failed));
    }
  }

  static inline const char* cause = "";
  QtMessageHandler previous_;
};

/// Qt keeps the count, and gets no argument but the program's name.
std::unique_ptr<QApplication> open_display(char** argv) {
  const AbortGuard guard(
      "there is no display to draw on; run it on a desktop, or under `xvfb-run -a` to capture");
  static int count = 1;
  return std::make_unique<QApplication>(count, argv);
}

bool has_opengl() {
  const AbortGuard guard("OpenGL 3.3 is needed, and this display does not offer it");
  const Diagnostics diagnostics = check_opengl();
  if (diagnostics.has_errors()) {
    std::cerr << "flounce-editor: " << to_string(diagnostics[0]) << '\n';
  }
  return !diagnostics.has_errors();
}

/// Drawing may be slower than the tracker, so the performance is recorded into the scene first.
bool record_take(Request& request, LoadedScene& scene) {
  constexpr double rate = 60.0;  // That of a capture's stage.
  CaptureOptions& options = request.capture;
  if (!cli::print_diagnostics(check_capture(scene, options))) {
    return false;
  }
  const std::unique_ptr take = cli::LiveTake::open(request.vmc, scene, 0, false);
  // A frame to spare, since at its very end a clip starts again.
  const double end = options.at + capture_duration(scene, options);
  if (!take || !take->begin(rate, std::ceil(end * rate + 1.0) / rate)) {
    return false;
  }
  if (const double last = std::max(take->cast_in(scene) - 1.0 / rate, 0.0); last < end - 1e-6) {
    const bool is_one_picture = end == options.at;
    options.at = std::min(options.at, last);
    options.duration = is_one_picture ? options.duration : last - options.at;
  }
  take->report(Severity::warning);
  return true;
}

bool run_capture(Request& request) {
  Result<LoadedScene> scene = load_input(request.input, request.input_options);
  if (!cli::print_diagnostics(scene.diagnostics) || !scene) {
    return false;
  }
  request.capture.camera.yaw += front_of(*scene);
  const cli::InterruptGuard guard;
  if (!request.vmc.empty() && !record_take(request, *scene)) {
    return false;
  }
  platform::ignore_broken_pipes();  // If ffmpeg fails, that shows as a failed write.
  request.capture.progress = [](double) { return !cli::InterruptGuard::interrupted(); };
  return cli::print_diagnostics(capture(*scene, request.capture));
}

int run(int argc, char** argv) {
  CLI::App app("See a Flounce rig move, and edit it.", "flounce-editor");
  app.set_version_flag("--version", "flounce-editor " FLOUNCE_VERSION);
  app.failure_message([](const CLI::App*, const CLI::Error& error) {
    return "flounce-editor: " + cli::printable(error.what()) +
           "\nRun with --help for the options.\n";
  });
  Request request;
  add_options(app, request);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return static_cast<int>(app.exit(error) == 0 ? ExitStatus::done : ExitStatus::bad_usage);
  }

  const std::unique_ptr<QApplication> application = open_display(argv);
  std::setlocale(LC_NUMERIC, "C");  // Qt takes up the user's, but files have decimal points.
  if (!has_opengl()) {
    return static_cast<int>(ExitStatus::failed);
  }
  if (request.capture.output.empty()) {
    return run_window(request.input, request.input_options, request.vmc,
                      request.capture.view.background);
  }
  return static_cast<int>(run_capture(request) ? ExitStatus::done : ExitStatus::failed);
}

}  // namespace
}  // namespace flounce::editor

int main(int argc, char** argv) {
  std::ignore = flounce::platform::start_program(argc, argv);  // Qt reads the arguments itself.
  try {
    return flounce::editor::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "flounce-editor: " << error.what() << '\n';
    return static_cast<int>(flounce::cli::ExitStatus::failed);
  }
}
