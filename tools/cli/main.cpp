// The command line's grammar. Only this file includes CLI11.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <csignal>
#include <iostream>

#include "commands.hpp"
#include "console.hpp"
#include "outputs.hpp"

namespace flounce::cli {
namespace {

constexpr double max_scale = 1e4;
constexpr const char* input_help = "A scene, a rig that names its model, or a model";
constexpr const char* rig_help = "A rig to use in place of the input's own";

/// Unlike CLI11's own ranges, this refuses NaN and does not depend on the locale.
double to_number(const std::string& option, std::string_view text, double min, double max) {
  double number = 0.0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool in_range = number >= min && number <= max;
  if (error != std::errc() || end != text.data() + text.size() || !in_range) {
    throw CLI::ValidationError(option, "expected a number from " + rounded(min) + " to " +
                                           rounded(max) + ", not \"" + std::string(text) + '"');
  }
  return number;
}

/// Reads `S` or `X,Y,Z`.
glm::vec3 to_scale(const std::string& option, std::string_view text) {
  const auto commas = std::ranges::count(text, ',');
  if (commas != 0 && commas != 2) {
    throw CLI::ValidationError(option, "expected one number or X,Y,Z, with . for a decimal point");
  }
  glm::vec3 scale{};
  for (int axis = 0; axis < 3; ++axis) {
    const std::size_t comma = text.find(',');
    scale[axis] =
        static_cast<float>(to_number(option, text.substr(0, comma), -max_scale, max_scale));
    text.remove_prefix(comma != std::string_view::npos ? comma + 1 : 0);
  }
  return scale;
}

template <typename Target>
CLI::Option* add_number(CLI::App& command, const std::string& name, Target& target, double min,
                        double max, const std::string& help) {
  return command.add_option_function<std::string>(
      name, [=, &target](const std::string& text) { target = to_number(name, text, min, max); },
      help);
}

/// CLI11 would read a path as a word, up to its first space.
CLI::Option* add_path(CLI::App& command, const std::string& name, std::filesystem::path& target,
                      const std::string& help) {
  const auto store = [name, &target](const std::string& text) {
    if (text.empty()) {
      throw CLI::ValidationError(name, "the path is empty");
    }
    target = text;
  };
  return command.add_option_function<std::string>(name, store, help)->type_name("FILE");
}

void add_scales(CLI::App& command, InputOptions& options) {
  const auto store_scale = [&options](const std::string& text) {
    const glm::vec3 scale = to_scale("--scale", text);
    if (scale.x == 0.0F || scale.y == 0.0F || scale.z == 0.0F) {
      throw CLI::ValidationError("--scale", "must not be 0");
    }
    options.scale = scale;
  };
  const auto store_bone_scales = [&options](const std::vector<std::string>& entries) {
    for (const std::string& entry : entries) {
      const std::size_t equals = entry.rfind('=');
      if (equals == std::string::npos || equals == 0) {
        throw CLI::ValidationError("--bone-scale", "expected BONE=S, not \"" + entry + '"');
      }
      options.bone_scales[entry.substr(0, equals)] =
          to_scale("--bone-scale", entry.substr(equals + 1));
    }
  };
  command
      .add_option_function<std::string>("--scale", store_scale, "Each character's size: S or X,Y,Z")
      ->type_name("S");
  command
      .add_option_function<std::vector<std::string>>(
          "--bone-scale", store_bone_scales, "Scales a bone and all below it; may be repeated")
      ->type_name("BONE=S")
      ->allow_extra_args(false);
}

void add_record(CLI::App& command, TraceContents& contents) {
  const auto store = [&contents](const std::vector<std::string>& words) {
    const auto has = [&](const char* word) { return std::ranges::count(words, word) > 0; };
    contents = {has("bones"), has("bodies"), has("joints"), has("vertices"), has("particles")};
  };
  command
      .add_option_function<std::vector<std::string>>(
          "--record", store, "What the trace holds, with commas between (default: bones)")
      ->type_name("LIST")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(
          CLI::IsMember({"bones", "bodies", "joints", "vertices", "particles"}).description(""));
}

void check_solver(const std::string& solver) {
  if (solver != "bullet") {
    throw CLI::ValidationError("--solver",
                               solver == "wide"
                                   ? "wide is not supported by this version of Flounce; use bullet"
                                   : "expected bullet, not \"" + solver + '"');
  }
}

CLI::App* add_inspect(CLI::App& app, InspectOptions& options) {
  CLI::App* command =
      app.add_subcommand("inspect", "Show a model's bones, meshes, clips and units");
  add_path(*command, "MODEL", options.model, "glTF, GLB, FBX, Collada, BVH and others")->required();
  command->add_flag("--json", options.json, "Print JSON");
  return command;
}

CLI::App* add_check(CLI::App& app, CheckOptions& options) {
  CLI::App* command = app.add_subcommand("check", "Report every mistake and warning at once");
  add_path(*command, "INPUT", options.input, input_help)->required();
  add_path(*command, "--rig", options.input_options.rig, rig_help);
  command->add_flag("--json", options.json, "Print JSON");
  command
      ->add_flag_callback("--stress",
                          [] {
                            throw CLI::ValidationError("--stress",
                                                       "not supported by this version of Flounce");
                          })
      ->group("");
  return command;
}

void add_simulate(CLI::App& app, SimulateOptions& options) {
  CLI::App& command = *app.add_subcommand("simulate", "Run the input and print a short report");
  InputOptions& input = options.input_options;
  add_path(command, "INPUT", options.input, input_help)->required();
  add_path(command, "--rig", input.rig, rig_help);
  command.add_option("--clip", input.clip, "A clip of the model, or a file; it loops")
      ->type_name("CLIP");
  add_number(command, "--fps", options.fps, 0.01, 1e5, "Frames a second (default: 60)")
      ->type_name("N");
  add_number(command, "--duration", input.duration, 0, 1e7,
             "Seconds to run (default: the scene's, or 10)")
      ->type_name("S");
  add_scales(command, input);
  command
      .add_option_function<std::string>("--solver", check_solver, "The solver for bodies: bullet")
      ->type_name("NAME");
  command
      .add_option("--threads", options.threads,
                  "Threads to share characters among (default: every core)")
      ->type_name("N")
      ->check(CLI::Range(1, 256).description(""));
  add_path(command, "--trace", options.trace,
           "Write each frame as JSON Lines; - is standard output");
  add_record(command, options.record);
  add_path(command, "--report", options.report, "Write the report as JSON; - is standard output");
  CLI::Option* expect =
      add_path(command, "--expect", options.expect, "Fail unless the run matches this trace");
  add_number(command, "--tolerance", options.tolerance, 0, 1e9,
             "How far it may differ (default: 0.001)")
      ->type_name("METRES")
      ->needs(expect);
  command.add_flag("--quiet", options.quiet, "Print only errors, and measure only for --report");
  command.callback([&options] {
    const bool both_standard =
        is_standard_output(options.trace) && is_standard_output(options.report);
    if (both_standard || is_same_file(options.trace, options.report)) {
      throw CLI::ValidationError("--trace and --report must go to different places");
    }
  });
}

std::string usage_message(const CLI::App* app, const CLI::Error& error) {
  const std::vector<std::string> unknown = app->remaining();
  if (app->get_subcommands().empty() && !unknown.empty()) {
    return "flounce: no command or option \"" + printable(unknown.front()) +
           "\"; the commands are inspect, check and simulate\n";
  }
  return "flounce: " + printable(error.what()) + "\nRun with --help for the options.\n";
}

ExitStatus run(int argc, char** argv) {
  CLI::App app("Secondary motion for avatars: hair, tails, ears and soft flesh.", "flounce");
  app.set_version_flag("--version", "flounce " FLOUNCE_VERSION);
  app.add_flag_callback("--verbose", log_verbosely, "Note each stage of loading on standard error");
  app.require_subcommand(1)->fallthrough()->failure_message(usage_message);

  InspectOptions inspect_options;
  CheckOptions check_options;
  SimulateOptions simulate_options;
  const CLI::App* inspect_command = add_inspect(app, inspect_options);
  const CLI::App* check_command = add_check(app, check_options);
  add_simulate(app, simulate_options);
  if (argc < 2) {
    std::cerr << app.help();
    return ExitStatus::bad_usage;
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitStatus::done : ExitStatus::bad_usage;
  }
  if (inspect_command->parsed()) {
    return inspect(inspect_options);
  }
  return check_command->parsed() ? check(check_options) : simulate(simulate_options);
}

}  // namespace
}  // namespace flounce::cli

int main(int argc, char** argv) {
  using flounce::cli::ExitStatus;
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size then shows as a failed write.
  ExitStatus status = ExitStatus::failed;
  try {
    status = flounce::cli::run(argc, argv);
  } catch (const std::bad_alloc&) {
    std::cerr << "flounce: out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "flounce: " << error.what() << '\n';
  }
  if (!std::cout.flush()) {
    std::cerr << "flounce: standard output cannot be written\n";
    status = ExitStatus::failed;
  }
  return static_cast<int>(status);
}
