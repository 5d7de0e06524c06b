#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "flounce/stage.hpp"

// Baking turns one character's simulated motion into a glTF animation, which plays with no physics.
namespace flounce {

/// A plain value.
struct BakeOptions {
  /// Into Stage::characters. It is needed where the scene lists more than one.
  std::optional<Index> character;
  /// Of the animation, in UTF-8. By default it is the clip's with `_baked` added, or `baked`. A
  /// name that the model has already is given a number.
  std::string name;
  /// Keys a second. A loop changes it a little, to fit a whole number of frames.
  double fps = 60.0;
  /// In place of bake_duration, or for a loop of loop_duration; s.
  std::optional<double> duration;
  /// Makes one cycle, which ends with the pose and the speed that it starts with.
  bool loop = false;
  /// The least time for which a loop runs before its cycle is kept; s.
  double settle = 4.0;
  /// How far a baked vertex may be from the simulated one; m. Less takes more morph targets.
  double vertex_error = 0.0005;
  /// Files under these may be copied into the bake, as may those under the model's own folder. Any
  /// other image is held back with a warning, and geometry or motion elsewhere is an error.
  std::vector<std::filesystem::path> allowed_folders;
};

/// A plain value, which owns its bytes.
struct BakedFile {
  std::string glb;                ///< The whole file. OutputFile writes it safely.
  std::string name;               ///< Of the new animation, which is the file's last.
  double duration = 0.0;          ///< s.
  std::uint64_t keys = 0;         ///< Frames, with both ends.
  std::size_t morph_targets = 0;  ///< Added for tissue and cloth, in all meshes together.
  double vertex_error = 0.0;      ///< No vertex is further than this from its place in a frame; m.
};

/// Each may be empty. They are called on the thread that runs the bake, and false cancels it.
struct BakeCallbacks {
  /// With the fraction of the work that is done, rising from 0 to 1.
  std::function<bool(double fraction)> progress;
  /// After each frame of Bake::stage, frame 0 and those of settling included.
  std::function<bool()> frame;
};

/// One bake of one scene. Use it from one thread at a time; different ones share nothing mutable.
class Bake {
 public:
  /// Takes what load_input gave, checks the options and makes frame 0. It reads a glTF model's
  /// files again, to add to them. Characters update through `parallel_for`, if there is one.
  [[nodiscard]] static Result<Bake> prepare(LoadedScene scene, const BakeOptions& options,
                                            ParallelFor parallel_for = {});

  Bake(Bake&&) noexcept;
  Bake& operator=(Bake&&) noexcept;
  Bake(const Bake&) = delete;
  Bake& operator=(const Bake&) = delete;
  ~Bake();

  /// The live run, for a TraceWriter or a Meter. The bake owns it, and a move leaves it in place.
  [[nodiscard]] const Stage& stage() const;

  /// Simulates, and makes the file in memory. A bake runs once. One that is cancelled gives no
  /// value and no error.
  [[nodiscard]] Result<BakedFile> run(const BakeCallbacks& callbacks = {});

 private:
  struct Impl;
  explicit Bake(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

/// An error unless the name ends in `.glb`, or in `.vrm` where the model of `character` is a VRM.
/// Without `force`, it is one too if the scene was read from the file, or if that holds anything
/// but an earlier bake. Any thread may call it.
[[nodiscard]] Diagnostics check_bake_path(const std::filesystem::path& file,
                                          const LoadedScene& scene, bool force = false,
                                          std::optional<Index> character = std::nullopt);

/// How long a bake that is no loop lasts by default; s. For a model or a rig it is the clip. For a
/// scene it is the duration, or a clip chosen since if that is longer. Any thread may call it.
[[nodiscard]] double bake_duration(const LoadedScene& scene);

/// The time after which the scene repeats, as a loop takes it by default: a lap of the role's
/// closed path, or else its clip. Where keys move anything, it is the scene's duration, to the
/// nearest whole clip; s. An accessory's is its wearer's. The role must be in range. Any thread may
/// call it.
[[nodiscard]] double loop_duration(const LoadedScene& scene, Index role);

}  // namespace flounce
