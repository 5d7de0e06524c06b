#include "panels/item_fields.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "document/kinds.hpp"
#include "document/scene_commands.hpp"

namespace flounce::editor {
namespace {

/// Hides what is for the other kind of cloth or of pin. A mistake leaves both kinds in view.
void hide_other_kinds(const Cloth& cloth, std::vector<Field>& fields) {
  const bool has_mesh = !cloth.mesh.empty() || !cloth.material.empty() || !cloth.bones.empty() ||
                        !cloth.pieces.empty();
  std::set<std::string> idle;
  if (has_mesh != cloth.grid.has_value()) {
    idle = has_mesh ? std::set<std::string>{"grid", "rods"}
                    : std::set<std::string>{"mesh", "material", "bones", "pieces", "subdivide"};
  }
  for (std::size_t i = 0; i < std::min(cloth.pins.size(), most_entries_shown); ++i) {
    const Pin& pin = cloth.pins[i];
    const bool blank = !pin.side && !pin.above && !pin.position && pin.bone.empty();
    for (const auto& [key, used] : {std::pair("side", pin.side.has_value()),
                                    {"above", pin.above.has_value()},
                                    {"position", pin.position.has_value()},
                                    {"radius", pin.position.has_value()},
                                    {"bone", !pin.bone.empty()},
                                    {"minWeight", !pin.bone.empty()}}) {
      if (!used && !blank) {
        idle.insert("pins[" + std::to_string(i) + "]." + key);
      }
    }
  }
  std::erase_if(fields, [&](const Field& field) {
    return idle.contains(field.path) && field.value == field.default_value;
  });
}

/// Leaves out the later entries of long lists, which keep their true lengths.
template <typename Value>
std::vector<Field> first_fields(Value part) {
  FieldView view(part);
  std::map<std::string, FieldValue> lengths;
  Value blank;
  for (const Field& field : FieldView(blank).list()) {
    if (field.info->kind == FieldKind::list) {
      lengths[field.path] = view.get(field.path).value_or(0.0);
      const double most = is_painted(field) ? 0.0 : most_entries_shown;
      view.set(field.path, std::min(std::get<double>(lengths[field.path]), most));
    }
  }
  std::vector<Field> fields = view.list();
  for (Field& field : fields) {
    if (lengths.contains(field.path)) {
      field.value = lengths[field.path];
    }
  }
  return fields;
}

}  // namespace

bool is_painted(const Field& field) { return field.path == "strokes"; }

FieldView view_of(Work& work, Item item) {
  FieldView view(work.rig.settings);
  with_list(work.rig, item.kind, [&](auto& list) { view = FieldView(list[item.index]); });
  return FieldView(work.scene).at(scene_path_of(item)).value_or(view);
}

// A view needs a value that it may change, so each is of a copy, and of no more than it needs.
std::vector<Field> fields_in_use(const Work& work, Item item) {
  Work part{{.settings = work.rig.settings}, exists(work.scene, item) ? work.scene : Scene{}};
  std::vector<Field> fields =
      view_of(part, listing_of(item.kind) != nullptr ? Item{} : item).list();
  with_list(work.rig, item.kind,
            [&](const auto& list) { fields = first_fields(list[item.index]); });
  std::erase_if(fields, [](const Field& field) { return !field.in_use; });
  if (item.kind == ItemKind::cloth) {
    hide_other_kinds(work.rig.cloths[item.index], fields);
  }
  return fields;
}

}  // namespace flounce::editor
