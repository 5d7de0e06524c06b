#pragma once

#include <map>
#include <set>
#include <tuple>

#include "compile/named_files.hpp"
#include "flounce/input.hpp"

namespace flounce {

/// The value that asked for something: a JSON path in a file, or with no file an option's name.
struct Origin {
  SourceMap source;
  std::string path;
};

struct NamedFile {
  std::filesystem::path file;  ///< Empty for none.
  Origin origin;
  NamedBy named_by = NamedBy::user;
};

/// An avatar as far as it could be loaded: a model without one still lets a scene's names be
/// checked.
struct AvatarParts {
  std::shared_ptr<const ModelFile> model_file;
  LoadOptions options;
  std::shared_ptr<const Avatar> avatar;
};

/// Loads each file once, however often it is named, and gathers what is wrong with them all.
class AvatarLoader {
 public:
  /// As InputOptions::despite_rig_errors.
  explicit AvatarLoader(bool despite_rig_errors = false)
      : despite_rig_errors_(despite_rig_errors) {}

  /// `model_scale` takes the place of the rig's own.
  AvatarParts load(const NamedFile& model, const NamedFile& rig,
                   std::optional<float> model_scale = {});

  /// Nothing after an error that leaves no model or no rig.
  std::optional<Outfit> load_outfit(NamedFile model, NamedFile rig);

  /// The first clip of a file, for the avatar's model; null after an error.
  std::shared_ptr<const Clip> load_clip(const NamedFile& clip, const AvatarParts& avatar);

  /// Reads the file of a mesh shape, which `naming_file` holds at `origin`, into its points.
  void load_hull(Shape& shape, const std::filesystem::path& naming_file, const Origin& origin);

  /// Notes a file as read. If it is missing, that is an error where it was named.
  bool require(const NamedFile& named);

  /// Adds what was found at or under `origin`, less what has been reported already.
  void report(const Origin& origin, const Diagnostics& found);
  void error(const Origin& origin, std::string message);

  [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }
  [[nodiscard]] const std::set<std::filesystem::path>& files() const { return files_; }

 private:
  using BonesByRole = decltype(Rig::humanoid);

  /// Finds whichever file is not given, and loads the model into `parts`. Gives the rig if both
  /// could be read.
  std::optional<RigFile> read_files(NamedFile& model, NamedFile& rig,
                                    std::optional<float> model_scale, AvatarParts& parts);
  AvatarParts load_anew(NamedFile model, NamedFile rig, std::optional<float> model_scale);
  /// The rig's `humanoid`; or none if it has a mistake, which is reported here and not by each
  /// clip.
  BonesByRole checked_roles(const RigFile& rig, const Model& model);
  std::optional<RigFile> load_rig(const NamedFile& rig);
  std::shared_ptr<const ModelFile> load_model_file(const NamedFile& model,
                                                   const LoadOptions& options);

  bool despite_rig_errors_;
  using Path = std::filesystem::path;
  std::map<std::tuple<Path, Path, std::optional<float>>, AvatarParts> avatars_;
  std::map<std::pair<Path, std::optional<float>>, std::shared_ptr<const ModelFile>> models_;
  std::map<std::tuple<Path, const ModelFile*, BonesByRole>, std::shared_ptr<const Clip>> clips_;
  std::set<Path> files_;
  Diagnostics diagnostics_;
};

}  // namespace flounce
