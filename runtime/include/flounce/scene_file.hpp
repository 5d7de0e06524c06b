#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "flounce/scene.hpp"
#include "flounce/source_map.hpp"

// Each function does for a scene what its namesake in rig_file.hpp does for a rig, with the same
// ownership and thread safety.
namespace flounce {

struct SceneFile {
  Scene scene;
  bool had_comments = false;  ///< Saving the scene would lose them.
  SourceMap source;
};

[[nodiscard]] Result<SceneFile> parse_scene(std::string_view bytes,
                                            const std::string& file_name = "");
[[nodiscard]] Result<SceneFile> read_scene(const std::filesystem::path& file);
[[nodiscard]] std::string to_json(const Scene& scene);
[[nodiscard]] Diagnostics write_scene(const Scene& scene, const std::filesystem::path& file);
[[nodiscard]] std::string scene_schema();

}  // namespace flounce
