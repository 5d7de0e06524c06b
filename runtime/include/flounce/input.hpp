#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "flounce/blueprint.hpp"
#include "flounce/model_file.hpp"
#include "flounce/outfit.hpp"
#include "flounce/rig_file.hpp"
#include "flounce/scene.hpp"

// Loading files, in the library flounce::stage. Results are the caller's, and what they share never
// changes, so any threads may read them. The functions keep no argument, and may run on any threads
// at once.
namespace flounce {

/// A model with its rig, ready to make characters from.
struct Avatar {
  std::filesystem::path model_path;
  std::filesystem::path rig_path;  ///< Empty where the model has no rig but its own physics.
  std::shared_ptr<const ModelFile> model_file;
  RigFile rig_file;  ///< With its hull files read into points.
  Blueprint blueprint;
  /// Set where it wears outfits, which its model and its rig then hold though its files do not.
  std::shared_ptr<const Avatar> undressed{};
  std::vector<Outfit> outfits{};

  /// The avatar as its files have it, which is the one to edit, save or export.
  [[nodiscard]] const Avatar& own() const { return undressed ? *undressed : *this; }
};

/// Loads a model and a rig, and compiles them. Either path may be empty: the rig then names the
/// model, or is the `NAME.rig.json` beside it. Failing that it is the physics inside the model, or
/// else an empty one, with a warning.
[[nodiscard]] Result<Avatar> load_avatar(const std::filesystem::path& model,
                                         const std::filesystem::path& rig = {});

/// Loads an outfit's model and rig, which are found as load_avatar's are. The rig may name the
/// wearer's bones and colliders, so its names are checked only when it is put on.
[[nodiscard]] Result<Outfit> load_outfit(const std::filesystem::path& model,
                                         const std::filesystem::path& rig = {});

/// The avatar in these outfits and no others, with its humanoid roles found from its file.
[[nodiscard]] Result<Avatar> dress(const Avatar& wearer, std::span<const Outfit> outfits);

/// What the names of one of a scene's characters stand for.
struct Role {
  std::shared_ptr<const Avatar> avatar;  ///< Shared by all who name the same files.
  std::shared_ptr<const Clip> clip;      ///< Null holds the rest pose.
  std::map<Index, float> morphs;
  std::map<Index, glm::vec3> bone_scales;
  Index worn_on = no_index;  ///< For an accessory, its wearer's bone.
  /// What load_input read the clip from. Empty for one of the model's own.
  std::filesystem::path clip_file;
};

/// What a loaded scene's duration was meant for, which decides how much of a clip is baked.
enum class DurationSource : std::uint8_t {
  given,         ///< The scene as it is.
  another_clip,  ///< The scene, before a clip was chosen in place of its own.
  no_scene,      ///< Nothing: the input was a model or a rig.
};

/// A scene with everything that it names.
struct LoadedScene {
  Scene scene;              ///< With the options worked in, and hull files read into points.
  std::vector<Role> roles;  ///< One for each of the scene's characters.
  std::vector<std::filesystem::path> files;  ///< Those that it was read from.
  Solver solver = Solver::bullet;
  DurationSource duration_source = DurationSource::given;
};

/// Each of these that is set takes the place of what the input says, for every character but
/// accessories. Paths are relative to the working folder.
struct InputOptions {
  std::filesystem::path rig;
  std::string clip;                ///< A name or a file.
  std::optional<double> duration;  ///< s.
  std::optional<glm::vec3> scale;
  std::map<std::string, glm::vec3> bone_scales;
  std::optional<float> model_scale;  ///< Metres per model unit.
  /// For an editor: if only rigs have errors there is still a value, and those rigs run nothing.
  bool despite_rig_errors = false;
  Solver solver = Solver::bullet;
  /// For an editor: only for the first character, and those that name the same model and rig.
  std::filesystem::path model{};
};

/// Loads a scene, a rig that names its model, or a model; the last two make a scene of one
/// character. Every mistake in every file is reported, and there is a value only if none is an
/// error.
[[nodiscard]] Result<LoadedScene> load_input(const std::filesystem::path& input,
                                             const InputOptions& options = {});

}  // namespace flounce
