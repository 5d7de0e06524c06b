#pragma once

#include "fields/field_table.hpp"

namespace flounce {

inline constexpr double max_time = 1e7;      ///< s.
inline constexpr double max_distance = 1e9;  ///< m.
inline constexpr double max_scale = 1e4;
inline constexpr std::size_t max_path_points = 65'536;  ///< In a scene.

/// The tables of the scene format. Each is built on first use.
[[nodiscard]] const FieldTable& scene_table();
[[nodiscard]] const FieldTable& motion_table();
[[nodiscard]] const FieldTable& path_table();
[[nodiscard]] const FieldTable& path_point_table();
[[nodiscard]] const FieldTable& environment_table();
[[nodiscard]] const FieldTable& particles_table();

}  // namespace flounce
