#pragma once

#include "fields/field_table.hpp"
#include "io/json.hpp"

namespace flounce {

/// The value that the JSON spells for the field, still unchecked; nothing if it is of another form.
[[nodiscard]] std::optional<FieldValue> value_from_json(const FieldInfo& info, const Json& json);

/// The shortest JSON that spells the value.
[[nodiscard]] Json value_to_json(const FieldInfo& info, const FieldValue& value);

/// The owner's required fields, and those in use that differ from `defaults`.
[[nodiscard]] Json fields_to_json(const FieldTable& table, const void* owner, const void* defaults);

}  // namespace flounce
