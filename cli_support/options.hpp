#pragma once

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli_support/console.hpp"
#include "cli_support/samples.hpp"
#include "flounce/input.hpp"
#include "flounce/vmc.hpp"

// The options that flounce and flounce-editor share. CLI11 is slow to compile, so only each
// program's main file includes this.
namespace flounce::cli {

inline constexpr double max_scale = 1e4;
inline constexpr const char* rig_help = "A rig to use in place of the input's own";

/// Unlike CLI11's own ranges, this refuses NaN and does not depend on the locale.
inline double to_number(const std::string& option, std::string_view text, double min, double max) {
  double number = 0.0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
  const bool in_range = number >= min && number <= max;
  if (error != std::errc() || end != text.data() + text.size() || !in_range) {
    throw CLI::ValidationError(option, fmt::format(R"(expected a number from {} to {}, not "{}")",
                                                   rounded(min), rounded(max), text));
  }
  return number;
}

/// Reads `S` or `X,Y,Z`.
inline glm::vec3 to_scale(const std::string& option, std::string_view text) {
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

/// Arguments are UTF-8, which Windows would not assume.
inline std::filesystem::path to_path(const std::string& text) {
  return std::u8string(text.begin(), text.end());
}

/// CLI11 would read a path as a word, up to its first space.
inline CLI::Option* add_path(CLI::App& command, const std::string& name,
                             std::filesystem::path& target, const std::string& help) {
  const auto store = [name, &target](const std::string& text) {
    if (text.empty()) {
      throw CLI::ValidationError(name, "the path is empty");
    }
    target = to_path(text);
  };
  return command.add_option_function<std::string>(name, store, help)->type_name("FILE");
}

inline CLI::Option* add_input(CLI::App& command, std::filesystem::path& target) {
  return add_path(command, "INPUT", target,
                  "A scene, a rig that names its model, a model, or a sample such as mascot")
      ->transform([](const std::string& text) { return file_or_sample(to_path(text)).string(); });
}

inline void add_scales(CLI::App& command, InputOptions& options) {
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
        throw CLI::ValidationError("--bone-scale",
                                   fmt::format(R"(expected BONE=S, not "{}")", entry));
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

inline void add_solver(CLI::App& command, InputOptions& input) {
  const auto store = [&input](const std::string& name) {
    input.solver = name == "wide" ? Solver::wide : Solver::bullet;
  };
  command
      .add_option_function<std::string>(
          "--solver", store, "The solver for bodies: bullet (default), or wide for speed")
      ->type_name("NAME")
      ->check(CLI::IsMember({"bullet", "wide"}).description(""));
}

inline void add_clip(CLI::App& command, InputOptions& input) {
  command
      .add_option("--clip", input.clip, "A clip of the model, a file, or builtin:NAME; it loops")
      ->type_name("CLIP");
}

inline void add_vmc(CLI::App& command, std::string& endpoint) {
  const auto why_wrong = [](const std::string& text) {
    const Diagnostics found = VmcListener::check(text);
    return found.empty() ? std::string() : found[0].message;
  };
  command
      .add_option("--vmc", endpoint,
                  "Take the pose from a VMC tracker, in real time (default address: 127.0.0.1)")
      ->type_name("[ADDRESS:]PORT")
      ->check(why_wrong);
}

}  // namespace flounce::cli
