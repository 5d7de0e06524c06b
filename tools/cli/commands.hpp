#pragma once

#include <filesystem>
#include <span>

#include "cli_support/console.hpp"
#include "flounce/bake.hpp"
#include "flounce/input.hpp"
#include "flounce/trace.hpp"

namespace flounce::cli {

struct InspectOptions {
  std::filesystem::path model;
  bool json = false;
};

/// For a command that tries a rig on clips.
struct TrialOptions {
  std::filesystem::path input;
  InputOptions input_options;  ///< But for the clip.
  std::vector<std::string> clips;
  int threads = 0;  ///< 0 for every core.
};

struct CheckOptions : TrialOptions {
  bool json = false;
  bool stress = false;
  bool clipping = false;
  std::filesystem::path reference;  ///< A rig that decides which triangles are loose, or empty.
};

/// For a command that makes a rig from a model.
struct RigOptions {
  std::filesystem::path model;
  std::filesystem::path output;  ///< `-` for standard output.
  bool force = false;            ///< Replaces a file that holds something else.
  /// Whatever else was read. Even with `force`, only the rig that the new one comes from is
  /// replaced.
  std::vector<std::filesystem::path> inputs{};
  std::filesystem::path source_rig{};
};

struct AutoRigOptions : RigOptions {
  bool fit = true;
  bool cloth = true;  ///< Fitting may make a garment cloth.
  bool for_vrm = false;
  int threads = 0;  ///< 0 for every core.
};

struct FitCommand : TrialOptions {
  std::filesystem::path output;  ///< `-` for standard output.
  bool force = false;
  bool cloth = true;
  bool for_vrm = false;
};

struct ExportCommand : TrialOptions {
  std::filesystem::path output;  ///< `-` for standard output.
  Licence licence;
  std::vector<std::filesystem::path> allowed_folders;
  bool force = false;
  bool quiet = false;
};

struct TransferCommand {
  std::filesystem::path input;
  InputOptions input_options;
  std::filesystem::path target;  ///< The model that the new rig is for.
  std::filesystem::path output;  ///< `-` for standard output.
  bool force = false;
};

struct SimulateOptions {
  std::filesystem::path input;
  InputOptions input_options;
  double fps = 60.0;
  std::optional<double> weight;  ///< 0 shows the animation alone, 1 the physics.
  int threads = 0;               ///< 0 for every core.
  std::filesystem::path trace;   ///< Empty for none, `-` for standard output.
  TraceContents record;
  std::filesystem::path report;  ///< Likewise.
  std::filesystem::path expect;
  std::string vmc;           ///< `[ADDRESS:]PORT` to take the pose from, or empty.
  double tolerance = 0.001;  ///< m.
  bool quiet = false;
  bool force = false;  ///< Lets an output replace a file of another kind.
};

struct BakeCommand {
  SimulateOptions simulate;
  BakeOptions bake;              ///< But for the rate and the duration, which are above.
  std::filesystem::path output;  ///< `-` for standard output.
};

[[nodiscard]] ExitStatus inspect(const InspectOptions& options);
[[nodiscard]] ExitStatus check(const CheckOptions& options);
[[nodiscard]] ExitStatus simulate(const SimulateOptions& options);
[[nodiscard]] ExitStatus bake(const BakeCommand& command);
[[nodiscard]] ExitStatus import_physics(const RigOptions& options);
[[nodiscard]] ExitStatus make_autorig(const AutoRigOptions& options);
[[nodiscard]] ExitStatus fit(const FitCommand& command);
[[nodiscard]] ExitStatus export_rig(const ExportCommand& command);
[[nodiscard]] ExitStatus transfer(const TransferCommand& command);

/// Becomes the flounce-editor beside this program. Returns only if that cannot be done.
[[nodiscard]] ExitStatus view(std::span<const std::string> arguments);

/// Shows the library's notes on standard error.
void log_verbosely();

}  // namespace flounce::cli
