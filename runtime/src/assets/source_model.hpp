#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "flounce/clip.hpp"
#include "flounce/model.hpp"

namespace flounce {

/// A file's contents, still in its own units and axes.
struct SourceModel {
  Model model;
  std::vector<Clip> clips;
  std::string format;
  std::optional<float> metres_per_unit;  ///< Nothing where the format has no unit.
  glm::vec3 up{0.0F, 1.0F, 0.0F};        ///< Along one axis.
  std::string embedded_physics;
  bool faces_backward = false;
};

/// These throw BadFile.
[[nodiscard]] SourceModel read_gltf(const std::filesystem::path& file, const std::string& bytes,
                                    Diagnostics& diagnostics);
[[nodiscard]] SourceModel read_with_assimp(const std::filesystem::path& file, std::string bytes,
                                           Diagnostics& diagnostics);

}  // namespace flounce
