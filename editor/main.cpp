// flounce-editor's command line: it opens the window, or saves a picture or a film.
#include <QApplication>
#include <iostream>

#include "capture/capture.hpp"
#include "cli_support/live_take.hpp"
#include "cli_support/options.hpp"
#include "cli_support/outputs.hpp"
#include "platform/process.hpp"
#include "window/run_window.hpp"

namespace flounce::editor {
namespace {

using cli::ExitStatus;

struct Request {
  std::filesystem::path input;
  InputOptions input_options;
  std::string vmc;
  CaptureOptions capture;
};

const std::map<std::string, JointColoring> joint_colorings{
    {"depth", JointColoring::depth},
    {"distortion", JointColoring::distortion},
    {"spring", JointColoring::spring},
    {"damper", JointColoring::damper},
    {"mass", JointColoring::mass},
    {"distanceLimit", JointColoring::distance_limit},
    {"pressureMultiplier", JointColoring::pressure_multiplier},
    {"colliderRadius", JointColoring::collider_radius},
    {"colliderDepth", JointColoring::collider_depth},
    {"colliderFriction", JointColoring::collider_friction}};

const std::map<std::string, ParticleColoring> particle_colorings{{"speed", ParticleColoring::speed},
                                                                 {"force", ParticleColoring::force},
                                                                 {"age", ParticleColoring::age}};

template <typename Coloring>
void add_coloring(CLI::App& group, const char* option, const std::map<std::string, Coloring>& names,
                  Coloring& coloring, const char* help) {
  group
      .add_option_function<std::string>(
          option, [&](const std::string& name) { coloring = names.at(name); }, help)
      ->type_name("NAME")
      ->check(CLI::IsMember(names));
}

void add_overlays(CLI::App& group, ViewOptions& view) {
  const auto show = [&view](const std::vector<std::string>& words) {
    const auto has = [&](const char* word) { return std::ranges::count(words, word) > 0; };
    if (has("colliders") || has("solids")) {
      view.colliders = has("solids") ? ColliderStyle::solid_on_top : ColliderStyle::wireframe;
    }
    view.skeleton = has("skeleton");
    view.constraints = has("constraints");
    view.strands = has("strands");
    view.contacts = has("contacts");
    view.ghost = has("ghost");
    view.cloth = has("cloth");
    view.paths = has("path");
    view.path_axes = has("axes");
  };
  group
      .add_option_function<std::vector<std::string>>("--show", show,
                                                     "Overlays, with commas between")
      ->type_name("LIST")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember({"colliders", "solids", "skeleton", "constraints", "strands",
                             "contacts", "ghost", "cloth", "path", "axes"}));
  add_coloring(group, "--joints", joint_colorings, view.joints,
               "Draw soft joints, coloured by this");
  add_coloring(group, "--particles", particle_colorings, view.particles,
               "Colour rain and snow by this");
}

void add_camera(CLI::App& group, CaptureOptions& options) {
  const auto store_size = [&options](std::string_view text) {
    const std::size_t cross = text.find('x');
    if (cross == std::string_view::npos) {
      throw CLI::ValidationError("--size", "expected WIDTHxHEIGHT, such as 960x720");
    }
    options.camera.size = {std::round(cli::to_number("--size", text.substr(0, cross), 16, 8192)),
                           std::round(cli::to_number("--size", text.substr(cross + 1), 16, 8192))};
  };
  group.add_option_function<std::string>("--size", store_size, "In pixels (default: 960x720)")
      ->type_name("WxH");
  cli::add_number(group, "--yaw", options.camera.yaw, -360, 360,
                  "The camera's place, round from the front (default: 25)")
      ->type_name("DEGREES");
  cli::add_number(group, "--pitch", options.camera.pitch, -90, 90,
                  "The camera's height (default: 12)")
      ->type_name("DEGREES");
  cli::add_number(group, "--zoom", options.zoom, 0.01, 100,
                  "1, the default, holds the whole motion")
      ->type_name("N");
  group.add_flag("--follow", options.follow, "The camera rides with the first character");
}

void add_options(CLI::App& app, Request& request) {
  CLI::Option* input = cli::add_input(app, request.input);
  cli::add_path(app, "--rig", request.input_options.rig, cli::rig_help)->needs(input);
  cli::add_clip(app, request.input_options);
  cli::add_vmc(app, request.vmc);
  cli::add_scales(app, request.input_options);
  cli::add_solver(app, request.input_options);

  CaptureOptions& options = request.capture;
  CLI::Option* capture =
      cli::add_path(app, "--capture", options.output, "Save a .png, a .gif or an .mp4, and exit")
          ->needs(input);
  const std::size_t others = app.get_options().size();
  cli::add_number(app, "--at", options.at, 0, 1e5, "The time of the first frame (default: 0)")
      ->type_name("S");
  cli::add_number(app, "--duration", options.duration, 0, 3600,
                  "A film's length; with .png, saves NAME-0000.png and on")
      ->type_name("S");
  cli::add_number(app, "--fps", options.fps, 0.1, 240, "Frames a second (default: 25)")
      ->type_name("N");
  add_camera(app, options);
  add_overlays(app, options.view);
  app.add_flag("--compare", options.compare, "Without and with physics, side by side");
  app.add_flag("--force", options.force, "Replace a file that is not an earlier capture");
  const std::vector<CLI::Option*> all = app.get_options();
  for (CLI::Option* option : std::span(all).subspan(others)) {
    option->needs(capture)->group("Capture");
  }
}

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
    return run_window(request.input, request.input_options, request.vmc);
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
