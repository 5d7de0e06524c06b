#include "fields/field_table.hpp"

#include <algorithm>

namespace flounce {

const void* FieldRow::item_of(const void* owner, std::size_t index) const {
  return item(const_cast<void*>(owner), index);  // `item` only works out an address.
}

const void* FieldRow::item_defaults(const void* owner_defaults) const {
  return count(owner_defaults) > 0 && table->words.empty() ? item_of(owner_defaults)
                                                           : table->defaults.get();
}

FieldRow& FieldRow::unit(const char* unit) {
  info.unit = unit;
  return *this;
}

FieldRow& FieldRow::range(double min, double max) {
  info.range = {min, max, false};
  return *this;
}

FieldRow& FieldRow::positive(double max) {
  info.range = {0.0, max, true};
  return *this;
}

FieldRow& FieldRow::kind(FieldKind kind) {
  info.kind = kind;
  return *this;
}

FieldRow& FieldRow::names(Referent referent) {
  info.referent = referent;
  return *this;
}

FieldRow& FieldRow::only(Names types) {
  info.types = std::move(types);
  return *this;
}

FieldRow& FieldRow::replaced_by(const char* key) {
  info.replaced_by = key;
  return *this;
}

FieldRow& FieldRow::when_unset(const char* words) {
  info.when_unset = words;
  return *this;
}

FieldRow& FieldRow::required() {
  info.required = true;
  return *this;
}

const FieldRow* FieldTable::find(std::string_view key) const {
  const auto row =
      std::ranges::find_if(rows, [&](const FieldRow& each) { return each.info.key == key; });
  return row != rows.end() ? &*row : nullptr;
}

Names FieldTable::keys() const {
  Names keys;
  for (const FieldRow& row : rows) {
    keys.push_back(row.info.key);
  }
  return keys;
}

bool FieldTable::fits_type(const FieldRow& row, const void* owner) const {
  const Names& types = row.info.types;
  return types.empty() ||
         std::ranges::count(types, std::get<std::string>(find("type")->get(owner))) > 0;
}

bool FieldTable::is_replaced(const FieldRow& row, const void* owner) const {
  const FieldRow* other = find(row.info.replaced_by);
  return other != nullptr && other->get(owner) != other->get(defaults.get());
}

std::string join_path(std::string_view path, std::string_view key) {
  return std::string(path) + (path.empty() || key.empty() ? "" : ".") + std::string(key);
}

void append_under(std::string_view path, const Diagnostics& found, Diagnostics& diagnostics) {
  for (Diagnostic diagnostic : found) {
    diagnostic.path = join_path(path, diagnostic.path);
    diagnostics.add(std::move(diagnostic));
  }
}

FieldRow bare_row(const char* key, FieldKind kind, bool optional, const char* help) {
  return {.info = {.key = key, .kind = kind, .help = help, .optional = optional}};
}

FieldRow section(const char* key, FieldTable table, const char* help) {
  FieldRow row = bare_row(key, FieldKind::object, false, help);
  row.get = [](const void*) { return FieldValue(true); };
  row.set = [](void*, const FieldValue&) {};
  row.table = std::make_shared<const FieldTable>(std::move(table));
  row.count = [](const void*) -> std::size_t { return 1; };
  row.resize = [](void*, std::size_t) {};
  row.item = [](void* owner, std::size_t) { return owner; };
  return row;
}

FieldRow choice(FieldRow row, Names words) {
  row.get = [get = row.get, words](const void* owner) -> FieldValue {
    const FieldValue number = get(owner);
    if (!std::holds_alternative<double>(number)) {
      return {};
    }
    const auto index = static_cast<std::size_t>(std::get<double>(number));
    return index < words.size() ? words[index] : std::to_string(index);
  };
  row.set = [set = row.set, words](void* owner, const FieldValue& value) {
    const auto* word = std::get_if<std::string>(&value);
    set(owner, word == nullptr
                   ? value
                   : static_cast<double>(std::ranges::find(words, *word) - words.begin()));
  };
  row.info.choices = std::move(words);
  return row;
}

}  // namespace flounce
