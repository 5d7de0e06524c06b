#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "flounce/clip.hpp"
#include "flounce/diagnostics.hpp"
#include "flounce/hull_file.hpp"
#include "flounce/model.hpp"
#include "flounce/rig.hpp"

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

/// One of a VRM's faces, such as `happy`.
struct Expression {
  std::map<Index, float> morph_weights;  ///< When it is shown in full.
  bool is_binary = false;                ///< It is shown in full or not at all.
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
};

/// Reads glTF, GLB, VRM, FBX, Collada, BVH, or anything else that Assimp reads.
[[nodiscard]] Result<ModelFile> load_model(const std::filesystem::path& file,
                                           const LoadOptions& options = {});

/// Reads the clips of a second file for a model. A humanoid's are retargeted where the two
/// skeletons differ, and any others go by bone names. Give the options that the model was loaded
/// with.
[[nodiscard]] Result<std::vector<Clip>> load_clips(const std::filesystem::path& file,
                                                   const Model& model,
                                                   const LoadOptions& options = {});

/// Likewise, with the roles and expressions that the model's file declares.
[[nodiscard]] Result<std::vector<Clip>> load_clips(const std::filesystem::path& file,
                                                   const ModelFile& model,
                                                   const LoadOptions& options = {});

}  // namespace flounce
