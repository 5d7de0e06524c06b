#pragma once

#include "fields/field_table.hpp"
#include "io/source_map.hpp"

namespace flounce {

/// Reads the source's root into `owner`. A value with a mistake is reported, noted in the source as
/// unread, and leaves its field as it was.
[[nodiscard]] Diagnostics read_fields(const FieldTable& table, SourceMapData& source, void* owner);

}  // namespace flounce
