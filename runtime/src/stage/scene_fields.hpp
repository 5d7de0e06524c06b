#pragma once

#include "rig/field_table.hpp"

namespace flounce {

[[nodiscard]] const FieldTable& scene_table();

}  // namespace flounce
