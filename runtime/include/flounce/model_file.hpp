#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "flounce/clip.hpp"
#include "flounce/diagnostics.hpp"
#include "flounce/hull_file.hpp"
#include "flounce/model.hpp"
#include "flounce/rig.hpp"

struct aiScene;  // NOLINT(readability-identifier-naming): Assimp's.

// Reading models and clips, in the library flounce::assets. Results are the caller's, and what they
// share never changes, so any threads may read them. The functions keep no argument, and may run on
// any threads at once.
namespace flounce {

struct LoadOptions {
  std::optional<float> model_scale;  ///< Metres per model unit, in place of the format's own.
  /// For load_clips: the model's bones by humanoid role, as in Rig::humanoid.
  std::map<std::string, std::string> humanoid{};
};

/// The bone that plays each of VRM 1.0's humanoid roles, such as `leftUpperArm`.
using Humanoid = std::map<std::string, Index>;

/// What an expression does to those of another kind while it is shown.
enum class ExpressionOverride : std::uint8_t { none, block, blend };

/// One of a VRM's faces, such as `happy`.
struct Expression {
  std::map<Index, float> morph_weights;  ///< When it is shown in full.
  bool is_binary = false;                ///< It is shown in full or not at all.
  ExpressionOverride override_blink = ExpressionOverride::none;
  ExpressionOverride override_look_at = ExpressionOverride::none;
  ExpressionOverride override_mouth = ExpressionOverride::none;
};

/// Who made a model, and on what terms, in the file's own words. Any of it may be empty.
struct Licence {
  struct Term {
    std::string name;  ///< Such as "licenseName", or "comment" for an MMD model's text.
    std::string value;
  };

  std::string title;
  std::vector<std::string> authors;
  std::vector<Term> terms;
  /// These are set only where a VRM says so in a form that a program can read.
  bool forbids_changes = false;
  bool forbids_sharing_changes = false;
};

/// What a model file holds, in metres with Y up.
struct ModelFile {
  std::shared_ptr<const Model> model;
  std::vector<Clip> clips;
  std::string format;            ///< Such as "glTF 2" or "FBX".
  float metres_per_unit = 1.0F;  ///< What the file's lengths were multiplied by.
  std::string up_axis = "+Y";    ///< The file's own, before it was turned.
  /// The physics that the file carries, such as "VRM 0.x spring bones", or empty.
  std::string embedded_physics;
  Rig embedded_rig;  ///< That physics as a rig. It names no model.
  /// What of the physics could not be carried over. These matter only where the rig is used.
  Diagnostics import_warnings;
  Humanoid humanoid;                              ///< Empty unless the file declares one.
  std::map<std::string, Expression> expressions;  ///< By VRM 1.0's names.
  bool faces_backward = false;  ///< Toward -Z by its format's rule, as VRM 0.x does.
  /// The other files that Assimp read for it, such as an OBJ's materials. No image is among them.
  std::vector<std::filesystem::path> side_files;
  bool stands_on_floor = false;  ///< Its physics counts on a floor at 0, as MMD's does.
  Licence licence{};
};

/// Gives the bytes of a file that a model names, or nothing if there is none. The name is UTF-8, as
/// the model has it but for forward slashes, so it may lead anywhere.
using ReadFile = std::function<std::optional<std::vector<std::byte>>(const std::string& name)>;

/// A file that the host has read. Loading one never touches the disk.
struct MemoryFile {
  std::string name;  ///< For messages. Its ending tells formats apart that have no signature.
  std::span<const std::byte> bytes;
  ReadFile read_file{};  ///< For its buffers, images and the like. Without it they are missing.
};

/// Reads glTF, GLB, VRM, FBX, PMX and PMD; and with Assimp, Collada, BVH, OBJ and many more.
[[nodiscard]] Result<ModelFile> load_model(const std::filesystem::path& file,
                                           const LoadOptions& options = {});

[[nodiscard]] Result<ModelFile> load_model_from_memory(const MemoryFile& file,
                                                       const LoadOptions& options = {});

/// Copies a scene that the host has imported, with the same release of Assimp as Flounce was built
/// with. Images are sought beside `file`. In a build without Assimp it is an error.
[[nodiscard]] Result<ModelFile> load_assimp_scene(const aiScene& scene,
                                                  const std::filesystem::path& file = {},
                                                  const LoadOptions& options = {});

/// The motions that ship with Flounce, such as `builtin:walk`. Each loops, on the spot.
[[nodiscard]] std::vector<std::string> builtin_clip_names();

/// Whether a clip's name begins with `builtin:`.
[[nodiscard]] bool is_builtin_clip(const std::string& name);

/// Reads the clips of a second file for a model. A humanoid's are retargeted where the two
/// skeletons differ, and any others go by bone names. In place of a file it takes one of
/// builtin_clip_names, for a humanoid. Give the options that the model was loaded with.
[[nodiscard]] Result<std::vector<Clip>> load_clips(const std::filesystem::path& file,
                                                   const Model& model,
                                                   const LoadOptions& options = {});

/// Likewise, with the roles and expressions that the model's file declares.
[[nodiscard]] Result<std::vector<Clip>> load_clips(const std::filesystem::path& file,
                                                   const ModelFile& model,
                                                   const LoadOptions& options = {});

[[nodiscard]] Result<std::vector<Clip>> load_clips_from_memory(const MemoryFile& file,
                                                               const ModelFile& model,
                                                               const LoadOptions& options = {});

}  // namespace flounce
