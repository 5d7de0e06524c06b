// Any field of a running character, by its path. A new rig field needs nothing here.
#include <fmt/core.h>

#include "c_api/handles.hpp"
#include "fields/document.hpp"
#include "fields/field_check.hpp"
#include "fields/field_json.hpp"

namespace flounce::c_api {
namespace {

/// Calls `visit(value, store)` with a copy of a part's values, and `store(character, value)`.
template <typename Visit>
void visit_values(const Character& character, FlouncePart part, const Visit& visit) {
  if (part.kind == FLOUNCE_PART_NONE) {
    return visit(character.settings(), std::mem_fn(&Character::set_settings));
  }
  const Part found = existing_part(character.blueprint(), part);
  const auto with = [&](auto get, auto set) {
    visit((character.*get)(found.index),
          [&](Character& target, const auto& value) { return (target.*set)(found.index, value); });
  };
  switch (found.kind) {
    case PartKind::body:
      return with(&Character::body, &Character::set_body);
    case PartKind::constraint:
      return with(&Character::constraint, &Character::set_constraint);
    case PartKind::strand:
      return with(&Character::strand, &Character::set_strand);
    case PartKind::tissue:
      return with(&Character::tissue, &Character::set_tissue);
    case PartKind::cloth:
      return with(&Character::cloth, &Character::set_cloth);
    case PartKind::prop:
      break;
  }
}

std::vector<Field> fields_of(const Character& character, FlouncePart part) {
  std::vector<Field> fields;
  visit_values(character, part,
               [&](auto value, const auto& /*store*/) { fields = FieldView(value).list(); });
  return fields;
}

/// As in a rig, a tissue's `spring` is short for its `spring.value`.
Field field_of(const Character& character, FlouncePart part, const char* path) {
  const std::string name = &need(path, "path");
  const std::vector<Field> fields = fields_of(character, part);
  for (const std::string& spelling : {name + ".value", name}) {
    if (const auto found = std::ranges::find(fields, spelling, &Field::path);
        found != fields.end()) {
      return *found;
    }
  }
  Names paths(fields.size());
  std::ranges::transform(fields, paths.begin(), &Field::path);
  refuse(FLOUNCE_NOT_FOUND,
         fmt::format("no field {}{}", in_quotes(name), did_you_mean(name, paths)));
}

void set_field(Character& character, FlouncePart part, const Field& field, const FieldValue& next) {
  visit_values(character, part, [&](auto value, const auto& store) {
    require_no_errors(FieldView(value).set(field.path, next));
    require_no_errors(store(character, value));
  });
}

[[noreturn]] void refuse_form(const Field& field) {
  refuse(FLOUNCE_BAD_INPUT, fmt::format("{} holds {}", field.path, describe_form(*field.info)));
}

FieldValue from_numbers(const Field& field, std::span<const double> numbers) {
  const FieldKind kind = field.info->kind;
  if (numbers.empty()) {
    return {};
  }
  if (numbers.size() > 1 || kind == FieldKind::numbers) {
    return Numbers(numbers.begin(), numbers.end());
  }
  const bool is_switch = std::holds_alternative<bool>(field.value);
  if (is_switch && (numbers[0] == 0.0 || numbers[0] == 1.0)) {
    return numbers[0] == 1.0;
  }
  return numbers[0];
}

Numbers to_numbers(const Field& field) {
  if (const auto* on = std::get_if<bool>(&field.value)) {
    return {*on ? 1.0 : 0.0};
  }
  if (const auto* number = std::get_if<double>(&field.value)) {
    return {*number};
  }
  if (const auto* numbers = std::get_if<Numbers>(&field.value)) {
    return *numbers;
  }
  if (field.value != FieldValue()) {
    refuse_form(field);
  }
  return {};
}

FieldValue from_json(const Field& field, const char* text) {
  const Json json = take(parse_loose_json(&need(text, "json")));
  if (json.type == Json::Type::null) {
    return {};
  }
  std::optional<FieldValue> value = value_from_json(*field.info, json);
  if (!value) {
    refuse_form(field);
  }
  return std::move(*value);
}

}  // namespace
}  // namespace flounce::c_api

using namespace flounce;
using namespace flounce::c_api;

FlounceStatus flounce_character_list_parameters(const FlounceCharacter* character, FlouncePart part,
                                                FlounceParameterInfo* parameters, size_t capacity,
                                                size_t* count) {
  return call_on(character, __func__, [&](const Character& self) {
    const std::vector<Field> fields = fields_of(self, part);
    std::vector<std::string> texts;
    texts.reserve(2 * fields.size());  // So that none of them moves.
    Output{parameters, capacity, count}.convert(fields, [&](const Field& field) {
      return FlounceParameterInfo{.in_use = field.in_use ? 1U : 0U,
                                  .path = texts.emplace_back(field.path).c_str(),
                                  .form = texts.emplace_back(describe_form(*field.info)).c_str(),
                                  .unit = field.info->unit.c_str(),
                                  .help = field.info->help.c_str(),
                                  .min = field.info->range.min,
                                  .max = field.info->range.max};
    });
    character->parameter_texts = std::move(texts);
  });
}

FlounceStatus flounce_character_set_parameter(FlounceCharacter* character, FlouncePart part,
                                              const char* path, const double* numbers,
                                              size_t count) {
  return call_on(character, __func__, [&](Character& self) {
    const Field field = field_of(self, part, path);
    set_field(self, part, field, from_numbers(field, need(numbers, count, "numbers")));
  });
}

FlounceStatus flounce_character_get_parameter(const FlounceCharacter* character, FlouncePart part,
                                              const char* path, double* numbers, size_t capacity,
                                              size_t* count) {
  return call_on(character, __func__, [&](const Character& self) {
    Output{numbers, capacity, count}.copy(to_numbers(field_of(self, part, path)));
  });
}

FlounceStatus flounce_character_set_parameter_json(FlounceCharacter* character, FlouncePart part,
                                                   const char* path, const char* json) {
  return call_on(character, __func__, [&](Character& self) {
    const Field field = field_of(self, part, path);
    set_field(self, part, field, from_json(field, json));
  });
}

FlounceStatus flounce_character_get_parameter_json(const FlounceCharacter* character,
                                                   FlouncePart part, const char* path, char* json,
                                                   size_t capacity, size_t* count) {
  return call_on(character, __func__, [&](const Character& self) {
    const Field field = field_of(self, part, path);
    const std::string text = format_json(value_to_json(*field.info, field.value));
    Output{json, capacity, count}.copy({text.c_str(), text.size() + 1});
  });
}
