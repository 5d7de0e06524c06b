#pragma once

#include <cstddef>

/// Input beyond these sizes is refused with an error. Each is a count, unless it names bytes.
namespace flounce::limits {

inline constexpr std::size_t json_bytes = std::size_t{64} << 20U;
inline constexpr std::size_t json_depth = 64;
inline constexpr std::size_t json_values = 4'000'000;
inline constexpr std::size_t bones = 65'535;
inline constexpr std::size_t bodies = 8'192;
inline constexpr std::size_t constraints = 16'384;
inline constexpr std::size_t soft_joints = 65'536;
inline constexpr std::size_t cloth_vertices = 1'000'000;  ///< In a rig.
inline constexpr std::size_t particles = 1'000'000;       ///< In a scene.
inline constexpr std::size_t wind_layers = 16;
inline constexpr std::size_t characters = 10'000;  ///< In a scene, copies included.
inline constexpr std::size_t props = 1'024;

}  // namespace flounce::limits
