// The command line's grammar.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iostream>

#include "cli_support/console.hpp"
#include "cli_support/options.hpp"
#include "cli_support/outputs.hpp"
#include "commands.hpp"
#include "flounce/limits.hpp"
#include "platform/process.hpp"

namespace flounce::cli {
namespace {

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

void add_inspect(CLI::App& command, InspectOptions& options) {
  add_path(command, "MODEL", options.model, "glTF, VRM, PMX, PMD, FBX, Collada, BVH and others")
      ->required();
  command.add_flag("--json", options.json, "Print JSON");
}

void add_threads(CLI::App& command, int& threads, const std::string& work) {
  command
      .add_option("--threads", threads,
                  fmt::format("Threads to share {} among (default: every core)", work))
      ->type_name("N")
      ->check(CLI::Range(1, 256).description(""));
}

void add_trial_options(CLI::App& command, TrialOptions& options) {
  add_input(command, options.input)->required();
  add_path(command, "--rig", options.input_options.rig, rig_help);
  command
      .add_option("--clip", options.clips,
                  "A clip of the model, a file, or builtin:NAME; may be repeated")
      ->type_name("CLIP")
      ->allow_extra_args(false);
  add_solver(command, options.input_options);
  add_threads(command, options.threads, "the trials");
}

void add_check(CLI::App& command, CheckOptions& options) {
  add_trial_options(command, options);
  command.add_flag("--json", options.json, "Print JSON");
  command.add_flag("--stress", options.stress,
                   "Also shake, spin, drop and teleport the rig, and name the parts that fail");
  CLI::Option* clipping = command.add_flag(
      "--clipping", options.clipping, "Also measure how hair and clothes cut the body in motion");
  add_path(command, "--reference", options.reference,
           "Measure the triangles that this other rig swings, to compare the two")
      ->needs(clipping);
}

void require_apart(const std::string& options, const std::filesystem::path& first,
                   const std::filesystem::path& second) {
  if ((is_standard_output(first) && is_standard_output(second)) || is_same_file(first, second)) {
    throw CLI::ValidationError(options + " must go to different places");
  }
}

void add_run_options(CLI::App& command, SimulateOptions& options,
                     const std::string& usual_duration) {
  InputOptions& input = options.input_options;
  add_input(command, options.input)->required();
  add_path(command, "--rig", input.rig, rig_help);
  add_clip(command, input);
  add_vmc(command, options.vmc);
  add_number(command, "--fps", options.fps, 0.01, 1e5, "Frames a second (default: 60)")
      ->type_name("N");
  add_number(command, "--duration", input.duration, 0, 1e7,
             fmt::format("Seconds to run (default: the scene's, or {})", usual_duration))
      ->type_name("S");
  add_scales(command, input);
  add_number(command, "--weight", options.weight, 0, 1,
             "0 shows the animation alone, 1 the physics (default: the scene's, or 1)")
      ->type_name("W");
  add_solver(command, input);
  add_threads(command, options.threads, "characters");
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
  command.add_flag("--force", options.force,
                   "Replace a file that is not an earlier output of the same kind");
  command.add_flag("--quiet", options.quiet, "Print only errors, and measure only for --report");
}

void add_simulate(CLI::App& command, SimulateOptions& options) {
  add_run_options(command, options, "10");
  command.callback(
      [&options] { require_apart("--trace and --report", options.trace, options.report); });
}

void add_allowed_folders(CLI::App& command, std::vector<std::filesystem::path>& allowed) {
  command
      .add_option_function<std::vector<std::string>>(
          "--allow-folder",
          [&allowed](const std::vector<std::string>& folders) {
            allowed.resize(folders.size());
            std::ranges::transform(folders, allowed.begin(), to_path);
          },
          "Let files under it be copied into the output; may be repeated")
      ->type_name("DIR")
      ->allow_extra_args(false);
}

void add_bake(CLI::App& command, BakeCommand& options) {
  BakeOptions& baking = options.bake;
  add_path(command, "-o,--output", options.output,
           "The .glb or .vrm to write; - is standard output")
      ->required();
  command.add_option("--name", baking.name, "The new clip's name (default: CLIP_baked)")
      ->type_name("NAME");
  command
      .add_option_function<int>(
          "--character", [&baking](int index) { baking.character = index; },
          "Which of a scene's characters to bake, from 0")
      ->type_name("N")
      ->check(CLI::Range(0, static_cast<int>(limits::characters)).description(""));
  CLI::Option* loop = command.add_flag(
      "--loop", baking.loop, "Make one seamless cycle, by default as long as the clip or the path");
  add_number(command, "--settle", baking.settle, 0, 3600,
             "Seconds to run before a loop's cycle (default: 4)")
      ->type_name("S")
      ->needs(loop);
  add_number(command, "--vertex-error", baking.vertex_error, 1e-5, 1,
             "How far baked tissue and cloth may stray (default: 0.0005)")
      ->type_name("METRES");
  add_allowed_folders(command, baking.allowed_folders);
  add_run_options(command, options.simulate, "the clip's");
  command.callback([&options] {
    const SimulateOptions& live = options.simulate;
    require_apart("--trace and --report", live.trace, live.report);
    require_apart("--output and --trace", options.output, live.trace);
    require_apart("--output and --report", options.output, live.report);
  });
}

void add_rig_output(CLI::App& command, std::filesystem::path& output, bool& force) {
  add_path(command, "-o,--output", output, "The rig to write; - is standard output")->required();
  command.add_flag("--force", force, "Replace a file that holds something else");
}

void add_rig_maker(CLI::App& command, RigOptions& options) {
  add_path(command, "MODEL", options.model, "The model that the rig is for")->required();
  add_rig_output(command, options.output, options.force);
}

void add_no_cloth(CLI::App& command, bool& cloth) {
  command.add_flag_callback(
      "--no-cloth", [&cloth] { cloth = false; },
      "Move bones alone, for a host that draws no cloth");
}

void add_for_vrm(CLI::App& command, bool& for_vrm) {
  command
      .add_option_function<std::string>(
          "--for", [&for_vrm](const std::string&) { for_vrm = true; },
          "vrm: use only what a VRM can hold, so that export loses nothing")
      ->type_name("vrm")
      ->check(CLI::IsMember({"vrm"}, CLI::ignore_case).description(""));
}

void add_autorig(CLI::App& command, AutoRigOptions& options) {
  add_rig_maker(command, options);
  command.add_flag_callback(
      "--no-fit", [&options] { options.fit = false; }, "Write the starter rig, untried");
  add_no_cloth(command, options.cloth);
  add_for_vrm(command, options.for_vrm);
  add_threads(command, options.threads, "the trials");
}

void add_fit(CLI::App& command, FitCommand& options) {
  add_trial_options(command, options);
  add_rig_output(command, options.output, options.force);
  add_no_cloth(command, options.cloth);
  add_for_vrm(command, options.for_vrm);
}

void add_licence(CLI::App& command, Licence& licence) {
  const auto store_term = [&licence](const std::string& entry) {
    const std::size_t equals = entry.find('=');
    if (equals == std::string::npos) {
      throw CLI::ValidationError("--term", fmt::format(R"(expected NAME=VALUE, not "{}")", entry));
    }
    licence.terms.push_back({entry.substr(0, equals), entry.substr(equals + 1)});
  };
  // CLI11 would take a list's value apart at its brackets and commas.
  const auto add_repeated = [&](const char* name, const auto& store, const char* help) {
    return command.add_option_function<std::string>(name, store, help)->trigger_on_parse();
  };
  add_repeated(
      "--author", [&licence](const std::string& name) { licence.authors.push_back(name); },
      "Who made a model that is not yet a VRM; may be repeated")
      ->type_name("NAME");
  command.add_option("--title", licence.title, "Its name (default: the model's)")
      ->type_name("TEXT");
  add_repeated("--term", store_term,
               "One of its terms, as VRM 1.0 names them, such as commercialUsage=personalProfit; "
               "may be repeated (default: the strictest)")
      ->type_name("NAME=VALUE");
}

void add_export(CLI::App& command, ExportCommand& options) {
  add_trial_options(command, options);
  add_path(command, "-o,--output", options.output, "The .vrm to write; - is standard output")
      ->required();
  add_licence(command, options.licence);
  add_allowed_folders(command, options.allowed_folders);
  command.add_flag("--force", options.force, "Replace a file that is not an earlier export");
  command.add_flag("--quiet", options.quiet, "Print only errors");
}

void add_transfer(CLI::App& command, TransferCommand& options) {
  add_input(command, options.input)->required();
  add_path(command, "--rig", options.input_options.rig, rig_help);
  add_path(command, "--to", options.target, "The model that the new rig is for")->required();
  add_rig_output(command, options.output, options.force);
}

/// A subcommand, and what runs it on the options that it has read.
struct Command {
  const CLI::App* grammar;
  std::function<ExitStatus()> run;
};

template <typename Options>
Command add_command(CLI::App& app, const char* name, const char* help,
                    void (*add_options)(CLI::App&, Options&), ExitStatus (*run)(const Options&)) {
  const auto options = std::make_shared<Options>();
  CLI::App* grammar = app.add_subcommand(name, help);
  add_options(*grammar, *options);
  return {grammar, [=] { return run(*options); }};
}

std::string usage_message(const CLI::App* app, const CLI::Error& error) {
  const std::vector<std::string> unknown = app->remaining();
  if (app->get_subcommands().empty() && !unknown.empty()) {
    return fmt::format(
        "flounce: no command or option \"{}\"; the commands are inspect, check, simulate, import, "
        "autorig, fit, transfer, export, bake and view\n",
        printable(unknown.front()));
  }
  return fmt::format("flounce: {}\nRun with --help for the options.\n", printable(error.what()));
}

ExitStatus run(std::span<const std::string> words) {
  // The editor reads its own options, so they are passed on untouched.
  const auto command =
      std::ranges::find_if(words, [](std::string_view word) { return word != "--verbose"; });
  if (command != words.end() && *command == "view") {
    return view({command + 1, words.end()});
  }

  CLI::App app("Secondary motion for avatars: hair, tails, clothes and soft flesh.", "flounce");
  app.set_version_flag("--version", "flounce " FLOUNCE_VERSION);
  app.add_flag_callback("--verbose", log_verbosely, "Note each stage of loading on standard error");
  if (const std::filesystem::path samples = samples_folder(); !samples.empty()) {
    app.footer("The samples are in " + printable(samples.string()));
  }
  app.require_subcommand(1)->fallthrough()->failure_message(usage_message);

  const std::array commands{
      add_command(app, "inspect", "Show a model's bones, meshes, clips, units and physics",
                  add_inspect, inspect),
      add_command(app, "check", "Report every mistake and warning at once", add_check, check),
      add_command(app, "simulate", "Run the input and print a short report", add_simulate,
                  simulate),
      add_command(app, "import", "Write the physics inside a VRM or PMX model as a rig",
                  add_rig_maker, import_physics),
      add_command(app, "autorig", "Rig hair, tails, ears and clothes, and fit them to motions",
                  add_autorig, make_autorig),
      add_command(app, "fit", "Adjust a rig so that hair and clothes cut the body less", add_fit,
                  fit),
      add_command(app, "transfer", "Carry a rig over to another avatar", add_transfer, transfer),
      add_command(app, "export", "Write a rig into a VRM, as its spring bones", add_export,
                  export_rig),
      add_command(app, "bake", "Write the simulated motion as a glTF animation", add_bake, bake)};
  app.add_subcommand("view", "Open the editor, or save a picture or a film");
  if (words.empty()) {
    std::cerr << app.help();
    return ExitStatus::bad_usage;
  }
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));  // CLI11 takes them from the back.
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitStatus::done : ExitStatus::bad_usage;
  }
  const auto chosen =
      std::ranges::find_if(commands, [](const Command& each) { return each.grammar->parsed(); });
  return chosen != commands.end() ? chosen->run() : view({});
}

}  // namespace
}  // namespace flounce::cli

int main(int argc, char** argv) {
  using flounce::cli::ExitStatus;
  const std::vector<std::string> words = flounce::platform::start_program(argc, argv);
  ExitStatus status = ExitStatus::failed;
  try {
    status = flounce::cli::run(std::span(words).subspan(std::min(words.size(), std::size_t{1})));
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
