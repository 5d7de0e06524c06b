#pragma once

#include "fields/field_table.hpp"

namespace flounce {

/// A JSON Schema, in draft 7, for the files that a table describes.
[[nodiscard]] std::string json_schema(const FieldTable& table);

}  // namespace flounce
