#include "fields/field_schema.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "fields/field_check.hpp"
#include "fields/field_json.hpp"

namespace flounce {
namespace {

Json of_type(const char* type) { return Json::object().add("type", Json::string(type)); }

Json strings(const Names& words) { return value_to_json({.kind = FieldKind::names}, words); }

Json any_of(std::vector<Json> forms) {
  return Json::object().add("anyOf", Json::array(std::move(forms)));
}

Json number(const Range& range, const char* type = "number") {
  return of_type(type)
      .add(range.excludes_min ? "exclusiveMinimum" : "minimum", Json::number(range.min))
      .add("maximum", Json::number(range.max));
}

/// A bound of 0 is no bound.
Json array_of(Json item, double fewest = 0, double most = 0) {
  Json schema = of_type("array").add("items", std::move(item));
  if (fewest > 0) {
    schema.add("minItems", Json::number(fewest));
  }
  if (most > 0) {
    schema.add("maxItems", Json::number(most));
  }
  return schema;
}

Json tuple(const Range& range, double size) { return array_of(number(range), size, size); }

Json closed_object(Json properties, const Names& required) {
  Json schema = of_type("object").add("additionalProperties", Json::boolean(false));
  if (!required.empty()) {
    schema.add("required", strings(required));
  }
  return schema.add("properties", std::move(properties));
}

Json text_schema(const FieldInfo& info) {
  Json schema = of_type("string");
  if (info.required) {
    schema.add("minLength", Json::number(1));
  }
  if (info.referent == Referent::file) {
    // Said in the negative, because in some validators `$` lets a final newline through.
    schema.add("not", of_type("string").add("pattern", Json::string(R"([\x00-\x1f])")));
  }
  return schema;
}

Json rotation_schema(const Range& range) {
  // A cube inside the ball of quaternions that are too short to give a rotation.
  const Json too_short = tuple({-4.9e-7, 4.9e-7}, 4);
  return array_of(number(range), 3, 4).add("not", too_short);
}

Json value_schema(const FieldInfo& info) {
  const Range& range = info.range;
  switch (info.kind) {
    case FieldKind::boolean:
      return of_type("boolean");
    case FieldKind::integer:
      return number(range, "integer");
    case FieldKind::number:
      return number(range);
    case FieldKind::text:
      return text_schema(info);
    case FieldKind::choice:
      return Json::object().add("enum", strings(info.choices));
    case FieldKind::vector:
      return tuple(range, 3);
    case FieldKind::axes:
      return any_of({number(range), tuple(range, 3)});
    case FieldKind::pair: {
      const Json one = number(range, info.whole ? "integer" : "number");
      return any_of({one, array_of(one, 2, 2)});
    }
    case FieldKind::rotation:
      return rotation_schema(range);
    case FieldKind::numbers:
      return array_of(number(range), 1);
    case FieldKind::profile:
      return any_of({number(range), array_of(number(range), 1)});
    case FieldKind::names:
      return array_of(of_type("string"));
    case FieldKind::name_lists:
      return array_of(array_of(of_type("string")));
    case FieldKind::points:
      return array_of(tuple(range, 3));
    case FieldKind::count_or_points:
      return any_of(
          {number(range, "integer"), array_of(tuple({-max_length, max_length}, 3), 1, range.max)});
    case FieldKind::named_numbers:
      return of_type("object").add("additionalProperties", number(range));
    case FieldKind::named_axes:
      return of_type("object").add("additionalProperties",
                                   any_of({number(range), tuple(range, 3)}));
    default:
      return Json::object();
  }
}

Json table_schema(const FieldTable& table, const void* defaults);

Json row_form(const FieldRow& row, const void* defaults) {
  if (row.table) {
    Json item = table_schema(*row.table, row.item_defaults(defaults));
    if (!row.table->words.empty()) {
      item = any_of({Json::object().add("enum", strings(row.table->words)), item});
    }
    if (row.info.kind == FieldKind::list) {
      return array_of(item, 0, row.info.range.max);
    }
    const FieldRow* shorthand = row.table->find(row.table->shorthand);
    return shorthand != nullptr ? any_of({value_schema(shorthand->info), item}) : item;
  }
  if (row.info.key == "version") {
    return Json::object().add("const", value_to_json(row.info, row.get(defaults)));
  }
  const Json plain = value_schema(row.info);
  const Json along = closed_object(Json::object().add("along", array_of(plain, 1)), {"along"});
  return row.info.may_vary ? any_of({plain, along}) : plain;
}

Json row_schema(const FieldRow& row, const void* defaults) {
  const FieldInfo& info = row.info;
  const FieldRow* shorthand = row.table ? row.table->find(row.table->shorthand) : nullptr;
  const FieldRow& valued = shorthand != nullptr ? *shorthand : row;
  const FieldValue value =
      valued.table ? FieldValue()
                   : valued.get(shorthand != nullptr ? row.item_of(defaults) : defaults);
  const bool has_default =
      !info.required && value != FieldValue() && value != FieldValue(std::string());

  std::string description = info.help;
  description += valued.info.unit.empty() ? "" : fmt::format(" Unit: {}.", valued.info.unit);
  description += has_default || valued.info.when_unset.empty()
                     ? ""
                     : fmt::format(" Default: {}.", valued.info.when_unset);
  Json schema = Json::object().add("description", Json::string(description));
  if (has_default) {
    schema.add("default", value_to_json(valued.info, value));
  }
  std::ranges::move(row_form(row, defaults).items, std::back_inserter(schema.items));
  return schema;
}

/// For each `type`, a rule that forbids the keys of the other types.
Json type_rules(const FieldTable& table, const FieldRow& type_row, const void* defaults) {
  Json rules = Json::array();
  for (const std::string& type : type_row.info.choices) {
    Json forbidden = Json::object();
    for (const FieldRow& row : table.rows) {
      if (!row.info.types.empty() && std::ranges::count(row.info.types, type) == 0) {
        forbidden.add(row.info.key, Json::boolean(false));
      }
    }
    const Json is_type = Json::object().add("const", Json::string(type));
    Json condition = Json::object().add("properties", Json::object().add("type", is_type));
    if (type_row.get(defaults) != FieldValue(type)) {
      condition.add("required", strings({"type"}));
    }
    rules.items.push_back(Json::object()
                              .add("if", condition)
                              .add("then", Json::object().add("properties", forbidden)));
  }
  return rules;
}

Json table_schema(const FieldTable& table, const void* defaults) {
  Json properties = Json::object();
  Names required;
  for (const FieldRow& row : table.rows) {
    properties.add(row.info.key, row_schema(row, defaults));
    if (row.info.required) {
      required.push_back(row.info.key);
    }
  }
  Json schema = closed_object(std::move(properties), required);
  Json rules = *parse_json(fmt::format("[{}]", table.schema_rules));
  if (const FieldRow* type_row = table.find("type")) {
    std::ranges::move(type_rules(table, *type_row, defaults).items,
                      std::back_inserter(rules.items));
  }
  if (!rules.items.empty()) {
    schema.add("allOf", std::move(rules));
  }
  return schema;
}

}  // namespace

std::string json_schema(const FieldTable& table) {
  Json schema = Json::object()
                    .add("$schema", Json::string("http://json-schema.org/draft-07/schema#"))
                    .add("title", Json::string("Flounce: " + table.title))
                    // Visual Studio Code reads these two.
                    .add("allowComments", Json::boolean(true))
                    .add("allowTrailingCommas", Json::boolean(true));
  std::ranges::move(table_schema(table, table.defaults.get()).items,
                    std::back_inserter(schema.items));
  return format_json(schema) + '\n';
}

}  // namespace flounce
