#pragma once

#include <array>
#include <filesystem>
#include <string_view>

#include "assets/clips/clip_target.hpp"

// MikuMikuDance's models (PMX and PMD) and motions (VMD). The readers throw BadFile.
namespace flounce {

inline constexpr float mmd_metres_per_unit = 0.08F;  ///< By custom; the formats state none.

/// MMD is left-handed. Mirroring Z makes it right-handed, with a character facing +Z.
inline constexpr glm::vec3 mmd_mirror{1.0F, 1.0F, -1.0F};

struct MmdExpression {
  const char* morph;       ///< Its customary name in MMD.
  const char* expression;  ///< In VRM 1.0.
};

/// Where several morphs have one expression, the first is the nearest.
inline constexpr auto mmd_expressions =
    std::to_array<MmdExpression>({{"あ", "aa"},
                                  {"い", "ih"},
                                  {"う", "ou"},
                                  {"え", "ee"},
                                  {"お", "oh"},
                                  {"まばたき", "blink"},
                                  {"笑い", "blink"},
                                  {"ウィンク２", "blinkLeft"},
                                  {"ウィンク", "blinkLeft"},
                                  {"ｳｨﾝｸ２右", "blinkRight"},
                                  {"ウィンク右", "blinkRight"}});

[[nodiscard]] bool is_mmd_model(const std::filesystem::path& file, std::string_view bytes);
[[nodiscard]] bool is_vmd(const std::filesystem::path& file, std::string_view bytes);

/// The bone rules and the rig are in metres already; the rest is in the file's units.
[[nodiscard]] SourceModel read_mmd_model(const SideFiles& files, std::string_view bytes,
                                         float metres_per_unit, Diagnostics& diagnostics);

/// A humanoid of MMD's customary bones and build, in metres. Its leg IK only aims the legs.
[[nodiscard]] SourceModel mmd_skeleton();

/// Keys the knees of a clip of that skeleton, so that its ankles reach their goals while IK is on.
void bend_mmd_knees(const SourceModel& skeleton, Clip& clip);

/// A VMD has no skeleton of its own, so it is read for a model.
[[nodiscard]] Clip read_vmd(std::string_view bytes, const ClipTarget& target, float metres_per_unit,
                            Diagnostics& diagnostics);

}  // namespace flounce
