#include "base/text.hpp"
#include "flounce/fields.hpp"
#include "rig/field_check.hpp"
#include "rig/rig_fields.hpp"

namespace flounce {
namespace {

/// A row, and the struct that holds its member.
struct Slot {
  const FieldRow* row = nullptr;
  void* owner = nullptr;
};

Slot find_slot(const FieldTable& table, void* owner, std::string_view path) {
  const std::size_t dot = path.find('.');
  const FieldRow* row = table.find(path.substr(0, dot));
  if (row != nullptr && row->info.kind == FieldKind::list) {
    return {};
  }
  if (row == nullptr || dot == std::string_view::npos) {
    return {row, owner};
  }
  if (!row->table || row->count(owner) == 0) {
    return {};
  }
  return find_slot(*row->table, row->item(owner, 0), path.substr(dot + 1));
}

void list_fields(const FieldTable& table, const void* owner, const void* defaults,
                 const Field& parent, std::vector<Field>& fields) {
  for (const FieldRow& row : table.rows) {
    if (row.info.kind == FieldKind::list) {
      continue;
    }
    const Field field{
        .path = join_path(parent.path, row.info.key),
        .info = &row.info,
        .value = row.get(owner),
        .default_value = row.get(defaults),
        .in_use = parent.in_use && table.fits_type(row, owner) && !table.is_replaced(row, owner),
    };
    fields.push_back(field);
    if (row.table && row.count(owner) > 0) {
      list_fields(*row.table, row.item_of(owner), row.item_defaults(defaults), field, fields);
    }
  }
}

}  // namespace

FieldView::FieldView(Settings& settings) : table_(&settings_table()), owner_(&settings) {}
FieldView::FieldView(Shape& shape) : table_(&shape_table()), owner_(&shape) {}
FieldView::FieldView(Body& body) : table_(&body_table()), owner_(&body) {}
FieldView::FieldView(Constraint& constraint) : table_(&constraint_table()), owner_(&constraint) {}
FieldView::FieldView(BodyChain& chain) : table_(&body_chain_table()), owner_(&chain) {}
FieldView::FieldView(Strand& strand) : table_(&strand_table()), owner_(&strand) {}
FieldView::FieldView(Tissue& tissue) : table_(&tissue_table()), owner_(&tissue) {}
FieldView::FieldView(Cloth& cloth) : table_(&cloth_table()), owner_(&cloth) {}

std::vector<Field> FieldView::list() const {
  std::vector<Field> fields;
  list_fields(*table_, owner_, table_->defaults.get(), {}, fields);
  return fields;
}

std::optional<FieldValue> FieldView::get(std::string_view path) const {
  const Slot slot = find_slot(*table_, owner_, path);
  return slot.row != nullptr ? std::optional(slot.row->get(slot.owner)) : std::nullopt;
}

Diagnostics FieldView::set(std::string_view path, const FieldValue& value) {
  Diagnostics diagnostics;
  const Slot slot = find_slot(*table_, owner_, path);
  if (slot.row == nullptr) {
    Names paths;
    for (const Field& field : list()) {
      paths.push_back(field.path);
    }
    diagnostics.error(std::string(path), "no field " + in_quotes(path) + did_you_mean(path, paths));
  } else if (std::string fault = check_value(slot.row->info, value); !fault.empty()) {
    diagnostics.error(std::string(path), std::move(fault));
  } else {
    slot.row->set(slot.owner, value);
  }
  return diagnostics;
}

}  // namespace flounce
