#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "flounce/input.hpp"
#include "flounce/vrm_rig.hpp"

// Writing a rig into a VRM, in the library flounce::stage. The structs are plain values that own
// what they hold. The functions keep no argument, and may run on any threads at once.
namespace flounce {

struct ExportOptions {
  /// For a model that is not yet a VRM, which needs an author. Terms have the names and values of
  /// VRM 1.0's meta, and what they leave out is forbidden. A VRM keeps its own.
  Licence licence;
  /// What springs are tuned and measured on. By default, trial_clips.
  std::optional<Clips> clips;
  Solver solver = Solver::bullet;
  std::optional<double> ground;  ///< The height of a floor in those clips; m.
  /// As BakeOptions::allowed_folders.
  std::vector<std::filesystem::path> allowed_folders;
  ParallelFor parallel_for;
};

/// Its rig is what the file holds, on the bones of the model that it was made from. Its losses
/// include the model's own.
struct ExportedVrm : VrmRig {
  std::string bytes;       ///< The whole file. OutputFile writes it safely.
  std::string version;     ///< "0.x" or "1.0".
  bool converted = false;  ///< The model was not a VRM.
  std::size_t springs = 0;
  std::size_t colliders = 0;
};

/// Makes the file in memory. A VRM keeps all but its spring bones, and any other humanoid becomes a
/// VRM 1.0. It reads a glTF model's files again. Work that is cancelled gives no value and no
/// error.
[[nodiscard]] Result<ExportedVrm> export_vrm(const Avatar& avatar,
                                             const ExportOptions& options = {},
                                             const Progress& progress = {});

/// Likewise for a model that the host has read; nothing is copied from the disk. With no rig it
/// takes the model's own physics.
[[nodiscard]] Result<ExportedVrm> export_vrm(const MemoryFile& model, const std::optional<Rig>& rig,
                                             const ExportOptions& options = {},
                                             const Progress& progress = {});

/// An error unless the name ends in `.vrm` or `.glb`. Without `force`, it is one too if the file is
/// among `inputs`, or holds anything but an earlier export.
[[nodiscard]] Diagnostics check_export_path(const std::filesystem::path& file,
                                            std::span<const std::filesystem::path> inputs,
                                            bool force = false);

}  // namespace flounce
