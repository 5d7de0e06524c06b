#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

// Enough of glTF to tell what a file is, without loading it.
namespace flounce {

/// The JSON chunk of a GLB file. For any other file it is no object.
[[nodiscard]] nlohmann::json read_glb_json(const std::filesystem::path& file);

/// Whether a glTF has the humanoid that VRM 0.x and 1.0 both require. Spring bones alone do not
/// make a VRM.
[[nodiscard]] bool is_vrm(const nlohmann::json& gltf);

}  // namespace flounce
