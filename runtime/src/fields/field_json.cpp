#include "fields/field_json.hpp"

#include <algorithm>

#include "fields/field_check.hpp"

namespace flounce {
namespace {

using Type = Json::Type;

/// The items of an array, if `read` takes every one.
template <typename Item>
std::optional<std::vector<Item>> read_list(const Json& json,
                                           std::optional<Item> (*read)(const Json&)) {
  if (json.type != Type::array) {
    return std::nullopt;
  }
  std::vector<Item> list;
  for (const Json& item : json.items) {
    std::optional<Item> value = read(item);
    if (!value) {
      return std::nullopt;
    }
    list.push_back(std::move(*value));
  }
  return list;
}

std::optional<double> read_number(const Json& json) {
  return json.type == Type::number ? std::optional(json.as_number()) : std::nullopt;
}

std::optional<std::string> read_text(const Json& json) {
  return json.type == Type::string ? std::optional(json.text) : std::nullopt;
}

std::optional<Numbers> read_numbers(const Json& json) { return read_list(json, read_number); }

std::optional<Names> read_names(const Json& json) { return read_list(json, read_text); }

/// A bare number, or a list of several.
std::optional<Numbers> read_one_or_more(const Json& json) {
  if (json.type == Type::number) {
    return Numbers{json.as_number()};
  }
  return json.items.size() > 1 ? read_numbers(json) : std::nullopt;
}

std::optional<FieldValue> read_named(const Json& json) {
  std::map<std::string, Numbers> named;
  for (const Json& item : json.items) {
    std::optional<Numbers> numbers = read_one_or_more(item);
    if (!numbers) {
      return std::nullopt;
    }
    named.emplace(item.key, std::move(*numbers));
  }
  return named;
}

std::optional<FieldValue> read_along(const Json& json) {
  const Json* list = json.items.size() == 1 ? json.find("along") : nullptr;
  auto values = list != nullptr ? read_list(*list, read_one_or_more) : std::nullopt;
  return values ? std::optional<FieldValue>(Along{std::move(*values)}) : std::nullopt;
}

std::optional<FieldValue> read_array(FieldKind kind, const Json& json) {
  switch (kind) {
    case FieldKind::names:
      return read_names(json);
    case FieldKind::name_lists:
      return read_list(json, read_names);
    case FieldKind::points:
    case FieldKind::count_or_points:
      return read_list(json, read_numbers);
    default:
      return read_numbers(json);
  }
}

/// Visits a FieldValue.
struct ValueWriter {
  FieldKind kind;

  Json operator()(std::monostate) const { return {}; }
  Json operator()(bool value) const { return Json::boolean(value); }
  Json operator()(double value) const { return Json::number(value); }
  Json operator()(const Along& along) const {
    return Json::object().add("along", (*this)(along.values));
  }

  Json operator()(const std::string& text) const {
    return kind == FieldKind::json ? parse_json(text).value.value_or(Json{}) : Json::string(text);
  }

  Json operator()(const Numbers& numbers) const {
    const bool may_fold =
        takes_one_number(kind) || kind == FieldKind::named_numbers || kind == FieldKind::named_axes;
    const bool all_equal = !numbers.empty() && numbers == Numbers(numbers.size(), numbers[0]);
    const bool keeps_knots = kind == FieldKind::profile && numbers.size() > 1;
    return may_fold && all_equal && !keeps_knots ? Json::number(numbers[0])
                                                 : operator()<double>(numbers);
  }

  template <typename Item>
  Json operator()(const std::vector<Item>& items) const {
    Json array = Json::array();
    for (const Item& item : items) {
      array.items.push_back((*this)(item));
    }
    return array;
  }

  Json operator()(const std::map<std::string, Numbers>& named) const {
    Json object = Json::object();
    for (const auto& [name, numbers] : named) {
      object.add(name, (*this)(numbers));
    }
    return object;
  }
};

/// Nothing for a row that the file leaves out.
std::optional<Json> row_to_json(const FieldRow& row, const void* owner, const void* defaults) {
  if (!row.table) {
    const FieldValue value = row.get(owner);
    // A file cannot unset a field whose default is set; left out, it means that default.
    const bool needed = row.info.required || (value != row.get(defaults) && value != FieldValue());
    return needed ? std::optional(value_to_json(row.info, value)) : std::nullopt;
  }
  std::vector<Json> items;
  items.reserve(row.count(owner));
  for (std::size_t i = 0; i < row.count(owner); ++i) {
    const void* item = row.item_of(owner, i);
    const std::string word = row.table->words.empty() ? "" : row.table->word_of(item);
    items.push_back(word.empty() ? fields_to_json(*row.table, item, row.item_defaults(defaults))
                                 : Json::string(word));
  }
  if (items.empty()) {
    return std::nullopt;
  }
  if (row.info.kind == FieldKind::list) {
    return Json::array(std::move(items));
  }
  Json& object = items.front();
  if (object.type == Type::string) {
    return object.text == row.table->word_of(row.item_of(defaults))
               ? std::nullopt
               : std::optional(std::move(object));
  }
  if (object.items.size() == 1 && object.items[0].key == row.table->shorthand) {
    return std::move(object.items[0]);
  }
  return object.items.empty() && !row.info.optional ? std::nullopt
                                                    : std::optional(std::move(object));
}

}  // namespace

std::optional<FieldValue> value_from_json(const FieldInfo& info, const Json& json) {
  if (info.kind == FieldKind::json) {
    return format_json(json);
  }
  switch (json.type) {
    case Type::boolean:
      return json.text == "true";
    case Type::number:
      return json.as_number();
    case Type::string:
      return json.text;
    case Type::array:
      return read_array(info.kind, json);
    case Type::object:
      return info.may_vary ? read_along(json) : read_named(json);
    default:
      return std::nullopt;
  }
}

Json value_to_json(const FieldInfo& info, const FieldValue& value) {
  return std::visit(ValueWriter{info.kind}, value);
}

Json fields_to_json(const FieldTable& table, const void* owner, const void* defaults) {
  Json object = Json::object();
  for (const FieldRow& row : table.rows) {
    if (!table.fits_type(row, owner) || table.is_replaced(row, owner)) {
      continue;
    }
    if (std::optional<Json> value = row_to_json(row, owner, defaults)) {
      object.add(row.info.key, std::move(*value));
    }
  }
  return object;
}

}  // namespace flounce
