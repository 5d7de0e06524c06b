#pragma once

#include "fields/field_table.hpp"

// The tables of the rig format. Each is built on first use.
namespace flounce {

[[nodiscard]] const FieldTable& placement_table();
[[nodiscard]] const FieldTable& shape_table();
[[nodiscard]] const FieldTable& body_table();
[[nodiscard]] const FieldTable& constraint_table();
[[nodiscard]] const FieldTable& body_chain_table();
[[nodiscard]] const FieldTable& strand_table();
[[nodiscard]] const FieldTable& tissue_table();
[[nodiscard]] const FieldTable& cloth_table();
[[nodiscard]] const FieldTable& humanoid_table();
[[nodiscard]] const FieldTable& settings_table();
[[nodiscard]] const FieldTable& rig_table();

/// These two belong to scenes, and to the calls that set them on a character.
[[nodiscard]] const FieldTable& wind_table();
[[nodiscard]] const FieldTable& medium_table();

/// Bounds each angle of a rotation: a hundred turns; degrees.
inline constexpr double max_angle = 36'000.0;

/// Warns of each spring on a locked axis.
void check_springs(const Constraint& constraint, Diagnostics& diagnostics);

[[nodiscard]] std::string too_many_cloth_vertices(double count);

}  // namespace flounce
