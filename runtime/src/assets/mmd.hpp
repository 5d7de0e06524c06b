#pragma once

#include <filesystem>
#include <string_view>

#include "assets/source_model.hpp"

// MikuMikuDance's models (PMX) and motions (VMD). The readers throw BadFile.
namespace flounce {

inline constexpr float mmd_metres_per_unit = 0.08F;  ///< By custom; the formats state none.

/// MMD is left-handed. Mirroring Z makes it right-handed, with a character facing +Z.
inline constexpr glm::vec3 mmd_mirror{1.0F, 1.0F, -1.0F};

[[nodiscard]] bool is_pmx(const std::filesystem::path& file, std::string_view bytes);
[[nodiscard]] bool is_vmd(const std::filesystem::path& file);

/// The bone rules and the rig are in metres already; the rest is in the file's units.
[[nodiscard]] SourceModel read_pmx(const std::filesystem::path& file, std::string_view bytes,
                                   float metres_per_unit, Diagnostics& diagnostics);

/// A VMD has no skeleton of its own, so it is read for a model.
[[nodiscard]] Clip read_vmd(const std::filesystem::path& file, const Model& model,
                            float metres_per_unit, Diagnostics& diagnostics);

}  // namespace flounce
