#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "base/math.hpp"
#include "flounce/clip.hpp"
#include "flounce/diagnostics.hpp"

namespace flounce {

inline constexpr double vmd_frame_rate = 30.0;
inline constexpr std::size_t vmd_name_size = 15;

struct VmdBoneKey {
  glm::vec3 offset{0.0F};  ///< From rest, in the model's axes and the file's units.
  glm::quat rotation = no_rotation;
  std::array<Easing, 4> easings;  ///< X, Y, Z and rotation.
  bool has_physics = true;
};

/// By Shift-JIS name, then by frame. Keys come in any order, and a later one replaces its twin.
template <typename Key>
using VmdTracks = std::map<std::string, std::map<std::uint32_t, Key>>;

struct VmdMotion {
  VmdTracks<VmdBoneKey> bones;
  VmdTracks<float> morphs;
  VmdTracks<bool> ik;
};

/// Throws BadFile. What MMD passes over is left out, with a warning.
[[nodiscard]] VmdMotion parse_vmd(std::string_view bytes, Diagnostics& diagnostics);

}  // namespace flounce
