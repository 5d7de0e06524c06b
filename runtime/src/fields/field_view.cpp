#include <fmt/core.h>

#include <charconv>

#include "base/text.hpp"
#include "fields/field_check.hpp"
#include "flounce/fields.hpp"

namespace flounce {
namespace {

/// A row, and the struct that holds its member.
struct Slot {
  const FieldRow* row = nullptr;
  void* owner = nullptr;
  std::optional<std::size_t> entry;  ///< Of a list, where the path ends in one.

  /// The object or the entry, or null.
  [[nodiscard]] void* object() const {
    const bool found = row != nullptr && row->table && entry.value_or(0) < row->count(owner) &&
                       entry.has_value() == (row->info.kind == FieldKind::list);
    return found ? row->item(owner, entry.value_or(0)) : nullptr;
  }
};

Slot find_slot(const FieldTable& table, void* owner, std::string_view path) {
  const std::size_t dot = path.find('.');
  const std::string_view step = path.substr(0, dot);
  const std::string_view key = step.substr(0, step.find('['));
  Slot slot{table.find(key), owner};
  if (key != step) {
    std::size_t entry = 0;
    std::from_chars(step.data() + key.size() + 1, step.data() + step.size(), entry);
    if (step != indexed(std::string(key), entry)) {
      return {};
    }
    slot.entry = entry;
  }
  if (dot == std::string_view::npos) {
    return slot;
  }
  void* inner = slot.object();
  return inner != nullptr ? find_slot(*slot.row->table, inner, path.substr(dot + 1)) : Slot{};
}

FieldValue value_of(const FieldRow& row, const void* owner) {
  return row.info.kind == FieldKind::list ? static_cast<double>(row.count(owner)) : row.get(owner);
}

/// Gives why it cannot, or "".
std::string store(const FieldRow& row, void* owner, const FieldValue& value) {
  const bool is_list = row.info.kind == FieldKind::list;
  std::string fault = check_value(
      is_list ? FieldInfo{.kind = FieldKind::integer, .range = row.info.range} : row.info, value);
  if (fault.empty() && is_list) {
    row.resize(owner, static_cast<std::size_t>(std::get<double>(value)));
  } else if (fault.empty()) {
    row.set(owner, value);
  }
  return fault;
}

void list_fields(const FieldTable& table, const void* owner, const void* defaults,
                 const Field& parent, std::vector<Field>& fields) {
  for (const FieldRow& row : table.rows) {
    const Field field{
        .path = join_path(parent.path, row.info.key),
        .info = &row.info,
        .value = value_of(row, owner),
        .default_value = value_of(row, defaults),
        .in_use = parent.in_use && table.fits_type(row, owner) && !table.is_replaced(row, owner),
    };
    fields.push_back(field);
    for (std::size_t i = 0; row.table && i < row.count(owner); ++i) {
      const bool is_list = row.info.kind == FieldKind::list;
      list_fields(*row.table, row.item_of(owner, i), row.item_defaults(defaults),
                  {.path = is_list ? indexed(field.path, i) : field.path, .in_use = field.in_use},
                  fields);
    }
  }
}

}  // namespace

std::optional<FieldView> FieldView::at(std::string_view path) const {
  const Slot slot = find_slot(*table_, owner_, path);
  void* inner = slot.object();
  return inner != nullptr ? std::optional(FieldView(*slot.row->table, inner)) : std::nullopt;
}

std::vector<Field> FieldView::list() const {
  std::vector<Field> fields;
  list_fields(*table_, owner_, table_->defaults.get(), {}, fields);
  return fields;
}

std::optional<FieldValue> FieldView::get(std::string_view path) const {
  const Slot slot = find_slot(*table_, owner_, path);
  return slot.row != nullptr && !slot.entry ? std::optional(value_of(*slot.row, slot.owner))
                                            : std::nullopt;
}

Diagnostics FieldView::set(std::string_view path, const FieldValue& value) {
  Diagnostics diagnostics;
  const Slot slot = find_slot(*table_, owner_, path);
  if (slot.row == nullptr || slot.entry) {
    Names paths;
    for (const Field& field : list()) {
      paths.push_back(field.path);
    }
    diagnostics.error(std::string(path),
                      fmt::format("no field {}{}", in_quotes(path), did_you_mean(path, paths)));
  } else if (std::string fault = store(*slot.row, slot.owner, value); !fault.empty()) {
    diagnostics.error(std::string(path), std::move(fault));
  }
  return diagnostics;
}

bool FieldView::erase(std::string_view path) {
  const Slot slot = find_slot(*table_, owner_, path);
  if (!slot.entry || slot.object() == nullptr) {
    return false;
  }
  slot.row->erase(slot.owner, *slot.entry);
  return true;
}

}  // namespace flounce
