#pragma once

#include "fields/field_table.hpp"

namespace flounce::testing {

/// A Markdown section for the table, and for each table under it.
[[nodiscard]] std::string reference_tables(const FieldTable& table);

}  // namespace flounce::testing
