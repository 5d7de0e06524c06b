#pragma once

#include "fields/field_table.hpp"

namespace flounce {

/// Such as `"a", "b" or "c"`.
[[nodiscard]] std::string one_of(const Names& words, const char* before_last = " or ");

/// How many numbers one value of a field holds: 1 to 3, or 0 where that is not fixed.
[[nodiscard]] std::size_t arity(FieldKind kind);

/// Whether one number may stand for all of the field's.
[[nodiscard]] bool takes_one_number(FieldKind kind);

/// What a file must give, such as "a number or [x, y, z]".
[[nodiscard]] std::string describe_form(const FieldInfo& info);

/// Such as "0 to 1" or "above 0, up to 10000".
[[nodiscard]] std::string describe_range(const Range& range);

/// Why the field cannot hold the value, or "" if it can.
[[nodiscard]] std::string check_value(const FieldInfo& info, const FieldValue& value);

/// Why a list cannot be so long, or "" if it can.
[[nodiscard]] std::string check_length(const FieldInfo& info, std::size_t length);

/// Checks each field that the owner's type uses, and the rules of each table.
[[nodiscard]] Diagnostics check_fields(const FieldTable& table, const void* owner);

/// The paths of the structural fields in which two owners differ.
[[nodiscard]] Names changes_of_structure(const FieldTable& table, const void* old,
                                         const void* next);

}  // namespace flounce
