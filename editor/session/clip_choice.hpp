#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "flounce/clipping.hpp"
#include "flounce/input.hpp"

namespace flounce::editor {

enum class ClipOrigin : std::uint8_t { rest_pose, model, builtin, file };

/// One of the motions that a character can play.
struct ClipChoice {
  ClipOrigin origin = ClipOrigin::rest_pose;
  std::string source;     ///< Such as `builtin:walk`, or the file's absolute path.
  std::size_t index = 0;  ///< Among the clips of the model or the file.

  bool operator==(const ClipChoice&) const = default;
};

[[nodiscard]] ClipChoice choice_of_file(const std::filesystem::path& file);

/// What the scene's first character was loaded with.
[[nodiscard]] ClipChoice first_choice(const LoadedScene& scene);

/// What a scene's `clip` stands for. Of a file's clips, a scene can name only the first.
[[nodiscard]] ClipChoice choice_named(const std::string& clip, const ModelFile& model,
                                      const std::filesystem::path& scene_file);
/// The reverse. With no scene file, a path is absolute.
[[nodiscard]] std::string name_of(const ClipChoice& choice, const ModelFile& model,
                                  const std::filesystem::path& scene_file);

/// All the clips that share the choice's source; never none. The rest pose is one null clip.
[[nodiscard]] Result<Clips> load_source(const ClipChoice& choice,
                                        const std::shared_ptr<const ModelFile>& model,
                                        const LoadOptions& options);

}  // namespace flounce::editor
