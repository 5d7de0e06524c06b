#pragma once

#include "capture/background.hpp"
#include "capture/capture.hpp"
#include "cli_support/options.hpp"

// flounce-editor's options. CLI11 is slow to compile, so only the main file includes this.
namespace flounce::editor {

struct Request {
  std::filesystem::path input;
  InputOptions input_options;
  std::string vmc;
  CaptureOptions capture;
};

inline const std::map<std::string, JointColoring> joint_colorings{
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

inline const std::map<std::string, ParticleColoring> particle_colorings{
    {"speed", ParticleColoring::speed},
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

inline void add_overlays(CLI::App& group, ViewOptions& view) {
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

inline void add_camera(CLI::App& group, CaptureOptions& options) {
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
  group
      .add_option_function<std::string>(
          "--aim", [&options](const std::string& bone) { options.aim = bone; },
          "The camera rides with a bone or a humanoid role, such as head")
      ->type_name("BONE");
}

inline void add_background(CLI::App& app, Background& background) {
  const auto store = [&background](const std::string& text) {
    background = read_background(text);
    if (!background) {
      throw CLI::ValidationError(
          "--background",
          R"(expected none, a name such as white, or a number such as 00ff00, not ")" + text + '"');
    }
  };
  app.add_option_function<std::string>("--background", store,
                                       "A colour to key out, or none, in place of the floor")
      ->type_name("COLOUR");
}

inline void add_options(CLI::App& app, Request& request) {
  CLI::Option* input = cli::add_input(app, request.input);
  cli::add_path(app, "--rig", request.input_options.rig, cli::rig_help)->needs(input);
  cli::add_clip(app, request.input_options);
  cli::add_vmc(app, request.vmc);
  cli::add_scales(app, request.input_options);
  cli::add_solver(app, request.input_options);

  CaptureOptions& options = request.capture;
  add_background(app, options.view.background);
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

}  // namespace flounce::editor
